"""Builds a RuleSet from three layers: the shared base, one rule set's differences, and a board's house rules."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, get_args

from pbp.model.board import Roller, Vocabulary
from pbp.model.errors import PbpError
from pbp.model.game import ATTRIBUTES, FORMS
from pbp.rules.ruleset import Armor, Creature, Enemy, FormRule, Power, RuleSet, Switches, Weapon, WeaponKind, loosely
from pbp.rules.values import as_table, as_text, dotted, fill, fold, nearest, one_of, unknown_key, wrong_value

RULE_SETS = ("diceless", "rolled")

_SWITCHES = tuple(field.name for field in fields(Switches))
# Tables whose keys are names, each with the shape of its rows.
NAMED_ROWS = {
    "weapons": Weapon, "armor": Armor, "gifts": Power, "powers": Power, "modifiers": Power, "states": Power,
    "creatures": Creature, "enemies": Enemy,
}  # fmt: skip
# What a row is, unless it says otherwise.
_POWER_DEFAULTS: dict[str, dict[str, str]] = {
    "gifts": {},
    "powers": {"kind": "power"},
    "modifiers": {"kind": "merit", "lasts": "always"},
    "states": {"kind": "state"},
}
_TABLES = (*NAMED_ROWS, "forms", "secondary", "words", "nicknames", "rollers")
HOUSE_KEYS = (*_SWITCHES, *_TABLES)
# One that is known to change no figure. Its cost is not known.
_IDLE = {"everyday": True, "lasts": "instant", "settled": False}
_PLACEHOLDERS = ("{faces}", "{pool}", "{difficulty}", "{successes}", "{skip}")
_ABILITY_BY_KIND = {
    "natural": ["brawl"],
    "manoeuvre": ["brawl"],
    "firearm": ["firearms"],
    "bow": ["archery", "firearms"],
    "thrown": ["athletics"],
}


def load_rule_set(name: str, house: Mapping[str, Any] = MappingProxyType({})) -> RuleSet:
    """The rule set `name`, with a board's differences. A wrong one raises PbpError naming its key."""
    if name not in RULE_SETS:
        raise wrong_value("rules", one_of(RULE_SETS), name)
    return _load(name, json.dumps(dict(house), default=_plain) if house else "{}")


def stored_rule_set(name: str, tables: Mapping[str, Any]) -> RuleSet:
    """A rule set from the `tables` that it once had. A switch or a row added since then is as it is today."""
    today = load_rule_set(name).tables
    rows = {table: {**today[table], **tables.get(table, {})} for table in NAMED_ROWS}
    return _build(name, {**today, **tables, **rows})


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def _plain(value: object) -> object:
    # TOML's dates have no JSON form, and no key takes one: as text they reach the error that says so.
    return dict(value) if isinstance(value, Mapping) else str(value)


@lru_cache(maxsize=64)
def _load(name: str, house_json: str) -> RuleSet:
    return _build(name, _with_house({**_base(), **read_data(name)}, json.loads(house_json)))


def _build(name: str, tables: dict[str, Any]) -> RuleSet:
    weapons = {key: _weapon(row, dotted("house.weapons", key)) for key, row in tables["weapons"].items()}
    armor = {key: fill(Armor, row, dotted("house.armor", key)) for key, row in tables["armor"].items()}
    gifts, powers, modifiers, states = (_powers(tables, table) for table in _POWER_DEFAULTS)
    creatures = {key: fill(Creature, row, dotted("house.creatures", key)) for key, row in tables["creatures"].items()}
    enemies = {key: fill(Enemy, row, dotted("house.enemies", key)) for key, row in tables["enemies"].items()}
    for key, weapon in weapons.items():
        _check_among(weapon.leaves, states, "state", f"{dotted('house.weapons', key)}.leaves")
    usable = {loosely(word): row for row in (*powers.values(), *gifts.values()) for word in (*row.words, row.name)}
    secondary = {key: _as_words(usual, dotted("house.secondary", key)) for key, usual in tables["secondary"].items()}
    vocabulary = Vocabulary(
        weapons=_wordings(weapons),
        armor=_wordings(armor),
        gifts=_wordings({key: row for key, row in (powers | gifts).items() if not row.everyday}),
        abilities={ability: ability for ability in secondary},
        words={word: fold(as_text(known, dotted("house.words", word))) for word, known in tables["words"].items()},
        nicknames={nick: as_text(who, dotted("house.nicknames", nick)) for nick, who in tables["nicknames"].items()},
        rollers=_rollers(tables["rollers"]),
        enemies={key: enemy.stats for key, enemy in enemies.items()},
    )
    forms = {form: fill(FormRule, tables["forms"][form], f"house.forms.{form}") for form in FORMS}
    rows = (weapons, armor, gifts, powers, modifiers, states, creatures, enemies)
    return RuleSet(name, _switches(tables), forms, *rows, secondary, vocabulary, usable, tables)


@cache
def _base() -> dict[str, Any]:
    tables = {**read_data("base"), "words": {}, "nicknames": {}, "rollers": []}
    for table in NAMED_ROWS:
        data = read_data(table)
        idle = {name: {"kind": kind, **_IDLE} for kind, names in data.get("idle", {}).items() for name in names}
        tables[table] = {fold(name): {"name": name, **row} for name, row in (data[table] | idle).items()}
    return tables


