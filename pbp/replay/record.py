"""A value in the fight's two records: as corrected, and as posted."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any, Generic, TypeVar

T = TypeVar("T", bound=Hashable, covariant=True)
U = TypeVar("U", bound=Hashable)

# Past this many ways that a value could stand, it is simply unsure.
_MOST = 24


@dataclass(frozen=True, slots=True)
class Record(Generic[T]):
    """`readings` are right under some accepted reading, pbp's own first. `posted` follow from an earlier slip."""

    readings: tuple[T, ...]
    posted: tuple[T, ...] = ()
    unsure: bool = False

    @property
    def value(self) -> T:
        return self.readings[0]

    @property
    def every(self) -> tuple[T, ...]:
        return self.readings + self.posted

    def fits(self, value: object) -> bool:
        return value in self.readings or value in self.posted

    def always(self, test: Callable[[T], object]) -> bool:
        return not self.unsure and all(map(test, self.every))

    def ever(self, test: Callable[[T], object]) -> bool:
        return any(map(test, self.every))

    def also(self: "Record[U]", *posted: U) -> "Record[U]":
        return record(self.readings, (*self.posted, *posted), self.unsure)

    def following(self: "Record[U]", stated: U) -> "Record[U]":
        """Once a player has posted one of the accepted readings, it is the only one."""
        if stated in self.readings:
            return record((stated,), self.posted)
        return record((stated,)) if self.unsure and stated not in self.posted else self.also(stated)

    def doubted(self, unsure: bool = True) -> "Record[T]":
        return Record(self.readings, self.posted, True) if unsure else self

    def map(self, change: Callable[[T], U]) -> "Record[U]":
        return record(map(change, self.readings), map(change, self.posted), self.unsure)

    def flat_map(self, change: Callable[[T], Iterable[U]]) -> "Record[U]":
        """For a rule that itself has several readings."""
        readings = (new for value in self.readings for new in change(value))
        return record(readings, (new for value in self.posted for new in change(value)), self.unsure)


def sure(*readings: U) -> Record[U]:
    return Record(readings) if len(readings) == 1 else record(readings)


def record(readings: Iterable[U], posted: Iterable[U] = (), unsure: bool = False) -> Record[U]:
    right = dict.fromkeys(readings)
    wrong = tuple(value for value in dict.fromkeys(posted) if value not in right)
    return Record(tuple(right)[:_MOST], wrong[:_MOST], unsure or len(right) > _MOST or len(wrong) > _MOST)


def combine(rule: Callable[..., U], *records: Record[Any]) -> Record[U]:
    """Apply a rule to every way that its inputs could stand."""
    unsure = any(each.unsure for each in records)
    readings = [rule(*values) for values in product(*(each.readings for each in records))]
    if not any(each.posted for each in records):
        return Record((readings[0],), (), unsure) if len(readings) == 1 else record(readings, (), unsure)
    return record(readings, (rule(*values) for values in product(*(each.every for each in records))), unsure)


def add_up(records: Iterable[Record[int]]) -> Record[int]:
    total = sure(0)
    for each in records:
        total = combine(int.__add__, total, each)
    return total
