"""Healing between fights."""

from datetime import timedelta

from pbp.model.sheet import Sheet
from pbp.rules.health import Track, heal, track_with
from pbp.rules.ruleset import Switches

_TURN, _HOUR, _DAY = timedelta(seconds=3), timedelta(hours=1), timedelta(days=1)
_TO_WAKE = 8 * _HOUR
# How long a mortal stays at each level, from the lightest. These are recalled, and so prove nothing.
_MORTAL_BASHING = tuple(hours * _HOUR for hours in (1, 1, 1, 1, 3, 6, 12))
_MORTAL_LETHAL = tuple(days * _DAY for days in (1, 3, 7, 30, 60, 90, 150))


def after_resting(switches: Switches, track: Track, sheet: Sheet, passed: timedelta) -> tuple[Track, bool]:
    """The wounds that are left, and whether the rules are sure of that."""
    if not passed or not track.filled:
        return track, True
    if sheet.nature == "garou":
        return _regenerated(switches, track, sheet, passed), True
    return _as_a_mortal(track, passed) if sheet.nature == "mortal" else track, False


def _regenerated(switches: Switches, track: Track, sheet: Sheet, passed: timedelta) -> Track:
    """A Garou is taken to rest in a form that heals, once awake to shift to one."""
    awake = passed - _TO_WAKE if track.felled_by == "lethal" and sheet.breed != "metis" else passed
    if awake < timedelta():
        return track
    mended = heal(track, (awake < passed) + awake // _TURN * switches.healing_levels)
    return track_with(track.boxes, {**mended.wounds, "aggravated": max(track.aggravated - passed // _DAY, 0)})


def _as_a_mortal(track: Track, passed: timedelta) -> Track:
    while track.bashing or track.lethal:
        times = _MORTAL_BASHING if track.bashing else _MORTAL_LETHAL
        passed -= times[min(track.filled, len(times)) - 1]
        if passed < timedelta():
            break
        track = heal(track, 1)
    return track
