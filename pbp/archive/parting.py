"""One record as two, for fights that were joined by mistake."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.archive.fights import title_of
from pbp.archive.merging import renumbered
from pbp.archive.record import StoredFight, StoredPost
from pbp.model.errors import PbpError
from pbp.model.thread import Thread


def places_to_part(record: StoredFight) -> list[int]:
    """The posts that a second fight could begin at. A forum's thread stays whole: its next copy would join it again."""
    own = [entry.post.number for entry in record.entries if entry.post.id]
    return [number for number in range(2, len(record.entries) + 1) if not own or not own[0] < number <= own[-1]]


def parted(record: StoredFight, number: int) -> tuple[StoredFight, StoredFight]:
    """The part that keeps the fight's key, and the part that needs one. Each has the rulings on its own posts."""
    if number not in places_to_part(record):
        raise PbpError(f"This fight cannot be parted at post {number}. Reload the page, and choose another post.")
    first, second = record.entries[: number - 1], record.entries[number - 1 :]
    kept, other = (second, first) if any(entry.post.id for entry in second) else (first, second)
    heading = Thread((), f"{title_of(record)} (parted)")
    return _with_only(record, kept), replace(_with_only(record, other), heading=heading, aliases=(), follows=None)


def _with_only(record: StoredFight, entries: Sequence[StoredPost]) -> StoredFight:
    numbers = {entry.post.number: number for number, entry in enumerate(entries, 1)}
    elsewhere = {entry.post.url for entry in record.entries if entry.post.number not in numbers}
    moves = ((entry.post.number, numbers.get(entry.post.number)) for entry in record.entries)
    return replace(
        record,
        entries=tuple(replace(entry, post=replace(entry.post, number=numbers[entry.post.number])) for entry in entries),
        rulings=tuple(ruling for ruling in renumbered(record.rulings, moves) if ruling.post not in elsewhere),
        ruled=None,
    )
