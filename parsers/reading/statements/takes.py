"""The levels that a sentence says were taken: "takes 2 agg", "2 agg taken", "takes no damage"."""

from itertools import pairwise
from typing import NamedTuple

from parsers.reading.meanings import HARM, cause_in, damage_type
from parsers.reading.mood import is_hedged
from parsers.reading.spotting import has_word
from parsers.reading.statements.said import Said
from parsers.reading.tokens import FILLER, Token, at, kinds, reaching
from pbp.model.action import Action, Figure

_ON_THE_WAY = FILLER | HARM | kinds("colon another points of total open equals")


class _Levels(NamedTuple):
    amount: Figure
    place: int  # of its last word, among those looked at


def read_takes(tokens: list[Token], mechanics: bool) -> Said:
    for index, token in enumerate(tokens):
        if token.kind in ("takes", "taken") and not token.used and (action := _taking(tokens, index, mechanics)):
            yield action, token


def _taking(tokens: list[Token], index: int, mechanics: bool) -> Action | None:
    verb = tokens[index]
    step = -1 if verb.kind == "taken" and at(tokens, index + 1).kind != "colon" else 1
    near = reaching(tokens, index, step, kinds("semicolon bar comma half faces close and"), 8)
    levels = _levels(near, step, mechanics)
    if levels is None or _is_of_a_thing(at(tokens, index - 1), near[levels.place]):
        return None
    beyond = levels.place + 1
    words = [verb, *near[:beyond], *(t for t in near[beyond : beyond + 3] if t.kind in HARM and not t.figure)]
    rest = reaching(tokens, index, 1, kinds("semicolon bar"), 14)
    _use_up(words, rest)
    if is_hedged(tokens, index) or has_word(rest, {"unless", "before", "if"}):
        return None
    start, end = min(word.start for word in words), max(word.end for word in words)
    cause = cause_in(tokens[max(0, index - 10) : index + 14])
    return Action("takes", start, end, amount=levels.amount, damage_type=damage_type(words), what=cause)


def _is_of_a_thing(subject: Token, levels: Token) -> bool:
    """As in "which takes 2 lethal off" and "it takes 3 to kill him"."""
    return subject.text == "which" or (subject.text == "it" and levels.kind == "number")


def _use_up(words: list[Token], rest: list[Token]) -> None:
    for word in words:
        word.used = True
    for number, following in pairwise(rest):
        if number.kind == "number" and following.kind == "total":  # "making 5 in all"
            number.used = True


def _levels(near: list[Token], step: int, mechanics: bool) -> _Levels | None:
    """`near` runs away from the verb: forwards if `step` is 1, and backwards if it is -1."""
    for place, token in enumerate(near):
        after = at(near, place + 1)
        if token.figure and step > 0 and after.kind == "minus":
            return _difference(near, place)
        if token.figure and (token.kind in HARM or (token.kind == "wounds" and not token.sign)):
            return _Levels(token.figure, place)
        if token.figure and token.kind == "number":
            return _Levels(token.figure, place) if mechanics and (step < 0 or not _counts_other(after)) else None
        if token.kind == "not" and at(near, place + step).kind in HARM:
            return _Levels(Figure(0, token.start, token.end), place + 1 if step > 0 else place)
        if token.kind == "nothing" and mechanics:
            return _Levels(Figure(0, token.start, token.end), place)
        if token.kind not in _ON_THE_WAY:
            break
    return None


def _difference(near: list[Token], first: int) -> _Levels | None:
    """The 2 of "takes 5 - 3 = 2"."""
    for place in range(first + 3, len(near)):
        if near[place - 1].kind == "equals" and (figure := near[place].figure):
            return _Levels(figure, place)
    return None


def _counts_other(after: Token) -> bool:
    """As in "takes 2 steps" and "takes 2 from the pool"."""
    return after.kind in ("word", "actions", "from", "the") or after.text == "away"
