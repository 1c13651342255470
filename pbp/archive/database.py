"""Opening the file safely, writing all or nothing, and saying in one line what went wrong."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pbp.archive import schema
from pbp.model.errors import PbpError

PATIENCE_SECONDS = 60.0  # for another writer to finish


class ArchiveError(PbpError):
    """The archive itself is at fault, and not the thread being added."""


class Database:
    """With `read_only`, the file is neither created nor migrated: a missing one is an empty archive."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._writable = not read_only
        with self.guarded():
            if not read_only:
                path.parent.mkdir(parents=True, exist_ok=True)
            self.connection = _connect(":memory:" if read_only and not path.exists() else path.absolute())
            try:
                self._prepare(read_only)
            except BaseException:
                self.connection.close()
                raise

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explained(error) from error
        except OSError as error:
            raise ArchiveError(f"Cannot use the archive {self.path}: {error.strerror}. Check its path.") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one writer at a time. One inside another joins it."""
        with self.guarded():
            if self.connection.in_transaction:
                yield self.connection
                return
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                yield self.connection
                self.connection.commit()
            except BaseException:
                self.connection.rollback()
                raise
            self._purge()

    def purge_later(self) -> None:
        """Rids the index and the file of erased words, once this write commits or, failing that, after the next."""
        self.connection.execute("INSERT OR IGNORE INTO chores VALUES ('purge')")

    def do_chore(self, name: str, chore: Callable[[sqlite3.Connection], None]) -> None:
        """One that a migration left for later. A reader of an old archive does it to its own copy."""
        with self.guarded():
            if not (
                self._writable and self.connection.execute("SELECT 1 FROM chores WHERE name = ?", (name,)).fetchone()
            ):
                return
            (locked,) = self.connection.execute("PRAGMA query_only").fetchone()
            self.connection.execute("PRAGMA query_only = OFF")
            with self.transaction():
                chore(self.connection)
                self.connection.execute("DELETE FROM chores WHERE name = ?", (name,))
            self.connection.execute(f"PRAGMA query_only = {locked}")

    def _purge(self) -> None:
        if self.connection.execute("SELECT 1 FROM chores WHERE name = 'purge'").fetchone():
            # The index only marks words as deleted until it is merged, and pages hold stale cells until rewritten.
            self.connection.execute("INSERT INTO words (words) VALUES ('optimize')")
            self.connection.execute("VACUUM")
            self.connection.execute("DELETE FROM chores WHERE name = 'purge'")

    def _prepare(self, read_only: bool) -> None:
        if self._checked_version() < len(schema.STEPS):
            if read_only:
                copy = _connect(":memory:")
                self.connection.backup(copy)
                self.connection.close()
                self.connection, self._writable = copy, True
            with self.transaction():
                schema.migrate(self.connection)
        self.connection.execute("PRAGMA query_only = ON" if read_only else "PRAGMA secure_delete = ON")

    def _checked_version(self) -> int:
        self.connection.execute("BEGIN")  # so that another process cannot create the tables between these looks
        try:
            version = schema.version_of(self.connection)
            ours = self.connection.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
            if not ours and self.path.exists() and self.path.stat().st_size:
                raise self._foreign()
        finally:
            self.connection.rollback()
        if version > len(schema.STEPS):
            raise ArchiveError(f"The archive {self.path} is from a newer pbp, and was left untouched. Upgrade pbp.")
        return version

    def _foreign(self) -> ArchiveError:
        return ArchiveError(f"{self.path} is not a pbp archive, and was left untouched. Name another file.")

    def _explained(self, error: sqlite3.Error) -> ArchiveError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return self._foreign()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                advice = "The disk is full or failing. What was stored before is safe; free some space and try again"
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                advice = "Another program is writing to it. Try again when that has finished"
            case sqlite3.SQLITE_CORRUPT:
                advice = "It is damaged. Restore a backup, or add a JSON export to a new archive"
            case _:
                advice = "Check that it is a file, and that you may write to it and its folder"
        return ArchiveError(f"Cannot use the archive {self.path} ({error}). {advice}.")


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
