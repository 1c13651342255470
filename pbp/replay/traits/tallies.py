"""A posted tally of points and wounds."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pbp.model.answer import wounds_in_words
from pbp.model.game import DAMAGE_TYPES, POINTS
from pbp.model.move import Figure, Tally
from pbp.replay.state.facts import NONE, from_ruling, guess, guesses
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record, record, sure
from pbp.replay.turns.points import doubt_of_old_spends, learn_ratings
from pbp.rules.health import Track, heal, regenerates, track_with
from pbp.rules.shifting import breed_form

# Figures by kind of damage, or under "levels" for all kinds together.
Wounds = Mapping[str, Figure]
_TALLIED = (*POINTS, "blood")


class PendingTally:
    """It is judged at the end of its post, since one at the head may show the state before the post or after it."""

    def __init__(self, fight: Fight, fighter: Fighter, move: Tally) -> None:
        self.fighter = fighter
        self.hearing = fight.judge.hearing
        self.move = move
        self.points_then = dict(fighter.points)
        self.health_then = fighter.health.now
        is_a_spirit = not fighter.levels.penalties or "essence" in move.ratings
        # Nothing has said that they are a spirit, or how much of it they had.
        self.stray_essence = None if is_a_spirit else move.figures.get("essence")
        self.wounds = {} if self.stray_essence else _wounds_in(move, self.health_then.value)
        self.opens_the_record = not fighter.has_acted and not fighter.has_tallied
        self.is_hurt_already = any(blow.wound.taken for blow in fight.blows.wounding(fighter))


def _wounds_in(move: Tally, track: Track) -> Wounds:
    """Boxes left are the same thing said the other way round, and count where no wound is given by its kind."""
    wounds = {name: figure for name, figure in move.figures.items() if name in (*DAMAGE_TYPES, "levels")}
    if essence := move.figures.get("essence"):
        return {"levels": replace(essence, value=max(move.ratings.get("essence", track.boxes) - essence.value, 0))}
    if wounds or (left := move.figures.get("health")) is None:
        return wounds
    if track.filled and left.value == track.filled:
        return {"levels": left}  # some count the boxes that are filled
    return {"levels": replace(left, value=max(move.ratings.get("health", track.boxes) - left.value, 0))}


def open_record(fight: Fight, tally: PendingTally) -> None:
    """A first tally, before any action, says how the character comes to the fight."""
    fighter, move = tally.fighter, tally.move
    doubts = tally.hearing.doubts
    learn_ratings(fight, fighter, move)
    if fighter.carried:
        _compare_with_the_last_fight(fight, tally)
    for point in _TALLIED:
        if figure := move.figures.get(point):
            # It may already count what this post spends.
            fighter.points[point] = fight.judge.as_posted(figure.value).also(
                figure.value + fight.spent_later(fighter, point)
            )
    if armor := move.figures.get("armor"):
        fighter.armor.enter(lambda _: sure(armor.value).on(doubts))
    if tally.wounds and not tally.is_hurt_already:
        fighter.health.enter(lambda now: record([_as_tallied(each, tally.wounds) for each in now.readings], (), doubts))
    elif healed := next((each for each in _regenerated(fight, fighter) if _is_just(each, tally.wounds)), None):
        fighter.health.enter(lambda _: sure(healed).on(doubts))


def _is_just(track: Track, wounds: Wounds) -> bool:
    return bool(wounds) and track[:4] == _as_tallied(track, wounds)[:4]


def _compare_with_the_last_fight(fight: Fight, tally: PendingTally) -> None:
    """The tally wins. The moderator is told if it is the kinder."""
    fighter, stated = tally.fighter, tally.move.figures
    kinder = [
        f"{left.value} {point.title()}"
        for point, left in fighter.points.items()
        if point in stated and stated[point].value > left.value
    ]
    track = fighter.health.opening.value
    tallied = _as_tallied(track, tally.wounds) if tally.wounds else track
    if tallied.filled < track.filled or tallied.aggravated < track.aggravated * ("levels" not in tally.wounds):
        kinder.append(wounds_in_words(track.wounds))
    if kinder:
        message = f"By the last fight, {fighter.name} has {' and '.join(kinder)}. This tally is kinder, and it counts."
        fight.judge.notice("status", message)


def set_wounds(fighter: Fighter, wounds: Mapping[str, int]) -> None:
    """On a moderator's word. If the boxes are as they were, so is whatever took the character past them."""
    ruled = track_with(fighter.health.now.value.boxes, wounds)
    facts = from_ruling("wounds", fighter.name)
    same = next((track for track in fighter.health.now.every if track[:4] == ruled[:4]), ruled)
    fighter.health.enter(lambda _: sure(same).on(facts))
    fighter.unseen = NONE


