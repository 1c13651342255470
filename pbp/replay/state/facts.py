"""What a value rests on, and where each such fact came from."""

from typing import Literal, NamedTuple

from pbp.model.move import Guess

Source = Literal["sheet", "ruling", "guess"]
Topic = (
    Guess
    | Literal["blow", "form", "round", "wounds", "points", "frenzy", "gift", "feature", "rating", "dice", "difficulty"]
)


class Fact(NamedTuple):
    source: Source
    topic: Topic
    whose: str = ""  # the character whom it is about
    post: int = 0  # for a guess at one move, where that is
    place: int = 0  # among the post's moves


# The posts' plain words are public and beyond doubt, so a value that rests only on them need list nothing.
Facts = frozenset[Fact]
NONE: Facts = frozenset()


def from_sheet(topic: Topic, whose: str) -> Facts:
    return frozenset((Fact("sheet", topic, whose),))


def from_ruling(topic: Topic, whose: str) -> Facts:
    return frozenset((Fact("ruling", topic, whose),))


def guess(topic: Topic, whose: str = "", when: object = True) -> Facts:
    """A standing guess, such as the dice of a weapon that no rule gives. `Judge.guess` makes one at a move."""
    return frozenset((Fact("guess", topic, whose),)) if when else NONE


def guesses(facts: Facts) -> Facts:
    return frozenset([fact for fact in facts if fact.source == "guess"]) if facts else NONE


def known(facts: Facts) -> Facts:
    return facts - guesses(facts)


def since(post: int, facts: Facts) -> Facts:
    """Without the guesses at moves in earlier posts."""
    return frozenset(fact for fact in facts if not 0 < fact.post < post)


def but_for(facts: Facts, topic: Topic) -> Facts:
    return frozenset(fact for fact in facts if fact.topic != topic)
