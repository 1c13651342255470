"""Records as rows: reading, writing and naming them."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pbp.archive import careers, search
from pbp.archive.database import ArchiveError
from pbp.archive.record import StoredFight, pack, unpack
from pbp.model.errors import PbpError

COLUMNS = ("key", "title", "url", "site", "rules", "complete", "posts", "mistakes", "began", "ended", "characters")
SUMMARY = f"SELECT id, {', '.join(COLUMNS)} FROM fights"
INSERT = f"INSERT INTO fights (id, {', '.join(COLUMNS)}, rule_set, record) VALUES (?{', ?' * len(COLUMNS)}, ?, ?)"
TITLE_WORDS = 8


@dataclass(frozen=True, slots=True)
class ListedFight:
    """A line of the archive's list. Its `id` or its `key` names it."""

    id: int
    key: str
    title: str
    url: str | None
    site: str
    rules: str
    complete: bool
    posts: int
    mistakes: int
    began: datetime
    ended: datetime
    characters: tuple[str, ...]


def listed(connection: sqlite3.Connection) -> list[ListedFight]:
    return [_fight(row) for row in connection.execute(f"{SUMMARY} ORDER BY ended DESC, id DESC")]


def by_id(connection: sqlite3.Connection, id: int) -> ListedFight:
    return _fight(connection.execute(f"{SUMMARY} WHERE id = ?", (id,)).fetchone())


def id_of(connection: sqlite3.Connection, key: str) -> int | None:
    query = "SELECT id FROM fights WHERE key = :key UNION ALL SELECT fight FROM aliases WHERE key = :key"
    row = connection.execute(query, {"key": key}).fetchone()
    return int(row[0]) if row else None


def find(connection: sqlite3.Connection, key: str | None) -> StoredFight | None:
    id = id_of(connection, key or "")
    return load(connection, id) if id else None


def resolve(connection: sqlite3.Connection, name: str | int) -> int:
    """A fight by its key, its number in the list, the name given to pasted text, its link or its whole title."""
    name = " ".join(str(name).encode(errors="replace").decode().split())
    if id := id_of(connection, name):
        return id
    if name.isdecimal() and connection.execute("SELECT 1 FROM fights WHERE id = ?", (name,)).fetchone():
        return int(name)
    if id := id_of(connection, f"text:{name.casefold()}"):
        return id
    rows = connection.execute("SELECT id, title, url FROM fights").fetchall()
    found = [id for id, title, url in rows if title.casefold() == name.casefold() or _page(url) == _page(name)]
    if not found:
        raise PbpError(f"The archive has no fight {name}. 'pbp archive list' shows their numbers.")
    if len(found) > 1:
        raise PbpError(f"{name} could be fight {' or '.join(map(str, found))}. Give its number.")
    return int(found[0])


def load(connection: sqlite3.Connection, id: int) -> StoredFight:
    query = "SELECT record, tables FROM fights LEFT JOIN rule_sets ON digest = rule_set WHERE id = ?"
    try:
        return unpack(*map(json.loads, connection.execute(query, (id,)).fetchone()))
    except (ValueError, TypeError) as error:
        raise ArchiveError(f"Fight {id} is damaged in the archive ({error}). Forget it and add it again.") from error


def save(connection: sqlite3.Connection, record: StoredFight) -> int:
    id = id_of(connection, record.key)
    if id:
        delete(connection, id)
    data, digest = pack(record)
    connection.execute("INSERT OR IGNORE INTO rule_sets VALUES (?, ?)", (digest, _compact(record.tables)))
    id = connection.execute(INSERT, (id, *_columns(record), digest, _compact(data))).lastrowid
    assert id
    _index(connection, id, record)
    return id


def reindex(connection: sqlite3.Connection) -> None:
    for fight in listed(connection):
        with suppress(ArchiveError):  # a damaged fight can still be listed and forgotten
            record = load(connection, fight.id)
            _unindex(connection, fight.id)
            _index(connection, fight.id, record)


def delete(connection: sqlite3.Connection, id: int) -> None:
    _unindex(connection, id)
    connection.execute("DELETE FROM fights WHERE id = ?", (id,))
    connection.execute("DELETE FROM rule_sets WHERE NOT EXISTS (SELECT 1 FROM fights WHERE rule_set = digest)")


def title_of(record: StoredFight) -> str:
    """Pasted text that nobody named goes by its first words."""
    words = next((entry.post.text.split() for entry in record.entries if entry.post.text.strip()), ["Untitled"])
    return record.heading.title or " ".join(words[:TITLE_WORDS]) + ("..." if len(words) > TITLE_WORDS else "")


def _index(connection: sqlite3.Connection, id: int, record: StoredFight) -> None:
    connection.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?)", ((key, id) for key in record.aliases))
    search.index(connection, id, record)
    careers.record_parts(connection, id, record)


def _unindex(connection: sqlite3.Connection, id: int) -> None:
    search.unindex(connection, id)
    connection.execute("DELETE FROM aliases WHERE fight = ?", (id,))
    connection.execute("DELETE FROM parts WHERE fight = ?", (id,))


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _columns(record: StoredFight) -> tuple[object, ...]:
    audit, heading = record.audit, record.heading
    times = [entry.when.astimezone(UTC).isoformat() for entry in record.entries]
    characters = json.dumps([standing.name for standing in audit.standings], ensure_ascii=False)
    return (
        *(record.key, title_of(record), heading.url, heading.site, audit.rules, heading.complete),
        *(len(record.entries), len(audit.mistakes), min(times), max(times), characters),
    )


def _fight(row: tuple[Any, ...]) -> ListedFight:
    id, key, title, url, site, rules, complete, posts, mistakes, began, ended, characters = row
    began, ended, names = datetime.fromisoformat(began), datetime.fromisoformat(ended), tuple(json.loads(characters))
    return ListedFight(id, key, title, url, site, rules, bool(complete), posts, mistakes, began, ended, names)


def _page(url: str | None) -> str | None:
    return url and url.split("?")[0].split("#")[0].rstrip("/")