def _as_tallied(track: Track, wounds: Wounds) -> Track:
    levels = {name: min(figure.value, track.boxes) for name, figure in wounds.items()}
    if levels.keys() != {"levels"}:
        return track_with(track.boxes, levels)
    return track if track.filled == levels["levels"] else Track(track.boxes, lethal=levels["levels"])


def judge_tally(fight: Fight, tally: PendingTally) -> None:
    fighter, move = tally.fighter, tally.move
    learn_ratings(fight, fighter, move)
    for point in _TALLIED:
        if figure := move.figures.get(point):
            fighter.points[point] = _judge_point(fight, fighter, point, figure, tally.points_then.get(point))
            fighter.unshown_spends.pop(point, None)
    if tally.stray_essence:
        fight.judge.mark(tally.stray_essence, "unchecked", "status", "I have no stat line that gives its Essence.")
        fight.doubt(fighter, "wounds")
    if tally.wounds:
        _judge_wounds(fight, fighter, tally.wounds, tally.health_then)
    if (figure := move.figures.get("armor")) and fighter.sheet and fighter.sheet.armor:
        _judge_armor(fight, fighter, figure)


def _judge_point(fight: Fight, fighter: Fighter, point: str, figure: Figure, then: Record[int] | None) -> Record[int]:
    judge, left, stated = fight.judge, fighter.points.get(point), figure.value
    if left is None or then is None:
        return judge.as_posted(stated)
    if then.fits(stated) and then != left:
        judge.mark(figure, "right", "status", f"{stated} at that point in the post.")
        return left
    if point == "rage" and stated > then.value and stated not in left.readings:
        message = f"My record gives {fighter.name} {then.value} Rage, not {stated}. It may have been regained in play."
        judge.notice("status", message, figure, then.value)
        return sure(stated).also(*left.every) if then == left else left.also(stated)
    message = f"{fighter.name} has {left.value} {point.title()} left, not {stated}."
    full = fighter.permanent(point) if fighter.sheet else None
    is_over_full = full is not None and stated > full  # which no missed move could make it
    if not (left.fits(stated) or is_over_full):
        may_have_missed_a_spend = fight.if_tangled("points", fighter.name, stated < left.value)
        left = left.on(may_have_missed_a_spend | doubt_of_old_spends(fight, fighter, point))
    return judge.check(figure, left, "status", message, f"{left.value} left.", slips=_slips(fighter, point, left))


def _slips(fighter: Fighter, point: str, left: Record[int]) -> range:
    """People forget to take a spend off. Fewer points than the record has is likelier a spend that pbp has missed."""
    return range(left.value - bool(fighter.spent[point]), left.value + max(fighter.spent[point], 1) + 1)


def _judge_armor(fight: Fight, fighter: Fighter, figure: Figure) -> None:
    armor = fighter.armor.now
    about_wear = fight.switches.armor_wear != ("never",) or figure.value < armor.value
    message = f"{fighter.name}'s armor is at {armor.value}, not {figure.value}."
    judged = fight.judge.check(figure, armor, "armor-wear" if about_wear else "status", message)
    fighter.armor.enter(lambda _: judged)


