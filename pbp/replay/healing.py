"""Regenerating, raging up, and falling."""

from pbp.model.action import Action
from pbp.replay.counting import judge_successes, plural
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.frenzy import judge_frenzy, roll_rage
from pbp.replay.pooling import judge_pool
from pbp.replay.record import Record, combine, sure
from pbp.replay.slots import trait_slot, wounds_slot
from pbp.replay.turns import check_limit
from pbp.rules import health
from pbp.rules.shifting import breed_form


def regenerate(fight: Fight, fighter: Fighter, action: Action) -> None:
    switches, judge, done = fight.switches, fight.judge, fighter.turn.done
    rolled = action.has_figures or "no-dice-shown" in action.notes
    if not rolled and action.target:
        fight.fighter(action.target).doubt("health") if action.target != "?" else None
        judge.unchecked("This healing is not a Garou's own regeneration, so I have not applied it. A Ruling line would.", action.amount)
        return
    if not rolled and not switches.diceless:
        judge.unchecked("Healing in combat takes a posted Stamina roll, and I see none.", action.amount)
        fighter.doubt("health")
        return
    pool = judge_pool(fight, fighter, action, lambda form: [trait_slot(fighter, action, form, "stamina"), wounds_slot(fight, fighter, (False,))])
    successes = judge_successes(fight, fighter, pool, sure(switches.healing_difficulty)).successes
    if successes is None:
        fighter.doubt("health")
        return
    why, able = _may_regenerate(fighter, action)
    most = switches.healing_levels
    levels = combine(lambda count, able, track: min(most, track.bashing + track.lethal) if count and able else 0, successes, able, fighter.health.now)
    done["healing"] += 1
    claimed = action.amount.value if action.amount else most
    if claimed and check_limit(fight, fighter, "healing", lambda counts: counts["healing"] > 1, "A Garou regenerates only once a round.", action.amount, expected=0):
        levels = sure(0).also(claimed)
    elif action.amount:
        why = why or ("The roll has no success" if not successes.value else f"A healing roll mends {plural(most, 'level')}, however many successes" if levels.value else f"{fighter.name} has no bashing or lethal damage to heal")
        levels = judge.check(action.amount, levels, "healing", f"{why}: it heals {levels.value}, not {claimed}.", f"{why}.")
    elif not able.ever(bool) and successes.value:
        judge.notice("healing", f"{why}, so this roll heals nothing.")
    fighter.turn.unhealed = fighter.turn.unhealed or fighter.health.now
    kind = action.damage_type
    either = sure(kind) if kind else sure(None, "lethal")
    fighter.last_healing = fighter.health.enter(lambda now: combine(lambda track, count, first: health.heal(track, count, kind == "aggravated", first), now, levels, either))


def _may_regenerate(fighter: Fighter, action: Action) -> tuple[str, Record[bool]]:
    if fighter.mortal:
        return "A mortal does not regenerate", sure(False)
    if action.damage_type == "aggravated":
        return "Aggravated damage does not regenerate", sure(False)
    if fighter.nature != "garou":
        return "", sure(True)
    able = sure(*(health.regenerates(breed, fighter.form == breed_form(breed)) for breed in fighter.breeds))
    hinted = fighter.form_in_doubt and not any(term.name == "stamina" and term.figure for term in action.terms)
    return "" if able.value else "Only a metis regenerates in breed form", able.doubted(hinted)


def rule_healing(fight: Fight, fighter: Fighter, action: Action) -> None:
    assert action.amount
    levels, kind = action.amount.value, action.damage_type
    fighter.health.enter(lambda now: now.map(lambda track: health.heal(track._replace(dead=False), levels, True, kind)))


def rage_up(fight: Fight, fighter: Fighter, action: Action) -> None:
    switches, judge, now = fight.switches, fight.judge, fighter.health.now
    if not action.has_figures and not now.ever(health.may_rage_up):
        return  # only talk of it
    successes = roll_rage(fight, fighter, action, sure(switches.raging_up_difficulty), fixed=True)
    if successes is None:
        fighter.doubt("health", "frenzy")
        return
    if fighter.mortal or not now.ever(health.may_rage_up):
        late = now.value.collapsed
        message = "Raging up has to come at once, and that moment has gone." if late else f"Raging up is only for a Garou taken past Incapacitated, and {fighter.name} has {now.value.filled} of {now.value.boxes} boxes filled."
        if judge.mistake("raging-up", f"{message} It heals nothing.", action.amount, expected=0, unsure=now.unsure):
            fighter.health.enter(lambda now: now.also(*(health.heal(t._replace(dead=False), n, True) for t in now.every for n in successes.every)))
            return
    levels = successes
    if action.amount:
        why = f"Raging up heals one level a success, so {successes.value}"
        allowed = combine(lambda count, track: count - track.excess, successes, now).every if "all-damage" in switches.raging_up_from else ()
        levels = successes if action.amount.value in allowed else judge.check(action.amount, successes, "raging-up", f"{why}, not {action.amount.value}.", f"{why}.", reveals=())
    counted = sure(*switches.raging_up_from)
    fighter.last_healing = fighter.health.enter(lambda now: combine(health.rage_up, now, levels, counted))
    if fighter.turn.done["gnosis-spent"]:
        judge.notice("dual-spending", "Raging up forfeits the Gnosis spent this round. It stays spent, and its effect is the Storyteller's call.")
    fighter.turn.barred = "raging up"
    judge_frenzy(fight, fighter, successes, always=switches.frenzy_on_raging_up)


def collapse(fight: Fight, fighter: Fighter, action: Action | None = None) -> None:
    """A critical Garou has declined to rage up, or let the round end without it."""
    track = fighter.health.now.value
    if track.condition != "critical" or track.collapsed:
        return
    fight.touched[fighter.name] = fighter
    fighter.collapse = fighter.health.enter(lambda now: now.map(health.collapse))
    if fighter.nature == "garou" and len(fighter.breeds) == 1 and not fighter.health.now.value.dead:
        fighter.form = breed_form(fighter.breeds[0])
        fighter.form_in_doubt = not fighter.health.now.always(lambda each: each.collapsed)
