"""A roll in plain English: "Ana claws Bo: Dexterity 5 + Brawl 3, a pool of 8, 4 successes"."""

from typing import get_args

from parsers.reading.english import counted, damage, titled, with_article
from pbp.model.action import Action, Note, RollKind, Term

ROLL_KINDS = frozenset(get_args(RollKind))

_BLOWS = {
    "": "attacks", "~": "attacks", "~melee": "strikes", "~shot": "shoots", "~thrown": "throws something at",
    "claw": "claws", "bite": "bites", "punch": "punches", "kick": "kicks", "grapple": "grapples", "tackle": "tackles",
}  # fmt: skip
_DEFENSES = {"dodge": "dodges", "block": "blocks", "parry": "parries"}
_DEEDS = {
    "initiative": "rolls initiative", "rage-roll": "makes a Rage roll", "raging-up": "rages up",
    "healing": "rolls to heal", "fetish": "activates a fetish",
}  # fmt: skip
_MANNERS: dict[Note, str] = {
    "rage-action": "a Rage action", "split": "part of a split action", "abort": "aborting to it",
    "head": "aimed at the head", "silver": "silver", "automatic-fire": "automatic fire", "specialty": "a specialty",
}  # fmt: skip
_ROLES = {
    "carry": "carry-over",
    "armor": "armour",
    "die": "a die",
    "form": "form",
    "weapon": "weapon",
    "other": "bonus",
}


def describe_roll(action: Action, who: str) -> str:
    deed = _deed(action)
    if manners := [words for note, words in _MANNERS.items() if note in action.notes]:
        deed += f" ({', '.join(manners)})"
    figures = _initiative(action) if action.kind == "initiative" else _pool(action) + _result(action)
    return f"{who} {deed}: {', '.join(figures)}" if figures else f"{who} {deed}"


def _deed(action: Action) -> str:
    other = "someone" if action.target == "?" else action.target
    match action.kind:
        case "attack":
            return _attack(action.what, other)
        case "defense":
            verb = _DEFENSES.get(action.what, "defends")
            return f"{verb} against {other}" if other else verb
        case "damage":
            return f"rolls damage against {other}" if other else "rolls damage"
        case "soak":
            return f"soaks against {damage(action.incoming.value, action.damage_type)}" if action.incoming else "soaks"
        case "gift":
            return f"uses {titled(action.what) or 'a Gift'}"
        case "shift":
            return f"shifts to {action.form.title()}" if action.form else "shifts"
        case "roll" if "leaving-frenzy" in action.notes:
            return "tries to come out of frenzy"
        case "roll":
            return f"rolls {action.what.title()}" if action.what else "makes a roll"
    return _DEEDS[action.kind]


def _attack(weapon: str, target: str | None) -> str:
    verb = _BLOWS.get(weapon, "attacks")
    deed = f"{verb} {target}" if target else verb.removesuffix(" at")
    return deed if weapon in _BLOWS else f"{deed} with {with_article(weapon)}"


def _initiative(action: Action) -> list[str]:
    parts = [_sum(action.terms)] if action.terms else []
    if action.faces:
        parts.append(f"{action.faces[0].value} on the die")
    if action.amount:
        parts.append(f"a total of {action.amount.value}")
    return parts


def _pool(action: Action) -> list[str]:
    parts = [_sum(action.terms)] if action.terms else []
    if action.pool:
        unsure = "pool-or-result" in action.notes
        parts.append(f"{action.pool.value} dice or successes" if unsure else f"a pool of {action.pool.value}")
    if action.difficulty:
        parts.append(f"difficulty {action.difficulty.value}")
    if action.faces:
        parts.append("dice showing " + " ".join([str(face.value) for face in action.faces]))
    elif "no-dice-shown" in action.notes:
        parts.append("dice not shown")
    return parts


def _result(action: Action) -> list[str]:
    parts = []
    if "botch" in action.notes:
        parts.append("a botch")
    elif action.successes:
        successes = counted(action.successes.value, "success", "successes")
        parts.append(f"{successes} with Willpower" if "willpower" in action.notes else successes)
    elif action.counted:
        successes = counted(action.counted.value, "success", "successes")
        parts.append(f"{successes} before Willpower" if "willpower" in action.notes else successes)
    elif "auto-success" in action.notes:
        parts.append("an automatic success")
    elif "willpower" in action.notes:
        parts.append("with Willpower")
    if action.amount:
        parts.append(f"healing {damage(action.amount.value, action.damage_type)}")
    elif action.kind == "damage" and action.damage_type:
        parts.append(action.damage_type)
    return parts


def _sum(terms: tuple[Term, ...]) -> str:
    """As in "Dexterity 4 + Brawl 3 - wounds 1"."""
    return " ".join([_term(term) for term in terms]).removeprefix("+ ")


def _term(term: Term) -> str:
    label = _label(term)
    if term.figure is None:
        return f"+ {label}"
    sign, size = "-" if term.figure.value < 0 else "+", abs(term.figure.value)
    return f"{sign} {label} {size}" if label else f"{sign} {size}"


def _label(term: Term) -> str:
    if term.role in ("trait", "point", "form", "gift") and term.name:
        return titled(term.name)
    if term.role in ("wounds", "split"):
        return term.role
    if term.role == "bare":
        return ""
    return _ROLES.get(term.role, "") if term.name in ("", "armor") else term.name
