"""Which weapon a post means."""

import re
from dataclasses import replace

from pbp.model.move import Roll
from pbp.replay.blows.harm import is_listed
from pbp.replay.state.facts import NONE, Facts, from_sheet
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.rules.damage import is_unarmed
from pbp.rules.ruleset import RuleSet, Weapon

# What a verb or an Ability says about a weapon that is not named.
_KINDS = {
    "~shot": ("firearm", "bow"), "~melee": ("melee",), "~thrown": ("thrown",), "firearms": ("firearm",),
    "archery": ("bow",), "melee": ("melee",), "gun": ("firearm",), "blade": ("melee",), "bow": ("bow",),
}  # fmt: skip


def weapon_of(rules: RuleSet, fighter: Fighter, move: Roll, name: str) -> Weapon | None:
    """The sheet's weapon if one fits, else the rule set's. None where it cannot be told."""
    row = rules.weapons.get(name)
    if row and is_unarmed(row):
        return next((own.weapon for own in fighter.weapons if own.name.rstrip("s") == name), row)
    called = _called(fighter, name) if name else []
    if len(called) == 1:
        return called[0]
    if row and name not in _KINDS:
        return replace(row, settled=False) if called else row
    hints = [name, *(term.name for term in move.terms if term.role == "trait")]
    kinds = next((_KINDS[hint] for hint in reversed(hints) if hint in _KINDS), ())
    fitting = [own.weapon for own in fighter.weapons if own.weapon.kind in kinds]
    if len(fitting) == 1 and "brawl" not in hints:
        return fitting[0]
    if name == "~" and fighter.nature != "garou" and len(fighter.weapons) == 1 and not move.has_figures:
        return fighter.weapons[0].weapon
    some_gun = name == "~shot" and "firearms" in hints and not fitting
    return row or (rules.weapons.get("gun") if some_gun else None)


def weapon_facts(fight: Fight, fighter: Fighter, weapon: Weapon | None) -> Facts:
    on_the_sheet = is_listed(weapon, fighter)
    return fight.judge.hearing.guess_at("weapon") | (from_sheet("weapon", fighter.name) if on_the_sheet else NONE)


def _called(fighter: Fighter, name: str) -> list[Weapon]:
    """Their weapons that go by this name: those that are just that, else those with it in theirs."""
    word = re.compile(rf"\b{re.escape(name)}s?\b")
    called = [own.weapon for own in fighter.weapons if word.search(f"{own.name} {own.weapon.name.lower()}")]
    return [weapon for weapon in called if weapon.name.lower() == name] or called
