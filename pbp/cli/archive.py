"""`pbp archive`."""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pbp.archive import listing
from pbp.archive.store import Archive
from pbp.cli import options
from pbp.cli.console import emit, page_progress, wants_colour
from pbp.model.errors import PbpError
from pbp.report.escaping import plain
from pbp.report.render import render
from pbp.report.wording import counted
from pbp.settings import load_settings

EXPORTS = {".html": "html", ".md": "markdown", ".txt": "bbcode", ".json": "json", ".csv": "csv"}

db = click.option(
    "--db",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The archive. Default: the settings, else one in your data folder.",
)
text_or_json = click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
DATE: dict[str, Any] = {"type": click.DateTime(["%Y-%m-%d"]), "metavar": "YYYY-MM-DD"}


@click.group("archive")
def command() -> None:
    """Keep fights, find them again and share them."""


@command.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@options.rules
@options.sheets
@options.moderators
@options.with_
@options.thread_name
@click.option("--afresh", is_flag=True, help="Replace the sheets and settings that a fight has kept with today's.")
@db
@options.config
def add(
    sources: tuple[str, ...],
    rules: str | None,
    sheets: tuple[Path, ...],
    moderators: tuple[str, ...],
    with_: tuple[str, ...],
    name: str | None,
    afresh: bool,
    db: Path | None,
    config: Path | None,
) -> None:
    """Store threads, or bring stored ones up to date.

    A SOURCE is what 'pbp audit' takes, a folder of many threads, or a JSON export. The exit status is 2 if any could
    not be stored; the rest still are.
    """
    from pbp.archive.gathering import gather, store_all
    from pbp.sources import load_board, load_cast

    settings = load_settings(config)
    board = load_board(settings, rules=rules, moderators=moderators)
    cast = load_cast(settings, board, sheets)
    with page_progress("Reading") as progress:
        gathered = gather(sources, settings, name=name, with_=with_, progress=progress)
    with page_progress("Archiving") as progress:
        outcomes = store_all(gathered, db or settings.archive, cast, board, afresh=afresh, progress=progress)
    problems = [outcome for outcome in outcomes if isinstance(outcome, PbpError)]
    _say(line for outcome in outcomes if not isinstance(outcome, PbpError) for line in listing.added_lines(outcome))
    for problem in problems:
        click.echo(f"pbp: {plain(str(problem))}", err=True)
    click.get_current_context().exit(2 if problems else 0)


@command.command("list")
@text_or_json
@db
@options.config
def list_(format: str, db: Path | None, config: Path | None) -> None:
    """List the fights, the latest first."""
    with _reading(db, config) as archive:
        fights = archive.fights()
    if format == "json":
        _say_json([listing.fight_json(fight) for fight in fights])
    else:
        lines = (line for fight in fights for line in listing.fight_lines(fight))
        _say(lines, otherwise="The archive is empty. Store a fight with 'pbp archive add'.")


@command.command()
@click.argument("words", nargs=-1)
@click.option("--character", metavar="NAME", help="Posts where this character acts, is attacked or is hurt.")
@click.option("--account", metavar="NAME", help="Posts by this account.")
@click.option("--rule", metavar="ID", help="Posts with a finding under this rule; 'pbp rules' lists them.")
@click.option("--from", "start", help="Posts of this day or later.", **DATE)
@click.option("--to", "end", help="Posts of this day or earlier.", **DATE)
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True, help="How many fights to show.")
@text_or_json
@db
@options.config
def search(
    words: tuple[str, ...],
    start: datetime | None,
    end: datetime | None,
    limit: int,
    format: str,
    db: Path | None,
    config: Path | None,
    **filters: Any,
) -> None:
    """Find the fights with a post that has all of WORDS and meets every option."""
    with _reading(db, config) as archive:
        first, last = (day.date() if day else None for day in (start, end))
        found = archive.search(" ".join(words), start=first, end=last, limit=limit + 1, **filters)
    if format == "json":
        _say_json([listing.found_json(each) for each in found[:limit]])
    else:
        _say((line for each in found[:limit] for line in listing.found_lines(each)), otherwise="No fight matches.")
    if len(found) > limit:
        click.echo(f"These are the latest {limit}. Raise --limit, or narrow the search, to see more.", err=True)


