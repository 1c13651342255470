"""`pbp archive` and its commands."""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pbp.archive.database import ArchiveError
from pbp.archive.exports.backups import PRIVATE
from pbp.archive.exports.files import SUFFIXES, Export, format_for
from pbp.archive.store import Added, Archive
from pbp.cli import options, printouts, reports
from pbp.cli.console import emit, emit_pieces, page_progress
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.report.escapes import plain
from pbp.report.wording import counted
from pbp.rules.catalogue import rule_title
from pbp.settings.lessons import forget_habits
from pbp.settings.loader import load_settings
from pbp.settings.values import Settings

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
@options.after
@options.passed
@click.option("--into", metavar="FIGHT", help="The stored fight that these posts are more of, where pbp cannot tell.")
@click.option("--afresh", is_flag=True, help="Replace the sheets and settings that a fight has kept with today's.")
@options.db
@options.config
def add(
    sources: tuple[str, ...],
    rules: str | None,
    sheets: tuple[Path, ...],
    moderators: tuple[str, ...],
    with_: tuple[str, ...],
    name: str | None,
    after: str | None,
    passed: str | None,
    into: str | None,
    afresh: bool,
    db: Path | None,
    config: Path | None,
) -> None:
    """Store threads, or bring stored ones up to date.

    A SOURCE is what 'pbp audit' takes, a folder of many threads, or a JSON export. The exit status is 2 if any could
    not be stored; the rest still are.
    """
    from pbp.archive import sequels
    from pbp.archive.history import check_passed
    from pbp.archive.intake import gather, store_all
    from pbp.sources import load_board, load_cast

    check_passed(after, passed)
    settings = load_settings(config)
    board = load_board(settings, rules=rules, moderators=moderators)
    cast = load_cast(settings, board, sheets)
    with page_progress("Reading") as progress:
        gathered = gather(sources, settings, name=name, with_=with_, progress=progress)
    if gathered.exports and (after or into):
        raise PbpError("An export's fights come back as they were. Add it without --after or --into.")
    lines: list[str] = []
    hints: list[str] = []
    stored: set[str] = set()  # what is given as several fights stays several
    problems: list[PbpError] = []
    flags = replace(board if rules else Board(), moderators=moderators) if rules or sheets or moderators else None

    def store(archive: Archive, thread: Thread, live: bool) -> Added:
        place = archive.place_in(into, thread) if into else archive.place_of(thread, apart_from=stored)
        stored.add(place.key)
        record = archive.find(place.key)
        if not (record or after) and len(gathered.threads) == 1:
            hints.extend(printouts.kin_line(archive.fight(kin.key), tie) for kin, tie in archive.kin(thread)[:1])
        follows = sequels.relink(archive, record) if afresh and record and after is None else None
        follows = follows if after is None else sequels.link(archive, place.key, after, passed)
        return archive.add(thread, cast, board, afresh=afresh, live=live, place=place, flags=flags, follows=follows)

    with page_progress("Archiving") as progress:
        for outcome in store_all(gathered, db or settings.archive, store, progress):
            if isinstance(outcome, PbpError):
                problems.append(outcome)
            else:
                lines += printouts.added_lines(outcome)
    for line in lines + hints if lines else ():
        emit(line)
    for problem in problems:
        click.echo(f"pbp: {plain(str(problem))}", err=True)
    click.get_current_context().exit(2 if problems else 0)


@command.command()
@click.argument("fights", nargs=-1, metavar="[FIGHT]...")
@click.option(
    "--format",
    type=click.Choice(list(SUFFIXES), case_sensitive=False),
    help="Default: what the extension of --out says; html for a folder; json with no --out.",
)
@click.option("-o", "--out", type=click.Path(path_type=Path), help="A file or folder. Default: standard output.")
@options.full
@options.db
@options.config
def export(
    fights: tuple[str, ...], format: str | None, out: Path | None, full: bool, db: Path | None, config: Path | None
) -> None:
    """Export some fights, or with none named, all. A JSON export can be added back with nothing lost."""
    settings = load_settings(config)
    hidden = settings.board.hidden
    format = format or (format_for(out) if out else "json")
    with Archive(db or settings.archive, read_only=True) as archive:
        chosen = list(dict.fromkeys(map(archive.fight, fights))) or archive.fights()
        if not chosen:
            raise PbpError("The archive is empty, so there is nothing to export. Store a fight with 'pbp archive add'.")
        if format != "json":
            reports.warn_of_unhidden((archive.audit(each.key, hidden=hidden) for each in chosen), hidden)
        wanted = Export(archive, chosen, format, settings.templates, hidden, full)
        if out is None:
            return emit("".join(wanted.pieces()), html=True) if format == "html" else emit_pieces(wanted.pieces())
        files = wanted.save(out)
    where = files[0] if len(files) == 1 else f"{out}. Open {files[-1]}" if format == "html" else out
    return emit(f"Exported {counted(len(chosen), 'fight')} to {where}" + (f"\n{PRIVATE}" if format == "json" else ""))


