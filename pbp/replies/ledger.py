"""The record of replies, the watcher's and the page's: a small SQLite file beside the archive.

It holds a reply's words only in flight.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Literal

from pbp.model.errors import PbpError

_APPLICATION_ID = 0x70627077  # "pbpw"

# One script a version. A released script never changes.
_MIGRATIONS = (
    """
    CREATE TABLE answers (
        key TEXT PRIMARY KEY, thread TEXT NOT NULL, title TEXT NOT NULL, post TEXT NOT NULL, posted REAL, url TEXT,
        summoned INTEGER NOT NULL, made REAL NOT NULL, seen TEXT
    );
    CREATE INDEX answers_by_thread ON answers (thread);
    CREATE TABLE parts (
        answer TEXT NOT NULL REFERENCES answers, number INTEGER NOT NULL, state TEXT NOT NULL, digest TEXT NOT NULL,
        parent TEXT, comment TEXT, sent REAL, text TEXT, PRIMARY KEY (answer, number)
    );
    CREATE TABLE holds (site TEXT PRIMARY KEY, until REAL NOT NULL);
    """,
    """
    CREATE TABLE IF NOT EXISTS coverage (answer TEXT PRIMARY KEY REFERENCES answers, covered TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS replies (
        key TEXT NOT NULL, fight TEXT NOT NULL, made REAL NOT NULL, state TEXT NOT NULL, covered TEXT NOT NULL,
        post TEXT, PRIMARY KEY (fight, key)
    );
    """,
)


@dataclass(frozen=True, slots=True)
class WatcherReply:
    """The watcher's reply to one post, which holds what was unsaid up to there."""

    key: str  # names the post among all forums, so no post can be answered twice
    thread: str
    title: str
    post: str
    posted: float | None  # places the post in its thread even after it has vanished
    url: str | None
    summoned: bool
    made: float
    seen: str | None = None  # a `Basis`, from when every part was last brought up to date


@dataclass(frozen=True, slots=True)
class Part:
    """One comment or outbox file of an answer. Only an answer that is too long for the forum has several."""

    answer: str
    number: int
    state: Literal["sending", "sent", "outbox"]
    digest: str
    parent: str | None = None  # what it was sent under on Reddit
    comment: str | None = None
    sent: float | None = None
    text: str | None = None


@dataclass(frozen=True, slots=True)
class PageReply:
    """A reply that was copied from the page. It is then "marked" as posted, or seen in the "thread"."""

    key: str
    fight: str
    made: float
    state: Literal["copied", "marked", "thread"]
    covered: str  # a `Covered`
    post: str | None = None  # the id of the post that it was seen in


class ReplyLedger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def answer(self, key: str) -> WatcherReply | None:
        row = self._db.execute("SELECT * FROM answers WHERE key = ?", (key,)).fetchone()
        return WatcherReply(*row) if row else None

    def answers(self, thread: str) -> list[WatcherReply]:
        rows = self._db.execute("SELECT * FROM answers WHERE thread = ? ORDER BY posted, made", (thread,))
        return [WatcherReply(*row) for row in rows]

    def answers_among(self, threads: Iterable[str], keys: Iterable[str]) -> list[WatcherReply]:
        """The threads' answers, and any to the same posts that are filed under a scene of theirs, or its whole."""
        found = {
            *(answer for thread in threads for answer in self.answers(thread)),
            *filter(None, map(self.answer, keys)),
        }
        return sorted(found, key=lambda answer: (answer.posted or 0, answer.made))

    def threads(self) -> list[str]:
        return [thread for (thread,) in self._db.execute("SELECT DISTINCT thread FROM answers")]

    def summoned_threads(self, since: float) -> list[str]:
        rows = self._db.execute("SELECT DISTINCT thread FROM answers WHERE summoned AND made >= ?", (since,))
        return [thread for (thread,) in rows]

    def parts(self, answer: str) -> list[Part]:
        return [Part(*row) for row in self._db.execute("SELECT * FROM parts WHERE answer = ? ORDER BY 2", (answer,))]

    def unconfirmed(self) -> list[tuple[WatcherReply, Part]]:
        """The parts that were sent to Reddit and have not been seen there."""
        rows = self._db.execute("SELECT * FROM parts WHERE sent IS NOT NULL AND comment IS NULL").fetchall()
        return [(answer, Part(*row)) for row in rows if (answer := self.answer(row[0]))]

    def sent_since(self, time: float) -> int:
        return int(self._db.execute("SELECT count(*) FROM parts WHERE sent > ?", (time,)).fetchone()[0])

    def record(self, answer: WatcherReply, *parts: Part) -> None:
        """Store parts, on disk before this returns. The answer counts as unfinished until `finish`."""
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(answer))
            self._db.execute("UPDATE answers SET seen = NULL WHERE key = ?", (answer.key,))
            self._db.executemany("REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", map(astuple, parts))

    def retract(self, part: Part) -> None:
        """Forget a part that certainly was not posted, and its answer if it was the first."""
        with self._db:
            self._db.execute("DELETE FROM parts WHERE answer = ? AND number = ?", (part.answer, part.number))
            if part.number == 0:
                self._db.execute("DELETE FROM coverage WHERE answer = ?", (part.answer,))
                self._db.execute("DELETE FROM answers WHERE key = ?", (part.answer,))

    def finish(self, answer: WatcherReply, seen: str) -> None:
        with self._db:
            self._db.execute("UPDATE answers SET seen = ? WHERE key = ?", (seen, answer.key))

    def cover(self, answer: WatcherReply, covered: str) -> None:
        with self._db:
            self._db.execute("REPLACE INTO coverage VALUES (?, ?)", (answer.key, covered))

    def covered(self, answer: str) -> str | None:
        row = self._db.execute("SELECT covered FROM coverage WHERE answer = ?", (answer,)).fetchone()
        return str(row[0]) if row else None

    def replies(self, fight: str) -> list[PageReply]:
        return [
            PageReply(*row) for row in self._db.execute("SELECT * FROM replies WHERE fight = ? ORDER BY 3", (fight,))
        ]

    def keep(self, reply: PageReply) -> None:
        """One that is known to be posted stays so when it is copied again."""
        with self._db:
            self._db.execute(
                """INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (fight, key)
                   DO UPDATE SET state = excluded.state, made = excluded.made WHERE state = 'copied'""",
                astuple(reply),
            )

    def saw(self, reply: PageReply, post: str | None) -> None:
        query = "UPDATE replies SET state = 'thread', post = ? WHERE fight = ? AND key = ?"
        with self._db:
            self._db.execute(query, (post, reply.fight, reply.key))

    def discard(self, fight: str, key: str | None = None) -> bool:
        """One of the page's replies to a fight, or all of them. False if there was none."""
        query = "DELETE FROM replies WHERE fight = ? AND key = coalesce(?, key)"
        with self._db:
            return bool(self._db.execute(query, (fight, key)).rowcount)

    def retitle(self, thread: str, title: str, relink: Callable[[str | None], str | None]) -> None:
        with self._db:
            for answer in self.answers(thread):
                if answer.title != title:
                    query = "UPDATE answers SET title = ?, url = ? WHERE key = ?"
                    self._db.execute(query, (title, relink(answer.url), answer.key))

    def hold(self, site: str, until: float) -> None:
        with self._db:
            self._db.execute("REPLACE INTO holds VALUES (?, ?)", (site, until))

    def held_until(self, site: str) -> float:
        row = self._db.execute("SELECT until FROM holds WHERE site = ?", (site,)).fetchone()
        return float(row[0]) if row else 0.0


