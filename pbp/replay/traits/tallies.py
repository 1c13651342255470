"""A posted tally of points and wounds."""

from collections.abc import Mapping

from pbp.model.action import Action, Figure
from pbp.model.game import DAMAGE_TYPES, POINTS
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record, record, sure
from pbp.replay.turns.points import learn_ratings
from pbp.rules.health import Track, track_with

# Figures by kind of damage, or under "levels" for all kinds together.
Wounds = Mapping[str, Figure]


class Tally:
    """It is judged at the end of its post, since one at the head may show the state before the post or after it."""

    def __init__(self, fighter: Fighter, action: Action) -> None:
        self.fighter = fighter
        self.action = action
        self.points_then = dict(fighter.points)
        self.health_then = fighter.health.now
        self.wounds = {name: figure for name, figure in action.tally.items() if name in (*DAMAGE_TYPES, "levels")}
        self.opens_the_record = not fighter.has_acted and not fighter.has_tallied


def open_record(fight: Fight, tally: Tally) -> None:
    """A first tally, before any action, says how the character comes to the fight."""
    fighter, action = tally.fighter, tally.action
    learn_ratings(fight, fighter, action)
    for point in POINTS:
        if figure := action.tally.get(point):
            # It may already count what this post spends.
            fighter.points[point] = sure(figure.value).also(figure.value + fight.spent_later(fighter, point))
    if armor := action.tally.get("armor"):
        fighter.armor.enter(lambda _: sure(armor.value))
    hurt_in_this_fight = any(blow.taken and blow.levels and blow.levels.value for blow in fighter.incoming)
    if tally.wounds and not hurt_in_this_fight:
        fighter.health.enter(lambda now: now.map(lambda track: _as_tallied(track, tally.wounds)))


def _as_tallied(track: Track, wounds: Wounds) -> Track:
    levels = {name: min(figure.value, track.boxes) for name, figure in wounds.items()}
    if levels.keys() != {"levels"}:
        return track_with(track.boxes, levels)
    return track if track.filled == levels["levels"] else Track(track.boxes, lethal=levels["levels"])


def judge_tally(fight: Fight, tally: Tally) -> None:
    fighter, action = tally.fighter, tally.action
    learn_ratings(fight, fighter, action)
    for point in POINTS:
        if figure := action.tally.get(point):
            fighter.points[point] = _judge_point(fight, fighter, point, figure, tally.points_then.get(point))
    if tally.wounds:
        _judge_wounds(fight, fighter, tally.wounds, tally.health_then)
    if (figure := action.tally.get("armor")) and fighter.sheet and fighter.sheet.armor:
        _judge_armor(fight, fighter, figure)


def _judge_point(fight: Fight, fighter: Fighter, point: str, figure: Figure, then: Record[int] | None) -> Record[int]:
    judge, left, stated = fight.judge, fighter.points.get(point), figure.value
    if left is None or then is None:
        return sure(stated)
    if then.fits(stated) and then != left:
        judge.mark(figure, "right", "status", f"{stated} at that point in the post.")
        return left
    if point == "rage" and stated > then.value and stated not in left.readings:
        message = f"My record gives {fighter.name} {then.value} Rage, not {stated}. It may have been regained in play."
        judge.notice("status", message, figure, then.value)
        return sure(stated).also(*left.every) if then == left else left.also(stated)
    message = f"{fighter.name} has {left.value} {point.title()} left, not {stated}."
    return judge.check(figure, left, "status", message, f"{left.value} left.")


def _judge_armor(fight: Fight, fighter: Fighter, figure: Figure) -> None:
    armor = fighter.armor.now
    about_wear = fight.switches.armor_wear != ("never",) or figure.value < armor.value
    message = f"{fighter.name}'s armor is at {armor.value}, not {figure.value}."
    judged = fight.judge.check(figure, armor, "armor-wear" if about_wear else "status", message)
    fighter.armor.enter(lambda _: judged)


def _judge_wounds(fight: Fight, fighter: Fighter, wounds: Wounds, then: Record[Track]) -> None:
    def agrees(track: Track) -> bool:
        return _agrees(fighter, track, wounds)

    now = fighter.health.now
    if not now.ever(agrees) and not then.ever(agrees):
        _report_wounds(fight, fighter, wounds)
        return
    for figure in wounds.values():
        fight.judge.mark(figure, "right", "status", "This matches the record.")
    if shown := list(filter(agrees, now.readings)):
        fighter.health.enter(lambda health: record(list(filter(agrees, health.readings)) or shown, health.posted))


def _agrees(fighter: Fighter, track: Track, wounds: Wounds) -> bool:
    """A tally may count the levels that the track had no room for, and a lone figure may be for all kinds."""
    stated = {name: (figure.value, figure.value - track.excess) for name, figure in wounds.items()}
    if len(stated) == 1 and any(track.filled in either for either in stated.values()):
        return True
    return all(_count(fighter, track, name) in either for name, either in stated.items())


def _count(fighter: Fighter, track: Track, name: str) -> int:
    aggravated = track.lethal if fighter.mortal else track.aggravated
    return {"bashing": track.bashing, "lethal": track.lethal, "aggravated": aggravated}.get(name, track.filled)


def _report_wounds(fight: Fight, fighter: Fighter, wounds: Wounds) -> None:
    now = fighter.health.now
    name = next(name for name, figure in wounds.items() if _count(fighter, now.value, name) != figure.value)
    right, what = _count(fighter, now.value, name), "health levels of damage" if name == "levels" else name
    message = f"{fighter.name} has {right} {what}, not {wounds[name].value}."
    if fight.judge.mistake("status", message, wounds[name], expected=right, unsure=now.unsure):
        fighter.health.enter(lambda health: health.also(_as_tallied(health.value, wounds)))
    else:
        fighter.health.enter(lambda health: sure(_as_tallied(health.value, wounds)))
