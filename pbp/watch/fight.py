"""A thread as read in one pass, by way of the archive. It can be audited as it stood at any of its posts."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from pbp.archive.audits import kept_board
from pbp.archive.comparison import audit_against
from pbp.archive.merges import filled_from
from pbp.archive.record import StoredFight
from pbp.archive.store import Added, Archive
from pbp.auditor import audit_thread
from pbp.model.audit import Audit
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread
from pbp.replies.coverage import digest, facts_of, fingerprints
from pbp.replies.said import Present
from pbp.report.wording import counted
from pbp.settings.values import Settings
from pbp.sources import load_cast
from pbp.watch.station import Station


@dataclass(frozen=True)
class WatchedFight:
    name: str  # in the ledger: a Reddit thread's own link, or any other thread's key
    thread: Thread
    sheets: tuple[Sheet, ...]
    board: Board
    record: StoredFight | None  # what the archive has kept of it: its first sheets, its rulings and its edits
    audits: dict[int, Audit] = field(default_factory=dict)  # those made so far, by their last post

    @property
    def title(self) -> str:
        return self.thread.title or self.name

    @property
    def whole(self) -> Audit:
        return self.audit(len(self.thread.posts))

    @cached_property
    def present(self) -> Present:
        return Present(self.whole, self.record)

    def audit(self, last: int) -> Audit:
        if last not in self.audits:
            self.audits[last] = self._audited(last)
        return self.audits[last]

    def _audited(self, last: int) -> Audit:
        thread = replace(self.thread, posts=self.thread.posts[:last], total=None)
        if self.record is None:
            return audit_thread(thread, self.sheets, self.board)
        return audit_against(self._record_until(self.record, last), thread, self.sheets, self.board)

    def _record_until(self, record: StoredFight, last: int) -> StoredFight:
        """Without the later posts, which would otherwise be reported as gone."""
        ids = {post.id for post in self.thread.posts[last:]}
        entries = tuple(takewhile(lambda entry: entry.post.id not in ids, record.entries))
        later = {name for entry in record.entries[len(entries) :] for name in (entry.post.url, str(entry.post.number))}
        return replace(record, entries=entries, rulings=tuple(r for r in record.rulings if r.post not in later))


class Basis(NamedTuple):
    """What an answer rested on, so that a change to the thread costs a new audit only of the answers that it touches.

    An older record lacks the last part, or the last two.
    """

    so_far: str  # a digest of every post up to the one answered
    own: str = ""  # of the posts that it covers and their mistakes
    ruled: str = ""  # of the rulings, sheets and board, and for a reply that waits, of what has been said meanwhile

    @classmethod
    def read(cls, stored: str | None) -> "Basis":
        return cls(*(stored or "").split(":"))

    def __str__(self) -> str:
        return ":".join(self)


class Bases:
    """Of one reading of a thread. All of them together take one audit."""

    def __init__(self, fight: WatchedFight) -> None:
        self._fight = fight
        self._so_far = fingerprints(fight.thread.posts, fight.board)
        kept = fight.record and (fight.record.rulings, fight.record.sheets, fight.record.board)
        self._ruled = repr((kept, fight.sheets, replace(fight.board, bots=())))

    def of(self, since: int, last: int, meanwhile: Iterable[object] = ()) -> Basis:
        posts, slips = self._fight.thread.posts[since - 1 : last], self._fight.present.slips
        facts = [
            (
                facts_of(post, self._fight.board),
                [(slip.rule, slip.character, slip.stated, slip.expected) for slip in slips[post.number].values()],
            )
            for post in posts
        ]
        return Basis(self._so_far[last], digest(json.dumps(facts)), digest(f"{self._ruled}{list(meanwhile)}"))


def take_in(station: Station, name: str, thread: Thread, *, keep: bool, bots: Sequence[str] = ()) -> WatchedFight:
    """With `keep`, the thread is archived."""
    fight = fight_of(station.settings, name, thread, bots)
    lacks = f", and it lacks {' and '.join(thread.missing)}" if thread.missing else ""
    station.events.tell_once(f"read {name}", fight.title, f"{'watching' if keep else 'summoned'}{lacks}")
    record = _archived(station, fight) if keep and not station.dry_run else _looked_up(station, fight)
    return under(record, replace(fight, thread=filled_from(record, thread))) if record else fight


def fight_of(settings: Settings, name: str, thread: Thread, bots: Sequence[str]) -> WatchedFight:
    """The sheets are read afresh, so that a new one needs no restart."""
    board = replace(settings.board, bots=tuple(dict.fromkeys((*settings.board.bots, *bots))))
    return WatchedFight(name, thread, load_cast(settings, board), board, None)


def under(record: StoredFight, fight: WatchedFight) -> WatchedFight:
    return replace(fight, board=kept_board(record, fight.board), record=record)


def _archived(station: Station, fight: WatchedFight) -> StoredFight | None:
    with Archive(station.settings.archive) as archive:
        added = archive.add(fight.thread, fight.sheets, fight.board, live=True)
        if changes := _changes(added):
            station.events.tell(fight.title, f"archived {changes}")
        return archive.find(fight.thread.key)


def _looked_up(station: Station, fight: WatchedFight) -> StoredFight | None:
    if not station.settings.archive.exists():
        return None
    with Archive(station.settings.archive, read_only=True) as archive:
        return archive.find(fight.thread.key)


def _changes(added: Added) -> str:
    counts = {
        "new post": added.posts.new,
        "edit": added.posts.edited,
        "deletion": added.posts.gone + added.posts.erased,
    }
    return ", ".join(counted(count, what) for what, count in counts.items() if count)
