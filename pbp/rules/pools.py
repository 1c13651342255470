"""What goes into a pool, and what comes off it."""

from pbp.model.game import PHYSICAL, Form
from pbp.rules.ruleset import RuleSet, Switches


def form_bonus(rules: RuleSet, trait: str, form: Form | None) -> int:
    return int(getattr(rules.forms[form], trait)) if form and trait in PHYSICAL else 0


def form_bonuses(rules: RuleSet, form: Form | None) -> tuple[int, ...]:
    """All that a form adds, to whichever trait."""
    if form is None:
        return (0,)
    row = rules.forms[form]
    return row.strength, row.dexterity, row.stamina


def split_penalty(actions: int, place: int) -> int:
    """Dice lost by the first (`place` 1), second and later of a split's actions."""
    return actions + place - 1


def net_successes(attack: int, defense: int) -> int:
    return max(attack - defense, 0)


def carry_over(switches: Switches, net: int, firearm: bool = False) -> int:
    if switches.carry_over == "none" or (switches.carry_over == "firearms-only" and not firearm):
        return 0
    return max(net - (3 if switches.carry_over == "beyond-third" else 1), 0)


def parry_bonus(reading: str, parry: int, attack: int) -> int:
    return parry if reading == "all" else net_successes(parry, attack)
