"""Writing down findings, and the verdict on each figure."""

from dataclasses import replace
from typing import Literal

from pbp.model.action import Action, Figure
from pbp.model.audit import Mark
from pbp.model.finding import Finding, Level
from pbp.model.thread import Post
from pbp.replay.record import Record, sure

_LONGEST_QUOTE = 240
_MISREAD = "I may have misread this line"
COUNTS = ("halving", "success-count")
_POOLS = ("pool-total", "damage-pool", "dice-count", "wound-penalty", "split-pool")


def _balanced(words: str) -> str:
    """Without the brackets that wrap the words, or that have their other end outside them."""
    for opener, closer in ("()", "[]"):
        while words.startswith(opener) and (words.count(opener) > words.count(closer) or (words.endswith(closer) and words.find(closer, 0, -2) < 0)):
            words = words[1:].lstrip()
        while words.endswith(closer) and words.count(closer) > words.count(opener):
            words = words[:-1].rstrip()
    return words


def _unconfirmed(message: str, why: str) -> str:
    return f"Not confirmed, as {why}. By my record: {message}"


class Judge:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.marks: dict[int, Mark] = {}
        self.post = Post("", "")
        self.action = Action("remark", 0, 0)
        self.stands = False  # a moderator has ruled that this post counts as posted
        self._said: set[tuple[object, ...]] = set()

    def open(self, post: Post, stands: bool) -> None:
        self.post, self.stands, self.marks = post, stands, {}

    @property
    def quote(self) -> str:
        """The whole sentences that hold the action."""
        start, end = self.action.sentences or (self.action.start, self.action.end)
        words = _balanced(" ".join(self.post.text[start : min(end, start + 2 * _LONGEST_QUOTE)].split()))
        return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 3] + "..."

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
        reveals: tuple[str, ...] | None = None,
    ) -> bool:
        """Report a slip, as a mistake only if nothing about it is in doubt. True if it is to be corrected."""
        level: Level = "notice" if self.stands else "mistake"
        if unsure or "stray-figure" in self.action.notes:
            level = "unchecked"
            message = _unconfirmed(message, "it rests on something that I could not check" if unsure else _MISREAD)
        elif self.stands:
            message += " A moderator has let it stand."
        stated = figure.value if stated is None and figure else stated
        self._add(level, rule, message, figure, stated=stated, expected=expected, working=working, reveals=reveals)
        self.mark(figure, "wrong" if level == "mistake" else "unchecked", rule, f"{message} {working}".strip())
        return level == "mistake"

    def notice(self, rule: str, message: str, figure: Figure | None = None, expected: int | None = None) -> None:
        self._add("notice", rule, message, figure, stated=figure.value if figure else None, expected=expected)

    def unchecked(self, message: str, figure: Figure | None = None, rule: str = "missing-fact") -> None:
        self._add("unchecked", rule, message, figure, reveals=())
        self.mark(figure, "unchecked", rule, message)

    def once(self, *key: object) -> bool:
        """True the first time only."""
        fresh = key not in self._said
        self._said.add(key)
        return fresh

    def check(
        self, figure: Figure, expected: Record[int], rule: str, message: str, working: str = "", reveals: tuple[str, ...] | None = None
    ) -> Record[int]:
        """Judge a figure against the record, and return the record from here on."""
        if expected.fits(figure.value):
            follows = figure.value not in expected.readings
            self.mark(figure, "right", rule, "This follows from an earlier posted figure." if follows else working)
            return sure(figure.value) if self.stands else expected.following(figure.value)
        if rule in COUNTS and any(map(expected.fits, self.action.spare)):
            self.suspect_misreading()
        if self.mistake(rule, message, figure, expected=expected.value, unsure=expected.unsure, reveals=reveals):
            return expected.also(figure.value)
        return sure(figure.value).doubted("stray-figure" in self.action.notes)

    def mark(self, figure: Figure | None, verdict: Literal["right", "wrong", "unchecked"], rule: str, working: str = "") -> None:
        if figure and (figure.start not in self.marks or (verdict == "wrong") or (self.marks[figure.start].verdict == "right" != verdict)):
            self.marks[figure.start] = Mark(figure.start, figure.end, verdict, rule, working)

    def suspect_misreading(self) -> None:
        self.action = replace(self.action, notes=self.action.notes | {"stray-figure"})

    def reconsider(self, first: int) -> None:
        """A roll whose total and count both look wrong has more likely been misread than botched twice over."""
        places = [place for place in range(first, len(self.findings)) if self.findings[place].level == "mistake"]
        rules = {self.findings[place].rule for place in places}
        doubted = {finding.rule for finding in self.findings[first:] if finding.level == "unchecked"}
        if ("halving" in rules and rules & set(_POOLS)) or (rules & set(COUNTS) and doubted & {"pool-total", "damage-pool"} and "halved" not in self.action.notes):
            for place in places:
                finding = self.findings[place]
                self.findings[place] = replace(finding, level="unchecked", message=_unconfirmed(finding.message, _MISREAD))
                if finding.span and finding.span[0] in self.marks:
                    self.marks[finding.span[0]] = replace(self.marks[finding.span[0]], verdict="unchecked")

    def pardon(self, places: range, why: str) -> None:
        for place in places:
            finding = self.findings[place]
            if finding.level == "mistake":
                self.findings[place] = replace(finding, level="notice", message=f"{finding.message} {why}")

    def _add(
        self,
        level: Level,
        rule: str,
        message: str,
        figure: Figure | None,
        *,
        stated: int | None = None,
        expected: int | None = None,
        working: str = "",
        reveals: tuple[str, ...] | None = None,
    ) -> None:
        action = self.action
        if reveals is None:
            reveals = (action.actor,) if action.actor else ()
        span = (figure.start, figure.end) if figure else (action.start, action.end)
        self.findings.append(Finding(self.post.number, level, rule, message, action.actor, stated, expected, self.quote, working, span, reveals))
