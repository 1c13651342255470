"""The health track: taking wounds, falling, healing and raging up."""

from collections.abc import Mapping
from typing import NamedTuple

from pbp.model.game import DAMAGE_TYPES, Breed, Condition, DamageType


class HealthLevels(NamedTuple):
    """One character's boxes, and what each costs."""

    names: tuple[str, ...]
    penalties: tuple[int, ...]  # up to the last box before Incapacitated
    settled: bool = True  # if not, only their number is known

    def penalty(self, filled: int) -> int:
        """Dice lost. A full track keeps the worst penalty."""
        return self.penalties[min(filled, len(self.penalties)) - 1] if filled and self.penalties else 0

    def name(self, filled: int) -> str:
        return self.names[min(filled, len(self.names)) - 1] if filled else "Unhurt"

    def with_more(self, boxes: int) -> "HealthLevels":
        """Of the lightest level. Fewer, if below zero."""
        fewer = min(max(-boxes, 0), len(self.names) - 1)
        names, penalties = (
            self.names[:1] * boxes + self.names[fewer:],
            self.penalties[:1] * boxes + self.penalties[fewer:],
        )
        return HealthLevels(names, penalties, self.settled)

    def with_penalties(self, penalties: tuple[int, ...]) -> "HealthLevels":
        """Each box is named for the first of these levels that costs as much."""
        costs = list(zip(self.names, self.penalties, strict=False))
        names = [next((name for name, cost in costs if cost >= each), self.names[-2:][0]) for each in penalties]
        return HealthLevels((*names, self.names[-1]), penalties)


class Track(NamedTuple):
    boxes: int = 7
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    felled_by: DamageType | None = None  # what took them past Incapacitated
    excess: int = 0  # levels that the track had no room for
    hurt_again: bool = False  # while critical
    collapsed: bool = False  # the moment to rage up has gone
    dead: bool = False

    @property
    def filled(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def wounds(self) -> dict[str, int]:
        return {"bashing": self.bashing, "lethal": self.lethal, "aggravated": self.aggravated}

    @property
    def condition(self) -> Condition:
        if self.dead:
            return "dead"
        if self.felled_by in ("lethal", "aggravated"):
            return "critical"
        return "incapacitated" if self.filled >= self.boxes else "active"


def track_with(boxes: int, wounds: Mapping[str, int]) -> Track:
    """`wounds` are levels by kind of damage."""
    return Track(boxes, wounds.get("bashing", 0), wounds.get("lethal", 0), wounds.get("aggravated", 0))


def can_act(track: Track) -> bool:
    return track.condition == "active"


def hurt(track: Track, levels: int, kind: DamageType, mortal: bool = False) -> Track:
    if levels <= 0 or track.dead:
        return track
    if mortal and kind == "aggravated":
        kind = "lethal"
    bashing = track.bashing + (levels if kind == "bashing" else 0)
    lethal = track.lethal + (levels if kind == "lethal" else 0)
    aggravated = track.aggravated + (levels if kind == "aggravated" else 0)
    if track.filled + levels <= track.boxes:
        return track._replace(bashing=bashing, lethal=lethal, aggravated=aggravated)
    over = track.filled + levels - track.boxes
    worsened = over if kind == "bashing" else 0  # each turns a box of bashing into lethal
    critical = track.condition == "critical"
    return _worst_of(track.boxes, lethal + worsened, aggravated)._replace(
        felled_by=track.felled_by if critical and kind != "aggravated" else kind,
        excess=track.excess + over,
        hurt_again=critical,
        dead=mortal and kind == "lethal",
    )


def _worst_of(boxes: int, lethal: int, aggravated: int) -> Track:
    """A full track, with bashing in whatever boxes the worse wounds leave."""
    aggravated = min(aggravated, boxes)
    lethal = min(lethal, boxes - aggravated)
    return Track(boxes, boxes - aggravated - lethal, lethal, aggravated)


def stuns(levels: int, stamina: int, mortal: bool) -> bool:
    return levels > stamina + (0 if mortal else 2)


def heal(track: Track, levels: int, aggravated: bool = False, first: DamageType | None = None) -> Track:
    """Lightest first, unless the kind is named."""
    if levels <= 0 or track.dead:
        return track
    left = track.wounds
    for kind in (first, *DAMAGE_TYPES) if first else DAMAGE_TYPES:
        mended = min(levels, left[kind]) if aggravated or kind != "aggravated" else 0
        left[kind], levels = left[kind] - mended, levels - mended
    healed = track_with(track.boxes, left)
    return healed if healed.filled < track.filled else track


def revive(track: Track, levels: int, first: DamageType | None = None) -> Track:
    """Healing that the rules do not limit: of any wound, and even of the dead."""
    return heal(track._replace(dead=False), levels, aggravated=True, first=first)


def may_rage_up(track: Track) -> bool:
    return track.felled_by is not None and not track.dead and not track.collapsed


def rage_up(track: Track, successes: int, counted_from: str) -> Track:
    owed = track.excess if counted_from == "all-damage" else 0
    if successes > owed:
        return heal(track, successes - owed, aggravated=True)
    return track._replace(felled_by=None, excess=0) if successes == owed > 0 else track


def collapse(track: Track) -> Track:
    """A critical Garou has not raged up."""
    if track.condition != "critical":
        return track
    return track._replace(collapsed=True, dead=track.felled_by == "aggravated" or track.hurt_again)


def regenerates(breed: Breed, in_breed_form: bool) -> bool:
    return breed == "metis" or not in_breed_form


def recovery(track: Track, breed: Breed | None, mortal: bool) -> str:
    """How the wounds heal once the fight is over."""
    if track.dead or not track.filled:
        return ""
    if mortal:
        return "heals only with time and care"
    parts = []
    if track.felled_by == "lethal" and breed != "metis":
        parts.append("a level every eight hours, until able to shift")
    elif track.bashing or track.lethal:
        parts.append("bashing and lethal heal a level a turn" + ("" if breed == "metis" else " out of breed form"))
    if track.aggravated:
        parts.append("aggravated heals only with time")
    return "; ".join(parts)
