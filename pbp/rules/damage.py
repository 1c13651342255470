"""What a weapon does: its dice, its difficulty and its kind of damage."""

from pbp.model.game import DamageType, Form
from pbp.rules.ruleset import Readings, Switches, Weapon


def is_ranged(weapon: Weapon) -> bool:
    """Such a weapon's damage takes nothing from Strength."""
    return weapon.kind in ("firearm", "bow")


def is_unarmed(weapon: Weapon) -> bool:
    return weapon.kind in ("natural", "manoeuvre")


def weapon_dice(weapon: Weapon, form: Form | None) -> Readings[int]:
    if form is None:
        return (*weapon.damage, *weapon.form_damage.values())
    return (weapon.form_damage[form],) if form in weapon.form_damage else weapon.damage


def attack_difficulties(switches: Switches, weapon: Weapon) -> Readings[int]:
    found: list[int] = []
    for way in switches.weapon_difficulty:
        found += weapon.difficulty if way == "own" else (switches.difficulty,)
    return tuple(dict.fromkeys(found))


def damage_types(switches: Switches, weapon: Weapon, form: Form | None, head: bool = False) -> Readings[DamageType]:
    """Before silver, and before a mortal takes aggravated as lethal."""
    if weapon.name.lower() == "claw" and form in ("glabro", "lupus"):
        return switches.small_claws
    if weapon.damage_type != "bashing":
        return (weapon.damage_type,)
    if head:
        return ("lethal",)
    if form == "crinos":
        return switches.crinos_blows if is_unarmed(weapon) else ("lethal",)
    return ("bashing",)


def block_stops(switches: Switches, damage_type: DamageType, armored: bool) -> bool:
    return damage_type == "bashing" or armored or not switches.block_needs_armor
