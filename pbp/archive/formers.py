"""A fight's former rulings: the whole record as it stood before its rules or sheets were replaced."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pbp.archive.record import StoredFight, now, pack, unpack
from pbp.model.errors import PbpError

KEPT = 10  # for each fight
# Causes that change a ruling with nobody having seen how, so that the fight's screen has to tell of it.
LATER_COPY, BACKUP, NEWER_PBP = UNASKED = "a later copy", "a backup", "a newer pbp"


@dataclass(frozen=True, slots=True)
class Former:
    id: int
    replaced: datetime
    by: str  # what replaced it: "a replay"
    mistakes: int


def keep(connection: sqlite3.Connection, fight: int, record: StoredFight, by: str) -> None:
    data = json.dumps([pack(record)[0], record.tables], ensure_ascii=False, separators=(",", ":"))
    row = (fight, now().isoformat(), by, len(record.audit.mistakes), data)
    connection.execute("INSERT INTO formers VALUES (NULL, ?, ?, ?, ?, ?)", row)
    for former in listed(connection, fight)[KEPT:]:
        connection.execute("DELETE FROM formers WHERE id = ?", (former.id,))


def listed(connection: sqlite3.Connection, fight: int) -> list[Former]:
    """The latest first."""
    rows = connection.execute(
        "SELECT id, replaced, cause, mistakes FROM formers WHERE fight = ? ORDER BY -id", (fight,)
    )
    return [Former(id, datetime.fromisoformat(replaced), by, mistakes) for id, replaced, by, mistakes in rows]


def load(connection: sqlite3.Connection, fight: int, id: int) -> StoredFight:
    if id not in (former.id for former in listed(connection, fight)):
        raise PbpError("That ruling of the fight is no longer kept, so nothing was restored.")
    return unpack(*json.loads(connection.execute("SELECT record FROM formers WHERE id = ?", (id,)).fetchone()[0]))


def drop(connection: sqlite3.Connection, fight: int) -> None:
    connection.execute("DELETE FROM formers WHERE fight = ?", (fight,))


def drop_where(connection: sqlite3.Connection, doomed: Callable[[StoredFight], bool], fight: int | None = None) -> int:
    """Of one fight, or of all. Returns how many went."""
    rows = connection.execute("SELECT id, fight FROM formers WHERE fight = coalesce(?, fight)", (fight,)).fetchall()
    ids = [(id,) for id, owner in rows if doomed(load(connection, owner, id))]
    connection.executemany("DELETE FROM formers WHERE id = ?", ids)
    return len(ids)
