"""Every house rule that is no row of a table, as one form: the switches, the forms' bonuses and the board's words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Any

from pbp.files.toml_lines import Keys
from pbp.rules.catalogue import all_rules
from pbp.rules.loading import read_data
from pbp.rules.ruleset import RuleSet, Switches
from pbp.rules.values import as_list, fold
from pbp.web.forms.fields import FieldError, FormField, Group
from pbp.web.forms.rule_fields import House, field_for, in_words, plain, rule_words, unless_usual, valued

_WORD_TABLES = {
    "nicknames": ("Nicknames", "One a line, such as: Red = Wren Oakes"),
    "words": ("Your players' words", "One a line, with a word that pbp knows, such as: wins = successes"),
    "secondary": ("Secondary Abilities", "One a line, with those that it may replace, such as: iskakku = melee"),
}


def sections(house: House) -> dict[str, list[Group]]:
    found: dict[str, list[Group]] = {}
    for rule in all_rules().values():
        if rule.switches:
            group = Group(rule.title, [_switch(house, key) for key in rule.switches], rule.text)
            found.setdefault(rule.section, []).append(group)
    forms = [Group(form.title(), list(_form(house, form))) for form in house.now[0].forms]
    return {**found, "What each form adds": forms, "Your board's words": [Group("", list(_words(house)))]}


def switch_changes(house: House, values: Mapping[str, Any]) -> dict[Keys, Any]:
    """For the settings file. What is as usual is taken out of it."""
    changes: dict[Keys, Any] = {}
    for name, value in values.items():
        if name in _WORD_TABLES:
            changes |= _word_changes(house, name, value or [])
        elif name == "rollers":
            changes["house", name] = value and [{"format": line} for line in value]
        else:
            value = [] if value is None and name == "willpower_barred" else value
            changes["house", *name.split(".")] = unless_usual(value, [_value(each, name) for each in house.usual])
    return changes


@cache
def _wordings() -> dict[str, Any]:
    return read_data("switches")


def _value(rule_set: RuleSet, name: str) -> Any:
    *form, key = name.split(".")
    forms: Mapping[Any, object] = rule_set.forms
    return getattr(forms[form[1]] if form else rule_set.switches, key)


def _switch(house: House, key: str) -> FormField:
    asked = _worded(key)
    now, usual = ([_value(each, key) for each in sets] for sets in (house.now, house.usual))
    if usual[0] == usual[-1]:
        return valued(asked, now[0], usual[0])
    # The rule sets differ on it, and the board has chosen neither.
    ways = " ".join(f"{each.name.title()}: {in_words(asked, _value(each, key))}" for each in house.usual)
    if asked.kind == "one":
        asked = replace(asked, hint=ways, choices={None: "As the fight's rule set has it.", **asked.choices})
    else:
        asked = replace(asked, hint=f"Left blank, it is as the fight's rule set has it. {ways}")
    return asked if now == usual else replace(asked, value=now[0], usual="By the rule set.")


def _worded(key: str) -> FormField:
    wording = {name: text for name, text in _wordings()[key].items() if name != "rule"}
    label = re.sub(r"\{\}\.?", "…", wording.get("text") or rule_words()["switches"].get(key, plain(key)))
    asked = field_for(key, label, next(each.type for each in fields(Switches) if each.name == key))
    if "text" in wording:
        return asked
    if asked.kind == "flag" and not wording["false"]:
        return replace(asked, label=wording["true"])
    choices = {{"true": True, "false": False}.get(value, value): text or "No." for value, text in wording.items()}
    if asked.kind == "several":
        return replace(asked, choices=choices, ranked=True, hint="Each that is ticked is accepted.")
    return replace(asked, kind="one", choices=choices)


def _form(house: House, form: str) -> Iterator[FormField]:
    for key, label in rule_words()["forms"].items():
        name = f"forms.{form}.{key}"
        yield valued(FormField(name, label, figures=True), _value(house.now[0], name), _value(house.usual[0], name))


def _words(house: House) -> Iterator[FormField]:
    for table, (label, hint) in _WORD_TABLES.items():
        lines = [f"{word} = {', '.join(as_list(meant))}" for word, meant in house.own.get(table, {}).items()]
        yield FormField(table, label, "lines", lines, hint)
    hint = "A line as it prints one, with {faces}, {pool}, {difficulty}, {successes} or {skip} for what varies."
    yield FormField(
        "rollers", "Your dice roller", "lines", [row["format"] for row in house.own.get("rollers", ())], hint
    )


def _word_changes(house: House, table: str, lines: list[str]) -> dict[Keys, Any]:
    pairs = {}
    for line in lines:
        word, _, meant = (part.strip() for part in line.partition("="))
        if not word or not meant:
            raise FieldError(table, f'"{line}" needs two halves, with = between them.')
        pairs[word] = unless_usual(re.split(r"\s*,\s*", meant), []) if table == "secondary" else meant
    gone = [word for word in house.own.get(table, {}) if fold(word) not in map(fold, pairs)]
    return {("house", table, word): pairs.get(word) for word in (*gone, *pairs)}
