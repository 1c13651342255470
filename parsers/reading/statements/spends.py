"""Rage, Gnosis and Willpower that a sentence spends or regains."""

from parsers.reading.mood import is_hedged
from parsers.reading.spotting import has_kind, has_word, wordings
from parsers.reading.statements.payments import amount_paid, is_regained
from parsers.reading.statements.purposes import Share, after_point, shares
from parsers.reading.statements.said import Said
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds, preceding, reaching
from pbp.model.action import Action, Figure, Note

_BEFORE_WILLPOWER = FILLER | BRACKETS | kinds("points of")
_RECALLING = wordings("declared above already paid burned bought")


def read_spends(tokens: list[Token], mechanics: bool, in_roll: bool) -> Said:
    """Willpower that buys a success is left for the roll to see, as a token of the kind "willpower"."""
    for index, token in enumerate(tokens):
        if token.kind != "point" or token.used or token.out_of is not None:
            continue
        if amount := amount_paid(tokens, index, mechanics, in_roll):
            token.used = True
            if not is_hedged(tokens, index):
                yield from _payment(tokens, index, amount)
        elif token.meaning == "willpower" and _adds_success(tokens, index):
            token.kind = "willpower"


def _payment(tokens: list[Token], index: int, amount: Figure) -> Said:
    token = tokens[index]
    if is_regained(tokens, index):
        yield Action("regain", token.start, token.end, what=token.meaning, amount=amount), token
        return
    following = after_point(tokens, index, 16)
    notes = _notes(tokens, index, following)
    if "in-all" in notes:
        parts = [Share(amount, None, token.end)]
        for later in following:
            later.used = True
    else:
        parts = shares(tokens, index, following, amount)
    if token.meaning == "willpower" and parts[0].purpose in ("success", None):
        token.kind, token.used = "willpower", False
    for share, purpose, end in parts:
        yield Action("spend", token.start, end, what=token.meaning, amount=share, purpose=purpose, notes=notes), token
        if purpose == "choke":
            yield Action("choke", token.start, end), token


def _notes(tokens: list[Token], index: int, following: list[Token]) -> frozenset[Note]:
    """Whether it sums up other spends, is on top of them, or only recalls one."""
    notes: set[Note] = set()
    clause = reaching(tokens, index, -1, kinds("number successes half faces"), 6)
    if at(tokens, index + 1).kind == "total" or has_kind(clause, {"total"}):
        notes.add("in-all")
    if tokens[index].between & {"more", "another"} or at(tokens, index - 1).kind in ("another", "ordinal"):
        notes.add("another")
    earlier = preceding(tokens, index, 4)
    if has_word(earlier + following, _RECALLING) or has_word(earlier, {"spent"}):
        notes.add("recalled")
    return frozenset(notes)


def _adds_success(tokens: list[Token], index: int) -> bool:
    """As in "+ 1 WP", "with Willpower" and "(WP)"."""
    token, before = tokens[index], beside(tokens, index, -1, _BEFORE_WILLPOWER)
    if token.figure:
        added = token.sign > 0 or before.kind in ("with", "equals", "and") or bool(token.between & {"for", "from"})
        return added and token.value == 1
    added = token.sign > 0 or before.kind in ("hash", "with", "for", "from", "and", "word")
    return added or (at(tokens, index - 1).kind == "open" and at(tokens, index + 1).kind == "close")
