"""What the totems, merits, powers and fetishes on a sheet come to under the rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from pbp.model.game import POINTS
from pbp.model.sheet import Sheet, SheetFeature
from pbp.rules.health import HealthLevels
from pbp.rules.ruleset import Creature, Power, PowerKind, RuleSet, loosely


def power_of(rules: RuleSet, sheet: Sheet, feature: SheetFeature) -> Power | None:
    """None if neither the rules nor the sheet's own figures say what it does. Where both do, the sheet's win."""
    row = _row_for(rules, feature)
    if row is None and (feature.bonuses or is_a_weapon(sheet, feature) or feature.kind == "gear"):
        kind = "merit" if feature.kind in ("merit or flaw", "gear") else cast(PowerKind, feature.kind)
        row = Power(feature.name, kind, lasts="always")
    if row is None or not feature.bonuses:
        return row
    traits = {trait: dots for trait, dots in feature.bonuses.items() if trait != "soak"}
    lasts = "always" if row.kind != "power" else row.lasts
    return replace(row, traits=traits, one_of=(), soak=feature.bonuses.get("soak", row.soak), lasts=lasts, per="use")


def is_a_weapon(sheet: Sheet, feature: SheetFeature) -> bool:
    return any(loosely(weapon.name) == loosely(feature.name) for weapon in sheet.weapons)


def _row_for(rules: RuleSet, feature: SheetFeature) -> Power | None:
    if feature.kind in ("power", "fetish", "talen", "gear"):
        return rules.power(feature.name) or rules.power(f"{feature.name} charm")
    name = loosely(feature.name)
    rows = (row for row in rules.modifiers.values() if (row.kind == "totem") == (feature.kind == "totem"))
    # A totem is often given a title: "Great Fenris".
    wordings = {name, *(name.split() if feature.kind == "totem" else ())}
    fitting = (row for row in rows if {loosely(word) for word in (row.name, *row.words)} & set(map(loosely, wordings)))
    return next(fitting, None)


def standing_powers(rules: RuleSet, sheet: Sheet) -> Iterator[tuple[Power, int | None]]:
    """Those that are part of the character, each with its dots if the sheet gives any."""
    named = [(rules.power(name), None) for name in (*sheet.gifts, *(weapon.name for weapon in sheet.weapons))]
    for power, dots in (*named, *((power_of(rules, sheet, each), each.rating) for each in sheet.features)):
        if power and power.lasts == "always":
            yield power, dots


def creature_of(rules: RuleSet, sheet: Sheet | None) -> Creature | None:
    return rules.creatures.get(sheet.creature or "") if sheet else None


def health_levels(rules: RuleSet, sheet: Sheet | None) -> HealthLevels:
    levels = HealthLevels(rules.switches.health_levels, rules.switches.wound_penalties)
    if sheet is None:
        return levels
    creature, stock, boxes = creature_of(rules, sheet), rules.enemies.get(sheet.stock), sheet.stats.get("health")
    if creature and creature.health == "essence":
        return essence_levels(sheet.stats.get("essence") or boxes or sum(sheet.traits.get(each, 0) for each in POINTS))
    if stock and stock.wound_penalties:
        levels = levels.with_penalties(stock.wound_penalties)
    if boxes and boxes != len(levels.names) and sheet.nature != "garou":
        return levels.with_more(boxes - len(levels.names))._replace(settled=False)
    return levels.with_more(sum(power.boxes for power, _ in standing_powers(rules, sheet)))


def essence_levels(essence: int) -> HealthLevels:
    """A spirit has no wound penalties."""
    return HealthLevels(tuple(f"Essence {left}/{essence}" for left in reversed(range(max(essence, 1)))), ())


def unknown_features(rules: RuleSet, sheet: Sheet) -> list[SheetFeature]:
    return [feature for feature in sheet.features if power_of(rules, sheet, feature) is None]
