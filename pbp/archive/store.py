"""The archive. Wherever a method takes `fight`, it is a fight's key, number, name, link or title."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import date
from itertools import count
from pathlib import Path
from typing import Literal, Self

from pbp.archive import careers, codec, erasing, fights, ruling, search
from pbp.archive.careers import Career
from pbp.archive.casting import with_cast_only
from pbp.archive.database import Database
from pbp.archive.fights import Fight
from pbp.archive.merging import with_copy, with_export
from pbp.archive.record import Record, now
from pbp.archive.search import Hit
from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import Board, Ruling
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread

NO_BOARD = Board()


@dataclass(frozen=True, slots=True)
class Added:
    fight: Fight
    audit: Audit
    status: Literal["added", "updated", "unchanged"]
    new: int = 0  # this and the next three count posts
    edited: int = 0
    gone: int = 0
    erased: int = 0
    kept_sheets: tuple[str, ...] = ()  # characters whose sheet was given differently, and kept as it began


@dataclass(frozen=True, slots=True)
class Found:
    fight: Fight
    hits: tuple[Hit, ...]


class Archive:
    def __init__(self, path: Path | str, *, read_only: bool = False) -> None:
        self._database = Database(Path(path), read_only=read_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.connection.close()

    @property
    def connection(self) -> sqlite3.Connection:
        return self._database.connection

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._database.transaction()

    # Reading

    def fights(self) -> list[Fight]:
        """The latest first."""
        with self._reading() as connection:
            return fights.listed(connection)

    def fight(self, fight: str | int) -> Fight:
        with self._reading() as connection:
            return fights.by_id(connection, fights.resolve(connection, fight))

    def record(self, fight: str | int) -> Record:
        with self._reading() as connection:
            return fights.load(connection, fights.resolve(connection, fight))

    def find(self, key: str | None) -> Record | None:
        """The record of the thread with this very key, if there is one."""
        with self._reading() as connection:
            id = fights.id_of(connection, key or "")
            return fights.load(connection, id) if id else None

    def audit(self, fight: str | int, *, hidden: Sequence[str] = ()) -> Audit:
        """The fight as it was ruled. `hidden` adds characters that the board has made secret since."""
        return ruling.hiding(self.record(fight), hidden)

    def replay(self, fight: str | int, board: Board = NO_BOARD, sheets: Sequence[Sheet] = ()) -> Audit:
        """The fight under this release's rules and `board`, and under `sheets` if given. Nothing is stored."""
        record = ruling.with_board(self.record(fight), board)
        return ruling.audit_record(replace(record, sheets=tuple(sheets), pinned=()) if sheets else record)

    def rulings(self, key: str | None) -> tuple[Answer | Ruling, ...]:
        """A thread that is not archived has none."""
        record = self.find(key)
        return record.rulings if record else ()

    def search(
        self,
        words: str = "",
        *,
        character: str | None = None,
        account: str | None = None,
        rule: str | None = None,
        start: date | None = None,
        end: date | None = None,
        limit: int = 20,
    ) -> list[Found]:
        """Up to `limit` fights with a post that meets every condition, the latest first."""
        with self._reading() as connection:
            found = search.find(connection, search.Query(words, character, account, rule, start, end), limit)
            return [Found(fights.by_id(connection, id), tuple(hits)) for id, hits in found.items()]

    def career(self, character: str) -> Career:
        with self._reading() as connection:
            return careers.career_of(connection, character)

    # Writing

    def add(
        self,
        thread: Thread,
        sheets: Sequence[Sheet] = (),
        board: Board = NO_BOARD,
        *,
        afresh: bool = False,
        live: bool = False,
    ) -> Added:
        """Store a thread, or extend the fight that it belongs to.

        With `afresh`, `sheets` and `board` replace those that the fight has kept, and it is ruled again.
        `live` says that the thread was fetched just now, so a last comment that it lacks was deleted on Reddit.
        """
        if not thread.posts:
            raise PbpError("This thread has no posts, so there is nothing to archive. Check the file.")
        with self.transaction():
            key = thread.key or self._key_for(thread)
            before = self.find(key) or Record(replace(thread, posts=(), key=key))
            after = with_copy(before, replace(thread, key=key), now(), live=live)
            after = after if live else self._with_known_deletions(after)
            if afresh:
                after = replace(after, sheets=tuple(sheets), pinned=(), board=board, ruled=None)
            else:
                after = ruling.with_board(ruling.with_cast(after, sheets), board)
                after = ruling.with_posted_sheets_pinned(before, after)
            return replace(self._update(before, after), kept_sheets=ruling.outdated(after, sheets))

    def restore(self, record: Record) -> Added:
        """Add a fight from a JSON export, as it was ruled. One that is already here gains what it lacked."""
        with self.transaction():
            if before := self.find(record.key):
                joined = ruling.with_cast(with_export(before, record), record.sheets)
                return self._update(before, self._with_known_deletions(joined))
            return self._update(Record(record.heading), self._with_known_deletions(record), as_ruled=True)

    def set_rulings(self, fight: str | int, rulings: Sequence[Answer | Ruling]) -> Audit:
        """Replace the fight's rulings, and rule it again."""
        with self.transaction():
            before = self.record(fight)
            return self._update(before, replace(before, rulings=tuple(rulings))).audit

    def forget(self, fight: str | int) -> Fight:
        with self.transaction() as connection:
            forgotten = self.fight(fight)
            fights.delete(connection, forgotten.id)
            self._database.purge_later()
            return forgotten

    def forget_account(self, account: str) -> list[Added]:
        """Erase an account's posts, sheets and name. Returns what became of each fight that held any."""
        if not erasing.folded(account):
            raise PbpError("No account was named. Give the name that it posts under.")
        with self.transaction():
            records = (self.record(fight.key) for fight in self.fights())
            pairs = ((record, erasing.without_account(record, account)) for record in records)
            return [self._update(before, after) for before, after in pairs if after != before]

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """One view of the archive, whatever another process commits meanwhile."""
        with self._database.guarded():
            self.connection.execute("SAVEPOINT reading")
            try:
                yield self.connection
            finally:
                if self.connection.in_transaction:
                    self.connection.execute("RELEASE reading")

    def _update(self, before: Record, after: Record, *, as_ruled: bool = False) -> Added:
        erasure = after.ruled is None and before.ruled is not None
        # A fight that nothing has changed stays as it was ruled, whatever this release would say.
        stored = with_cast_only(before)
        if not after.ruled or not (as_ruled or _same(stored, with_cast_only(after))):
            after = with_cast_only(ruling.ruled(after))
        if before.entries and _same(stored, with_cast_only(after)):
            return Added(self.fight(after.key), before.audit, "unchanged")
        fight = fights.by_id(self.connection, fights.save(self.connection, after))
        new, edited, gone, erased = (max(0, b - a) for a, b in zip(_tally(before), _tally(after), strict=True))
        if erasure:
            self._database.purge_later()
        if erased:
            self._spread_deletions(fight.id)
        return Added(fight, after.audit, "updated" if before.entries else "added", new, edited, gone, erased)

    def _with_known_deletions(self, record: Record) -> Record:
        """A Reddit comment can be in two fights, a scene and its whole thread. Erased in one, it is erased in both."""
        if record.heading.site != "reddit":
            return record
        query = "SELECT 1 FROM posts WHERE forum_id = ? AND erased"
        posts = enumerate(record.thread.posts)
        return erasing.erase(record, [at for at, p in posts if self.connection.execute(query, (p.id,)).fetchone()])

    def _spread_deletions(self, id: int) -> None:
        query = """SELECT other.fight FROM posts here JOIN posts other USING (forum_id)
                   WHERE here.fight = ? AND here.erased AND NOT other.erased"""
        for (other,) in set(self.connection.execute(query, (id,))):
            record = fights.load(self.connection, other)
            self._update(record, self._with_known_deletions(record))

    def _key_for(self, thread: Thread) -> str:
        """Pasted text with no name is known again only word for word, so that two fights are never taken for one."""
        opening = f"{thread.posts[0].author}\n{thread.posts[0].text}".encode(errors="replace")
        keys = (f"pasted:{hashlib.sha256(opening).hexdigest()[:8]}-{attempt}" for attempt in count(1))
        return next(key for key in keys if not (record := self.find(key)) or _begin_alike(record.thread, thread))


def _same(one: Record, other: Record) -> bool:
    """As they would be stored: a board's tuples come back as lists."""
    return one == other or (one.entries == other.entries and codec.encode(one) == codec.encode(other))


def _begin_alike(old: Thread, new: Thread) -> bool:
    pairs = zip(old.posts, new.posts, strict=False)
    return all(a.deleted or a.text in (b.text, erasing.scrubbed(b).text) for a, b in pairs)


def _tally(record: Record) -> tuple[int, int, int, int]:
    """Posts, edits, posts gone and posts erased."""
    entries = record.entries
    gone = sum(entry.gone and not entry.post.deleted for entry in entries)
    return len(entries), sum(len(e.earlier) for e in entries), gone, sum(e.post.deleted for e in entries)
