"""Posts that reach the page, by any way in, and the fight that they go to.

Each copy is held for a while, so that the page can ask where it belongs, and can take it back out.
"""

import secrets
import time
from dataclasses import dataclass

from flask import abort, current_app, url_for

from pbp.archive.kinship import Kinship, is_named, kinship
from pbp.archive.places import Place
from pbp.archive.record import StoredFight
from pbp.archive.store import Added, Archive
from pbp.model.errors import PbpError
from pbp.model.thread import Thread, accounts_of
from pbp.web.desk import desk

HELD = 20
NEWS_SECONDS = 30 * 60
MOST_CHOICES = 3


@dataclass(frozen=True, slots=True)
class Joining:
    """What a copy did to a fight that was there before."""

    before: StoredFight
    after: StoredFight
    added: Added
    at: float

    @property
    def can_be_undone(self) -> bool:
        """What Reddit has deleted stays erased."""
        return self.before.ruled != self.after.ruled and self.after.heading.site != "reddit"


@dataclass(slots=True)
class Arrival:
    id: str
    thread: Thread
    live: bool
    meant_for: str | None  # the key of the fight on whose own screen it was given
    went_to: str | None = None
    joining: Joining | None = None


def arrive(thread: Thread, *, live: bool = False, meant_for: str | None = None) -> str:
    """Archive a copy of a thread, and give the address of its fight, or of the question which fight that is.

    `live` says that it was read just now.
    """
    arrival = Arrival(secrets.token_urlsafe(9), thread, live, meant_for)
    held = _held()
    held[arrival.id] = arrival
    for id in list(held)[:-HELD]:
        held.pop(id, None)
    with desk().archive() as archive, archive.transaction():
        place = _without_asking(archive, arrival)
        return settle(archive, arrival, place) if place else url_for("arrival.ask", id=arrival.id)


def settle(archive: Archive, arrival: Arrival, place: Place) -> str:
    before = archive.find(place.key)
    added = archive.add(arrival.thread, desk().sheets(), desk().board(), live=arrival.live, place=place)
    arrival.went_to = added.fight.key
    arrival.joining = Joining(before, archive.record(added.fight.key), added, time.monotonic()) if before else None
    return url_for("fight.show", key=added.fight.key)


def take_back(archive: Archive, arrival: Arrival) -> None:
    joining = arrival.joining
    if not (joining and joining.can_be_undone and archive.find(arrival.went_to) == joining.after):
        raise PbpError("The fight has changed since, so those posts were not taken out. You can still part it.")
    archive.put(joining.before)
    arrival.meant_for, arrival.went_to, arrival.joining = arrival.went_to, None, None


def choices(archive: Archive, arrival: Arrival) -> list[tuple[StoredFight, Kinship]]:
    """The fights that it may be more of. The one that it was meant for comes first, however unlike it is."""
    found = archive.kin(arrival.thread)
    meant = archive.find(arrival.meant_for)
    if meant:
        found = [(record, tie) for record, tie in found if record.key != meant.key]
        try:
            archive.place_in(meant.key, arrival.thread)
        except PbpError:  # it is another of the forum's threads
            return found[:MOST_CHOICES]
        found.insert(0, (meant, _tie_to(meant, arrival.thread)))
    return found[:MOST_CHOICES]


def held(id: str) -> Arrival:
    return _held().get(id) or abort(404, "pbp no longer holds those posts, as it has restarted. Give them again.")


def latest_to(record: StoredFight) -> Arrival | None:
    """The copy that last joined a fight, while that is news and nothing else has changed it."""
    arrival = next((each for each in reversed(list(_held().values())) if each.went_to == record.key), None)
    joining = arrival and arrival.joining
    return arrival if joining and joining.after == record and time.monotonic() - joining.at < NEWS_SECONDS else None


def _without_asking(archive: Archive, arrival: Arrival) -> Place | None:
    found = choices(archive, arrival)
    if not found:
        return None if arrival.meant_for else archive.place_of(arrival.thread)
    sure = [(record, tie) for record, tie in found if tie.level == "sure"]
    first, tie = found[0]
    if arrival.meant_for:
        agreed = tie.level == "sure" or (tie.level == "likely" and not sure)
        return Place(first.key, tie.as_new) if agreed and first.key == arrival.meant_for else None
    sure = [each for each in sure if is_named(each[0], arrival.thread)] or sure
    return Place(sure[0][0].key, sure[0][1].as_new) if len(sure) == 1 else None


def _tie_to(record: StoredFight, thread: Thread) -> Kinship:
    """One post of a fight need name none of its fighters, so an account that it knows is enough."""
    if tie := kinship(record, thread):
        return tie
    known = {account for post in record.thread.posts for account in accounts_of(post)}
    if all(accounts_of(post) & known for post in thread.posts) and not thread.title:
        return Kinship("likely", "This copy has other posts by the same players.")
    return Kinship("doubtful", "You gave this copy to that fight, but it has other players or another title.")


def _held() -> dict[str, Arrival]:
    found: dict[str, Arrival] = current_app.extensions.setdefault("arrivals", {})
    return found
