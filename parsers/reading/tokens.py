"""A post's words and signs, each with its kind and its place in the text.

Most kinds are the keys of text/words.toml. The rest are given by a stage of the reader, and are listed with their
meanings in tests/reading/test_kinds.py, which fails on a kind that is in neither place.
"""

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


class Sentence:
    __slots__ = ("kinds", "line", "question", "sum_follows", "tokens")

    def __init__(self, tokens: list[Token], line: int, question: bool = False) -> None:
        self.tokens = tokens
        self.kinds = kinds_in(tokens)  # as they stood before subjects were told from objects and statements were read
        self.line = line
        self.question = question
        self.sum_follows = False  # in it, or later on its line

    def refine(self, tokens: list[Token]) -> None:
        self.tokens, self.kinds = tokens, kinds_in(tokens)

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
    index += step
    while reach and 0 <= index < len(tokens):
        if tokens[index].kind not in skip:
            return tokens[index]
        index += step
        reach -= 1
    return NOTHING


def reaching(tokens: list[Token], index: int, step: int, stop: frozenset[str], reach: int = 12) -> list[Token]:
    """The tokens before or after, nearest first, up to one of a kind to stop at."""
    found = []
    index += step
    while reach and 0 <= index < len(tokens) and tokens[index].kind not in stop:
        found.append(tokens[index])
        index += step
        reach -= 1
    return found


def preceding(tokens: list[Token], index: int, reach: int) -> list[Token]:
    """The last few tokens before this one, in the order of the text."""
    return tokens[index - reach if index > reach else 0 : index]


def kinds_in(tokens: list[Token]) -> set[str]:
    """Found once for a sentence, this spares it every pass that looks for a kind which it lacks."""
    return {token.kind for token in tokens}


@cache
def kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


BRACKETS = kinds("open close")
FILLER = kinds("everyday the a he i")
OPERATORS = kinds("plus minus")
