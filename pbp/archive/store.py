"""The archive. Wherever a method takes `fight`, it is a fight's key, number, name, link or title."""

import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Literal, Self

from parsers.forums.sites import SITES
from pbp.archive import audits, careers, erasures, fights, formers, places, search
from pbp.archive.careers import Career
from pbp.archive.cast import with_cast_only
from pbp.archive.database import Database
from pbp.archive.differences import Differences, differences
from pbp.archive.fights import ListedFight
from pbp.archive.formers import Former
from pbp.archive.kinship import Kinship
from pbp.archive.merges import PostCounts, tally_between, with_copy, with_export
from pbp.archive.places import Place
from pbp.archive.record import Follows, StoredFight, now
from pbp.archive.search import Hit
from pbp.files import codec
from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import Board, Ruling
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread

NO_BOARD = Board()


@dataclass(frozen=True, slots=True)
class Added:
    fight: ListedFight
    audit: Audit
    status: Literal["added", "updated", "unchanged"]
    posts: PostCounts = PostCounts()  # noqa: RUF009 (frozen)
    kept_sheets: tuple[str, ...] = ()  # characters whose sheet was given differently, and kept as it began
    kept_rules: bool = False  # other rules were given, and it keeps those that it began with
    changes: Differences = Differences()  # noqa: RUF009 (frozen); to the ruling of the posts that it had


@dataclass(frozen=True, slots=True)
class Found:
    fight: ListedFight
    hits: tuple[Hit, ...]