@command.command()
@click.argument("fight", required=False)
@click.option("--account", metavar="NAME", help="Erase this account from every fight, in place of a FIGHT.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first. It asks only in a terminal.")
@options.db
@options.config
def forget(fight: str | None, account: str | None, yes: bool, db: Path | None, config: Path | None) -> None:
    """Erase a fight or an account for good."""
    if (fight is None) == (account is None):
        raise click.UsageError("Name either a FIGHT or an --account.")
    settings = load_settings(config)
    path = db or settings.archive
    if not path.exists():
        raise PbpError(f"There is no archive at {path}, so nothing was erased. Check --db.")
    with Archive(path) as archive:
        doomed = archive.fight(fight) if fight is not None else None
        what = plain(f"fight {doomed.id}, {doomed.title}" if doomed else f"the account {account}")
        if not yes and sys.stdin and sys.stdin.isatty():
            click.confirm(f"Erase {what}? This cannot be undone.", abort=True)
        if doomed:
            waiting = _forget_fight(archive, path, doomed.key, _outbox_of(path, settings))
            return emit(f"Erased {what}{f', and {waiting} of its replies in the outbox' if waiting else ''}.")
        changed = archive.forget_account(account or "")
    forget_habits(path, account or "")
    if not changed:
        raise PbpError(f"The archive holds nothing of {what}, so nothing was erased. Check the spelling.")
    return emit(
        f"Erased {what}: {counted(sum(c.posts.erased for c in changed), 'post')} in {counted(len(changed), 'fight')}."
    )


def _forget_fight(archive: Archive, path: Path, key: str, outbox: Path) -> int:
    """Returns how many of its replies were waiting."""
    from pbp.replies.ledger import forget_replies
    from pbp.replies.outbox import clear_thread

    try:
        thread = archive.record(key).thread
    except ArchiveError:  # forgetting is the cure for a damaged record
        thread = Thread((), url=archive.fight(key).url)
    archive.forget(key)
    forget_replies(path, key)
    return clear_thread(outbox, thread)


def _outbox_of(archive: Path, settings: Settings) -> Path:
    return settings.outbox if archive.resolve() == settings.archive.resolve() else archive.parent / "outbox"


@command.command("list")
@text_or_json
@options.db
@options.config
def list_(format: str, db: Path | None, config: Path | None) -> None:
    """List the fights, the latest first."""
    path = db or load_settings(config).archive
    with Archive(path, read_only=True) as archive:
        fights = archive.fights()
    lines = (line for fight in fights for line in printouts.fight_lines(fight))
    none = f"There are no fights in {path}. Store a fight with 'pbp archive add'."
    _say(format, [printouts.fight_json(fight) for fight in fights], lines, otherwise=none)


@command.command()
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
    lines = (line for each in found[:limit] for line in printouts.found_lines(each))
    _say(format, [printouts.found_json(each) for each in found[:limit]], lines, otherwise="No fight matches.")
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
    reports.show(audit, format, explain=explain, full=full, templates=settings.templates)
    return reports.warn_of_unhidden([audit], settings.board.hidden)


def _show_career(archive: Archive, character: str, format: str) -> None:
    career = archive.career(character)
    fights = [archive.fight(id) for id in career.fights]
    _say(format, printouts.career_json(career, fights), printouts.career_lines(career, fights))


def _show_versions(archive: Archive, fight: str, post: int, format: str) -> None:
    record = archive.record(fight)
    if post > len(record.entries):
        raise PbpError(f"That fight has no post {post}. Give --post a number from 1 to {len(record.entries)}.")
    _say(format, printouts.versions_json(record, post), printouts.version_lines(record, post))


def _say(format: str, data: object, lines: Iterable[str], otherwise: str = "") -> None:
    emit(json.dumps(data, indent=2) if format == "json" else "\n".join(lines) or otherwise)