def _with_house(tables: dict[str, Any], house: Mapping[str, Any]) -> dict[str, Any]:
    for key, value in house.items():
        where = dotted("house", key)
        if key in _SWITCHES or key == "rollers":
            tables[key] = value
        elif key in NAMED_ROWS:
            tables[key] = _with_rows(tables[key], as_table(value, where), where)
        elif key == "forms":
            tables[key] = _with_forms(tables[key], as_table(value, where))
        elif key in _TABLES:
            tables[key] = tables[key] | {fold(word): item for word, item in as_table(value, where).items()}
        else:
            raise unknown_key("house", key, HOUSE_KEYS)
    return tables


def _with_forms(forms: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    forms = dict(forms)
    for name, change in changes.items():
        if fold(name) not in forms:
            raise unknown_key("house.forms", name, forms)
        forms[fold(name)] = {**forms[fold(name)], **as_table(change, dotted("house.forms", name))}
    return forms


def _with_rows(known: dict[str, Any], changes: Mapping[str, Any], table: str) -> dict[str, Any]:
    rows = dict(known)
    for name, value in changes.items():
        where = dotted(table, name)
        change = as_table(value, where)
        key = _row_key(as_text(name, where), change, known, where)
        # Taken out and put back last, so that the board's wordings win over the built-in ones.
        old = rows.pop(key, {"name": name})
        if change.keys() - {"name", "words"}:
            idle = _IDLE.items() <= old.items()
            old = {part: each for part, each in old.items() if part != "settled" and not (idle and part == "lasts")}
        words = [*old.get("words", ()), *_as_words(change.get("words", ()), f"{where}.words")]
        rows[key] = {**old, **change, **({"words": words} if words else {})}
    return rows


def _row_key(name: str, change: Mapping[str, Any], known: Mapping[str, Any], where: str) -> str:
    """The built-in row that `name` means, or its own key if it is new."""
    key = fold(name)
    if key in known or "name" in change:
        return key
    for other in known:
        if loosely(other) == loosely(key):
            return other
    # A misspelt name would quietly add a row and leave the real one as it was.
    if close := nearest(key, known, 0.88):
        raise PbpError(f'{where} is very like "{close}". Correct it, or if it is new give it a line name = "...".')
    return key


def _switches(tables: Mapping[str, Any]) -> Switches:
    switches = fill(Switches, {key: tables[key] for key in _SWITCHES}, "house")
    boxes = len(switches.health_levels)
    if len(switches.wound_penalties) != boxes - 1:
        expected = f"{boxes - 1} numbers, one for each of health_levels but the last"
        raise wrong_value("house.wound_penalties", expected, switches.wound_penalties)
    return switches


def _weapon(row: Mapping[str, Any], where: str) -> Weapon:
    weapon = fill(Weapon, {"ability": _ABILITY_BY_KIND.get(fold(str(row.get("kind"))), ["melee"]), **row}, where)
    if "damage" not in row and not weapon.harmless:
        raise PbpError(f"{where} has no damage. Give it a line such as damage = 2, or harmless = true.")
    _check_attributes(weapon.attribute, f"{where}.attribute")
    return weapon


def _powers(tables: Mapping[str, Any], table: str) -> dict[str, Power]:
    powers = {}
    for key, row in tables[table].items():
        where = dotted(f"house.{table}", key)
        power = powers[key] = fill(Power, {**_POWER_DEFAULTS[table], **row}, where)
        for weapon in (each for each in power.weapons if each not in get_args(WeaponKind)):
            _check_among(weapon, tables["weapons"], "weapon", f"{where}.weapons")
        _check_among(power.strikes, tables["weapons"], "weapon", f"{where}.strikes")
        _check_among(power.leaves, tables["states"], "state", f"{where}.leaves")
        _check_attributes(power.doubles, f"{where}.doubles")
    return powers


def _as_words(value: object, where: str) -> tuple[str, ...]:
    return fill(tuple[str, ...], value, where)


def _check_among(name: str, known: Mapping[str, object], what: str, where: str) -> None:
    if name and name not in known:
        raise wrong_value(where, f'a known {what}, such as "{nearest(name, known)}"', name)


def _check_attributes(traits: tuple[str, ...], where: str) -> None:
    for trait in traits:
        if trait not in ATTRIBUTES:
            raise wrong_value(where, f'an Attribute, such as "{nearest(trait, ATTRIBUTES)}"', trait)


def _wordings(rows: Mapping[str, Weapon | Armor | Power]) -> dict[str, str]:
    wordings = {word: key for key, row in rows.items() for word in row.words} | {key: key for key in rows}
    return {word.replace("'", ""): key for word, key in wordings.items() if "' " in word or "'s " in word} | wordings


def _rollers(rows: object) -> tuple[Roller, ...]:
    if not isinstance(rows, list):
        raise wrong_value("house.rollers", "a list of tables, each written [[house.rollers]]", rows)
    return tuple(_roller(as_table(row, "house.rollers")) for row in rows)


def _roller(row: Mapping[str, Any]) -> Roller:
    for key in row.keys() - {"format"}:
        raise unknown_key("house.rollers", key, ["format"])
    where = "house.rollers.format"
    line = as_text(row.get("format", ""), where)
    used = re.findall(r"\{\w*\}", line)
    for placeholder in used:
        if placeholder not in _PLACEHOLDERS:
            raise wrong_value(f"A placeholder in {where}", one_of(_PLACEHOLDERS), placeholder)
        if placeholder != "{skip}" and used.count(placeholder) > 1:
            raise wrong_value(where, f"a line with {placeholder} in it only once", line)
    if "{faces}" not in used and "{successes}" not in used:
        raise wrong_value(where, "a line of the roller's with {faces} or {successes} in it", line)
    return Roller(line)
