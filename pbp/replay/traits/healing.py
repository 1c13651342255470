"""Regenerating, and healing by a power or a ruling."""

from pbp.model.game import DamageType
from pbp.model.move import Figure, Healing, Regeneration
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.recipes import lone_trait
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.facts import guess, known
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.judge import out_by
from pbp.replay.state.record import NO, YES, ZERO, Record, combine, sure
from pbp.replay.stated import rating_for, was_rolled
from pbp.replay.turns.limits import check_limit
from pbp.replay.wording import plural
from pbp.rules.health import Track, heal, regenerates, revive
from pbp.rules.shifting import breed_form

_SOON = 2  # posts


def regenerate(fight: Fight, fighter: Fighter, move: Regeneration) -> Result | None:
    if not was_rolled(move) and not move.target and _needs_no_roll(fight, fighter):
        heal_by_ruling(fight, fighter, Healing.like(move, levels=move.levels or Figure(1, move.start, move.end)))
        return None
    if not was_rolled(move) and (move.target or not fight.switches.diceless):
        _leave_unapplied(fight, fighter, move)
        return None
    pool = judge_pool(fight, fighter, move, lone_trait(fighter, move, "stamina"))
    result = judge_successes(fight, fighter, pool, sure(fight.switches.healing_difficulty))
    if result.successes:
        _mend(fighter, _judge_levels(fight, fighter, move, result.successes), move.damage_type)
    else:
        fight.doubt(fighter, "wounds")
    return result


def _needs_no_roll(fight: Fight, fighter: Fighter) -> bool:
    by_the_board = not fight.switches.healing_roll and fighter.nature == "garou"
    return by_the_board or any(effect.power.regenerates for effect in fighter.effects.values())


def _leave_unapplied(fight: Fight, fighter: Fighter, move: Regeneration) -> None:
    if move.target:
        patient = fight.target_of(move)
        message = "This healing is not a Garou's own regeneration, so I have not applied it. A Ruling line would."
    else:
        patient, message = fighter, "Healing in combat takes a posted Stamina roll, and I see none."
    fight.judge.unchecked(message, move.levels)
    if patient:
        fight.doubt(patient, "wounds")


def _judge_levels(fight: Fight, fighter: Fighter, move: Regeneration, successes: Record[int]) -> Record[int]:
    most, stated = fight.switches.healing_levels, move.levels
    claimed = stated.value if stated else most
    able, why_not = _may_regenerate(fighter, move)

    def mended(count: int, able: bool, track: Track) -> int:
        return min(most, track.bashing + track.lethal) if count and able else 0

    levels = combine(mended, successes, able, fighter.wounds)
    fighter.turn.done.healing_rolls += 1
    once = "A Garou regenerates only once a round."
    if claimed and check_limit(
        fight, fighter, "healing", lambda counts: counts.healing_rolls > 1, once, stated, expected=0
    ):
        return ZERO.also(claimed)
    if stated:
        if claimed > most or move.damage_type == "aggravated":  # too much, in any form and with any wounds
            levels = Record(levels.readings, levels.posted, known(levels.facts) | successes.facts)
        elif levels.value < claimed and successes.value and able.value:  # nobody heals a wound that they lack
            levels = levels.on(fight.judge.guess("wounds", fighter.name, len(fight.blows.every) > 1))
        why = why_not or _why_mended(fighter, successes.value, levels.value, most)
        return fight.judge.check(
            stated,
            levels,
            "healing",
            f"{why}: it heals {levels.value}, not {claimed}.",
            f"{why}.",
            slips={*out_by(levels), *successes.every},
        )
    if successes.value and not able.fits(True):
        fight.judge.notice("healing", f"{why_not}, so this roll heals nothing.")
    return levels


def _may_regenerate(fighter: Fighter, move: Regeneration) -> tuple[Record[bool], str]:
    """With the reason, if not."""
    if fighter.mortal:
        return NO, "A mortal does not regenerate"
    if move.damage_type == "aggravated":
        return NO, "Aggravated damage does not regenerate"
    if fighter.nature != "garou":
        return YES, ""
    able = sure(*(regenerates(breed, fighter.form == breed_form(breed)) for breed in fighter.breeds))
    form_unshown = fighter.form_in_doubt and rating_for(move, "stamina") is None
    return able.on(
        guess("form", fighter.name, form_unshown)
    ), "" if able.value else "Only a metis regenerates in breed form"


def _why_mended(fighter: Fighter, successes: int, levels: int, most: int) -> str:
    if not successes:
        return "The roll has no success"
    if levels:
        return f"A healing roll mends {plural(most, 'level')}, however many successes"
    return f"{fighter.name} has no bashing or lethal damage to heal"


def _mend(fighter: Fighter, levels: Record[int], kind: DamageType | None) -> None:
    """Where the post does not say which wound, it may be the lightest or a lethal one."""
    first = sure(kind) if kind else sure(None, "lethal")

    def mended(track: Track, count: int, first: DamageType | None) -> Track:
        return heal(track, count, kind == "aggravated", first)

    fighter.turn.unhealed = fighter.turn.unhealed or fighter.health.now
    fighter.healing_entry = fighter.health.enter(lambda now: combine(mended, now, levels, first))


def heal_by_ruling(fight: Fight, fighter: Fighter, move: Healing) -> None:
    """A post that gives the levels of a healing which pbp has just worked out does not heal them twice."""
    post, entry = fighter.unposted_healing or (0, None)
    if entry is None and not fighter.health.now.value.filled and "ruled" not in move.notes:
        doubt_whom_it_heals(fight, fighter)
    same = entry if fight.post - post <= _SOON and "ruled" not in move.notes else None
    fighter.unposted_healing, levels = None, move.levels.value if move.levels else 0
    fighter.turn.is_mended = True
    fighter.health.enter(lambda now: now.map(lambda track: revive(track, levels, move.damage_type)), same)


def doubt_whom_it_heals(fight: Fight, healer: Fighter) -> None:
    for other in fight.fighters.values():
        if other is not healer and other.health.now.value.filled:
            fight.doubt(other, "wounds")


def heal_unposted(fight: Fight, fighter: Fighter, levels: Record[int], aggravated: bool = False) -> None:
    entry = fighter.health.enter(lambda now: combine(lambda track, count: heal(track, count, aggravated), now, levels))
    fighter.unposted_healing, fight.touched[fighter.name] = (fight.post, entry), fighter


def regenerate_unrolled(fight: Fight, fighter: Fighter) -> None:
    """At the end of a round, for those who need no roll. Posts often forget it, so the old wounds still pass."""
    track, turn = fighter.health.now.value, fighter.turn
    if not track.bashing + track.lethal or turn.done.healing_rolls or turn.is_mended or track.condition == "critical":
        return
    levels = max((each.power.regenerates for each in fighter.effects.values() if each.certain), default=0)
    if (
        not fight.switches.healing_roll
        and fighter.nature == "garou"
        and _may_regenerate(fighter, Regeneration())[0].value
    ):
        levels = max(levels, fight.switches.healing_levels)
    if levels:
        heal_unposted(fight, fighter, sure(levels, 0))
