"""Which of several open blows a soak answers, going by its figures."""

from pbp.model.action import Action
from pbp.replay.blows.harm import damage_types, is_silver
from pbp.replay.blows.landing import damage_successes
from pbp.replay.blows.pairing import narrowed, to_soak
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO
from pbp.rules.dice import halve


def blow_soaked(fight: Fight, fighter: Fighter, soak: Action) -> Exchange | None:
    """Where the figures leave blows that differ, it is the first of them, and that is a guess."""
    blows = to_soak(fight, fighter, soak)
    if (
        len(fight.later(fighter, "soak"))
        >= len([blow for blow in fighter.incoming if blow.soak is None and not blow.expired])
        > 0
    ):  # then pbp has missed a blow
        for blow in blows:
            blow.facts |= fight.judge.guess("blow")
    if len(blows) < 2:
        return next(iter(blows), None)
    wound, soaked = _wound_after(fight, fighter), _soaked(fight, soak)
    kind = soak.damage_type or (wound.damage_type if wound else None)

    def leaves_the_wound(blow: Exchange) -> bool:
        damage = damage_successes(fight, blow) if blow.damage or blow.answered else None
        if damage is None or soaked is None or wound is None or wound.amount is None:
            return False
        return damage.map(lambda levels: max(levels - soaked, 0)).fits(wound.amount.value)

    blows = narrowed(
        blows,
        lambda blow: wound and blow.attacker and blow.attacker.name == wound.target,
        lambda blow: kind and damage_types(fight, blow).fits(kind),
        leaves_the_wound,
    )
    if _which_matters(fight, fighter, blows):
        by_several = len({blow.attacker for blow in blows}) > 1
        for blow in blows:
            blow.facts |= fight.judge.guess("target" if by_several else "blow")
    return blows[0]


def _wound_after(fight: Fight, fighter: Fighter) -> Action | None:
    """What the post says gets through this soak."""
    return next((each for each in fight.later(fighter, "takes", "soak")[:1] if each.kind == "takes"), None)


def _soaked(fight: Fight, soak: Action) -> int | None:
    if soak.successes:
        return soak.successes.value
    return halve(soak.size) if soak.size and fight.switches.diceless else None


def _which_matters(fight: Fight, fighter: Fighter, blows: list[Exchange]) -> bool:
    """A post that soaks each of them does so in order. One that leaves some out may mean any."""
    harms = {(damage_types(fight, blow).value, is_silver(blow)) for blow in blows}
    if len(fight.later(fighter, "soak")) + 1 >= len(blows):
        return False
    damage = {(blow.damage.successes if blow.damage else ZERO).value for blow in blows}
    return len(harms) > 1 or (len(damage) > 1 and not fight.switches.diceless)
