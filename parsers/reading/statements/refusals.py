"""What someone says that they are not doing, or not yet: no dodge, no raging up, an action held."""

from parsers.reading.mood import is_denied, is_supposed
from parsers.reading.spotting import has_word
from parsers.reading.statements.said import Said
from parsers.reading.tokens import Token, at, beside, kinds, preceding
from pbp.model.action import Action

_LEFT_OUT = kinds("soak gift attribute ability armor wounds split specialty head silver")  # of a roll, after "no"


def read_refusals(tokens: list[Token], mechanics: bool) -> Said:
    for index, token in enumerate(tokens):
        if token.kind == "defense" and _declines_defense(tokens, index, mechanics):
            token.used = True
            if token.text not in ("dodged", "blocked", "parried"):
                yield Action("no-defense", token.start, token.end, actor=_decliner(tokens, index)), token
        elif token.kind == "raging-up" and is_denied(tokens, index, kinds("word")):
            token.used = True
            if not is_supposed(tokens, index):
                yield Action("no-raging-up", token.start, token.end), token
        elif token.kind in _LEFT_OUT and not token.figure and is_denied(tokens, index):
            token.used = True
            if token.kind == "soak" and mechanics:
                yield Action("no-defense", token.start, token.end, what="soak"), token
        elif token.kind == "delay" and mechanics:
            yield Action("delay", token.start, token.end), token


def _declines_defense(tokens: list[Token], index: int, mechanics: bool) -> bool:
    """As in "does not dodge" and "Defense: none"."""
    answer = beside(tokens, index, 1, kinds("colon equals minus"))
    left_blank = at(tokens, index + 1).kind == "colon" and answer.kind in ("nothing", "not")
    declined = left_blank or is_denied(tokens, index, kinds("word defense roll must"))
    return declined and not is_supposed(tokens, index) and (mechanics or not _is_figurative(tokens, index))


def _is_figurative(tokens: list[Token], index: int) -> bool:
    """As in "does not dodge questions" and "never dodges"."""
    return at(tokens, index + 1).kind == "word" or has_word(preceding(tokens, index, 6), {"never"})


def _decliner(tokens: list[Token], index: int) -> str | None:
    """The Bo of "no dodge from Bo"."""
    named = beside(tokens, index, 1, kinds("from for the"))
    return named.meaning if at(tokens, index + 1).kind in ("from", "for") and named.kind == "object" else None