class Archive:
    def __init__(self, path: Path | str, *, read_only: bool = False) -> None:
        self._database = Database(Path(path), read_only=read_only)
        if not read_only:
            self._database.do_chore("reindex", fights.reindex)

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

    def fights(self) -> list[ListedFight]:
        """The latest first."""
        with self._reading() as connection:
            return fights.listed(connection)

    def fight(self, fight: str | int) -> ListedFight:
        with self._reading() as connection:
            return fights.by_id(connection, fights.resolve(connection, fight))

    def record(self, fight: str | int) -> StoredFight:
        with self._reading() as connection:
            return fights.load(connection, fights.resolve(connection, fight))

    def find(self, key: str | None) -> StoredFight | None:
        """The record of the fight that has this key, or that a copy with this key has joined."""
        with self._reading() as connection:
            return fights.find(connection, key)

    def kin(self, thread: Thread) -> list[tuple[StoredFight, Kinship]]:
        with self._reading() as connection:
            return places.kin(connection, thread)

    def place_of(self, thread: Thread, apart_from: Container[str] = ()) -> Place:
        with self._reading() as connection:
            return places.place_of(connection, thread, apart_from)

    def place_in(self, fight: str | int, thread: Thread) -> Place:
        with self._reading() as connection:
            return places.place_in(connection, self.record(fight), thread)

    def new_place(self, thread: Thread) -> Place:
        with self._reading() as connection:
            return places.new_place(connection, thread)

    def formers(self, fight: str | int) -> list[Former]:
        with self._reading() as connection:
            return formers.listed(connection, fights.resolve(connection, fight))

    def former(self, fight: str | int, id: int) -> StoredFight:
        with self._reading() as connection:
            return formers.load(connection, fights.resolve(connection, fight), id)

    def audit(self, fight: str | int, *, hidden: Sequence[str] = ()) -> Audit:
        """The fight as it was ruled. `hidden` adds characters that the board has made secret since."""
        return audits.hiding(self.record(fight), hidden)

    def replay(self, fight: str | int, board: Board = NO_BOARD, sheets: Sequence[Sheet] = ()) -> Audit:
        """The fight under this release's rules and `board`, and under `sheets` if given. Nothing is stored."""
        record = audits.with_board(self.record(fight), board)
        return audits.audit_record(replace(record, sheets=tuple(sheets), pinned=()) if sheets else record)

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
        self._database.do_chore("reindex", fights.reindex)
        with self._reading() as connection:
            found = search.find(connection, search.Query(words, character, account, rule, start, end), limit)
            return [Found(fights.by_id(connection, id), tuple(hits)) for id, hits in found.items()]

    def career(self, character: str) -> Career:
        self._database.do_chore("reindex", fights.reindex)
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
        place: Place | None = None,
        flags: Board | None = None,
        follows: Follows | None = None,
    ) -> Added:
        """Store a thread, or extend the fight that it belongs to, which keeps its rules and its sheets.

        With `afresh`, `sheets` and `board` replace those that the fight has kept, and it is ruled again.
        `flags` are the parts of `board` that were given for this very thread, and replace only those parts.
        `live` says that the thread was fetched just now, so a last comment that it lacks has been deleted.
        """
        if not thread.posts:
            raise PbpError("This thread has no posts, so there is nothing to archive. Check the file.")
        with self.transaction():
            place = place or self.place_of(thread)
            before = self.find(place.key) or StoredFight(replace(thread, posts=(), key=place.key), board=board)
            after = with_copy(before, thread, now(), live=live, as_new=place.as_new)
            after = after if live else self._with_known_deletions(after)
            after = replace(after, follows=follows or after.follows)
            as_ruled = afresh or not (flags or _brings_news(before, after))
            if afresh:
                after = audits.begun_again(after, sheets, board)
                after = with_cast_only(audits.ruled(after)) if after.ruled else after  # an erasure leaves no ruling
            elif as_ruled:
                after = audits.with_hidden(after, board.hidden or after.board.hidden)
            else:
                after = replace(audits.with_cast(after, sheets), board=audits.kept_board(after, board))
                after = audits.with_posted_sheets_pinned(before, audits.with_board(after, flags or NO_BOARD))
            if thread.key and thread.key != after.key and not self.find(thread.key):
                after = replace(after, aliases=(*after.aliases, thread.key))
            added = self._update(before, after, as_ruled=as_ruled, by="a replay" if afresh else formers.LATER_COPY)
            kept_rules = audits.has_other_rules(after, board)
            return replace(added, kept_sheets=audits.outdated(after, sheets), kept_rules=kept_rules)

    def restore(self, record: StoredFight) -> Added:
        """Add a fight from a JSON export, as it was ruled. One that is already here gains what it lacked."""
        with self.transaction():
            if before := next(filter(None, map(self.find, record.keys)), None):
                joined = audits.with_cast(with_export(before, record), record.sheets)
                return self._update(before, self._with_known_deletions(joined), by=formers.BACKUP)
            return self._update(StoredFight(record.heading), self._with_known_deletions(record), as_ruled=True)

    def set_rulings(self, fight: str | int, rulings: Sequence[Answer | Ruling], *, board: Board | None = None) -> Audit:
        """Replace the fight's rulings, and with them what its board has learnt, and rule it again."""
        with self.transaction():
            before = self.record(fight)
            after = replace(before, rulings=tuple(rulings), board=board or before.board)
            # The moderator sees a ruling's effect and can undo it. Only what a new release changes needs keeping.
            aged = before.tables != audits.tables_for(before)
            return self._update(before, after, by=formers.NEWER_PBP if aged else None).audit

    def put(self, record: StoredFight, *, by: str | None = None) -> Added:
        """Store a fight just as `record` has it, audit and all. With `by`, the ruling that it replaces is kept."""
        with self.transaction() as connection:
            before = self.record(record.key)
            id = self.fight(record.key).id
            if by:
                formers.keep(connection, id, before, by)
            if len(record.entries) < len(before.entries):  # they hold posts that can no longer be erased from here
                formers.drop_where(connection, lambda former: not _within(former, record), id)
            return self._update(before, with_cast_only(record), as_ruled=True)

    def forget(self, fight: str | int) -> ListedFight:
        with self.transaction() as connection:
            forgotten = self.fight(fight)
            formers.drop(connection, forgotten.id)
            fights.delete(connection, forgotten.id)
            self._database.purge_later()
            return forgotten

    def forget_account(self, account: str) -> list[Added]:
        """Erase an account's posts, sheets and name. Returns what became of each fight that held any."""
        if not erasures.folded(account):
            raise PbpError("No account was named. Give the name that it posts under.")
        with self.transaction() as connection:
            if formers.drop_where(connection, lambda former: erasures.without_account(former, account) != former):
                self._database.purge_later()
            records = (self.record(fight.key) for fight in self.fights())
            pairs = ((record, erasures.without_account(record, account)) for record in records)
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

    def _update(
        self, before: StoredFight, after: StoredFight, *, as_ruled: bool = False, by: str | None = None
    ) -> Added:
        """With `by`, a ruling that other rules or sheets have changed is kept, to be restored."""
        tally = tally_between(before, after)
        erasure = before.ruled is not None and (after.ruled is None or tally.erased > 0)
        # A fight that nothing has changed stays as it was ruled, whatever this release would say.
        stored = with_cast_only(before)
        if not after.ruled or not (as_ruled or _same(stored, with_cast_only(after))):
            after = with_cast_only(audits.ruled(after))
        if before.entries and _same(stored, with_cast_only(after)):
            return Added(self.fight(after.key), before.audit, "unchanged")
        fight = fights.by_id(self.connection, fights.save(self.connection, after))
        changes = differences(before.audit, after.audit) if before.ruled and not erasure else Differences()
        if by and changes and not _same(audits.terms_of(stored), audits.terms_of(after)):
            formers.keep(self.connection, fight.id, before, by)
        if erasure:
            formers.drop(self.connection, fight.id)
            self._database.purge_later()
        if tally.erased:
            self._spread_deletions(fight.id)
        status: Literal["added", "updated"] = "updated" if before.entries else "added"
        return Added(fight, after.audit, status, tally, changes=changes)

    def _with_known_deletions(self, record: StoredFight) -> StoredFight:
        """A comment can be in two fights, a scene and its whole thread. Erased in one, it is erased in both."""
        if not SITES[record.heading.site].erases:
            return record
        query = "SELECT 1 FROM posts WHERE forum_id = ? AND erased"
        posts = enumerate(record.thread.posts)
        return erasures.erase(record, [at for at, p in posts if self.connection.execute(query, (p.id,)).fetchone()])

    def _spread_deletions(self, id: int) -> None:
        query = """SELECT other.fight FROM posts here JOIN posts other USING (forum_id)
                   WHERE here.fight = ? AND here.erased AND NOT other.erased"""
        for (other,) in set(self.connection.execute(query, (id,))):
            record = fights.load(self.connection, other)
            self._update(record, self._with_known_deletions(record))


def _same(one: StoredFight, other: StoredFight) -> bool:
    """As they would be stored: a board's tuples come back as lists."""
    return one == other or (one.entries == other.entries and codec.encode(one) == codec.encode(other))


def _brings_news(before: StoredFight, after: StoredFight) -> bool:
    """Not merely a detail that a later release reads from the same posts, or that a later page shows."""

    def gist(record: StoredFight) -> object:
        posts = [(p.author, p.text, p.id, p.edited, p.deleted, p.after_gap) for p in record.thread.posts]
        past = [(entry.gone, entry.proved_gone, len(entry.earlier)) for entry in record.entries]
        return posts, past, record.heading.missing, record.rulings, record.follows

    return gist(before) != gist(after)


def _within(former: StoredFight, record: StoredFight) -> bool:
    texts = {version.text for entry in record.entries for version in entry.versions}
    return all(entry.post.text in texts for entry in former.entries)
