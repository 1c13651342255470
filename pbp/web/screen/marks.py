"""Cuts a post's text into lines and pieces, so that each figure can be shown with its verdict."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from pbp.model.audit import AuditedPost, LineReading
from pbp.model.finding import Finding

VERDICT_OF_LEVEL = {"mistake": "wrong", "unchecked": "unchecked", "notice": "notice"}
_SPOILER = re.compile(r"\[(/)?spoiler(?:=([^\]]*))?\]", re.IGNORECASE)
_WORST_FIRST = ("wrong", "unchecked", "notice", "right")


@dataclass(frozen=True, slots=True)
class MarkedFigure:
    """A verdict on `start:end` of a post's text, with all that can be said about it."""

    start: int
    end: int
    verdict: str
    rule: str
    working: str = ""
    message: str = ""
    finding: int | None = None  # the place, among the post's findings, of the one that gave the message


@dataclass(frozen=True, slots=True)
class MarkedPiece:
    text: str
    figures: tuple[MarkedFigure, ...] = ()  # those that cover it, worst first


@dataclass(frozen=True, slots=True)
class MarkedLine:
    number: int  # among the post's non-blank lines, as a ruling counts them
    text: str
    zone: str
    reading: str
    opens_paragraph: bool
    pieces: tuple[MarkedPiece, ...]
    written: str | None = None  # the player's own words, where `text` is a moderator's
    by_habit: bool = False

    @property
    def spoiler(self) -> str | None:
        """The title of the spoiler that this line opens, "" if it closes one, and None if it is more than a tag."""
        tag = _SPOILER.fullmatch(self.text.strip())
        if tag is None or any(piece.figures for piece in self.pieces):
            return None
        return "" if tag[1] else (tag[2] or "Spoiler").strip('"')


def marked_lines(audited: AuditedPost, findings: Sequence[Finding]) -> list[MarkedLine]:
    """The post's non-blank lines. `findings` are those of this post."""
    figures = _figures(audited, findings)
    lines: list[MarkedLine] = []
    start, after_blank = 0, False
    for text in audited.post.text.split("\n"):
        end = start + len(text)
        if text.strip():
            story = LineReading(start, end, "story")
            read = next((line for line in audited.lines if line.start < end and start < line.end), story)
            here = [figure for figure in figures if figure.start < end and start < figure.end]
            pieces = tuple(_pieces(text, start, here))
            opens = after_blank and bool(lines)
            lines.append(
                MarkedLine(len(lines) + 1, text, read.zone, read.reading, opens, pieces, read.written, read.by_habit)
            )
        start, after_blank = end + 1, not text.strip()
    return lines


def _figures(audited: AuditedPost, findings: Sequence[Finding]) -> list[MarkedFigure]:
    """The marks, each with its finding's words, and a figure of its own for a fault that has no mark."""
    figures = [MarkedFigure(mark.start, mark.end, mark.verdict, mark.rule, mark.working) for mark in audited.marks]
    for place, finding in enumerate(findings):
        if finding.span is None:
            continue
        verdict = VERDICT_OF_LEVEL[finding.level]
        found = MarkedFigure(*finding.span, verdict, finding.rule, finding.working, finding.message, place)
        index = next((index for index, figure in enumerate(figures) if _is_mark_of(figure, found)), None)
        if index is not None:
            mark = figures[index]
            figures[index] = replace(found, start=mark.start, end=mark.end, working=found.working or mark.working)
        elif verdict == "wrong" or (verdict == "unchecked" and not any(_overlap(mark, found) for mark in figures)):
            # A doubt about a whole move leaves each of its figures with its own verdict.
            figures.append(found)
    return sorted(figures, key=lambda figure: _WORST_FIRST.index(figure.verdict))


def _overlap(one: MarkedFigure, other: MarkedFigure) -> bool:
    return one.start < other.end and other.start < one.end


def _is_mark_of(mark: MarkedFigure, found: MarkedFigure) -> bool:
    # A slip that a moderator let stand keeps its mark, but its finding is only a notice.
    agrees = mark.verdict == found.verdict or (found.verdict == "notice" and mark.verdict != "right")
    return _overlap(mark, found) and agrees and mark.rule == found.rule and not mark.message


def _pieces(text: str, offset: int, figures: Sequence[MarkedFigure]) -> Iterator[MarkedPiece]:
    edges = {min(max(edge - offset, 0), len(text)) for figure in figures for edge in (figure.start, figure.end)}
    slices = (
        MarkedPiece(text[start:end], tuple(figure for figure in figures if figure.start <= offset + start < figure.end))
        for start, end in pairwise(sorted({0, len(text), *edges}))
    )
    # Where figures overlap, the worst one stays in one piece and speaks for those under it.
    for _, group in groupby(slices, key=lambda piece: piece.figures[:1]):
        parts = list(group)
        covering = dict.fromkeys(figure for part in parts for figure in part.figures)
        yield MarkedPiece("".join(part.text for part in parts), tuple(covering))
