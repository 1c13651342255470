"""A post cut into lines and runs of words, so that the log can mark each figure and set a finding under its line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pbp.model.audit import AuditedPost, Mark
from pbp.model.finding import Finding

LINE = re.compile(r"[^\n]*\S[^\n]*")
TAG = re.compile(r"\[/?(?:spoiler(?:=[^\]\n]{0,80})?|s)\]", re.IGNORECASE)
STRUCK = re.compile(r"\[s\].*?(?:\[/s\]|\Z)", re.IGNORECASE | re.DOTALL)
GRAVITY = {"right": 0, "unchecked": 1, "wrong": 2}

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    mark: Mark | None = None
    struck: bool = False


@dataclass(frozen=True, slots=True)
class LoggedLine:
    zone: str
    runs: tuple[Run, ...]
    findings: tuple[Finding, ...]
    written: str | None  # the player's own words, where the runs are a moderator's


@dataclass(frozen=True, slots=True)
class LoggedPassage:
    """Neighbouring lines of one kind: story, mechanics, a sheet."""

    zone: str
    lines: tuple[LoggedLine, ...]


def passages(post: AuditedPost, findings: Sequence[Finding]) -> tuple[list[LoggedPassage], list[Finding]]:
    """The post's words, and the findings that belong to no one line of them."""
    text = post.post.text
    tags, struck = ([found.span() for found in pattern.finditer(text)] for pattern in (TAG, STRUCK))
    places = [(_place(finding, text), finding) for finding in findings]
    lines = []
    for found in LINE.finditer(text):
        start, end = found.span()
        runs = _runs(text, (start, end), post.marks, tags, struck)
        if any(run.text.strip() for run in runs):
            here = tuple(finding for place, finding in places if start <= place < end)
            written = next((line.written for line in post.lines if line.start < end and start < line.end), None)
            lines.append(LoggedLine(_zone(post, start, end), runs, here, written))
    placed = {id(finding) for line in lines for finding in line.findings}
    grouped = [LoggedPassage(zone, tuple(group)) for zone, group in groupby(lines, key=lambda line: line.zone)]
    return grouped, [finding for finding in findings if id(finding) not in placed]


def _place(finding: Finding, text: str) -> int:
    if finding.span:
        return finding.span[0]
    return text.find(finding.quote) if finding.quote else -1


def _zone(post: AuditedPost, start: int, end: int) -> str:
    zone = next((line.zone for line in post.lines if line.start < end and start < line.end), "story")
    return "mechanics" if zone in ("unread", "ruling", "command") else zone


def _runs(text: str, line: Span, marks: Sequence[Mark], tags: list[Span], struck: list[Span]) -> tuple[Run, ...]:
    start, end = line
    marks = [mark for mark in marks if mark.start < end and start < mark.end]
    spans = [*tags, *struck, *((mark.start, mark.end) for mark in marks)]
    cuts = sorted({start, end, *(edge for span in spans for edge in span if start < edge < end)})
    return tuple(
        Run(text[left:right], _gravest(marks, left), _within(struck, left))
        for left, right in pairwise(cuts)
        if not _within(tags, left)
    )


def _gravest(marks: Sequence[Mark], at: int) -> Mark | None:
    covering = (mark for mark in marks if mark.start <= at < mark.end)
    return max(covering, key=lambda mark: GRAVITY.get(mark.verdict, 1), default=None)


def _within(spans: list[Span], at: int) -> bool:
    return any(start <= at < end for start, end in spans)
