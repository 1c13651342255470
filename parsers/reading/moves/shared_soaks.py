"""One soak that is written for several blows: "soaks 4 each, takes 1 and 2"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from parsers.reading.memory import Memory
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from pbp.model.kind import Kind
from pbp.model.move import Move

_NEAR = 6  # tokens
_MOST_BLOWS = 6


class SharedSoaks:
    """Is shown each draft of a post in turn. Dice are rolled for one blow, so only a soak with no faces is spread."""

    def __init__(self, layout: Layout, drafts: Sequence[Draft], memory: Memory) -> None:
        self._passage, self._memory = layout.passage, memory
        steps = sorted(
            (each for each in drafts if each.is_roll or each.kind is Kind.WOUND), key=lambda each: each.start
        )
        self._next = dict(pairwise(steps))
        self._soak: Move | None = None
        self._is_taken = False

    def over(self, draft: Draft, moves: list[Move]) -> Iterator[Move]:
        """A draft's moves, and those that it implies. Each is to be remembered before the next is asked for."""
        if draft.is_roll:
            self._soak, self._is_taken = moves[0] if draft.kind is Kind.SOAK and not draft.faces else None, False
        soak, after = self._soak, self._next.get(draft)
        if soak is None or soak.actor != moves[0].actor or draft.kind not in (Kind.SOAK, Kind.WOUND):
            yield from moves
            return
        if draft.kind is Kind.WOUND and self._is_taken and self._owes(soak):
            yield _again(soak, moves[0].other)
        yield from moves
        self._is_taken = draft.kind is Kind.WOUND
        is_last = after is None or after.kind is not Kind.WOUND
        for _ in range(_MOST_BLOWS if is_last and self._is_for_each(draft, soak) else 0):
            if self._owes(soak):
                yield _again(soak)
                yield from [_again(moves[0])] if draft.kind is Kind.WOUND and self._says_each(draft.last.place) else ()

    def _owes(self, soak: Move) -> bool:
        return any(blow.damage for blow in self._memory.awaiting(Kind.SOAK, soak.actor))

    def _is_for_each(self, draft: Draft, soak: Move) -> bool:
        words = (*self._passage.before(draft.first.place, 3 * _NEAR), *self._passage.after(draft.last.place, _NEAR))
        line = draft.first.line
        return any(word.kind == "each" and word.line == line and word.start > soak.start - 30 for word in words)

    def _says_each(self, place: int) -> bool:
        return any(word.kind == "each" for word in self._passage.after(place, _NEAR))


def _again(move: Move, attacker: str | None = None) -> Move:
    return replace(move.against(attacker), notes=move.notes | {"again"})
