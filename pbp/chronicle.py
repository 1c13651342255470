"""From one fight to the next: what each character brings, once time has healed what it would."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from pbp.model.audit import Audit, Standing
from pbp.model.errors import PbpError
from pbp.model.game import POINTS
from pbp.model.sheet import Carried, Sheet, SheetSource
from pbp.rules.health import Track
from pbp.rules.recovery import after_resting
from pbp.rules.ruleset import RuleSet

_UNITS = {
    "turn": timedelta(seconds=3), "round": timedelta(seconds=3), "second": timedelta(seconds=1),
    "minute": timedelta(minutes=1), "hour": timedelta(hours=1), "night": timedelta(hours=12), "day": timedelta(days=1),
    "week": timedelta(weeks=1), "month": timedelta(days=30), "year": timedelta(days=365),
}  # fmt: skip
_SHORT = {"s": "second", "sec": "second", "min": "minute", "h": "hour", "hr": "hour", "d": "day", "w": "week"}
_COUNTS = {
    "a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "a couple of": 2, "a few": 3,
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
    "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60,
}  # fmt: skip
_SPAN = re.compile(
    rf"(?:(\d{{1,4}}(?:\.\d+)?) ?|({'|'.join(sorted(_COUNTS, key=len, reverse=True))}) )"
    rf"({'|'.join((*_UNITS, *sorted(_SHORT, key=len, reverse=True)))})s?\b"
)
_NONE = ("0", "none", "no time", "at once")
_TIME_TO_REGAIN = timedelta(hours=1)  # Rage, Gnosis and Willpower come back in play, which pbp does not see


def parse_time_passed(words: str) -> timedelta:
    """From "none", "10 minutes" or "2 days and an hour"."""
    text = " ".join(words.lower().split())
    spans = _SPAN.findall(text)
    if text not in _NONE and (not spans or re.sub(r"\band\b|\blater\b|[ ,]", "", _SPAN.sub("", text))):
        raise PbpError(f'"{words[:40]}" is no length of time. Say "none", "10 minutes", "8 hours" or "3 days".')
    lengths = (float(number or _COUNTS[word]) * _UNITS[_SHORT.get(unit, unit)] for number, word, unit in spans)
    return sum(lengths, timedelta())


def carried_on(sheets: Sequence[Sheet], earlier: Audit, passed: timedelta, rules: RuleSet) -> tuple[Sheet, ...]:
    """The next fight's sheets. The Storyteller's enemies go on only if they have one among `sheets`."""
    given = {sheet.name: sheet for sheet in sheets}
    before = {sheet.name: sheet for sheet in earlier.sheets}
    # An onlooker may have brought wounds from a fight before that one.
    onlookers = (each for each in earlier.onlookers if each.name in before and before[each.name].carried)
    for standing in (*earlier.standings, *onlookers):
        name, old = standing.name, before.get(standing.name)
        if name in given or not standing.storytellers:
            sheet = given.get(name) or old or Sheet(name)
            had_one = old is not None and not (old.carried and old.carried.sheet == "none")
            source: SheetSource = "given" if name in given else "earlier" if had_one else "none"
            carried = _carried(standing, sheet, passed, rules, source)
            given[name] = replace(sheet, carried=carried, form=sheet.form if name in given else None)
    return tuple(given.values())


def _carried(standing: Standing, sheet: Sheet, passed: timedelta, rules: RuleSet, source: SheetSource) -> Carried:
    track = Track(standing.boxes, standing.bashing, standing.lethal, standing.aggravated)
    track = track._replace(felled_by="lethal" if standing.condition == "critical" else None)
    is_dead = standing.condition == "dead"
    rested, is_certain = (track, False) if is_dead else after_resting(rules.switches, track, sheet, passed)
    return Carried(
        wounds={kind: levels for kind, levels in rested.wounds.items() if levels},
        points={point: left for point in POINTS if (left := getattr(standing, point)) is not None},
        wounds_unsure=not is_certain or (standing.unsure and bool(rested.filled)),
        points_unsure=passed >= _TIME_TO_REGAIN,
        sheet=source,
    )
