"""A running value whose earlier entries can be revised, as when a soak is posted after pbp has worked one out."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from pbp.replay.state.record import Record

T = TypeVar("T", bound=Hashable)


class Ledger(Generic[T]):
    def __init__(self, opening: Record[T]) -> None:
        self.opening = self.now = opening
        self._changes: list[Callable[[Record[T]], Record[T]]] = []
        self._balances = [opening]

    def before(self, entry: int | None) -> Record[T]:
        return self.now if entry is None else self._balances[entry]

    def enter(self, change: Callable[[Record[T]], Record[T]], entry: int | None = None) -> int:
        """Add a change, or put it in place of an earlier entry. Returns its entry."""
        if entry is None:
            entry = len(self._changes)
            self._changes.append(change)
        self._changes[entry] = change
        del self._balances[entry + 1 :]
        for later in self._changes[entry:]:
            self.now = later(self._balances[-1])
            self._balances.append(self.now)
        return entry

    def cancel(self, entry: int) -> None:
        self.enter(lambda balance: balance, entry)
