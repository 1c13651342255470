"""A blade that beats an unarmed attack cuts the attacker."""

from pbp.model.action import Action
from pbp.replay.blows.arms import weapon_of
from pbp.replay.blows.landing import settle
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import combine, sure
from pbp.rules.damage import is_unarmed
from pbp.rules.pools import parry_bonus
from pbp.rules.ruleset import Weapon

# The blade may be named this many letters before the parry itself.
_LEAD_IN = 20


def riposte(fight: Fight, fighter: Fighter, action: Action, parried: Exchange) -> None:
    """A cut that cannot be worked out is kept aside, in case the player rolls damage for it."""
    hits, parry = parried.hits, parried.defense
    if hits is None or parry is None or parried.attacker is None:
        return
    blade = _blade(fight, fighter, action)
    may_be_unarmed = parried.weapon is None or is_unarmed(parried.weapon)
    may_cut = may_be_unarmed and (blade is None or blade.damage_type != "bashing")
    cut = Exchange(fight.post, fight.round, fighter, parried.attacker)
    cut.weapon, cut.form, cut.answered, cut.facts = blade, fighter.form, True, parried.facts
    cut.hits = combine(lambda parry, hits: int(may_cut and parry > hits), parry, hits)
    cut.parry_bonus = combine(parry_bonus, sure(*fight.switches.parry_bonus), parry, hits)
    if cut.hits.ever(bool) and blade and parried.weapon:
        fighter.parry = None
        fight.begin(cut)
        fight.step(cut, "attack", fighter, f"the parry beats the attack, {parry.value} to {hits.value}", True)
        settle(fight, cut)
    else:
        fighter.parry = cut


def _blade(fight: Fight, fighter: Fighter, action: Action) -> Weapon | None:
    text = fight.reading.post.text[max(action.start - _LEAD_IN, 0) : action.end].lower()
    blades = [own for own in fighter.weapons if own.weapon.kind == "melee"]
    named = [own for own in blades if own.name.split()[-1] in text] or blades
    return named[0].weapon if len(named) == 1 else weapon_of(fight.rules, fighter, action, "")
