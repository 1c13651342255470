"""`pbp archive list`, `search` and `show`."""

import json
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pbp.archive import printouts
from pbp.archive.store import Archive
from pbp.cli import options, showing
from pbp.cli.console import emit
from pbp.model.errors import PbpError
from pbp.rules.catalogue import rule_title
from pbp.settings.loading import load_settings

text_or_json = click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
DATE: dict[str, Any] = {"type": click.DateTime(["%Y-%m-%d"]), "metavar": "YYYY-MM-DD"}


@click.command("list")
@text_or_json
@options.db
@options.config
def list_(format: str, db: Path | None, config: Path | None) -> None:
    """List the fights, the latest first."""
    path = db or load_settings(config).archive
    with Archive(path, read_only=True) as archive:
        fights = archive.fights()
    if format == "json":
        _say_json([printouts.fight_json(fight) for fight in fights])
    else:
        lines = (line for fight in fights for line in printouts.fight_lines(fight))
        _say(lines, otherwise=f"There are no fights in {path}. Store a fight with 'pbp archive add'.")


@click.command()
@click.argument("words", nargs=-1)
@click.option("--character", metavar="NAME", help="Posts where this character acts, is attacked or is hurt.")
@click.option("--account", metavar="NAME", help="Posts by this account.")
@click.option("--rule", metavar="ID", help="Posts with a finding under this rule; 'pbp rules' lists them.")
@click.option("--from", "start", help="Posts of this day or later.", **DATE)
@click.option("--to", "end", help="Posts of this day or earlier.", **DATE)
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True, help="How many fights to show.")
@text_or_json
@options.db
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
    if start and end and start > end:
        raise click.UsageError("--from is later than --to.")
    with Archive(db or load_settings(config).archive, read_only=True) as archive:
        first, last = (day.date() if day else None for day in (start, end))
        found = archive.search(" ".join(words), start=first, end=last, limit=limit + 1, **filters)
    if filters["rule"] and not found:
        rule_title(filters["rule"].strip().casefold())  # raises for a misspelt rule, and names the nearest
    if format == "json":
        _say_json([printouts.found_json(each) for each in found[:limit]])
    else:
        _say((line for each in found[:limit] for line in printouts.found_lines(each)), otherwise="No fight matches.")
    if len(found) > limit:
        click.echo(f"These are the latest {limit}. Raise --limit, or narrow the search, to see more.", err=True)


@click.command()
@click.argument("fight", required=False)
@click.option("--character", metavar="NAME", help="Show this character's record across fights, in place of a FIGHT.")
@click.option("--post", type=click.IntRange(min=1), metavar="N", help="Show every version of this post.")
@click.option("--replay", is_flag=True, help="Rule it again under today's rules and settings. Nothing is stored.")
@options.rules
@options.sheets
@options.report_format
@options.full
@options.explain
@options.db
@options.config
def show(
    fight: str | None,
    character: str | None,
    post: int | None,
    replay: bool,
    rules: str | None,
    sheets: tuple[Path, ...],
    format: str,
    full: bool,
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
    showing.show(audit, format, explain=explain, full=full, templates=settings.templates)
    return showing.warn_of_unhidden([audit], settings.board.hidden)


def _show_career(archive: Archive, character: str, format: str) -> None:
    career = archive.career(character)
    fights = [archive.fight(id) for id in career.fights]
    _say_json(printouts.career_json(career, fights)) if format == "json" else _say(
        printouts.career_lines(career, fights)
    )


def _show_versions(archive: Archive, fight: str, post: int, format: str) -> None:
    record = archive.record(fight)
    if post > len(record.entries):
        raise PbpError(f"That fight has no post {post}. Give --post a number from 1 to {len(record.entries)}.")
    _say_json(printouts.versions_json(record, post)) if format == "json" else _say(
        printouts.version_lines(record, post)
    )


def _say(lines: Iterable[str], otherwise: str = "") -> None:
    if text := "\n".join(lines) or otherwise:
        emit(text)


def _say_json(data: object) -> None:
    emit(json.dumps(data, indent=2))
