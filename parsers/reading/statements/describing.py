"""A statement in plain English: "Round 1 begins", "Ana spends 1 Rage to shift"."""

from collections.abc import Callable

from parsers.reading.english import counted, damage, listed
from pbp.model.action import Action, Purpose
from pbp.model.game import DAMAGE_TYPES

_FIXED = {
    "delay": "holds an action", "no-defense": "does not defend", "no-frenzy": "is not in a frenzy",
    "choke": "holds back a frenzy", "no-raging-up": "does not rage up",
}  # fmt: skip
_PURPOSES: dict[Purpose | None, str] = {
    "shift": " to shift", "gift": " on a Gift", "success": " for a success", "choke": " against frenzy",
    "abort": " to abort an action", "fetish": " on a fetish",
}  # fmt: skip
_FRENZIES = {"berserk": "goes berserk", "fox": "goes into a fox frenzy", "thrall": "falls to the Thrall of the Wyrm"}
_RULINGS = {"stands": "stands", "void": "is void", "ignores-armor": "ignores armour"}


def describe_statement(action: Action, who: str) -> str:
    """Empty where there is nothing to say: for what was not read, and for a ruling that is told by what it sets."""
    if action.kind == "no-defense" and action.what == "soak":
        return f"{who} does not soak"
    if action.kind in _FIXED:
        return f"{who} {_FIXED[action.kind]}"
    return _DESCRIBERS[action.kind](action, who) if action.kind in _DESCRIBERS else ""


def _amount(action: Action) -> int:
    return action.amount.value if action.amount else 0


def _round(action: Action, who: str) -> str:
    return f"Round {action.amount.value} begins" if action.amount else "A new round begins"


def _order(action: Action, who: str) -> str:
    if action.plan:
        return f"The order of play is {', then '.join(action.plan)}"
    return f"{who} has an initiative of {_amount(action)}"


def _split(action: Action, who: str) -> str:
    which = "a Rage action" if "rage-action" in action.notes else "an action"
    ways = f" {action.amount.value} ways" if action.amount else ""
    parts = f" to {listed([part.replace('defense', 'defend') for part in action.plan])}" if action.plan else ""
    return f"{who} splits {which}{ways}{parts}"


def _spend(action: Action, who: str) -> str:
    if "in-all" in action.notes:
        purpose = " in all"
    elif action.purpose == "action":
        purpose = " on an extra action" if _amount(action) == 1 else " on extra actions"
    else:
        purpose = _PURPOSES.get(action.purpose, "")
    return f"{who} spends {_amount(action)} {action.what.title()}{purpose}"


def _form(action: Action, who: str) -> str:
    return f"{'Everyone' if action.what == 'all' else who} is in {(action.form or 'another form').title()}"


def _ratings(action: Action, who: str) -> str:
    return f"{who} has {listed([f'a {name.title()} of {rating}' for name, rating in action.ratings.items()])}"


def _hazard(action: Action, who: str) -> str:
    levels = action.incoming.value if action.incoming else 0
    return f"{who} faces {damage(levels, action.damage_type)}{_cause(action)}"


def _takes(action: Action, who: str) -> str:
    return f"{who} takes {damage(_amount(action), action.damage_type)}{_cause(action)}"


def _cause(action: Action) -> str:
    return "" if action.what in ("", "harm") else f" from {action.what}"


def _status(action: Action, who: str) -> str:
    entries = [_entry(name, figure.value, action.ratings.get(name)) for name, figure in action.tally.items()]
    return f"{who} now has {listed(entries)}"


def _entry(name: str, value: int, rating: int | None) -> str:
    if name == "levels" or name in DAMAGE_TYPES:
        return damage(value, None if name == "levels" else name)
    if name == "armor":
        return f"{counted(value, 'die', 'dice')} of armour"
    return f"{value} {name.title()}" if rating is None else f"{value} of {rating} {name.title()}"


def _ruling(action: Action, who: str) -> str:
    ruling = action.ruling
    if ruling is None:
        return ""
    post = f"post {ruling.post}" if ruling.post.isdigit() else "the linked post"
    if verdict := _RULINGS.get(ruling.kind):
        return f"A ruling that {post} {verdict}"
    return f"A ruling that retypes line {ruling.line} of {post}"


_DESCRIBERS: dict[str, Callable[[Action, str], str]] = {
    "round": _round,
    "new-scene": lambda action, who: "A new scene begins",
    "order": _order,
    "split": _split,
    "spend": _spend,
    "regain": lambda action, who: f"{who} regains {_amount(action)} {action.what.title()}",
    "form": _form,
    "ratings": _ratings,
    "hazard": _hazard,
    "takes": _takes,
    "heals": lambda action, who: f"{who} heals {damage(_amount(action), action.damage_type)}",
    "status": _status,
    "frenzy": lambda action, who: f"{who} {_FRENZIES.get(action.frenzy or '', 'frenzies')}",
    "difficulty": lambda action, who: f"The difficulty is {action.difficulty.value}" if action.difficulty else "",
    "ruling": _ruling,
}
