"""Tallies: the points, armour and wounds that a post says someone now has."""

from typing import NamedTuple

from parsers.reading.meanings import HARM
from parsers.reading.mood import is_hedged
from parsers.reading.spotting import has_kind, wordings
from parsers.reading.statements.said import Said
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Action, Figure

_ROLLS = kinds("rage-roll raging-up fetish activate roll gift escape")
_ROLLED = kinds("half faces d10 difficulty dice successes undrawn")
_SUMMED = kinds("soak plus half faces successes attribute")
_HEALTH = HARM | kinds("unhurt wounds")
_TALLIED = _HEALTH | kinds("point armor")
_ONLY_A_TALLY = _HEALTH | BRACKETS | FILLER | kinds("name colon comma minus point and bar not form in slash")
_TO_TOTAL = FILLER | kinds("colon another points of open equals")
_PAST_HARM = HARM | {"of"}
_WEARING_DOWN = wordings("drops down worn")
_AS_IT_STANDS = wordings("now still stays remains holds wears to")


class _Entry(NamedTuple):
    name: str  # a point, a kind of damage, "levels" or "armor"
    figure: Figure


def read_tallies(tokens: list[Token], mechanics: bool, in_roll: bool, opening: bool) -> Said:
    """`in_roll` says that a roll above is still waiting for its figures, and `opening` that this heads the post."""
    places = [index for index, token in enumerate(tokens) if token.kind in _TALLIED and not token.used]
    points = {index: figure for index in places if (figure := _points_held(tokens, index, in_roll))}
    whole = _is_list_of_points(tokens, list(points), mechanics) or (not in_roll and _is_bare_tally(tokens, opening))
    tallies: dict[str | None, tuple[Action, Token]] = {}  # by subject
    for index in places:
        token = tokens[index]
        if index in points:
            entry = _points_left(tokens, index, points[index], whole)
        elif token.kind == "armor":
            entry = _armor(tokens, index, whole, in_roll)
        else:
            entry = _wounds(tokens, index, whole, mechanics, in_roll)
        if entry and (token.kind in ("damage", "armor") or not is_hedged(tokens, index)):
            action, _ = tallies.setdefault(token.subject, (Action("status", token.start, token.end), token))
            _enter(action, token, entry)
    yield from tallies.values()
    if has_kind(tokens, {"point", "willpower"}):
        yield from _left_after_spend(tokens)


def _enter(action: Action, token: Token, entry: _Entry) -> None:
    token.used = True
    action.tally, action.end = {**action.tally, entry.name: entry.figure}, max(token.end, entry.figure.end)
    if token.out_of is not None:
        action.ratings = {**action.ratings, token.meaning: token.out_of}


# Whether the whole sentence is a tally


def _is_list_of_points(tokens: list[Token], points: list[int], mechanics: bool) -> bool:
    """As in "Status: ...", "Rage 3/5" and "Rage 3, Gnosis 2"."""
    if has_kind(tokens, {"status"}) and (mechanics or has_kind(tokens, {"colon"})):
        return True
    if any(tokens[index].out_of is not None for index in points):
        return True
    return len(points) > 1 and not any(token.kind == "spend" or _speaks_of_rating(token) for token in tokens)


def _speaks_of_rating(token: Token) -> bool:
    return token.text in ("permanent", "perm") or bool(token.between & {"of", "permanent", "perm"})


def _is_bare_tally(tokens: list[Token], opening: bool) -> bool:
    """As in "Ana: 2 lethal", or "Unhurt" at the head of a post."""
    named = tokens[0].kind == "name" and at(tokens, 1).kind in ("colon", "minus")
    return (named or (opening and len(tokens) == 1)) and all(token.kind in _ONLY_A_TALLY for token in tokens)


# Points


def _points_held(tokens: list[Token], index: int, in_roll: bool) -> Figure | None:
    token = tokens[index]
    return token.figure if token.kind == "point" and token.figure and not _is_pool(tokens, index, in_roll) else None


def _is_pool(tokens: list[Token], index: int, in_roll: bool) -> bool:
    token = tokens[index]
    if token.out_of is not None or "now" in token.between:
        return False
    if token.sign > 0 or (in_roll and len(tokens) < 8):
        return True
    earlier = reaching(tokens, index, -1, kinds("successes faces half point"), 10)
    later = reaching(tokens, index, 1, kinds("point bar semicolon attack weapon defense"), 5)
    return has_kind(earlier, _ROLLS) or any(each.kind in _ROLLED and not each.used for each in later)


def _points_left(tokens: list[Token], index: int, figure: Figure, whole: bool) -> _Entry | None:
    token, after = tokens[index], at(tokens, index + 1)
    changes = after.meaning in ("arrow", "leaves") or after.text in (">", "to")
    if changes and (becomes := _take_new_value(tokens, index)):
        return _Entry(token.meaning, becomes)
    return _Entry(token.meaning, figure) if whole or _is_what_is_left(tokens, index) else None


def _take_new_value(tokens: list[Token], index: int) -> Figure | None:
    """The 3 of "Rage 4 -> 3"."""
    becomes = at(tokens, index + 2)
    if becomes.kind != "number":
        return None
    becomes.used = True
    return becomes.figure


