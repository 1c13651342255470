"""Which function rules on each kind of move that has an actor."""

from pbp.model import move as moves
from pbp.replay.blows import attack, damage, defense, holds, soak, wound
from pbp.replay.rolls.reckoning import Result
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.traits import forms, frenzy, gifts, healing, initiative, other_rolls, raging_up
from pbp.replay.turns import order, points, spends, splits, states

STEPS = (*moves.COMBAT, moves.Wound)  # of a blow
# What a character does, as opposed to what is said of them.
MECHANICS = (moves.Roll, moves.Wound, moves.NoDefense, moves.Choke, moves.Spend, moves.Split)


def handle(fight: Fight, fighter: Fighter, move: moves.Move, corrected: Exchange | None = None) -> Result | None:
    """`corrected` is the blow that a correction is about, if the move is one."""
    match move:
        case moves.Attack():
            return attack.attack(fight, fighter, move, corrected)
        case moves.Defense():
            return defense.defend(fight, fighter, move, corrected)
        case moves.Damage():
            return damage.deal_damage(fight, fighter, move, corrected)
        case moves.Soak():
            return soak.soak(fight, fighter, move, corrected)
        case moves.Wound():
            wound.take_levels(fight, fighter, move, corrected)
        case moves.NoDefense():
            defense.decline(fight, fighter, move)
        case moves.Hazard():
            soak.face_hazard(fight, fighter, move)
        case moves.Regeneration():
            return healing.regenerate(fight, fighter, move)
        case moves.Healing():
            healing.heal_by_ruling(fight, fighter, move)
        case moves.RagingUp():
            return raging_up.rage_up(fight, fighter, move)
        case moves.NoRagingUp():
            raging_up.collapse(fight, fighter)
        case moves.Spend():
            spends.spend(fight, fighter, move)
        case moves.Regain():
            points.regain(fight, fighter, move)
        case moves.Ratings():
            points.learn_ratings(fight, fighter, move)
        case moves.Shift():
            return forms.shift(fight, fighter, move)
        case moves.InForm():
            forms.state_form(fight, fighter, move)
        case moves.FormHint():
            forms.hint_at_form(fight, fighter, move)
        case moves.Gift():
            return _use_a_power(fight, fighter, move)
        case moves.GiftHint():
            gifts.hint_at_gift(fight, fighter, move)
        case moves.Fetish():
            return other_rolls.use_fetish(fight, fighter, move)
        case moves.RageRoll():
            return frenzy.rage_roll(fight, fighter, move)
        case moves.InFrenzy() | moves.NoFrenzy():
            frenzy.state_frenzy(fight, fighter, move)
        case moves.Choke():
            frenzy.choke(fight, fighter)
        case moves.InState():
            states.enter_state(fight, fighter, move)
        case moves.StateEnds():
            states.end_state(fight, fighter, move)
        case moves.OtherRoll():
            return _roll(fight, fighter, move)
        case moves.Out():
            order.drop_out(fight, fighter)
        case moves.Initiative():
            return initiative.roll_initiative(fight, fighter, move)
        case moves.Split():
            splits.declare_split(fight, fighter, move)
        case moves.Delay():
            fighter.turn.delayed = True
    return None


def _use_a_power(fight: Fight, fighter: Fighter, move: moves.Gift) -> Result | None:
    power = fight.rules.power(move.gift)
    if not (power and power.strikes and move.has_figures):
        return gifts.activate(fight, fighter, move)
    gifts.activate(fight, fighter, moves.Gift(start=move.start, end=move.end, actor=move.actor, gift=move.gift))
    return attack.attack(fight, fighter, moves.Attack.like(move, weapon=power.strikes))


def _roll(fight: Fight, fighter: Fighter, move: moves.OtherRoll) -> Result | None:
    if held := holds.resisting(fight, fighter, move):
        return holds.resist(fight, fighter, move, held)
    return (holds.break_free if move.attempt == states.HELD else other_rolls.plain_roll)(fight, fighter, move)