def ledger_path(archive: Path) -> Path:
    return archive.with_name(f"{archive.name}.replies")


@contextmanager
def open_ledger(archive: Path, *, dry_run: bool = False) -> Iterator[ReplyLedger]:
    """The ledger, for this watcher alone. A dry run gets a copy in memory, and needs no lock."""
    with nullcontext() if dry_run else _only_watcher(archive), shared_ledger(archive, copy=dry_run) as ledger:
        yield ledger


@contextmanager
def empty_ledger() -> Iterator[ReplyLedger]:
    with closing(sqlite3.connect(":memory:")) as db:
        yield ReplyLedger(_migrated(db, Path()))


def forget_replies(archive: Path, fight: str) -> None:
    """The page's. The watcher's stay, so that it does not answer the same posts again."""
    if ledger_path(archive).exists():
        with shared_ledger(archive) as ledger:
            ledger.discard(fight)


@contextmanager
def shared_ledger(archive: Path, *, copy: bool = False) -> Iterator[ReplyLedger]:
    """The ledger, whether or not a watcher is running."""
    path = ledger_path(archive)
    try:
        with closing(_copy(path) if copy else sqlite3.connect(path)) as db:
            yield ReplyLedger(_migrated(db, path))
    except sqlite3.Error as error:
        raise PbpError(
            f"Cannot use the record of replies, {path} ({error}). Check the disk; if the file is damaged, move it away."
        ) from error


@contextmanager
def _only_watcher(archive: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and the system lifts it when a process dies."""
    archive.parent.mkdir(parents=True, exist_ok=True)
    path = archive.with_name(f"{archive.name}.watching")
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=1)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise PbpError(f"Another pbp watch is using {archive}. Stop it first, or leave it to run.") from None
            raise PbpError(f"Cannot use the lock file {path} ({error}). It holds nothing, so delete it.") from error
        yield


def _copy(path: Path) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:")
    if path.exists():
        with closing(sqlite3.connect(path)) as original:
            original.backup(copy)
    return copy


def _migrated(db: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if owner != _APPLICATION_ID and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise PbpError(f"{path} is not pbp's record of replies. Move it away, or choose another archive.")
    if version > len(_MIGRATIONS):
        raise PbpError(f"{path} was written by a newer pbp. Upgrade pbp to use it.")
    db.execute("PRAGMA secure_delete = ON")
    for number, script in enumerate(_MIGRATIONS[version:], version + 1):
        db.executescript(
            f"BEGIN; {script} PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
    return db
