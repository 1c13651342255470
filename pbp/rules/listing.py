"""A rule set's rows as tables of words. The first row of each is its header."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from pbp.rules.ruleset import Creature, Power, RuleSet, Weapon
from pbp.rules.spending import gift_costs

Table = Sequence[tuple[str, ...]]

_UNSETTLED = " (unsettled)"
_NO_EFFECT = "changes no figure"
_PER = {"use": "", "dot": "for each dot: ", "success": "for each success: "}
_ON = {"self": "", "target": "on its target, ", "foes": "on enemies, "}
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


def _powers_table(heading: str, powers: Mapping[str, Power]) -> Table:
    return [(heading, "Cost", "Roll", "Lasts", "What pbp applies")] + [
        (
            power.name + ("" if power.settled else _UNSETTLED),
            ", ".join(f"{cost} {point.title()}" for point, cost in gift_costs(power).items()),
            " + ".join(power.roll).title() + (f" at {_either(power.difficulty)}" if power.difficulty else ""),
            f"{power.turns} turns" if power.turns else _LASTS[power.lasts],
            effect_of(power),
        )
        for power in powers.values()
        if not _is_idle(power)
    ]


def _standing_table(heading: str, powers: Mapping[str, Power]) -> Table:
    rows = [power for power in powers.values() if not _is_idle(power)]
    return [(heading, "Kind", "What pbp applies")] + [
        (power.name + ("" if power.settled else _UNSETTLED), power.kind, effect_of(power)) for power in rows
    ]


def idle_table(rule_set: RuleSet) -> Table:
    kinds: dict[str, list[str]] = {}
    for power in (*rule_set.gifts.values(), *rule_set.powers.values(), *rule_set.modifiers.values()):
        if _is_idle(power):
            kinds.setdefault(power.kind, []).append(power.name)
    return [("Kind", "Known to change no figure")] + [(kind, ", ".join(names)) for kind, names in kinds.items()]


def _is_idle(power: Power) -> bool:
    return not (power.roll or gift_costs(power)) and effect_of(power) == _NO_EFFECT


def creatures_table(rule_set: RuleSet) -> Table:
    rows = rule_set.creatures.values()
    return [("Creature", "How it differs")] + [(each.name.capitalize(), "; ".join(_ways(each))) for each in rows]


def enemies_table(rule_set: RuleSet) -> Table:
    return [("Stock enemy", "Figures", "Wound penalties")] + [
        (enemy.name, enemy.stats or "as its line gives", ", ".join(map(str, enemy.wound_penalties)) or "the usual")
        for enemy in rule_set.enemies.values()
    ]


TABLES: dict[str, Callable[[RuleSet], Table]] = {
    "forms": forms_table,
    "weapons": weapons_table,
    "armor": armor_table,
    "gifts": lambda rule_set: _powers_table("Gift", rule_set.gifts),
    "powers": lambda rule_set: _powers_table("Power", rule_set.powers),
    "modifiers": lambda rule_set: _standing_table("On a sheet", rule_set.modifiers),
    "states": lambda rule_set: _standing_table("State", rule_set.states),
    "idle": idle_table,
    "creatures": creatures_table,
    "enemies": enemies_table,
}


def weapon_damage(weapon: Weapon) -> str:
    more = [weapon.cause, weapon.leaves and f"leaves {weapon.leaves}", weapon.pack and f"takes {weapon.pack} of a pack"]
    notes = "".join(f", {each}" for each in more if each)
    if weapon.harmless:
        return f"none unless rolled{notes}"
    dice = _either(weapon.damage) + "".join(f" ({n} in {form.title()})" for form, n in weapon.form_damage.items())
    base = dice if weapon.kind in ("firearm", "bow") else f"Strength + {dice}"
    return f"{base}, {weapon.damage_type}" + (", silver" if weapon.silver else "") + notes


def _either(readings: Iterable[object]) -> str:
    return " or ".join(map(str, readings))


def _signed(changes: Mapping[str, int], what: str) -> str:
    return ", ".join(f"{change:+} {what.format(name)}" for name, change in changes.items())


def effect_of(power: Power) -> str:
    attacks = ", ".join(power.weapons) or "attacks"
    effects = (
        (power.strikes, f"its roll is an attack with {power.strikes}"),
        (power.heals, f"heals {power.heals}"),
        (power.heals_per_success, f"heals {power.heals_per_success} a success"),
        (power.drains, ", ".join(f"{-lost:+} {point.title()}" for point, lost in power.drains.items())),
        (power.leaves, f"leaves {power.leaves}"),
        (power.traits, ", ".join(f"{dots:+} {trait.title()}" for trait, dots in power.traits.items())),
        (power.one_of, f"+1 {_either(map(str.title, power.one_of))}"),
        (power.doubles, f"doubles {', '.join(power.doubles).title()}"),
        (power.dice, _signed(power.dice, "{} dice")),
        (power.successes, _signed(power.successes, "{} successes")),
        (power.difficulties, _signed(power.difficulties, "{} difficulty")),
        (power.actions, f"+{power.actions} action"),
        (power.initiative, f"{power.initiative:+} initiative"),
        (power.initiative_per_gnosis, f"+{power.initiative_per_gnosis} initiative a Gnosis"),
        (any(power.damage), f"{attacks}: {_either(f'{dice:+}' for dice in power.damage)} damage"),
        (power.doubles_damage, f"{attacks}: doubles damage"),
        (any(power.attack_difficulty), f"{attacks}: {_either(f'{by:+}' for by in power.attack_difficulty)} difficulty"),
        (power.damage_type, f"{attacks}: {power.damage_type}"),
        (power.silver, f"{attacks}: silver"),
        (power.ignores_armor, "passes armour"),
        (power.difficulty_to_be_hit, f"{power.difficulty_to_be_hit:+} difficulty to be hit"),
        (power.soak_per_success, f"+{power.soak_per_success} soak a success"),
        (power.soak, f"+{power.soak} soak"),
        (power.soaks_silver, "soaks silver"),
        (power.stamina_soaks, f"Stamina soaks {', '.join(power.stamina_soaks)}"),
        (power.takes_as_bashing, f"{', '.join(power.takes_as_bashing)} is bashing"),
        (power.boxes, f"{power.boxes:+} health box"),
        (power.lifts_wounds, "no wound penalty"),
        (power.bars_attacks, "no attacks"),
        (power.regenerates, f"regenerates {power.regenerates} a round"),
        (power.waives, f"free to {' and '.join(power.waives)}"),
        (power.concentration, "needs concentration"),
        (power.unsettles, f"leaves unchecked: {', '.join(power.unsettles)}"),
    )
    said = "; ".join(words for applies, words in effects if applies)
    return _ON[power.on] + _PER[power.per] + said if said else _NO_EFFECT


def _ways(creature: Creature) -> Iterator[str]:
    disputed = (*creature.may_soak, *creature.may_not_soak)
    ways = (
        (creature.acts_with, f"attacks and defends with {creature.acts_with.title()}"),
        (creature.damages_with, f"damages with {creature.damages_with.title()}"),
        (creature.damage_type, f"does {creature.damage_type} damage"),
        (creature.soaks, f"{creature.soaks_with.title()} soaks {', '.join(creature.soaks)}"),
        (disputed, f"{creature.soaks_with.title()} against {', '.join(disputed)} is disputed"),
        (creature.halves_bashing, "halves bashing after the soak"),
        (creature.bullets != "lethal", f"takes bullets as {creature.bullets}"),
        (creature.health == "essence", "has Essence for health"),
        (creature.buys_nothing, "buys no actions or successes"),
        (creature.blood_raises, f"blood raises {', '.join(creature.blood_raises).title()}"),
    )
    return (words for applies, words in ways if applies)
