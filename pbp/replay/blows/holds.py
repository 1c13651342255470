"""Breaking out of a hold, resisting that, and squeezing."""

from pbp.model.game import Form
from pbp.model.move import Attack, Damage, OtherRoll, Roll
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.recipes import abilities, action_slots
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record, combine, record, sure
from pbp.replay.state.slot import Slot, pool_of
from pbp.replay.stated import UNSTATED, has_term, names
from pbp.replay.turns.splits import share_of_a_split
from pbp.replay.turns.states import HELD, fade, held_by, holder_of, release
from pbp.rules.dice import halve


def _wrestling_slots(fight: Fight, fighter: Fighter, move: Roll, form: Form | None) -> list[Slot]:
    skills = abilities(fight.rules, "brawl", "athletics")
    return action_slots(fight, fighter, move, form, ("strength", "dexterity"), skills)


def _wrestle(fight: Fight, fighter: Fighter, move: Roll) -> Result:
    def recipe(form: Form | None) -> list[Slot]:
        slots = _wrestling_slots(fight, fighter, move, form)
        slots[1].optional = True
        return [*slots, split]

    split = share_of_a_split(fight, fighter, move)
    pool = judge_pool(fight, fighter, move, recipe, unsettled=fight.judge.guess("dice", when=not move.terms))
    return judge_successes(fight, fighter, pool, sure(fight.switches.difficulty), fixed=False)


def break_free(fight: Fight, fighter: Fighter, move: Roll) -> Result:
    """A resisted roll. With halving, the holder's side needs no post."""
    result, hold, holder = _wrestle(fight, fighter, move), fighter.effects.get(HELD), holder_of(fight, fighter)
    if hold and result.successes:
        hold.escape = result.successes
        grip = _grip(fight, holder, fight.blows.behind[hold]) if holder and fight.switches.diceless else None
        _decide(fight, fighter, grip)
    return result


def _grip(fight: Fight, holder: Fighter, grapple: Exchange) -> Record[int] | None:
    """Some boards work the holder's pool out afresh, and some let the grapple's successes stand."""
    pool = pool_of(_wrestling_slots(fight, holder, UNSTATED, holder.form))
    hits = grapple.attack.successes
    counts = [*([halve(pool.value)] if pool else []), *([hits.value] if hits else [])]
    return record(counts) if counts else None


def resisting(fight: Fight, fighter: Fighter, move: Attack | OtherRoll) -> Fighter | None:
    """The one whom they hold, if this roll is their side of a try to break free."""
    is_a_grip = names(move, "strength") or (move.weapon == "grapple" if isinstance(move, Attack) else not move.terms)
    if not move.has_figures or not is_a_grip or has_term(move, "carry", "weapon"):
        return None
    return next((each for each in held_by(fight, fighter) if each.effects[HELD].escape), None)


def resist(fight: Fight, holder: Fighter, move: Roll, held: Fighter) -> Result:
    result = _wrestle(fight, holder, move)
    _decide(fight, held, result.successes)
    if hold := held.effects.get(HELD):
        hold.escape = None
    return result


def _decide(fight: Fight, held: Fighter, grip: Record[int] | None) -> None:
    hold = held.effects[HELD]
    assert hold.escape
    freed = combine(int.__gt__, hold.escape, grip) if grip else hold.escape.flat_map(lambda count: (False, count > 0))
    if freed.always(bool) and not fight.switches.diceless:
        release(fight, held, HELD)
    elif freed.ever(bool):  # where pbp has worked the holder's side out, they may yet post it
        fade(fight, held, hold)
    else:
        hold.certain, hold.last_round = not freed.unsure, None


def squeeze(fight: Fight, holder: Fighter, move: Damage) -> Exchange | None:
    """A clinch does its damage in each later round, with no new attack."""
    held = next((each for each in held_by(fight, holder) if move.target in (None, each.name)), None)
    if held is None or move.weapon not in ("", "grapple") or has_term(move, "weapon", "carry"):
        return None
    blow = fight.new_blow(holder, held)
    blow.attack.weapon, blow.attack.form, blow.attack.successes = fight.rules.weapons["grapple"], holder.form, sure(1)
    blow.defense.answered = blow.is_spent = True
    return blow
