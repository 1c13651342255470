"""A roll's difficulty, with any sum that leads to it and any reason given for it."""

from parsers.reading.rolls.working import Working
from parsers.reading.tokens import OPERATORS, Token, at, kinds, reaching
from pbp.model.action import Figure

_LARGEST_MODIFIER = 3


def take_difficulty(working: Working, tokens: list[Token], index: int, figure: Figure) -> None:
    if working.difficulty and working.finished:
        return
    last = index
    while at(tokens, last + 1).kind in OPERATORS and _is_modifier(at(tokens, last + 2)):
        last += 2
    working.difficulty = _modified(figure, tokens, index, last) if last > index else figure
    if at(tokens, index + 1).kind == "open":
        _take_bracket(working, reaching(tokens, index + 1, 1, kinds("close"), 10))
    if tokens[index].meaning == "loose":
        working.notes.add("difficulty-or-pool")
    if last > index or _reason_follows(tokens, index):
        working.notes.add("excuse")


def _is_modifier(token: Token) -> bool:
    return token.figure is not None and token.kind in ("number", "bonus") and token.value <= _LARGEST_MODIFIER


def _modified(base: Figure, tokens: list[Token], index: int, last: int) -> Figure:
    """The 8 of "diff 6 + 2 for the head = 8", whether or not it is written."""
    modifiers = tokens[index + 2 : last + 1 : 2]
    for token in modifiers:
        token.used = True
    for token in reaching(tokens, last, 1, kinds("colon comma faces dice"), 8):
        if token.kind == "number" and token.figure:
            token.used = True
            return token.figure
    return Figure(base.value + sum(token.sign * token.value for token in modifiers), base.start, modifiers[-1].end)


def _take_bracket(working: Working, inside: list[Token]) -> None:
    """As in "diff 8 (+2 for the head)"."""
    holds_roll = any(token.faces or token.kind in ("attribute", "dice") for token in inside)
    if holds_roll or not any(token.sign for token in inside):
        return
    for token in inside:
        token.used = token.figure is not None
    working.notes.add("head" if any("head" in token.meaning + token.text for token in inside) else "excuse")


def _reason_follows(tokens: list[Token], index: int) -> bool:
    """As in "diff 8 for the dark"."""
    later = reaching(tokens, index, 1, kinds("colon faces dice d10 equals attribute"), 4)
    words = [token for token in later if token.kind not in ("open", "close", "comma")][:2]
    gives_reason = at(words, 0).kind in ("for", "because", "from", "with", "word", "gift")
    return gives_reason and not any(token.figure for token in words)
