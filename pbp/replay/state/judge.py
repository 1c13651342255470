"""Writing down findings, and the verdict on each figure."""

from dataclasses import replace
from typing import Literal

from pbp.model.action import Action, Figure
from pbp.model.audit import Mark
from pbp.model.finding import Finding, Level
from pbp.model.thread import Post
from pbp.replay.state.record import Record, sure
from pbp.replay.stated import UNSTATED
from pbp.replay.wording import quote

Verdict = Literal["right", "wrong", "unchecked"]
# Whose sheet or totals a finding draws on. None means the actor's.
Reveals = tuple[str, ...] | None

TOTAL_RULES = frozenset(("pool-total", "damage-pool"))
_POOL_RULES = TOTAL_RULES | {"dice-count", "wound-penalty", "split-pool"}
_COUNT_RULES = frozenset(("halving", "success-count"))
_MISREAD = "I may have misread this line"
_UNSURE = "it rests on something that I could not check"


class Judge:
    """Each finding is about `action`, the one that the replay has reached in `post`."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.marks: dict[int, Mark] = {}  # of this post, by where each starts
        self.post = Post("", "")
        self.action: Action = UNSTATED
        self.stands = False  # a moderator has ruled that this post counts as posted
        self._said: set[tuple[object, ...]] = set()

    def open(self, post: Post, stands: bool) -> None:
        self.post, self.stands, self.marks = post, stands, {}

    def quote(self, action: Action) -> str:
        """The whole sentences that hold an action."""
        return quote(self.post.text, *(action.sentences or (action.start, action.end)))

    def mistake(
        self,
        rule: str,
        message: str,
        figure: Figure | None = None,
        *,
        stated: int | None = None,
        expected: int | None = None,
        unsure: bool = False,
        working: str = "",
        reveals: Reveals = None,
    ) -> bool:
        """Report a slip, as a mistake only if nothing about it is in doubt. True if it is to be corrected."""
        level: Level = "mistake"
        if unsure or self.misread:
            level, message = "unchecked", _unconfirmed(message, _UNSURE if unsure else _MISREAD)
        elif self.stands:
            level, message = "notice", f"{message} A moderator has let it stand."
        if stated is None and figure:
            stated = figure.value
        self._add(level, rule, message, figure, stated, expected, working, reveals)
        self.mark(figure, "wrong" if level == "mistake" else "unchecked", rule, f"{message} {working}".strip())
        return level == "mistake"

    def notice(self, rule: str, message: str, figure: Figure | None = None, expected: int | None = None) -> None:
        self._add("notice", rule, message, figure, figure.value if figure else None, expected)

    def unchecked(self, message: str, figure: Figure | None = None, rule: str = "missing-fact") -> None:
        self._add("unchecked", rule, message, figure, reveals=())
        self.mark(figure, "unchecked", rule, message)

    def once(self, *key: object) -> bool:
        """True the first time only."""
        fresh = key not in self._said
        self._said.add(key)
        return fresh

    def check(
        self, figure: Figure, expected: Record[int], rule: str, message: str, working: str = "", reveals: Reveals = None
    ) -> Record[int]:
        """Judge a figure against the record, and return the record from here on."""
        if expected.fits(figure.value):
            if figure.value not in expected.readings:
                working = "This follows from an earlier posted figure."
            self.mark(figure, "right", rule, working)
            return sure(figure.value) if self.stands else expected.following(figure.value)
        if rule in _COUNT_RULES and any(map(expected.fits, self.action.spare)):
            self.suspect_misreading()
        if self.mistake(rule, message, figure, expected=expected.value, unsure=expected.unsure, reveals=reveals):
            return expected.also(figure.value)
        return self.as_posted(figure.value)

    def as_posted(self, value: int) -> Record[int]:
        """The record after a figure that is not to be corrected."""
        return sure(value).doubted(self.misread)

    def mark(self, figure: Figure | None, verdict: Verdict, rule: str, working: str = "") -> None:
        """A figure that is judged twice keeps the worse verdict."""
        if figure is None:
            return
        earlier = self.marks.get(figure.start)
        if earlier is None or verdict == "wrong" or (earlier.verdict, verdict) == ("right", "unchecked"):
            self.marks[figure.start] = Mark(figure.start, figure.end, verdict, rule, working)

    @property
    def misread(self) -> bool:
        return "stray-figure" in self.action.notes

    def suspect_misreading(self) -> None:
        self.action = replace(self.action, notes=self.action.notes | {"stray-figure"})

    def mistakes_among(self, places: range) -> list[int]:
        return [place for place in places if self.findings[place].level == "mistake"]

    def reconsider(self, places: range) -> None:
        """A roll whose total and count both look wrong has more likely been misread than botched twice over."""
        if len(places) < 2 or not self._wrong_twice_over(self.findings[places.start : places.stop]):
            return
        for place in self.mistakes_among(places):
            finding = self.findings[place]
            self.findings[place] = replace(finding, level="unchecked", message=_unconfirmed(finding.message, _MISREAD))
            if finding.span and (mark := self.marks.get(finding.span[0])):
                self.marks[mark.start] = Mark(mark.start, mark.end, "unchecked", mark.rule, mark.working)

    def _wrong_twice_over(self, findings: list[Finding]) -> bool:
        wrong = {finding.rule for finding in findings if finding.level == "mistake"}
        doubted = {finding.rule for finding in findings if finding.level == "unchecked"}
        if "halving" in wrong and wrong & _POOL_RULES:
            return True
        return bool(wrong & _COUNT_RULES and doubted & TOTAL_RULES) and "halved" not in self.action.notes

    def pardon(self, places: range, why: str) -> None:
        for place in self.mistakes_among(places):
            finding = self.findings[place]
            self.findings[place] = replace(finding, level="notice", message=f"{finding.message} {why}")

    def _add(
        self,
        level: Level,
        rule: str,
        message: str,
        figure: Figure | None,
        stated: int | None = None,
        expected: int | None = None,
        working: str = "",
        reveals: Reveals = None,
    ) -> None:
        action, actor = self.action, self.action.actor
        if reveals is None:
            reveals = (actor,) if actor else ()
        span = (figure.start, figure.end) if figure else (action.start, action.end)
        self.findings.append(
            Finding(
                self.post.number,
                level,
                rule,
                message,
                actor,
                stated,
                expected,
                self.quote(action),
                working,
                span,
                reveals,
            )
        )


def _unconfirmed(message: str, why: str) -> str:
    return f"Not confirmed, as {why}. By my record: {message}"
