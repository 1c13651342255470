"""The soak table: what may be put against a blow, and what gets through."""

from typing import NamedTuple

from pbp.model.game import Breed, DamageType, Form
from pbp.rules.ruleset import Creature, Power, Readings, Switches
from pbp.rules.shifting import breed_form

PASSES_ARMOR = ("fire", "electricity", "poison", "disease", "suffocation")


class Harm(NamedTuple):
    """As much of a blow as the table asks about."""

    damage_type: DamageType
    silver: bool = False
    blunt: bool = False  # it would be bashing, were it not silver
    cause: str = ""


def stamina_soaks(switches: Switches, harm: Harm, breed: Breed | None, form: Form | None) -> Readings[bool]:
    """A mortal has no breed."""
    if breed is None:
        return (harm.damage_type == "bashing",)
    in_breed_form = form == breed_form(breed)
    if harm.silver:
        if breed == "metis":
            return (False,)
        if switches.silver_stamina == "breed-form-bashing":
            return (in_breed_form and harm.blunt,)
        return (in_breed_form or form == "homid",)
    if harm.damage_type == "bashing" or breed == "metis" or not in_breed_form:
        return (True,)
    return switches.breed_form_soaks_lethal if harm.damage_type == "lethal" else switches.breed_form_soaks_aggravated


def creature_soaks(creature: Creature, kind: DamageType) -> Readings[bool]:
    if kind in creature.may_soak or kind in creature.may_not_soak:
        return (kind in creature.may_soak, kind not in creature.may_soak)
    return (kind in creature.soaks,)


def lets_stamina_soak(power: Power, harm: Harm) -> bool:
    return ("silver" if harm.silver else harm.damage_type) in power.stamina_soaks


def armor_soaks(switches: Switches, harm: Harm) -> Readings[bool]:
    if harm.cause in PASSES_ARMOR:
        return (False,)
    return switches.armor_soaks_silver if harm.silver else (True,)


def gift_soaks(switches: Switches, harm: Harm, gift: Power) -> Readings[bool]:
    if not harm.silver:
        return (True,)
    return switches.armor_soaks_silver if gift.soaks_silver else (False,)


def levels_taken(switches: Switches, damage: int, soak: int, silver: bool = False) -> int:
    return max(damage - soak, switches.silver_minimum if silver else 0)


def worn_armor(dice: int, levels: int, in_soak: bool, wear: str) -> int:
    wears = wear == "always" or (wear == "in-soak" and in_soak)
    return dice - 1 if wears and 0 < dice < levels else dice
