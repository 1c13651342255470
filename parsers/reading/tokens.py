"""A post's words and signs, each with its kind and its place in the text."""

from dataclasses import dataclass
from functools import cache

from pbp.model.action import Figure


@dataclass(slots=True)
class Token:
    """Later stages refine a token in place: a label gains its figure, and a list of numbers becomes faces."""

    kind: str
    meaning: str
    start: int
    end: int
    text: str = ""  # as written, in lower case
    figure: Figure | None = None
    figure_first: bool = False  # "3 Rage", not "Rage 3"
    spelt_figure: bool = False  # "three Rage", "a Rage"
    between: frozenset[str] = frozenset()  # the words that stood between the label and its figure
    out_of: int | None = None  # the 5 of "3/5"
    sign: int = 0  # the + or - that joins it to a sum
    faces: tuple[Figure, ...] = ()
    ooc: bool = False
    depth: int = 0  # of brackets
    possessive: bool = False
    foreign: bool = False  # a name that the post's account does not play
    subject: str | None = None  # who the sentence is about at this point, if it says
    used: bool = False  # a statement has taken it, so no roll may

    @property
    def value(self) -> int:
        return self.figure.value if self.figure else 0

    @property
    def spelt(self) -> bool:
        return self.kind == "number" and self.text[:1].isalpha()


NOTHING = Token("", "", 0, 0)


@dataclass(slots=True)
class Sentence:
    tokens: list[Token]
    line: int
    question: bool = False
    sum_follows: bool = False  # in it, or later on its line

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end


def at(tokens: list[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else NOTHING


def beside(tokens: list[Token], index: int, step: int, skip: frozenset[str], reach: int = 6) -> Token:
    """The nearest token before (`step` -1) or after (+1) that is not of a kind to skip."""
    for token in _onward(tokens, index, step, reach):
        if token.kind not in skip:
            return token
    return NOTHING


def reaching(tokens: list[Token], index: int, step: int, stop: frozenset[str], reach: int = 12) -> list[Token]:
    """The tokens before or after, nearest first, up to one of a kind to stop at."""
    found = []
    for token in _onward(tokens, index, step, reach):
        if token.kind in stop:
            break
        found.append(token)
    return found


def _onward(tokens: list[Token], index: int, step: int, reach: int) -> list[Token]:
    return tokens[index + 1 : index + 1 + reach] if step > 0 else tokens[max(index - reach, 0) : max(index, 0)][::-1]


@cache
def kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


BRACKETS = kinds("open close")
FILLER = kinds("everyday the a he i")
CLAUSE_ENDS = kinds("comma semicolon bar")
OPERATORS = kinds("plus minus")
