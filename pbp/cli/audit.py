"""`pbp audit`."""

from pathlib import Path
from typing import Any

import click

from pbp.api import audit_sources
from pbp.cli import options
from pbp.cli.console import page_progress
from pbp.cli.reports import show, warn_of_unhidden
from pbp.report.render import Format
from pbp.settings.loader import load_settings


@click.command("audit")
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@options.rules
@options.sheets
@options.moderators
@options.report_format
@options.with_
@options.thread_name
@options.after
@options.passed
@click.option(
    "--since",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Leave posts before N out of the report. They still count in the fight.",
)
@options.full
@options.explain
@options.config
def command(
    sources: tuple[str, ...], format: Format, full: bool, explain: bool, config: Path | None, **flags: Any
) -> None:
    """Audit one combat thread.

    A SOURCE is a saved page, a text file, a folder of them, a URL, or - for standard input. All are of one thread,
    in any order.

    The exit status is 0 with no mistakes, 1 with mistakes, and 2 when the thread could not be audited.
    """
    settings = load_settings(config)
    with page_progress() as progress:
        audit = audit_sources(sources, settings, progress=progress, **flags)
    show(audit, format, explain=explain, full=full, templates=settings.templates)
    warn_of_unhidden([audit], settings.board.hidden)
    click.get_current_context().exit(1 if audit.mistakes else 0)
