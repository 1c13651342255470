"""Each rule in plain words, with the values that a rule set gives it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pbp.model.errors import PbpError
from pbp.rules.loading import read_data
from pbp.rules.ruleset import RuleSet
from pbp.rules.values import nearest, shown

_PLAIN_LISTS = ("wound_penalties", "health_levels", "willpower_barred")  # one value each, not a list of readings


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    section: str
    title: str
    text: str
    switches: tuple[str, ...]


@cache
def all_rules() -> Mapping[str, Rule]:
    """By id, in the order that they are listed."""
    return {
        id: Rule(id, section, row["title"], row["text"], tuple(k for k, s in _switches().items() if s["rule"] == id))
        for section, rows in read_data("catalogue").items()
        for id, row in rows.items()
    }


def find_rule(id: str) -> Rule:
    rules = all_rules()
    if id not in rules:
        raise PbpError(f"There is no rule {shown(id)}. The nearest is {nearest(id, rules)}; 'pbp rules' lists all.")
    return rules[id]


def rule_title(id: str) -> str:
    return find_rule(id).title


def explain_rule(id: str, rule_set: RuleSet) -> str:
    """One paragraph: the rule, then what each of its switches says under `rule_set`."""
    rule = find_rule(id)
    return " ".join(filter(None, (rule.text, *(explain_switch(key, rule_set) for key in rule.switches))))


def explain_switch(key: str, rule_set: RuleSet) -> str:
    """Empty for a book rule that is off."""
    value, wording = getattr(rule_set.switches, key), _switches()[key]
    if key in _PLAIN_LISTS:
        return str(wording["text"].format(", ".join(map(str, value)) or "none"))
    first, *others = value if isinstance(value, tuple) else (value,)
    if "text" in wording:
        alternatives = f" (or {' or '.join(str(other).title() for other in others)})" if others else ""
        return str(wording["text"].format(str(first).title() + alternatives))
    accepted = (f"(Also accepted: {_uncapitalised(wording[_spelt(other)])})" for other in others)
    return " ".join((wording[_spelt(first)], *accepted))


def switch_value(key: str, rule_set: RuleSet) -> str:
    """As a board would write it under [house]."""
    value = getattr(rule_set.switches, key)
    settled = isinstance(value, tuple) and len(value) == 1 and key not in _PLAIN_LISTS
    return shown(value[0] if settled else value)


def switch_choices(key: str) -> dict[str, str]:
    """Each value that the switch takes, as TOML spells it, and what it says. Empty for a figure or a list."""
    wording = {value: text for value, text in _switches()[key].items() if value not in ("rule", "text")}
    return {value if value in ("true", "false") else shown(value): text for value, text in wording.items()}


def is_disputed(key: str, rule_set: RuleSet) -> bool:
    value = getattr(rule_set.switches, key)
    return isinstance(value, tuple) and len(value) > 1 and key not in _PLAIN_LISTS


@cache
def _switches() -> dict[str, Any]:
    return read_data("switches")


def _spelt(value: object) -> str:
    return str(value).lower()


def _uncapitalised(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]
