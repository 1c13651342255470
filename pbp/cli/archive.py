"""`pbp archive`, with its commands that write."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from pbp.archive import printouts
from pbp.archive.backups import PRIVATE
from pbp.archive.database import ArchiveError
from pbp.archive.exports import SUFFIXES, export_pieces, format_for, save_export
from pbp.archive.store import Added, Archive
from pbp.cli import archive_reading, options, showing
from pbp.cli.console import emit, emit_pieces, page_progress
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.report.escaping import plain
from pbp.report.wording import counted
from pbp.settings.lessons import forget_habits
from pbp.settings.loading import load_settings
from pbp.settings.values import Settings


@click.group("archive")
def command() -> None:
    """Keep fights, find them again and share them."""


for reader in (archive_reading.list_, archive_reading.search, archive_reading.show):
    command.add_command(reader)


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
            showing.warn_of_unhidden((archive.audit(each.key, hidden=hidden) for each in chosen), hidden)
        if out is None:
            pieces = export_pieces(archive, chosen, format, settings.templates, hidden, full=full)
            return emit("".join(pieces), html=True) if format == "html" else emit_pieces(pieces)
        files = save_export(archive, chosen, format, out, settings.templates, hidden, full=full)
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
        f"Erased {what}: {counted(sum(c.erased for c in changed), 'post')} in {counted(len(changed), 'fight')}."
    )


def _forget_fight(archive: Archive, path: Path, key: str, outbox: Path) -> int:
    """Returns how many of its replies were waiting."""
    from pbp.watch.ledger import forget_replies
    from pbp.watch.outbox import clear_thread

    try:
        thread = archive.record(key).thread
    except ArchiveError:  # forgetting is the cure for a damaged record
        thread = Thread((), url=archive.fight(key).url)
    archive.forget(key)
    forget_replies(path, key)
    return clear_thread(outbox, thread)


def _outbox_of(archive: Path, settings: Settings) -> Path:
    return settings.outbox if archive.resolve() == settings.archive.resolve() else archive.parent / "outbox"