def _judge_wounds(fight: Fight, fighter: Fighter, wounds: Wounds, then: Record[Track]) -> None:
    def agrees(track: Track) -> bool:
        return _agrees(fighter, track, wounds)

    now, doubts = fighter.health.now, fight.judge.hearing.doubts
    if not now.ever(agrees) and not then.ever(agrees):
        healed = next(filter(agrees, _regenerated(fight, fighter)), None)
        if healed is None:
            _report_wounds(fight, fighter, wounds)
            return
        now = sure(healed).on(doubts)
        fighter.health.enter(lambda _: sure(healed).on(doubts))
    fighter.unseen = NONE
    fighter.show_wounds(fight.post)
    for figure in wounds.values():
        fight.judge.mark(figure, "right", "status", "This matches the record.")
    shown = list(filter(agrees, now.every if now.unsure else now.readings))
    stated = sum(figure.value for figure in wounds.values())
    if now.unsure and shown and all(track.filled > stated for track in shown):
        # It names only some kinds of wound, and those that it leaves out are still a guess.
        fighter.health.enter(lambda health: record([_as_tallied(shown[0], wounds), *shown], (), health.facts))
    elif shown:
        fighter.health.enter(lambda health: record(list(filter(agrees, health.readings)) or shown, health.posted))
    elif posted := list(filter(agrees, now.posted)):  # it must still pass if the blows before it are worked out anew
        fighter.health.enter(lambda health: health.also(*posted))


def _regenerated(fight: Fight, fighter: Fighter) -> Iterator[Track]:
    """What regeneration could have left, posted or not: it mends a little each round since they were first hurt."""
    forms = (fighter.form, fighter.former_form or fighter.form)
    able = any(regenerates(breed, form == breed_form(breed)) for breed in fighter.breeds for form in forms)
    if fighter.mortal or not (able or fighter.form_in_doubt):
        return
    first = next(iter(fight.blows.wounding(fighter)), None)
    if first and fight.round and first.round:
        rounds = fight.round - first.round
    else:
        rounds = (fight.post - (first.post if first else 0)) // 2
    for levels in range(1, min(rounds * fight.switches.healing_levels, fighter.health.now.value.boxes) + 1):
        for track in fighter.health.now.every:
            yield from (heal(track, levels), heal(track, levels, first="lethal"))


def _agrees(fighter: Fighter, track: Track, wounds: Wounds) -> bool:
    """A tally may count the levels that the track had no room for, and a lone figure may be for all kinds."""
    stated = {name: (figure.value, figure.value - track.excess) for name, figure in wounds.items()}
    if track.filled == track.boxes < sum(figure.value for figure in wounds.values()):
        return True
    if len(stated) == 1 and any(track.filled in either for either in stated.values()):
        return True
    return all(_count(fighter, track, name) in either for name, either in stated.items())


def _count(fighter: Fighter, track: Track, name: str) -> int:
    aggravated = track.lethal if fighter.mortal else track.aggravated
    return {"bashing": track.bashing, "lethal": track.lethal, "aggravated": aggravated}.get(name, track.filled)


def _report_wounds(fight: Fight, fighter: Fighter, wounds: Wounds) -> None:
    now = fighter.wounds
    name = next(name for name, figure in wounds.items() if _count(fighter, now.value, name) != figure.value)
    right, what = _count(fighter, now.value, name), "health levels of damage" if name == "levels" else name
    message = f"{fighter.name} has {right} {what}, not {wounds[name].value}."
    # A wound left off is a known slip, and so is a sum that is out by one.
    likely, judge = wounds[name].value <= right + bool(now.value.filled), fight.judge
    # A wound that is left off is the last one. Any other difference is likelier one that pbp has missed or made up.
    unshown = fight.blows.unshown_wounds(fighter)
    last = next((blow.wound.levels.value for blow in reversed(unshown) if blow.wound.levels), 0)
    facts = now.facts | fight.if_tangled("wounds", fighter.name, right - wounds[name].value not in (1, last))
    # Nobody gains by owning to more wounds, so pbp has more likely missed a blow.
    facts |= guess("wounds", fighter.name, wounds[name].value > right and len(fight.blows.every) > 1)
    facts |= guess("points", fighter.name, not fighter.levels.penalties)  # Essence also pays for Charms
    if judge.differs("status", message, wounds[name], on=facts, expected=right, likely=likely):
        fighter.health.enter(lambda health: health.also(_as_tallied(health.value, wounds)))
    else:
        # A tally sets the record. One that is far from a sure record may be no tally at all.
        believed = likely or guesses(facts) or judge.stands
        fighter.show_wounds(fight.post)
        doubts, fighter.unseen = judge.as_posted(wounds[name].value, bool(believed)).facts, NONE
        fighter.health.enter(lambda health: record([_as_tallied(health.value, wounds)], health.every, doubts))
