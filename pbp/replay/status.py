"""A posted tally of points and wounds."""

from collections.abc import Mapping

from pbp.model.action import Action, Figure
from pbp.model.game import DAMAGE_TYPES, POINTS
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.record import Record, record, sure
from pbp.replay.spending import learn_ratings
from pbp.rules.health import Track

_WOUNDS = (*DAMAGE_TYPES, "levels")


def sets_the_record(fighter: Fighter) -> bool:
    return not fighter.has_acted and not fighter.has_tallied


def open_record(fight: Fight, fighter: Fighter, action: Action) -> None:
    """A first tally, before any action, says how the character comes to the fight."""
    learn_ratings(fight, fighter, action)
    for point in POINTS:
        if figure := action.tally.get(point):
            spent = sum(spend.amount.value for spend in fight.later(fighter, "spend") if spend.what == point and spend.amount)
            fighter.points[point] = sure(figure.value).also(figure.value + spent)  # it may already count this post's spends
    wounds = {name: figure for name, figure in action.tally.items() if name in _WOUNDS}
    if armor := action.tally.get("armor"):
        fighter.armor.enter(lambda _: sure(armor.value))
    if wounds and not any(blow.levels and blow.levels.value and blow.taken for blow in fighter.incoming):
        fighter.health.enter(lambda now: now.map(lambda track: _as_tallied(track, wounds)))


def _as_tallied(track: Track, wounds: Mapping[str, Figure]) -> Track:
    levels = {kind: min(wounds[kind].value, track.boxes) for kind in DAMAGE_TYPES if kind in wounds}
    if not levels:
        total = min(wounds["levels"].value, track.boxes)
        return track if track.filled == total else Track(track.boxes, lethal=total)
    return Track(track.boxes, **levels)  # type: ignore[arg-type]


def snapshot(fighter: Fighter) -> tuple[dict[str, Record[int]], Record[Track]]:
    return dict(fighter.points), fighter.health.now


def judge_tally(fight: Fight, fighter: Fighter, action: Action, then: tuple[dict[str, Record[int]], Record[Track]]) -> None:
    """Judged at the end of its post, since a tally at the head may show the state before or after it."""
    learn_ratings(fight, fighter, action)
    wounds = {name: figure for name, figure in action.tally.items() if name in _WOUNDS}
    for point in POINTS:
        if figure := action.tally.get(point):
            _judge_point(fight, fighter, point, figure, then[0].get(point))
    if wounds:
        _judge_wounds(fight, fighter, wounds, then[1])
    if (figure := action.tally.get("armor")) and fighter.sheet and fighter.sheet.armor:
        armor = fighter.armor.now
        rule = "armor-wear" if fight.switches.armor_wear != ("never",) or figure.value < armor.value else "status"
        judged = fight.judge.check(figure, armor, rule, f"{fighter.name}'s armor is at {armor.value}, not {figure.value}.")
        fighter.armor.enter(lambda _: judged)


def _judge_point(fight: Fight, fighter: Fighter, point: str, figure: Figure, then: Record[int] | None) -> None:
    left = fighter.points.get(point)
    if left is None or then is None:
        fighter.points[point] = sure(figure.value)
        return
    if then.fits(figure.value) and then != left:
        fight.judge.mark(figure, "right", "status", f"{figure.value} at that point in the post.")
    elif point == "rage" and figure.value not in left.readings and figure.value > then.value:
        fight.judge.notice("status", f"My record gives {fighter.name} {then.value} Rage, not {figure.value}. It may have been regained in play.", figure, then.value)
        fighter.points[point] = sure(figure.value).also(*left.every) if then == left else left.also(figure.value)
    else:
        message = f"{fighter.name} has {left.value} {point.title()} left, not {figure.value}."
        fighter.points[point] = fight.judge.check(figure, left, "status", message, f"{left.value} left.")


def _judge_wounds(fight: Fight, fighter: Fighter, wounds: Mapping[str, Figure], then: Record[Track]) -> None:
    now = fighter.health.now

    def count(track: Track, name: str) -> int:
        return track.filled if name == "levels" else getattr(track, "lethal" if fighter.mortal and name == "aggravated" else name)

    def agrees(track: Track) -> bool:
        whole = len(wounds) == 1 and next(iter(wounds.values())).value in (track.filled, track.filled + track.excess)
        return whole or all(count(track, name) in (figure.value, figure.value - track.excess) for name, figure in wounds.items())

    if now.ever(agrees) or then.ever(agrees):
        for figure in wounds.values():
            fight.judge.mark(figure, "right", "status", "This matches the record.")
        if readings := [track for track in now.readings if agrees(track)]:
            fighter.health.enter(lambda health: record([t for t in health.readings if agrees(t)] or readings, health.posted))
        return
    name = next(name for name, figure in wounds.items() if count(now.value, name) != figure.value)
    right = count(now.value, name)
    message = f"{fighter.name} has {right} {'health levels of damage' if name == 'levels' else name}, not {wounds[name].value}."
    if fight.judge.mistake("status", message, wounds[name], expected=right, unsure=now.unsure):
        fighter.health.enter(lambda health: health.also(_as_tallied(health.value, wounds)))
    else:
        fighter.health.enter(lambda health: sure(_as_tallied(health.value, wounds)))
