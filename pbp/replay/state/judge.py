"""Where checks report: each difference with the facts that it rests on, and a mark on each figure."""

from collections.abc import Collection
from typing import Literal

from pbp.model.audit import Mark
from pbp.model.move import Figure, Move, Roll
from pbp.model.thread import Post
from pbp.replay.state.facts import NONE, Fact, Facts, Topic, from_sheet, guesses
from pbp.replay.state.record import Record, sure
from pbp.replay.state.verdict import THE_WHOLE_MOVE, Difference, Hearing, Needs, Remark, verdict
from pbp.replay.stated import UNSTATED


class Judge:
    """Each report is about `hearing`, of the move that the replay has reached."""

    def __init__(self) -> None:
        self.reports: list[Difference | Remark] = []
        self.marks: dict[int, dict[int, Mark]] = {}  # by post, and by where each starts
        self.hearings: dict[tuple[int, int], Hearing] = {}  # by post and place
        self.hearing = Hearing(Post("", ""), UNSTATED)
        self.settled = NONE  # guesses that a moderator has confirmed
        self._said: set[tuple[object, ...]] = set()

    def hear(self, hearing: Hearing) -> None:
        self.hearing = self.hearings[hearing.post.number, hearing.place] = hearing
        hearing.settled = self.settled

    @property
    def move(self) -> Move:
        return self.hearing.move

    @property
    def roll(self) -> Roll:
        """One with no figures, if the move is no roll."""
        return self.move if isinstance(self.move, Roll) else UNSTATED

    @property
    def stands(self) -> bool:
        return self.hearing.stands

    def guess(self, topic: Topic, whose: str = "", when: object = True) -> Facts:
        """A guess that this move forces on the replay."""
        return frozenset((Fact("guess", topic, whose, self.hearing.post.number, self.hearing.place),)) if when else NONE

    def differs(
        self,
        rule: str,
        message: str,
        figure: Figure | None = None,
        *,
        on: Facts = NONE,
        stated: int | None = None,
        expected: int | None = None,
        working: str = "",
        likely: bool = True,
        needs: Needs = THE_WHOLE_MOVE,
    ) -> bool:
        """Report that the move breaks a rule, `on` these facts. False if the fight is to go on from it as posted."""
        hearing = self.hearing
        if stated is None and figure:
            stated = figure.value
        if not (likely and guesses(on)):
            hearing.broken.add(rule)
        difference = Difference(hearing, rule, message, on, figure, stated, expected, working, likely, needs)
        self.reports.append(difference)
        if hearing.confirmed:
            self.settled |= guesses(on)
        return verdict(difference).level == "mistake"

    def check(
        self,
        figure: Figure,
        expected: Record[int],
        rule: str,
        message: str,
        working: str = "",
        *,
        slips: Collection[int] | None = None,
        needs: Needs = THE_WHOLE_MOVE,
    ) -> Record[int]:
        """Set a figure beside the record, and return the record from here on.

        `slips` are the figures that known slips give. If none are listed, the slip is to be out by one.
        """
        if expected.fits(figure.value):
            if figure.value not in expected.readings:
                working = "This follows from an earlier posted figure."
            self.mark(figure, "right", rule, working)
            return sure(figure.value) if self.stands else expected.following(figure.value)
        likely = figure.value in (out_by(expected) if slips is None else slips)
        if self.differs(rule, message, figure, on=expected.facts, expected=expected.value, likely=likely, needs=needs):
            return expected.also(figure.value)
        posted = self.as_posted(figure.value, likely or expected.unsure)
        # It may be a slip after all, which the players then put right.
        return posted if self.stands or expected.unsure else posted.also(*expected.readings)

    def as_posted(self, value: int, believed: bool = True) -> Record[int]:
        """The record after a figure that is not to be corrected. One that is not `believed` may be misread."""
        hearing = self.hearing
        if not (believed or hearing.stands or hearing.confirmed):
            hearing.guessed |= hearing.misread
        return sure(value).on(hearing.doubts)

    def notice(self, rule: str, message: str, figure: Figure | None = None, expected: int | None = None) -> None:
        stated, on = figure.value if figure else None, from_sheet("rating", self.move.actor or "")
        self.reports.append(Remark(self.hearing, "notice", rule, message, on, figure, stated, expected))

    def unchecked(
        self,
        message: str,
        figure: Figure | None = None,
        rule: str = "missing-fact",
        on: Facts = NONE,
        once_for: str | None = None,
    ) -> None:
        """A habit is reported `once_for` whoever has it, though each of its figures is marked."""
        if once_for is None or self.once(message, once_for):
            self.reports.append(Remark(self.hearing, "unchecked", rule, message, on, figure))
        self.mark(figure, "unchecked", rule, message)

    def loose_end(self, message: str, figure: Figure | None = None) -> None:
        """The move cannot be fitted into the fight, most likely because pbp has misread it or one before it."""
        self.reports.append(Remark(self.hearing, "unchecked", "missing-fact", message, NONE, figure, loose=True))
        self.mark(figure, "unchecked", "missing-fact", message)

    @staticmethod
    def is_loose(report: Difference | Remark) -> bool:
        return report.loose if isinstance(report, Remark) else not report.likely

    def once(self, *key: object) -> bool:
        """True the first time only."""
        fresh = key not in self._said
        self._said.add(key)
        return fresh

    def mark(self, figure: Figure | None, how: Literal["right", "unchecked"], rule: str, working: str = "") -> None:
        """A figure that is marked twice keeps the worse mark. One that differs is marked by its verdict."""
        if figure is None:
            return
        marks = self.marks.setdefault(self.hearing.post.number, {})
        earlier = marks.get(figure.start)
        if earlier is None or (earlier.verdict, how) == ("right", "unchecked"):
            marks[figure.start] = Mark(figure.start, figure.end, how, rule, working)

    def marks_on(self, post: int) -> tuple[Mark, ...]:
        marks = self.marks.get(post, {})
        return tuple([marks[start] for start in sorted(marks)])

    def differences_since(self, first: int) -> list[Difference]:
        return [report for report in self.reports[first:] if isinstance(report, Difference)]


def out_by(expected: Record[int], most: int = 1) -> set[int]:
    return {value + step for value in expected.every for step in range(-most, most + 1)}
