"""What the reader asks of the tagger."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from parsers.reading.text.passage import Passage, Token

T = TypeVar("T")
Features = list[str]
Odds = dict[str, float]

# Marks a feature that rests on earlier posts. Training often withholds these, so that a post's own words count too.
RECALLED = "?"
# The network that answers each task. Names are found first, and the other network sees each as one token.
NETWORKS = {
    "names": ("mentions", "links"),
    "moves": ("figures", "kinds", "parts", "cues", "details", "purposes", "repeats", "actor", "target"),
}
# The items of these tasks are seen as a row, so that each is labelled in the light of the rest.
IN_A_ROW = ("figures", "kinds")
_GRADES = (0.25, 0.5, 0.8)


class Clues(NamedTuple):
    """All that is known of one item or option: its features, and up to two places in the passage that bear on it."""

    features: Features
    place: int = -1
    other: int = -1


class Tagger(Protocol):
    """In training, the labels of a fight answer in the model's place, so both are given just the same clues."""

    defers: bool  # to the grammar and to rules of thumb, as a model does and a teacher does not

    def tag(self, task: str, passage: Passage, items: Sequence[Any], clues: Sequence[Clues]) -> list[Odds]:
        """The odds of each label for each item."""

    def rank(
        self, task: str, passage: Passage, item: Any, options: Sequence[Any], clues: Sequence[Clues]
    ) -> list[float]:
        """The chance that each option is the right one."""


def likeliest(odds: Mapping[T, float]) -> T:
    return max(odds, key=odds.__getitem__)


def grade(chance: float) -> int:
    return bisect(_GRADES, chance)


def at_a_glance(passage: Passage, token: Token) -> Features:
    """What a network is told of each token, as it reads the whole post."""
    features = [
        f"{token.kind}:{token.meaning}",
        f"{token.kind}|{token.capital}|{token.glued}",
        f"{token.aside}|{passage.voice}",
    ]
    if token.kind == "name":
        own = any(name in passage.own for name in token.who)
        return [*features, f"own={own}", f"{token.side}|{own}|{passage.voice}", f"{token.side}|{grade(token.credence)}"]
    if token.kind == "number":
        return [*features, f"={token.text}", f"over={token.over and min(token.over, 3)}"]
    return [
        *features,
        f"{RECALLED * (token.kind == 'word')}={token.text}",
        *((f"-{token.text[-2:]}", f"-{token.text[-3:]}") if token.kind == "word" else (token.kind,)),
    ]
