"""What a fight's screen says of its place in the archive."""

from dataclasses import dataclass, replace
from datetime import timedelta

from pbp.archive import audits, sequels
from pbp.archive.cast import with_cast_only
from pbp.archive.differences import Differences, differences
from pbp.archive.fights import ListedFight
from pbp.archive.formers import UNASKED, Former
from pbp.archive.record import StoredFight, now
from pbp.archive.revisions import places_to_part
from pbp.archive.store import Archive
from pbp.files import codec
from pbp.web.arrivals import Arrival, latest_to
from pbp.web.desk import DEMO, desk

MOST_OTHERS = 30
LATELY = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class ArchivePanel:
    record: StoredFight
    title: str
    arrival: Arrival | None  # the copy that has just joined it
    today: Differences  # what today's rules and sheets would change
    still_hidden: tuple[str, ...]  # whom it hides, and the board does not
    formers: list[Former]
    places_to_part: list[int]
    others: list[ListedFight]  # the latest that it could be joined with
    earlier: list[ListedFight]  # those that it could carry on from, the latest first
    offered: ListedFight | None  # the one that it probably does
    follows: ListedFight | None
    broken: str  # what is wrong with its chain of fights

    @property
    def overtaken(self) -> Former | None:
        """A ruling that was lately replaced without the moderator having asked."""
        return next((each for each in self.formers[:1] if each.by in UNASKED and now() - each.replaced < LATELY), None)


def archive_panel(record: StoredFight) -> ArchivePanel | None:
    """The demo is not kept."""
    if record.key == DEMO:
        return None
    with desk().archive(read_only=True) as archive:
        formers = archive.formers(record.key)
        fight = archive.fight(record.key)
        others = [other for other in archive.fights() if other != fight]
        try:
            today, broken = _changed_by_today(archive, record), ""
        except sequels.ChainError as error:
            today, broken = Differences(), str(error)
        follows = (
            archive.fight(record.follows.fight) if record.follows and record.follows.fight and not broken else None
        )
    earlier = [other for other in others if _shared(fight, other)][:MOST_OTHERS]
    shown = {name for wanted in desk().board().hidden for name in record.audit.called(wanted)}
    still_hidden = tuple(name for name in record.audit.hidden if name not in shown)
    return ArchivePanel(
        record=record,
        title=fight.title,
        arrival=latest_to(record),
        today=today,
        still_hidden=still_hidden,
        formers=formers,
        places_to_part=places_to_part(record),
        others=others[:MOST_OTHERS],
        earlier=earlier,
        offered=None if record.follows else next((each for each in earlier if _probably_follows(fight, each)), None),
        follows=follows,
        broken=broken,
    )


def under_todays(archive: Archive, record: StoredFight) -> StoredFight:
    """Not yet ruled. Replaying shows nobody who was hidden: that is a choice of its own."""
    board = replace(desk().board(), hidden=record.board.hidden)
    return replace(audits.begun_again(record, desk().sheets(), board), follows=sequels.relink(archive, record))


def _shared(fight: ListedFight, other: ListedFight) -> int:
    return len({name.casefold() for name in fight.characters} & {name.casefold() for name in other.characters})


def _probably_follows(fight: ListedFight, other: ListedFight) -> bool:
    cast_matches = 2 * _shared(fight, other) >= min(len(fight.characters), len(other.characters))
    return cast_matches and (other.began, other.id) < (fight.began, fight.id)


def _changed_by_today(archive: Archive, record: StoredFight) -> Differences:
    """It takes an audit to tell, so none is made unless something that the ruling rests on is different."""
    today = under_todays(archive, record)
    kept, new = (
        audits.terms_of(with_cast_only(replace(each, sheets=tuple(sorted(each.sheets, key=lambda sheet: sheet.name)))))
        for each in (record, replace(today, pinned=record.pinned, tables=audits.tables_for(today)))
    )
    if codec.encode(kept) == codec.encode(new):
        return Differences()
    return differences(record.audit, audits.audit_record(today))
