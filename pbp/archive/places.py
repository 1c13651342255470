"""Which stored fight a copy of a thread goes to."""

import hashlib
import sqlite3
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from pbp.archive import fights, search
from pbp.archive.database import ArchiveError
from pbp.archive.erasures import scrubbed
from pbp.archive.kinship import Kinship, kinship
from pbp.archive.record import StoredFight
from pbp.model.errors import PbpError
from pbp.model.thread import Thread

LEVELS = ("sure", "likely", "doubtful")


@dataclass(frozen=True, slots=True)
class Place:
    """The fight with this key, or a new one if there is none."""

    key: str
    as_new: bool = False  # the copy holds none of that fight's posts, however much they look alike


def kin(connection: sqlite3.Connection, thread: Thread, *, loosely: bool = True) -> list[tuple[StoredFight, Kinship]]:
    """The fights that a copy may be more of, the likeliest first. Unless `loosely`, only those that it repeats."""
    own = fights.find(connection, thread.key)
    records = {own.key: own} if own else {}
    for id in () if own and thread.site != "text" else search.lookalikes(connection, thread, loosely=loosely):
        with suppress(ArchiveError):  # a damaged fight must not stop a new one
            record = fights.load(connection, id)
            records[record.key] = record
    found = [(record, tie) for record in records.values() if (tie := kinship(record, thread))]
    return sorted(found, key=lambda each: LEVELS.index(each[1].level))


def place_of(connection: sqlite3.Connection, thread: Thread, apart_from: Container[str] = ()) -> Place:
    """With nobody to ask: by its key or its name, or else to a fight that it surely belongs to."""
    # Erasing takes a post's words out of the index, and an old paste must still find its fight.
    key = thread.key or next(key for key in _keys(thread) if _free_or_alike(fights.find(connection, key), thread))
    if record := fights.find(connection, key):
        return place_in(connection, record, thread)
    sure = (record.key for record, tie in kin(connection, thread, loosely=False) if tie.level == "sure")
    return Place(next((other for other in sure if other not in apart_from), key))


def place_in(connection: sqlite3.Connection, record: StoredFight, thread: Thread) -> Place:
    """For a copy that the moderator says is more of `record`."""
    tie = kinship(record, thread)
    if thread.site != "text" and thread.key not in record.keys:
        if other := fights.find(connection, thread.key):
            raise PbpError(f"Those posts are of another fight in the archive, {fights.title_of(other)}.")
        if record.heading.site != "text" and not tie:
            raise PbpError(
                f"Those posts are of another thread than {fights.title_of(record)}. Add them as a new fight."
            )
    return Place(record.key, bool(tie and tie.as_new))


def new_place(connection: sqlite3.Connection, thread: Thread) -> Place:
    """A fight of its own, unless it is a forum's thread that the archive has."""
    if thread.key and (thread.site != "text" or not fights.id_of(connection, thread.key)):
        return Place(thread.key)
    return Place(next(key for key in _keys(thread) if not fights.id_of(connection, key)))


def _keys(thread: Thread) -> Iterator[str]:
    opening = f"{thread.posts[0].author}\n{thread.posts[0].text}".encode(errors="replace")
    return (f"pasted:{hashlib.sha256(opening).hexdigest()[:8]}-{attempt}" for attempt in count(1))


def _free_or_alike(record: StoredFight | None, thread: Thread) -> bool:
    pairs = zip(record.thread.posts if record else (), thread.posts, strict=False)
    return all(old.deleted or old.text in (new.text, scrubbed(new).text) for old, new in pairs)
