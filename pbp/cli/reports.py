"""Printing an audit. Standard output gets only the report, so that it can be saved or posted as it is."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from pbp.cli.console import emit, wants_colour
from pbp.model.audit import Audit
from pbp.model.thread import REPLY_CLOSES
from pbp.report.render import render
from pbp.report.unhidden import hidden_warnings


def show(
    audit: Audit, format: str, *, explain: bool = False, full: bool = False, templates: Path | None = None
) -> None:
    report = render(audit, format, explain=explain, full=full, colour=wants_colour(), templates=templates)
    if explain and format not in ("text", "json"):
        from pbp.report.terminal import render_explanation

        click.echo(render_explanation(audit, colour=True, templates=templates), err=True)
    emit(report, html=format == "html")
    if format in ("bbcode", "markdown") and (parts := report.splitlines().count(REPLY_CLOSES)) > 1:
        click.echo(f"This reply is too long for one post. Post each of its {parts} parts on its own.", err=True)


def warn_of_unhidden(audits: Iterable[Audit], hidden: Sequence[str]) -> None:
    for warning in hidden_warnings(audits, hidden):
        click.echo(f"pbp: {warning}", err=True)