def _is_what_is_left(tokens: list[Token], index: int) -> bool:
    """As in "3 Rage left", "Rage now 3" and "leaving 3 Rage"."""
    if at(tokens, index + 1).kind == "left" or tokens[index].between & {"now", "down", "drops", "left", "remaining"}:
        return True
    earlier = reaching(tokens, index, -1, kinds("comma"), 3)
    return any(token.text in ("now", "currently") or token.meaning == "leaves" for token in earlier)


def _left_after_spend(tokens: list[Token]) -> Said:
    """In "spends 1 Rage (now 4/5)" and "1 Rage, 3 left" the point is named only once."""
    point = None
    for index, token in enumerate(tokens):
        if token.kind in ("point", "willpower"):
            point = token
        elif point and token.kind == "number" and token.figure and not token.used:
            if _ends_bracketed_change(tokens, index):
                tokens[index - 2].used = True
            elif not _is_number_left(tokens, index, spent=point.used):
                continue
            token.used = True
            yield Action("status", token.start, token.end, tally={point.meaning: token.figure}), point


def _ends_bracketed_change(tokens: list[Token], index: int) -> bool:
    """The 3 of "(4 -> 3)"."""
    bracketed = at(tokens, index - 3).kind == "open" and at(tokens, index + 1).kind == "close"
    return bracketed and at(tokens, index - 1).meaning == "arrow"


def _is_number_left(tokens: list[Token], index: int, spent: bool) -> bool:
    before = at(tokens, index - 1)
    if tokens[index].out_of is not None or at(tokens, index + 1).kind == "left":
        return True
    return before.text == "now" or (spent and before.meaning == "leaves")


# Armour


def _armor(tokens: list[Token], index: int, whole: bool, in_roll: bool) -> _Entry | None:
    """Armour's rating is a tally only outside a sum."""
    token = tokens[index]
    if not token.figure or token.sign:
        return None
    if not in_roll and _wears_down(tokens, index) and (becomes := _take_new_value(tokens, index)):
        return _Entry("armor", becomes)
    if not (whole or token.between & _WEARING_DOWN or (token.between & _AS_IT_STANDS and not in_roll)):
        return None
    around = reaching(tokens, index, 1, kinds("semicolon"), 8) + _before_armor(tokens, index)
    return None if has_kind(around, _SUMMED) else _Entry("armor", token.figure)


def _wears_down(tokens: list[Token], index: int) -> bool:
    """As in "armor 3 -> 2", but not "soak: armor 3 -> 2", which is a roll and its result."""
    after = at(tokens, index + 1)
    changes = after.text == "to" or (after.kind == "equals" and bool(after.meaning))
    unheaded = at(tokens, index - 1).kind != "colon" or bool(tokens[index].between & _WEARING_DOWN)
    stands_alone = unheaded and at(tokens, index + 3).kind in ("", "close", "comma")
    return changes and stands_alone and not has_kind(_before_armor(tokens, index), {"soak"})


def _before_armor(tokens: list[Token], index: int) -> list[Token]:
    return reaching(tokens, index, -1, kinds("semicolon takes taken"), 8)


# Wounds


def _wounds(tokens: list[Token], index: int, whole: bool, mechanics: bool, in_roll: bool) -> _Entry | None:
    token = tokens[index]
    if whole and _says_unhurt(tokens, index):
        return _Entry("levels", Figure(0, token.start, token.end))
    if token.kind not in HARM or not token.figure or (token.sign < 0 and not whole):
        return None
    listed = whole and not _follows_roll(tokens, index)
    if not listed and not ((mechanics or token.kind == "type") and _is_carried(tokens, index, in_roll)):
        return None
    labels = [token, *(later for later in tokens[index + 1 : index + 3] if not later.figure)]
    return _Entry(next((label.meaning for label in labels if label.kind == "type"), "levels"), token.figure)


def _word_before(tokens: list[Token], index: int) -> Token:
    return beside(tokens, index, -1, kinds("at everyday of"))


def _says_unhurt(tokens: list[Token], index: int) -> bool:
    kind = tokens[index].kind
    return kind == "unhurt" or (kind in ("damage", "wounds") and _word_before(tokens, index).kind == "not")


def _follows_roll(tokens: list[Token], index: int) -> bool:
    return has_kind(reaching(tokens, index, -1, kinds("takes taken bar"), 30), {"faces", "half", "dice", "carry"})


def _is_carried(tokens: list[Token], index: int, in_roll: bool) -> bool:
    """As in "has 3 lethal", "is at 3 lethal" and "3 lethal in all", but not "has 3 lethal to soak"."""
    before = _word_before(tokens, index)
    is_at = at(tokens, index - 1).text == "at" and before.kind in ("equals", "i", "he")
    held = is_at or before.text in ("has", "have", "now", "currently", "sitting")
    if not held and (in_roll or not _is_running_total(tokens, index)):
        return False
    return not has_kind(reaching(tokens, index, 1, kinds("comma"), 4), {"soak", "cause"})


def _is_running_total(tokens: list[Token], index: int) -> bool:
    called_total = "total" in (beside(tokens, index, 1, _PAST_HARM).kind, beside(tokens, index, -1, _TO_TOTAL).kind)
    return called_total and not _follows_roll(tokens, index)
