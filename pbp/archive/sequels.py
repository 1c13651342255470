"""A fight that begins where an archived one left its characters."""

from dataclasses import replace

from pbp.archive.fights import title_of
from pbp.archive.record import Follows, StoredFight
from pbp.archive.store import Archive
from pbp.chronicle import parse_time_passed
from pbp.model.audit import Audit
from pbp.model.errors import PbpError
from pbp.model.thread import Thread

FRESH = "none"  # in place of a fight


class ChainError(PbpError):
    """A chain of fights loops, or names one that is gone."""


def link(archive: Archive, key: str | None, after: str, passed: str | None) -> Follows:
    """For the fight `key`, which need not be stored yet. `passed` is the time between the two, in words."""
    if after.casefold() == FRESH:
        return Follows("")
    words = " ".join((passed or "").split())
    seconds = round(parse_time_passed(words).total_seconds()) if words else 0
    return _brought_from(archive, key, archive.record(after), Follows("", words, seconds))


def relink(archive: Archive, record: StoredFight) -> Follows | None:
    """From the earlier fight as it is ruled today."""
    earlier = before(archive, record)
    return _brought_from(archive, record.key, earlier, record.follows) if earlier and record.follows else record.follows


def before(archive: Archive, record: StoredFight) -> StoredFight | None:
    if not (record.follows and record.follows.fight):
        return None
    if earlier := archive.find(record.follows.fight):
        return earlier
    raise ChainError(
        f"{title_of(record)} carries on from a fight that is no longer in the archive. "
        "Add that one again, or have this one follow another fight, or none."
    )


def _brought_from(archive: Archive, key: str | None, earlier: StoredFight, follows: Follows) -> Follows:
    _check_chain(archive, key, earlier)
    audit = earlier.audit
    left = Audit(Thread(()), audit.rules, standings=audit.standings, onlookers=audit.onlookers, sheets=audit.sheets)
    return replace(follows, fight=earlier.key, left=left)


def _check_chain(archive: Archive, key: str | None, earlier: StoredFight) -> None:
    chain: dict[str, str] = {}
    record: StoredFight | None = earlier
    while record:
        if key in record.keys or record.key in chain:
            titles = [title_of(record)] * (record.key not in chain) + [*chain.values(), title_of(record)]
            raise ChainError(f"That makes a loop: {' after '.join(titles)}. A fight can only follow an earlier one.")
        chain[record.key] = title_of(record)
        record = before(archive, record)
