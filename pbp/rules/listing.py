"""A rule set's forms, weapons, armour and Gifts as tables of words. The first row of each is its header."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pbp.model.game import POINTS
from pbp.rules.ruleset import Gift, RuleSet, Weapon

Table = Sequence[tuple[str, ...]]

_UNSETTLED = " (unsettled)"
_LASTS = {
    "instant": "an instant",
    "turn": "a turn",
    "turn-a-success": "a turn a success",
    "next-hit": "the next hit",
    "scene": "a scene",
    "always": "always",
}


def forms_table(rule_set: RuleSet) -> Table:
    return [("Form", "Strength", "Dexterity", "Stamina", "Difficulty to leave")] + [
        (name.title(), f"{form.strength:+}", f"{form.dexterity:+}", f"{form.stamina:+}", str(form.shift_difficulty))
        for name, form in rule_set.forms.items()
    ]


def weapons_table(rule_set: RuleSet) -> Table:
    return [("Weapon", "Pool", "Difficulty", "Damage")] + [
        (
            weapon.name + ("" if weapon.settled else _UNSETTLED),
            f"{_either(weapon.attribute).title()} + {_either(weapon.ability).title()}".replace(" Or ", " or "),
            _either(weapon.difficulty),
            weapon_damage(weapon),
        )
        for weapon in rule_set.weapons.values()
    ]


def armor_table(rule_set: RuleSet) -> Table:
    return [("Armour", "Soak dice", "Dexterity penalty, if turned on")] + [
        (armor.name + ("" if armor.settled else _UNSETTLED), _either(armor.dice), str(armor.dexterity_penalty))
        for armor in rule_set.armor.values()
    ]


def gifts_table(rule_set: RuleSet) -> Table:
    return [("Gift", "Cost", "Roll", "Lasts", "What pbp applies")] + [
        (
            gift.name + ("" if gift.settled else _UNSETTLED),
            ", ".join(f"{getattr(gift, point)} {point.title()}" for point in POINTS if getattr(gift, point)),
            " + ".join(gift.roll).title() + (f" at {_either(gift.difficulty)}" if gift.difficulty else ""),
            _LASTS[gift.lasts],
            "; ".join(_effects(gift)),
        )
        for gift in rule_set.gifts.values()
    ]


TABLES: dict[str, Callable[[RuleSet], Table]] = {
    "forms": forms_table,
    "weapons": weapons_table,
    "armor": armor_table,
    "gifts": gifts_table,
}


def weapon_damage(weapon: Weapon) -> str:
    if weapon.harmless:
        return "none unless rolled"
    dice = _either(weapon.damage) + "".join(f" ({n} in {form.title()})" for form, n in weapon.form_damage.items())
    base = dice if weapon.kind in ("firearm", "bow") else f"Strength + {dice}"
    return f"{base}, {weapon.damage_type}" + (", silver" if weapon.silver else "")


def _either(readings: Iterable[object]) -> str:
    return " or ".join(map(str, readings))


def _effects(gift: Gift) -> Iterator[str]:
    attacks = ", ".join(gift.weapons) or "attacks"
    effects = (
        (gift.soak_per_success, f"+{gift.soak_per_success} soak a success"),
        (gift.soak, f"+{gift.soak} soak"),
        (gift.soaks_silver, "soaks silver"),
        (any(gift.damage), f"{attacks}: {_either(f'{dice:+}' for dice in gift.damage)} damage"),
        (any(gift.attack_difficulty), f"{_either(f'{change:+}' for change in gift.attack_difficulty)} difficulty"),
        (gift.damage_type, f"{attacks}: {gift.damage_type}"),
        (gift.silver, f"{attacks}: silver"),
        (gift.ignores_armor, "passes armour"),
        (gift.difficulty_to_be_hit, f"{gift.difficulty_to_be_hit:+} difficulty to be hit"),
        (gift.traits, ", ".join(f"{dots:+} {trait.title()}" for trait, dots in gift.traits.items())),
        (gift.doubles, f"doubles {', '.join(gift.doubles).title()}"),
        (gift.initiative, f"{gift.initiative:+} initiative"),
        (gift.initiative_per_gnosis, f"+{gift.initiative_per_gnosis} initiative a Gnosis"),
        (gift.lifts_wounds, "no wound penalty"),
        (gift.heals_per_success, f"heals {gift.heals_per_success} a success"),
        (gift.concentration, "needs concentration"),
        (gift.unsettles, f"leaves unchecked: {', '.join(gift.unsettles)}"),
    )
    return (words for applies, words in effects if applies)
