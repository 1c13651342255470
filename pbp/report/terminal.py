"""The moderator's own view, as plain or coloured text. It hides nothing."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from pbp.model.audit import Audit, AuditedPost
from pbp.report.environment import environment
from pbp.report.escapes import plain
from pbp.report.frame import framed, unposted_lines
from pbp.report.outline import escaped, outline_of
from pbp.report.summary import summary_of
from pbp.report.wording import clipped

STORY = 100  # enough of a line with no mechanics to know it by


@dataclass(frozen=True, slots=True)
class ExplainedLine:
    number: int  # among the post's non-blank lines, as a ruling counts them
    zone: str
    text: str
    reading: str


@dataclass(frozen=True, slots=True)
class ExplainedPost:
    heading: str
    lines: tuple[ExplainedLine, ...]


def render_text(audit: Audit, *, explain: bool, full: bool, colour: bool, templates: Path | None) -> str:
    outline = outline_of(audit, summary_of(audit))
    report = escaped(outline if explain or full else replace(outline, working=()), plain)
    text = framed(_render("text/report.txt", colour, templates, report=report), unposted_lines(audit, plain))
    # The explanation is long, so it goes first and leaves the verdict on the screen.
    return f"{render_explanation(audit, colour=colour, templates=templates)}\n{text}" if explain else text


def render_explanation(audit: Audit, *, colour: bool, templates: Path | None) -> str:
    posts = tuple(_explained(post) for post in audit.posts if post.post.number >= audit.since)
    return _render("text/explain.txt", colour, templates, posts=escaped(posts, plain))


def _explained(audited: AuditedPost) -> ExplainedPost:
    post = audited.post
    notes = {f"round {audited.round}": audited.round, "voided": audited.voided, "deleted": post.deleted}
    lines = []
    for number, line in enumerate(audited.lines, 1):
        text = post.text[line.start : line.end]
        lines.append(
            ExplainedLine(number, line.zone, clipped(text, STORY) if line.zone == "story" else text, line.reading)
        )
    heading = ", ".join([f"Post {post.number} by {post.author}", *(note for note, holds in notes.items() if holds)])
    return ExplainedPost(heading, tuple(lines))


def _render(name: str, colour: bool, templates: Path | None, **context: Any) -> str:
    def style(text: str, fg: str | None = None, **how: Any) -> str:
        return click.style(text, fg=fg, **how) if colour else text

    return environment(templates).get_template(name).render(style=style, columns=_columns, **context)


def _columns(table: Sequence[Sequence[str]]) -> list[str]:
    """Rows of cells as aligned lines."""
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in table
    ]


def _width(cell: str) -> int:
    letters = [letter for letter in click.unstyle(cell) if not unicodedata.combining(letter)]
    return len(letters) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in letters)
