"""What a fight's screen says of its place in the archive."""

from dataclasses import dataclass

from pbp.archive.record import Record
from pbp.web.desk import DEMO


@dataclass(frozen=True, slots=True)
class Keeping:
    record: Record


def keeping_of(record: Record) -> Keeping | None:
    """The demo is not kept."""
    return None if record.key == DEMO else Keeping(record)
