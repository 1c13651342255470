"""A sheet's weapons and armour, with its own figures laid over the rule set's."""

import re
from dataclasses import replace
from typing import NamedTuple

from pbp.model.naming import quoted
from pbp.model.sheet import Sheet, SheetArmor, SheetWeapon
from pbp.replay.state.facts import from_sheet, guess
from pbp.replay.state.record import ZERO, Record, sure
from pbp.rules.ruleset import Armor, RuleSet, Weapon

OTHER_DIFFICULTIES = (5, 7, 4)  # that a weapon may have, besides the usual


class Belonging(NamedTuple):
    name: str  # as on the sheet, in lower case
    weapon: Weapon


def carried_weapons(rules: RuleSet, sheet: Sheet | None) -> list[Belonging]:
    return [Belonging(own.name.lower(), _overlaid(rules, own)) for own in sheet.weapons] if sheet else []


def _overlaid(rules: RuleSet, own: SheetWeapon) -> Weapon:
    row = _weapon_row(rules, own.name) or _unknown_weapon(own)
    blunt_silver = own.silver and own.damage_type == "aggravated" and row.damage_type == "bashing"
    return replace(
        row,
        damage=row.damage if own.damage is None else (own.damage,),
        form_damage=row.form_damage if own.damage is None else {},
        damage_type=row.damage_type if own.damage_type is None or blunt_silver else own.damage_type,
        difficulty=row.difficulty if own.difficulty is None else (own.difficulty,),
        silver=own.silver or row.silver,
        settled=row.settled or own.damage is not None,
    )


def _weapon_row(rules: RuleSet, name: str) -> Weapon | None:
    """By the longest and last of its words that the rule set knows."""
    words = re.findall(r"[\w']+", name.lower())
    for size in (3, 2, 1):
        for start in reversed(range(len(words) - size + 1)):
            if key := rules.vocabulary.weapons.get(" ".join(words[start : start + size])):
                return rules.weapons[key]
    return None


def _unknown_weapon(own: SheetWeapon) -> Weapon:
    melee = Weapon(quoted(own.name), difficulty=(6, *OTHER_DIFFICULTIES), settled=False)
    return replace(melee, kind="firearm", ability=("firearms", "archery")) if own.strength is False else melee


def armor_row(rules: RuleSet, armor: SheetArmor) -> Armor | None:
    name = armor.name.lower()
    return rules.armor.get(rules.vocabulary.armor.get(name, name))


def armor_dice(rules: RuleSet, sheet: Sheet | None) -> Record[int]:
    if sheet is None:
        return ZERO.on(guess("rating"))
    return _dice_of(rules, sheet.armor).on(from_sheet("rating", sheet.name)) if sheet.armor else ZERO


def _dice_of(rules: RuleSet, armor: SheetArmor) -> Record[int]:
    if armor.dice is not None:
        return sure(armor.dice)
    row = armor_row(rules, armor)
    return sure(*row.dice).on(guess("rating", when=not row.settled)) if row else ZERO.on(guess("rating"))
