"""Past Incapacitated: raging up, or collapsing."""

from pbp.model.game import FORMS
from pbp.model.move import Figure, RagingUp
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.recipes import lone_trait
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.judge import out_by
from pbp.replay.state.record import Record, combine, sure
from pbp.replay.traits.frenzy import judge_frenzy
from pbp.rules import health
from pbp.rules.shifting import breed_form


def rage_up(fight: Fight, fighter: Fighter, move: RagingUp) -> Result | None:
    felled = fighter.health.now.ever(health.may_rage_up)
    if not felled and not move.has_figures:
        return None  # only talk of it
    pool = judge_pool(fight, fighter, move, lone_trait(fighter, move, "rage"))
    result = judge_successes(fight, fighter, pool, sure(fight.switches.raging_up_difficulty))
    if result.successes is None:
        fight.doubt(fighter, "wounds", "frenzy")
    elif (fighter.mortal or not felled) and _refuse(fight, fighter, move):
        _heal_only_as_posted(fighter, result.successes)
    else:
        _rise(fight, fighter, move, result.successes)
    return result


def _refuse(fight: Fight, fighter: Fighter, move: RagingUp) -> bool:
    """True if it is surely a mistake."""
    now = fighter.wounds
    if now.value.collapsed:
        why = "Raging up has to come at once, and that moment has gone"
    else:
        boxes = f"{now.value.filled} of {now.value.boxes} boxes"
        why = f"Raging up is only for a Garou taken past Incapacitated, and {fighter.name} has {boxes} filled"
    return fight.judge.differs("raging-up", f"{why}. It heals nothing.", move.levels, on=now.facts, expected=0)


def _heal_only_as_posted(fighter: Fighter, successes: Record[int]) -> None:
    fighter.health.enter(
        lambda now: now.also(*(health.revive(track, count) for track in now.every for count in successes.every))
    )


def _rise(fight: Fight, fighter: Fighter, move: RagingUp, successes: Record[int]) -> None:
    levels = _judge_levels(fight, fighter, move.levels, successes) if move.levels else successes
    counted_from = sure(*fight.switches.raging_up_from)
    fighter.healing_entry = fighter.health.enter(lambda now: combine(health.rage_up, now, levels, counted_from))
    if fighter.turn.done.gnosis_spent:
        message = "Raging up forfeits the Gnosis spent this round."
        fight.judge.notice("dual-spending", f"{message} It stays spent, and its effect is the Storyteller's call.")
    fighter.turn.barred = "raging up"
    judge_frenzy(fight, fighter, successes, at_least="berserk" if fight.switches.frenzy_on_raging_up else None)


def _judge_levels(fight: Fight, fighter: Fighter, stated: Figure, successes: Record[int]) -> Record[int]:
    boxes_cleared = combine(lambda count, track: count - track.excess, successes, fighter.health.now)
    if "all-damage" in fight.switches.raging_up_from and boxes_cleared.fits(stated.value):
        return successes
    why = f"Raging up heals one level a success, so {successes.value}"
    return fight.judge.check(
        stated, successes, "raging-up", f"{why}, not {stated.value}.", f"{why}.", slips=out_by(successes, 3)
    )


def collapse(fight: Fight, fighter: Fighter) -> None:
    """A critical Garou has declined to rage up, or let the round end without it."""
    track = fighter.health.now.value
    if track.condition != "critical" or track.collapsed:
        return
    fight.touched[fighter.name] = fighter
    fighter.collapse_entry = fighter.health.enter(lambda now: now.map(health.collapse))
    if fighter.nature == "garou" and fighter.breed and not fighter.health.now.value.dead:
        fighter.form_in_doubt = not fighter.wounds.always(lambda each: each.collapsed)
        fighter.hinted_form = fighter.form if fighter.form_in_doubt else None  # as posted, they may never have fallen
        fighter.form, fighter.forms_shown = breed_form(fighter.breed), FORMS
