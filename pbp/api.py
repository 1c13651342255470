"""What the command line does, as functions. `pbp` re-exports the public ones."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeVar

from pbp.archive.history import audit_with_history
from pbp.model.audit import Audit, Standing, Waiting
from pbp.model.errors import PbpError
from pbp.model.finding import Choice, Finding, Question
from pbp.report import render as rendering
from pbp.report.render import Format
from pbp.settings.loader import load_settings
from pbp.settings.values import Settings
from pbp.sources import Progress, Source, load_board, load_cast, load_thread

__all__ = [
    "Audit",
    "Choice",
    "Finding",
    "PbpError",
    "Question",
    "Standing",
    "Waiting",
    "audit",
    "audit_sources",
    "render",
]

StrPath = str | PathLike[str]
T = TypeVar("T", bound=Source)


def audit(
    *sources: Source,
    rules: StrPath | None = None,
    sheets: StrPath | Iterable[StrPath] = (),
    moderators: str | Iterable[str] = (),
    with_: Source | Iterable[Source] = (),
    name: str | None = None,
    since: int = 1,
    after: str | int | None = None,
    passed: str | None = None,
    config: StrPath | None = None,
) -> Audit:
    """Audit one thread, as `pbp audit` does. A source is a file, a folder, a URL, or a file's content as bytes.

    Raises PbpError, with a one-line message, when the thread cannot be audited.
    """
    return audit_sources(
        sources,
        load_settings(None if config is None else Path(config)),
        rules=None if rules is None else str(rules),
        sheets=[Path(path) for path in _several(sheets)],
        moderators=_several(moderators),
        with_=_several(with_),
        name=name,
        since=since,
        after=None if after is None else str(after),
        passed=passed,
    )


def render(
    audit: Audit,
    format: Format = "text",
    *,
    explain: bool = False,
    full: bool = False,
    templates: StrPath | None = None,
) -> str:
    """An audit as "text", "bbcode", "markdown", "html", "json" or "moves".

    `full` gives the long reply in place of the short one. `templates` is a folder of a board's own.
    """
    folder = None if templates is None else Path(templates)
    return rendering.render(audit, format, explain=explain, full=full, templates=folder)


def audit_sources(
    sources: Sequence[Source],
    settings: Settings,
    *,
    rules: str | None = None,
    sheets: Sequence[Path] = (),
    moderators: Sequence[str] = (),
    with_: Sequence[Source] = (),
    name: str | None = None,
    since: int = 1,
    after: str | None = None,
    passed: str | None = None,
    progress: Progress | None = None,
) -> Audit:
    """`audit`, for a caller that has the settings already."""
    board = load_board(settings, rules=rules, moderators=moderators)
    cast = load_cast(settings, board, sheets)
    thread = load_thread(sources, settings, name=name, with_=with_, progress=progress)
    last = thread.posts[-1].number
    if not 1 <= since <= last:
        raise PbpError(f"There is no post {since} to report from. Give --since a number from 1 to {last}.")
    return audit_with_history(settings.archive, thread, cast, board, since=since, after=after, passed=passed)


def _several(given: T | Iterable[T]) -> list[T]:
    """A lone name or path stands for a list of one, and not for a list of its letters."""
    return [given] if isinstance(given, str | bytes | PathLike) else list(given)
