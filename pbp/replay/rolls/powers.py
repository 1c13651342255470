"""What the powers and states that bear on a character do to a roll: to its pool, its difficulty and its count."""

from collections.abc import Collection, Iterator

from pbp.model.game import Form
from pbp.replay.state.effect import Effect
from pbp.replay.state.facts import NONE, Facts, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, add_up, sure
from pbp.replay.state.slot import Slot
from pbp.rules.dice import EASIEST, SIDES
from pbp.rules.ruleset import Weapon

# What, of all that pbp has no rule for, could give a character more dice, and what fewer.
_BOONS = ("totem", "merit", "merit or flaw", "deformity", "power")
_BANES = ("flaw", "merit or flaw", "deformity", "battle scar")


def power_slots(
    fighter: Fighter, kind: str, form: Form | None, *traits: str, weapon: Weapon | None = None
) -> list[Slot]:
    """For a roll of this kind that is made with these traits."""
    slots = []
    for effect in fighter.effects.values():
        parts = [(trait, dice) for trait in traits if (dice := _added_to(fighter, effect, trait, form))]
        if kind in effect.power.dice and effect.applies_to(weapon):
            parts.append(("", effect.dice_or_none(effect.times(effect.power.dice[kind]))))
        for trait, dice in parts:
            slots.append(Slot("gift", effect.power.key, dice, "pool-total", others=effect.labels, optional=True))
            slots[-1].part_of = trait
    return slots


def _added_to(fighter: Fighter, effect: Effect, trait: str, form: Form | None) -> Record[int] | None:
    power = effect.power
    if trait in power.doubles:  # whether before or after the form's bonus is not known
        both = [each.value for each in (fighter.rating(trait, form), fighter.rating(trait, "homid")) if each]
        return effect.dice(sure(*both) if both else ZERO.on(guess("rating", fighter.name)))
    if trait in power.one_of:
        return effect.dice(sure(0, *effect.times(1).every))
    if trait not in power.traits:
        return None
    dots = effect.times(power.traits[trait])
    return effect.dice_or_none(dots) if effect.is_standing or power.on != "self" else effect.dice(dots)


def with_harder_and_easier(
    fighter: Fighter, difficulty: Record[int], kind: str, traits: Collection[str]
) -> Record[int]:
    changes = [
        sure(0, change)
        for effect in fighter.effects.values()
        for roll, change in effect.power.difficulties.items()
        if roll == kind or roll in traits
    ]
    return add_up([difficulty, *changes]).map(lambda each: min(max(each, EASIEST), SIDES)) if changes else difficulty


def with_added_successes(fight: Fight, fighter: Fighter, kind: str, successes: Record[int]) -> Record[int]:
    def ways(count: int) -> Iterator[int]:
        yield count
        for effect in fighter.effects.values():
            if kind in effect.power.successes:
                yield from (count + more for more in effect.times(effect.power.successes[kind]).every)
            if kind == "damage" and effect.power.doubles_damage and effect.applies_to(weapon):
                yield count * 2

    weapon = blow.attack.weapon if (blow := fight.blows.last_by(fighter)) else None
    return successes.flat_map(ways) if fighter.effects else successes


def doubt_of_the_unknown(fight: Fight, fighter: Fighter, favours_them: bool) -> Facts:
    """What a sheet has and no rule gives may explain a difference. It is one doubt, however often it comes up."""
    if fighter.unknown_features.isdisjoint(_BOONS if favours_them else _BANES):
        return NONE
    fighter.feature_doubt = fighter.feature_doubt or fight.judge.guess("feature", fighter.name)
    return fighter.feature_doubt
