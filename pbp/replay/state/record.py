"""A value in the fight's two records: as corrected, and as posted."""

from collections.abc import Callable, Hashable, Iterable
from itertools import product
from typing import Any, Generic, TypeVar

from pbp.replay.state.facts import NONE, Facts, Topic, but_for, guess

T = TypeVar("T", bound=Hashable, covariant=True)
U = TypeVar("U", bound=Hashable)

# Past this many ways that a value could stand, it is simply unsure.
_MOST = 24


class Record(Generic[T]):
    """`readings` are right under some accepted reading, pbp's own first. `posted` follow from an earlier slip.

    `facts` are what it rests on, and pass to whatever is worked out from it.
    A record is never changed. Most hold a single figure, so the busiest operations have a short way for that.
    """

    __slots__ = ("every", "facts", "posted", "readings", "value")

    def __init__(self, readings: tuple[T, ...], posted: tuple[T, ...] = (), facts: Facts = NONE) -> None:
        self.readings = readings
        self.posted = posted
        self.facts = facts
        self.value = readings[0]
        self.every = readings + posted

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return (self.readings, self.posted, self.facts) == (other.readings, other.posted, other.facts)

    def __repr__(self) -> str:
        return f"Record({self.readings}, {self.posted}, {set(self.facts)})"

    @property
    def unsure(self) -> bool:
        return bool(self.facts) and any(fact.source == "guess" for fact in self.facts)

    def fits(self, value: object) -> bool:
        return value in self.every

    def surely(self, value: object) -> bool:
        """It is this and nothing else, in both records and beyond doubt."""
        return self.every == (value,) and not self.unsure

    def always(self, test: Callable[[T], object]) -> bool:
        return all(map(test, self.every)) and not self.unsure

    def ever(self, test: Callable[[T], object]) -> bool:
        return any(map(test, self.every))

    def also(self: "Record[U]", *posted: U) -> "Record[U]":
        return record(self.readings, self.posted + posted, self.facts) if posted else self

    def following(self: "Record[U]", stated: U) -> "Record[U]":
        """Once a player has posted one of the accepted readings, it is the only one, and rests on their word."""
        if stated in self.readings:
            return self if len(self.readings) == 1 and not self.facts else Record((stated,), self.posted)
        return Record((stated,)) if self.unsure and stated not in self.posted else self.also(stated)

    def on(self, facts: Facts) -> "Record[T]":
        """Resting on these as well."""
        return Record(self.readings, self.posted, self.facts | facts) if facts else self

    def whatever(self, topic: Topic) -> "Record[T]":
        """The same, where that does not bear on it."""
        return Record(self.readings, self.posted, but_for(self.facts, topic))

    def map(self, change: Callable[[T], U]) -> "Record[U]":
        if len(self.every) == 1:
            return Record((change(self.value),), (), self.facts)
        return record(map(change, self.readings), map(change, self.posted), self.facts)

    def flat_map(self, change: Callable[[T], Iterable[U]]) -> "Record[U]":
        """For a rule that itself has several readings."""
        readings = [new for value in self.readings for new in change(value)]
        return record(readings, [new for value in self.posted for new in change(value)], self.facts)


def sure(*readings: U) -> Record[U]:
    return Record(readings) if len(readings) == 1 else record(readings)


def record(readings: Iterable[U], posted: Iterable[U] = (), facts: Facts = NONE) -> Record[U]:
    right = dict.fromkeys(readings)
    wrong = tuple([value for value in dict.fromkeys(posted) if value not in right]) if posted else ()
    if len(right) > _MOST or len(wrong) > _MOST:
        facts |= guess("dice")
    return Record(tuple(right)[:_MOST], wrong[:_MOST], facts)


ZERO, YES, NO = sure(0), sure(True), sure(False)


def combine(rule: Callable[..., U], *records: Record[Any]) -> Record[U]:
    """Apply a rule to every way that its inputs could stand."""
    values, facts = [], NONE
    for each in records:
        if len(each.every) > 1:
            return _combine_every_way(rule, records)
        values.append(each.value)
        facts = facts | each.facts if facts else each.facts
    return Record((rule(*values),), (), facts)


def _combine_every_way(rule: Callable[..., U], records: tuple[Record[Any], ...]) -> Record[U]:
    readings, every, facts = [], [], NONE
    for each in records:
        readings.append(each.readings)
        every.append(each.every)
        facts = facts | each.facts if facts else each.facts
    posted = [rule(*values) for values in product(*every)] if every != readings else ()
    return record([rule(*values) for values in product(*readings)], posted, facts)


def add_up(records: Iterable[Record[int]]) -> Record[int]:
    fixed, facts, varying = 0, NONE, None
    for each in records:
        if len(each.every) == 1:
            fixed += each.value
            facts = facts | each.facts if facts else each.facts
        else:
            varying = combine(int.__add__, varying, each) if varying else each
    return varying.map(fixed.__add__).on(facts) if varying else Record((fixed,), (), facts)


def not_below_zero(figure: Record[int]) -> Record[int]:
    return figure if min(figure.every) >= 0 else figure.map(lambda value: max(value, 0))
