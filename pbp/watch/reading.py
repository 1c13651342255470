"""From a thread just fetched to a Fight, by way of the archive."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.archive.audits import kept_board
from pbp.archive.merges import filled_from
from pbp.archive.record import StoredFight
from pbp.archive.store import Added, Archive
from pbp.model.thread import Thread
from pbp.report.wording import counted
from pbp.settings.values import Settings
from pbp.sources import load_cast
from pbp.watch.courier import Station
from pbp.watch.fight import WatchedFight


def take_in(desk: Station, name: str, thread: Thread, *, keep: bool, bots: Sequence[str] = ()) -> WatchedFight:
    """With `keep`, the thread is archived."""
    fight = fight_of(desk.settings, name, thread, bots)
    lacks = f", and it lacks {' and '.join(thread.missing)}" if thread.missing else ""
    desk.events.tell_once(f"read {name}", fight.title, f"{'watching' if keep else 'summoned'}{lacks}")
    record = _archived(desk, fight) if keep and not desk.dry_run else _looked_up(desk, fight)
    return under(record, replace(fight, thread=filled_from(record, thread))) if record else fight


def fight_of(settings: Settings, name: str, thread: Thread, bots: Sequence[str]) -> WatchedFight:
    """The sheets are read afresh, so that a new one needs no restart."""
    board = replace(settings.board, bots=tuple(dict.fromkeys((*settings.board.bots, *bots))))
    return WatchedFight(name, thread, load_cast(settings, board), board, None)


def under(record: StoredFight, fight: WatchedFight) -> WatchedFight:
    return replace(fight, board=kept_board(record, fight.board), record=record)


def _archived(desk: Station, fight: WatchedFight) -> StoredFight | None:
    with Archive(desk.settings.archive) as archive:
        added = archive.add(fight.thread, fight.sheets, fight.board, live=True)
        if changes := _changes(added):
            desk.events.tell(fight.title, f"archived {changes}")
        return archive.find(fight.thread.key)


def _looked_up(desk: Station, fight: WatchedFight) -> StoredFight | None:
    if not desk.settings.archive.exists():
        return None
    with Archive(desk.settings.archive, read_only=True) as archive:
        return archive.find(fight.thread.key)


def _changes(added: Added) -> str:
    counts = {"new post": added.new, "edit": added.edited, "deletion": added.gone + added.erased}
    return ", ".join(counted(count, what) for what, count in counts.items() if count)
