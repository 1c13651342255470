"""The health track: taking wounds, falling, healing and raging up."""

from typing import NamedTuple

from pbp.model.game import Breed, Condition, DamageType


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
    def condition(self) -> Condition:
        if self.dead:
            return "dead"
        if self.felled_by in ("lethal", "aggravated"):
            return "critical"
        return "incapacitated" if self.filled >= self.boxes else "active"


def hurt(track: Track, levels: int, kind: DamageType, mortal: bool = False) -> Track:
    if levels <= 0 or track.dead:
        return track
    if mortal and kind == "aggravated":
        kind = "lethal"
    over = max(track.filled + levels - track.boxes, 0)
    after = track._replace(**{kind: getattr(track, kind) + levels})  # type: ignore[arg-type]
    if not over:
        return after
    aggravated = min(after.aggravated, track.boxes)
    lethal = min(after.lethal, track.boxes - aggravated)
    bashing = track.boxes - aggravated - lethal
    if kind == "bashing":
        worsened = min(over, bashing)
        bashing, lethal = bashing - worsened, lethal + worsened
    critical = track.condition == "critical"
    felled_by = track.felled_by if critical and kind != "aggravated" else kind
    dead = mortal and kind == "lethal"
    return Track(track.boxes, bashing, lethal, aggravated, felled_by, track.excess + over, critical, False, dead)


def heal(track: Track, levels: int, aggravated: bool = False, first: DamageType | None = None) -> Track:
    """Lightest first, unless the kind is named."""
    if levels <= 0 or track.dead:
        return track
    left = {"bashing": track.bashing, "lethal": track.lethal, "aggravated": track.aggravated}
    for kind in (*((first,) if first else ()), "bashing", "lethal", "aggravated"):
        mended = min(levels, left[kind]) if aggravated or kind != "aggravated" else 0
        left[kind], levels = left[kind] - mended, levels - mended
    healed = Track(track.boxes, left["bashing"], left["lethal"], left["aggravated"])
    return healed if healed.filled < track.filled else track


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
