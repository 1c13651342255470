"""Where a word stands among a post's rolls."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from parsers.reading.moves.draft import Draft
from parsers.reading.text.passage import Passage, Token, bucket

_LEAD = 16
_TRAIL = 10


class Layout:
    def __init__(self, passage: Passage, drafts: Sequence[Draft]) -> None:
        self.passage = passage
        self.rolls = [draft for draft in drafts if draft.is_roll]
        self._firsts = [roll.first.place for roll in self.rolls]
        self._lasts = [roll.last.place for roll in self.rolls]

    def roll_before(self, place: int) -> Draft | None:
        index = bisect_left(self._lasts, place)
        return self.rolls[index - 1] if index else None

    def roll_after(self, place: int) -> Draft | None:
        index = bisect_right(self._firsts, place)
        return self.rolls[index] if index < len(self.rolls) else None

    def roll_around(self, place: int) -> Draft | None:
        index = bisect_right(self._firsts, place)
        return self.rolls[index - 1] if index and self._lasts[index - 1] >= place else None

    def lead(self, draft: Draft, most: int = _LEAD) -> list[Token]:
        """The words since the roll before, nearest first."""
        last = self.roll_before(draft.first.place)
        return list(
            self.passage.before(draft.first.place, min(most, draft.first.place - (last.last.place if last else -1) - 1))
        )

    def body(self, draft: Draft) -> Sequence[Token]:
        return self.passage.tokens[draft.first.place : min(draft.last.place + 1, draft.first.place + 80)]

    def trail(self, draft: Draft) -> list[Token]:
        """The rest of its line, up to the next roll."""
        after = self.roll_after(draft.last.place)
        room = after.first.place - draft.last.place - 1 if after else _TRAIL
        return [
            token for token in self.passage.after(draft.last.place, min(room, _TRAIL)) if token.line == draft.last.line
        ]

    def side(self, draft: Draft, token: Token) -> str:
        """Which side of a move a word is on, what parts them, and how many rolls lie between."""
        if draft.first.place <= token.place <= draft.last.place:
            return "within"
        if token.place < draft.first.place:
            side, near = "before", draft.first
            rolls = bisect_left(self._lasts, near.place) - bisect_left(self._lasts, token.place)
        else:
            side, near = "after", draft.last
            rolls = bisect_right(self._firsts, token.place) - bisect_right(self._firsts, near.place)
        lines = min(abs(near.line - token.line), 2)
        apart = f"lines{lines}" if lines else f"sentences{min(abs(near.sentence - token.sentence), 2)}"
        return f"{side}|{apart}|{min(rolls, 2)}"

    def distance(self, draft: Draft, token: Token) -> int:
        before, after = draft.first.place - token.place, token.place - draft.last.place
        return -bucket(before) if before > 0 else bucket(max(after, 0))
