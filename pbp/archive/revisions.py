"""What a moderator can do to a stored fight as a whole. What changes its ruling is worked out first, to be shown."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.archive import audits
from pbp.archive.fights import title_of
from pbp.archive.kinship import kinship
from pbp.archive.merges import renumbered, with_export
from pbp.archive.record import StoredFight, StoredPost
from pbp.archive.store import Archive
from pbp.model.errors import PbpError
from pbp.model.thread import Thread


def as_formerly(record: StoredFight, former: StoredFight) -> StoredFight:
    """Under a former ruling's rules and sheets. It is that very ruling, if nothing else has changed since."""
    board = replace(former.board, hidden=record.board.hidden)
    record = replace(record, sheets=former.sheets, pinned=former.pinned, board=board, follows=former.follows)
    if (record.entries, record.rulings) != (former.entries, former.rulings):
        return audits.ruled(record)
    exact = replace(record, board=former.board, ruled=former.ruled, tables=former.tables)
    return audits.with_hidden(exact, board.hidden)


def joined(record: StoredFight, other: StoredFight) -> StoredFight:
    """One fight with the posts, rulings and names of another."""
    tie = kinship(record, other.thread)
    if record.key == other.key or not (tie or "text" in (record.heading.site, other.heading.site)):
        raise PbpError("Those are two threads of a forum, so they stay two fights. One can carry on from the other.")
    both = with_export(record, other, as_new=bool(tie and tie.as_new))
    if other.heading.site == "text":
        both = replace(both, heading=replace(both.heading, title=record.heading.title))
    follows = both.follows if both.follows and both.follows.fight not in both.keys else None
    return audits.ruled(audits.with_cast(replace(both, follows=follows), other.sheets))


def rename(archive: Archive, key: str, title: str) -> None:
    """The new name finds it too, unless another fight has that name."""
    with archive.transaction():
        record, name = archive.record(key), f"text:{title.casefold()}"
        aliases = record.aliases if archive.find(name) else (*record.aliases, name)
        archive.put(replace(record, heading=replace(record.heading, title=title), aliases=aliases, renamed=True))


def part(archive: Archive, key: str, number: int) -> str:
    """Make two fights of one, the second beginning at post `number`. Returns the key of the one that is new."""
    with archive.transaction():
        kept, other = parted(archive.record(key), number)
        archive.put(audits.ruled(kept))
        heading = replace(other.heading, key=archive.new_place(other.thread).key)
        return archive.restore(replace(other, heading=heading)).fight.key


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
