"""What a moderator can do to a stored fight as a whole. What changes its ruling is worked out first, to be shown."""

from dataclasses import replace

from pbp.archive import ruling
from pbp.archive.kinship import kinship
from pbp.archive.merging import with_export
from pbp.archive.parting import parted
from pbp.archive.record import StoredFight
from pbp.archive.store import Archive
from pbp.model.errors import PbpError


def as_formerly(record: StoredFight, former: StoredFight) -> StoredFight:
    """Under a former ruling's rules and sheets. It is that very ruling, if nothing else has changed since."""
    board = replace(former.board, hidden=record.board.hidden)
    record = replace(record, sheets=former.sheets, pinned=former.pinned, board=board, follows=former.follows)
    if (record.entries, record.rulings) != (former.entries, former.rulings):
        return ruling.ruled(record)
    exact = replace(record, board=former.board, ruled=former.ruled, tables=former.tables)
    return ruling.with_hidden(exact, board.hidden)


def joined(record: StoredFight, other: StoredFight) -> StoredFight:
    """One fight with the posts, rulings and names of another."""
    tie = kinship(record, other.thread)
    if record.key == other.key or not (tie or "text" in (record.heading.site, other.heading.site)):
        raise PbpError("Those are two threads of a forum, so they stay two fights. One can carry on from the other.")
    both = with_export(record, other, as_new=bool(tie and tie.as_new))
    if other.heading.site == "text":
        both = replace(both, heading=replace(both.heading, title=record.heading.title))
    follows = both.follows if both.follows and both.follows.fight not in both.keys else None
    return ruling.ruled(ruling.with_cast(replace(both, follows=follows), other.sheets))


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
        archive.put(ruling.ruled(kept))
        heading = replace(other.heading, key=archive.new_place(other.thread).key)
        return archive.restore(replace(other, heading=heading)).fight.key