@command.command()
@click.argument("fight", required=False)
@click.option("--character", metavar="NAME", help="Show this character's record across fights, in place of a FIGHT.")
@click.option("--post", type=click.IntRange(min=1), metavar="N", help="Show every version of this post.")
@click.option("--replay", is_flag=True, help="Rule it again under today's rules and settings. Nothing is stored.")
@options.rules
@options.sheets
@options.report_format
@options.explain
@db
@options.config
def show(
    fight: str | None,
    character: str | None,
    post: int | None,
    replay: bool,
    rules: str | None,
    sheets: tuple[Path, ...],
    format: str,
    explain: bool,
    db: Path | None,
    config: Path | None,
) -> None:
    """Show a fight as it was ruled. FIGHT is its number, name, link or title.

    --rules and --sheets imply --replay.
    """
    if (fight is None) == (character is None):
        raise click.UsageError("Name either a FIGHT or a --character.")
    if (character or post) and format not in ("text", "json"):
        raise click.UsageError("--character and --post are shown as text or json.")
    settings = load_settings(config)
    with Archive(db or settings.archive, read_only=True) as archive:
        if fight is None:
            return _show_career(archive, character or "", format)
        if post:
            return _show_versions(archive, fight, post, format)
        if replay or rules or sheets:
            from pbp.sources import load_board, load_cast

            board = load_board(settings, rules=rules)
            audit = archive.replay(fight, board, load_cast(settings, board, sheets) if sheets else ())
        else:
            audit = archive.audit(fight, hidden=settings.board.hidden)
        audit = replace(audit, thread=replace(audit.thread, title=archive.fight(fight).title))
    report = render(audit, format, explain=explain, colour=wants_colour(), templates=settings.templates)
    return emit(report, html=format == "html")


@command.command()
@click.argument("fights", nargs=-1, metavar="[FIGHT]...")
@click.option(
    "--format",
    type=click.Choice(list(EXPORTS.values()), case_sensitive=False),
    help="Default: what the extension of --out says; html for a folder; json with no --out.",
)
@click.option("-o", "--out", type=click.Path(path_type=Path), help="A file or folder. Default: standard output.")
@db
@options.config
def export(fights: tuple[str, ...], format: str | None, out: Path | None, db: Path | None, config: Path | None) -> None:
    """Export some fights, or with none named, all. A JSON export can be added back with nothing lost."""
    from pbp.archive.exports import export_text
    from pbp.archive.saving import save_export

    settings = load_settings(config)
    hidden = settings.board.hidden
    format = format or (EXPORTS.get(out.suffix.lower(), "html") if out else "json")
    with Archive(db or settings.archive, read_only=True) as archive:
        chosen = list(dict.fromkeys(map(archive.fight, fights))) or archive.fights()
        if not chosen:
            raise PbpError("The archive is empty, so there is nothing to export. Store a fight with 'pbp archive add'.")
        if out is None:
            return emit(export_text(archive, chosen, format, settings.templates, hidden), html=format == "html")
        files = save_export(archive, chosen, format, out, settings.templates, hidden)
    where = files[0] if len(files) == 1 else f"{out}. Open {files[-1]}" if format == "html" else out
    return emit(f"Exported {counted(len(chosen), 'fight')} to {where}")


@command.command()
@click.argument("fight", required=False)
@click.option("--account", metavar="NAME", help="Erase this account from every fight, in place of a FIGHT.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first. It asks only in a terminal.")
@db
@options.config
def forget(fight: str | None, account: str | None, yes: bool, db: Path | None, config: Path | None) -> None:
    """Erase a fight or an account for good."""
    if (fight is None) == (account is None):
        raise click.UsageError("Name either a FIGHT or an --account.")
    path = db or load_settings(config).archive
    if not path.exists():
        raise PbpError(f"There is no archive at {path}, so nothing was erased. Check --db.")
    with Archive(path) as archive:
        doomed = archive.fight(fight) if fight is not None else None
        what = plain(f"fight {doomed.id}, {doomed.title}" if doomed else f"the account {account}")
        if not yes and sys.stdin and sys.stdin.isatty():
            click.confirm(f"Erase {what}? This cannot be undone.", abort=True)
        if doomed:
            archive.forget(doomed.key)
            return emit(f"Erased {what}.")
        changed = archive.forget_account(account or "")
    if not changed:
        raise PbpError(f"The archive holds nothing of {what}, so nothing was erased. Check the spelling.")
    return emit(
        f"Erased {what}: {counted(sum(c.erased for c in changed), 'post')} in {counted(len(changed), 'fight')}."
    )


def _show_career(archive: Archive, character: str, format: str) -> None:
    career = archive.career(character)
    fights = [archive.fight(id) for id in career.fights]
    _say_json(listing.career_json(career, fights)) if format == "json" else _say(listing.career_lines(career, fights))


def _show_versions(archive: Archive, fight: str, post: int, format: str) -> None:
    record = archive.record(fight)
    if post > len(record.entries):
        raise PbpError(f"That fight has no post {post}. Give --post a number from 1 to {len(record.entries)}.")
    _say_json(listing.versions_json(record, post)) if format == "json" else _say(listing.version_lines(record, post))


def _reading(db: Path | None, config: Path | None) -> Archive:
    return Archive(db or load_settings(config).archive, read_only=True)


def _say(lines: Iterable[str], otherwise: str = "") -> None:
    if text := "\n".join(lines) or otherwise:
        emit(text)


def _say_json(data: object) -> None:
    emit(json.dumps(data, indent=2))
