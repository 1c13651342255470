"""Which function rules on each kind of action. A new kind of action is added here."""

from collections.abc import Callable
from dataclasses import replace

from pbp.model.action import Action
from pbp.replay import doubts, rounds
from pbp.replay.blows import attack, damage, defense, holds, soak, wound
from pbp.replay.rolls import difficulty
from pbp.replay.rolls.roll import Result
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.traits import forms, frenzy, gifts, healing, initiative, other_rolls, raging_up
from pbp.replay.turns import order, points, spends, splits, states


def _remark(fight: Fight, action: Action) -> None:
    if action.what:  # one with no words only keeps the place of a move that a ruling took away
        fight.judge.unchecked(action.what)


def _use_a_power(fight: Fight, fighter: Fighter, action: Action) -> Result | None:
    power = fight.rules.power(action.what)
    if not (power and power.strikes and action.has_figures):
        return gifts.activate(fight, fighter, action)
    gifts.activate(fight, fighter, Action("gift", action.start, action.end, action.actor, what=action.what))
    return attack.attack(fight, fighter, replace(action, kind="attack", what=power.strikes))


def _roll(fight: Fight, fighter: Fighter, action: Action) -> Result | None:
    if held := holds.resisting(fight, fighter, action):
        return holds.resist(fight, fighter, action, held)
    return (holds.break_free if action.what == states.HELD else other_rolls.plain_roll)(fight, fighter, action)


# The steps of a blow. Each is also given the blow that a correction is about, if it is one.
STEPS: dict[str, Callable[[Fight, Fighter, Action, Exchange | None], Result | None]] = {
    "attack": attack.attack,
    "defense": defense.defend,
    "damage": damage.deal_damage,
    "soak": soak.soak,
    "takes": wound.take_levels,
}
# Whatever else a character does.
DEEDS: dict[str, Callable[[Fight, Fighter, Action], Result | None]] = {
    "initiative": initiative.roll_initiative,
    "no-defense": defense.decline,
    "gift": _use_a_power,
    "fetish": other_rolls.use_fetish,
    "shift": forms.shift,
    "rage-roll": frenzy.rage_roll,
    "choke": frenzy.choke,
    "raging-up": raging_up.rage_up,
    "healing": healing.regenerate,
    "roll": _roll,
    "spend": spends.spend,
    "split": splits.declare_split,
}
# What is said of a character, without their having acted.
STATEMENTS: dict[str, Callable[[Fight, Fighter, Action], None]] = {
    "form": forms.state_form,
    "form-hint": forms.hint_at_form,
    "gift-hint": gifts.hint_at_gift,
    "ratings": points.learn_ratings,
    "regain": points.regain,
    "hazard": soak.face_hazard,
    "heals": healing.heal_by_ruling,
    "frenzy": frenzy.state_frenzy,
    "no-frenzy": frenzy.state_frenzy,
    "no-raging-up": raging_up.decline_to_rage_up,
    "delay": order.delay,
    "out": order.drop_out,
    "state": states.enter_state,
    "state-ends": states.end_state,
}
# What is said of the fight as a whole.
ANNOUNCEMENTS: dict[str, Callable[[Fight, Action], None]] = {
    "round": rounds.mark_round,
    "order": order.set_order,
    "difficulty": difficulty.call_difficulty,
    "remark": _remark,
    "unread": doubts.not_read,
}

MECHANICS = frozenset(STEPS | DEEDS)
# These are not listed among a post's actions, and bring nobody into the fight.
IN_PASSING = frozenset(
    ("form-hint", "gift-hint", "delay", "out", "frenzy", "no-frenzy", "remark", "ratings", "difficulty")
) | {"state", "state-ends", "decree"}
