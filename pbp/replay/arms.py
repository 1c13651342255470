"""Which weapon a post means, with the sheet's own figures laid over the rule set's."""

import re
from dataclasses import replace

from pbp.model.action import Action
from pbp.model.sheet import SheetWeapon
from pbp.replay.fighter import Fighter
from pbp.rules.ruleset import RuleSet, Weapon

# What a verb or an Ability says about a weapon that is not named.
_KINDS = {
    "~shot": ("firearm", "bow"), "~melee": ("melee",), "~thrown": ("thrown",), "firearms": ("firearm",),
    "archery": ("bow",), "melee": ("melee",), "gun": ("firearm",), "blade": ("melee",), "bow": ("bow",),
}  # fmt: skip


def weapon_of(rules: RuleSet, fighter: Fighter, action: Action, named: str | None = None) -> Weapon | None:
    """None where it cannot be told."""
    name = action.what if named is None else named
    carried = carried_weapons(rules, fighter)
    row = rules.weapons.get(name)
    if row and row.kind in ("natural", "manoeuvre"):
        return next((weapon for own, weapon in carried if own.name.lower().rstrip("s") == name), row)
    matching = [weapon for own, weapon in carried if name and re.search(rf"\b{re.escape(name)}s?\b", f"{own.name} {weapon.name}".lower())]
    exact = [weapon for weapon in matching if weapon.name.lower() == name]
    if len(exact or matching) == 1:
        return (exact or matching)[0]
    if row and name not in _KINDS:
        return replace(row, settled=False) if matching else row
    hints = [name, *(term.name for term in action.terms if term.role == "trait")]
    kinds = next((_KINDS[hint] for hint in reversed(hints) if hint in _KINDS), ())
    fitting = [weapon for _, weapon in carried if weapon.kind in kinds]
    if len(fitting) == 1 and "brawl" not in hints:
        return fitting[0]
    return row or (rules.weapons.get("gun") if name == "~shot" and not fitting and "firearms" in hints else None)


def carried_weapons(rules: RuleSet, fighter: Fighter) -> list[tuple[SheetWeapon, Weapon]]:
    return [(own, _overlaid(rules, own)) for own in fighter.sheet.weapons] if fighter.sheet else []


def _overlaid(rules: RuleSet, own: SheetWeapon) -> Weapon:
    words = re.findall(r"[\w']+", own.name.lower())
    phrases = (" ".join(words[start : start + size]) for size in (3, 2, 1) for start in reversed(range(len(words) - size + 1)))
    row = next((rules.weapons[rules.vocabulary.weapons[phrase]] for phrase in phrases if phrase in rules.vocabulary.weapons), None)
    if row is None:
        kind = "firearm" if own.strength is False else "melee"
        row = Weapon(own.name, kind=kind, ability=("firearms", "archery") if kind == "firearm" else ("melee",), difficulty=(6, 5, 7, 4), settled=False)  # type: ignore[arg-type]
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
