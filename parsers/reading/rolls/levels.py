"""Health levels beside a roll: those that a soak faces or lets through, and those that are healed."""

from parsers.reading.meanings import HARM, cause_in, damage_type
from parsers.reading.rolls.draft import Draft
from parsers.reading.spotting import has_kind
from parsers.reading.tokens import FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Action, Figure

_TO_HEALING = FILLER | kinds("colon for of another equals")
_AGAINST = kinds("at of from soak")


def take_levels(draft: Draft, tokens: list[Token], index: int) -> bool:
    """True if the token counts levels, and so is no part of the roll's working."""
    token = tokens[index]
    if not token.figure and token.kind != "not":
        return False
    kind = draft.kind
    if kind in ("healing", "raging-up", "rage-roll"):
        return _take_healed(draft, tokens, index)
    if kind != "soak":
        return False
    if draft.working.finished or _follows_pool(draft, tokens, index):
        return _take_unsoaked(draft, tokens, index)
    return _take_incoming(draft, tokens, index)


def _is_harm(token: Token) -> bool:
    return token.kind in HARM and token.figure is not None


def _take_healed(draft: Draft, tokens: list[Token], index: int) -> bool:
    token, action = tokens[index], draft.action
    if _is_harm(token) and _is_still_carried(tokens, index):
        return True
    if not _is_harm(token) and not _is_bare_number_healed(draft, tokens, index):
        return False
    action.amount = action.amount or token.figure
    action.damage_type = action.damage_type or damage_type(tokens[index : index + 3])
    draft.extend_to(token)
    return True


def _is_still_carried(tokens: list[Token], index: int) -> bool:
    """As in "now at 2 lethal" and "2 lethal left"."""
    before = beside(tokens, index, -1, kinds("colon at"))
    return before.text in ("now", "still", "leaving", "down to") or at(tokens, index + 1).kind in ("left", "total")


def _is_bare_number_healed(draft: Draft, tokens: list[Token], index: int) -> bool:
    """As in "heals 1", but not "healing: 6 halved", which is the pool."""
    after = at(tokens, index + 1)
    if tokens[index].kind != "number" or "healing" not in (beside(tokens, index, -1, _TO_HEALING).kind, after.kind):
        return False
    return draft.working.counted or after.kind not in ("half", "colon", "equals")


def _follows_pool(draft: Draft, tokens: list[Token], index: int) -> bool:
    """As in "soak 6, 2 lethal", but not "soak 6 against 2 lethal"."""
    if not draft.working.total or not _is_harm(tokens[index]):
        return False
    return beside(tokens, index, -1, FILLER).kind not in _AGAINST


def _take_incoming(draft: Draft, tokens: list[Token], index: int) -> bool:
    token, action = tokens[index], draft.action
    if not (_is_harm(token) and not draft.working.halved) and not _is_bare_number_faced(tokens, index):
        return False
    action.incoming = action.incoming or token.figure
    action.damage_type = action.damage_type or damage_type(tokens[index : index + 4])
    action.what = cause_in(tokens) or action.what
    draft.declared |= has_kind(tokens, {"must"})
    return True


def _is_bare_number_faced(tokens: list[Token], index: int) -> bool:
    """As in "must soak 3" and "soaks 3 from the fire"."""
    if tokens[index].kind != "number" or beside(tokens, index, -1, FILLER).kind not in ("soak", "at"):
        return False
    return has_kind(tokens, {"must", "cause"})


def _take_unsoaked(draft: Draft, tokens: list[Token], index: int) -> bool:
    token, after = tokens[index], at(tokens, index + 1)
    if token.kind == "not" and after.kind == "damage":
        levels: Figure | None = Figure(0, token.start, after.end)
    else:
        levels = token.figure if _is_what_is_left(draft, tokens, index) else None
    if levels:
        draft.taken = Action("takes", token.start, token.end, amount=levels, damage_type=damage_type([token]))
    return _is_harm(token) or levels is not None


def _is_what_is_left(draft: Draft, tokens: list[Token], index: int) -> bool:
    """As in "so 2 lethal", or the 2 of "5 - 3 = 2"."""
    token, before = tokens[index], beside(tokens, index, -1, FILLER)
    if token.sign or at(tokens, index + 1).kind == "minus":
        return False
    if _is_harm(token):
        return before.kind not in _AGAINST and before.kind not in ("object", "everyone")
    if token.kind != "number" or before.kind != "equals" or draft.working.revising:
        return False
    return has_kind(reaching(tokens, index, -1, kinds("half faces comma"), 6), {"minus"})
