"""What a fight's screen says of its place in the archive."""

from dataclasses import dataclass, replace
from datetime import timedelta

from pbp.archive import codec, ruling
from pbp.archive.casting import with_cast_only
from pbp.archive.differences import Differences, differences
from pbp.archive.fights import Fight, title_of
from pbp.archive.formers import UNASKED, Former
from pbp.archive.parting import places_to_part
from pbp.archive.record import Record, now
from pbp.web.arrivals import Arrival, latest_to
from pbp.web.desk import DEMO, desk

MOST_OTHERS = 30
LATELY = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Keeping:
    record: Record
    title: str
    arrival: Arrival | None  # the copy that has just joined it
    today: Differences  # what today's rules and sheets would change
    still_hidden: tuple[str, ...]  # whom it hides, and the board does not
    formers: list[Former]
    places_to_part: list[int]
    others: list[Fight]  # the latest that it could be joined with

    @property
    def overtaken(self) -> Former | None:
        """A ruling that was lately replaced without the moderator having asked."""
        return next((each for each in self.formers[:1] if each.by in UNASKED and now() - each.replaced < LATELY), None)


def keeping_of(record: Record) -> Keeping | None:
    """The demo is not kept."""
    if record.key == DEMO:
        return None
    with desk().archive(read_only=True) as archive:
        formers = archive.formers(record.key)
        others = [fight for fight in archive.fights() if fight.key != record.key][:MOST_OTHERS]
    shown = {name for wanted in desk().board().hidden for name in record.audit.called(wanted)}
    still_hidden = tuple(name for name in record.audit.hidden if name not in shown)
    today = _changed_by_today(record)
    return Keeping(
        record, title_of(record), latest_to(record), today, still_hidden, formers, places_to_part(record), others
    )


def under_todays(record: Record) -> Record:
    """Not yet ruled. Replaying shows nobody who was hidden: that is a choice of its own."""
    board = desk().board()
    return ruling.begun_again(record, desk().sheets(), replace(board, hidden=record.board.hidden))


def _changed_by_today(record: Record) -> Differences:
    """It takes an audit to tell, so none is made unless something that the ruling rests on is different."""
    today = under_todays(record)
    kept, new = (
        ruling.terms_of(with_cast_only(replace(each, sheets=tuple(sorted(each.sheets, key=lambda sheet: sheet.name)))))
        for each in (record, replace(today, pinned=record.pinned, tables=ruling.tables_for(today)))
    )
    if codec.encode(kept) == codec.encode(new):
        return Differences()
    return differences(record.audit, ruling.audit_record(today))
