"""What pbp understood of a sheet, in words, for `pbp sheets` and the page."""

from collections.abc import Iterator, Mapping

from parsers.reading.sheets import lexicon
from pbp.model.game import ATTRIBUTES, PHYSICAL, POINTS
from pbp.model.sheet import Sheet, SheetWeapon
from pbp.rules.features import is_a_weapon, power_of
from pbp.rules.listing import effect_of, weapon_damage
from pbp.rules.ruleset import RuleSet

COMBAT_ABILITIES = {"athletics", "brawl", "dodge", "firearms", "melee"}
FEATURES = {
    "totem": "Totem",
    "merit": "Merits",
    "flaw": "Flaws",
    "merit or flaw": "Merits and flaws",
    "deformity": "Deformity",
    "battle scar": "Battle scars",
    "fetish": "Fetishes",
    "talen": "Talens",
    "power": "Powers",
    "gear": "Other gear",
}


def understood(sheet: Sheet, rule_set: RuleSet) -> dict[str, list[str]]:
    """By label, with those that are empty left out."""
    lines = {
        "Described as": [sheet.description] if sheet.description else [],
        "Physical": _ratings(sheet, list(PHYSICAL)),
        "Attributes": _ratings(sheet, [trait for trait in ATTRIBUTES if trait not in PHYSICAL]),
        "Abilities": _ratings(sheet, sorted(filter(lexicon.is_ability, sheet.traits))),
        "Points": _ratings(sheet, list(POINTS)),
        "Other figures": [f"{stat.title()} {figure}" for stat, figure in sheet.stats.items()],
        "Specialties": [f"{trait.title()} ({text})" for trait, text in sheet.specialties.items()],
        "Gifts": [_gift(name, rule_set) for name in sheet.gifts],
        "Weapons": [_weapon(weapon, rule_set) for weapon in sheet.weapons],
        "Armour": _armor(sheet, rule_set),
        **{label: _features(sheet, kind, rule_set) for kind, label in FEATURES.items()},
        "Also called": list(sheet.nicknames),
        "Starts": _start(sheet),
    }
    return {label: items for label, items in lines.items() if items}


def questions(sheet: Sheet) -> Iterator[str]:
    """What was not understood, or can be read in more ways than one."""
    yield from (f'Not understood: "{words}"' for words in sheet.unread)
    for doubt in sheet.doubts:
        readings = " or ".join(map(str, doubt.readings))
        asked = f'Is {doubt.trait.title()} {readings}? The sheet has "{doubt.words}".'
        yield f"{asked} Write it as one number to have it checked."
    if sheet.unnamed:
        yield 'What is this character\'s name? Put a line such as "Name: Wren Oakes" at the top.'


def _ratings(sheet: Sheet, traits: list[str]) -> list[str]:
    return [f"{trait.title()} {sheet.traits[trait]}" for trait in traits if trait in sheet.traits]


def _gift(name: str, rule_set: RuleSet) -> str:
    return name if rule_set.power(name) else f"{name} (no rule for it)"


def _features(sheet: Sheet, kind: str, rule_set: RuleSet) -> list[str]:
    """Each as written, and what pbp makes of it."""
    lines = []
    for feature in (each for each in sheet.features if each.kind == kind):
        power = power_of(rule_set, sheet, feature)
        made_of_it = "a weapon" if is_a_weapon(sheet, feature) else effect_of(power) if power else "no rule for it"
        lines.append(feature.words if kind == "gear" else f"{feature.words} [{made_of_it}]")
    return lines


def _known(name: str, wordings: Mapping[str, str]) -> str | None:
    return lexicon.of(wordings).first(name)


def _weapon(weapon: SheetWeapon, rule_set: RuleSet) -> str:
    key = _known(weapon.name, rule_set.vocabulary.weapons)
    if weapon.damage is None:
        damage = f"by the rules, {weapon_damage(rule_set.weapons[key])}" if key else "damage not known"
    else:
        added = weapon.strength
        if added is None:
            added = not key or rule_set.weapons[key].kind not in ("firearm", "bow")
        damage = f"Strength + {weapon.damage}" if added else f"{weapon.damage} dice"
    figures = (
        damage,
        weapon.damage_type,
        "silver" if weapon.silver and "silver" not in damage else None,
        f"difficulty {weapon.difficulty}" if weapon.difficulty else None,
    )
    return f"{weapon.name} ({', '.join(filter(None, figures))})"


def _armor(sheet: Sheet, rule_set: RuleSet) -> list[str]:
    if sheet.armor is None:
        return []
    name, key = sheet.armor.name, _known(sheet.armor.name, rule_set.vocabulary.armor)
    if sheet.armor.dice is not None:
        return [f"{name} (rating {sheet.armor.dice})"]
    rating = f"by the rules, {' or '.join(map(str, rule_set.armor[key].dice))}" if key else "rating not known"
    return [f"{name} ({rating})"]


def _start(sheet: Sheet) -> list[str]:
    return [
        *([f"in {sheet.form.title()}"] if sheet.form else []),
        *(f"{left} {point.title()} left" for point, left in sheet.points.items()),
        *(f"{levels} {kind} taken" for kind, levels in sheet.wounds.items()),
    ]


def missing(sheet: Sheet) -> list[str]:
    needed = (*PHYSICAL, "wits", *(POINTS if sheet.nature == "garou" else ("willpower",)))
    if sheet.creature == "spirit":
        needed = (*POINTS, "essence")
    given = {*sheet.traits, *sheet.stats, *(doubt.trait for doubt in sheet.doubts)}
    lacking = [trait.title() for trait in needed if trait not in given]
    return ["breed", *lacking] if sheet.nature == "garou" and not sheet.breed else lacking
