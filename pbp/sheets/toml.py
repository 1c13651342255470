"""Sheets written as TOML: one character a file, or several, each under [[character]]."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypedDict

from parsers.reading.sheets import features, gear, lexicon
from parsers.reading.sheets.belongings import Belongings
from parsers.reading.sheets.creatures import nature_of
from pbp.files.toml import errors_in, parse_toml
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.game import DAMAGE_TYPES, FORMS, POINTS, DamageType
from pbp.model.sheet import FeatureKind, Sheet, SheetArmor, SheetWeapon
from pbp.rules.values import (
    Bonus,
    Difficulty,
    Text,
    as_list,
    as_table,
    as_text,
    choice,
    dotted,
    fill,
    number,
    unknown_key,
    wrong_value,
)

_TRAIT_TABLES = ("traits", "attributes", "abilities")
_FEATURES: dict[str, FeatureKind] = {
    "totem": "totem",
    "merits": "merit",
    "flaws": "flaw",
    "deformity": "deformity",
    "scars": "battle scar",
    "fetishes": "fetish",
    "talens": "talen",
    "powers": "power",
}
STATS = ("essence", "blood", "generation", "health", "soak")
_KEYS = (
    *("name", "player", "type", "breed", "auspice", "tribe", "rank", "form", "nicknames"),
    *("gifts", "weapons", "armor", "specialties", "left", "wounds", *_TRAIT_TABLES, *_FEATURES, *STATS),
)
_as_dots = number(0, 20)


class _WeaponKeys(TypedDict, total=False):
    name: Text
    damage: Bonus
    strength: bool
    damage_type: DamageType
    silver: bool
    difficulty: Difficulty


class _ArmorKeys(TypedDict, total=False):
    name: Text
    dice: int


def sheets_from_toml(name: str, text: str, vocabulary: Vocabulary, on_fault: Callable[[PbpError], None]) -> list[Sheet]:
    """`on_fault` hears of each character that cannot be read."""
    table = parse_toml(text, name)
    with errors_in(name):
        several = next((key for key in ("character", "characters") if key in table), None)
        if several and len(table) > 1:
            stray = next(key for key in table if key != several)
            raise PbpError(f"{stray} belongs to no character. Put it under a [[{several}]] heading.")
        rows = as_list(table[several]) if several else [table]
        if not rows:
            raise PbpError("There is no character in it. Start each with [[character]].")
    sheets = []
    for row in rows:
        try:
            with errors_in(name):
                sheets.append(_sheet(as_table(row, "[character]"), vocabulary))
        except PbpError as error:
            on_fault(error)
    return sheets


def _sheet(row: Mapping[str, Any], vocabulary: Vocabulary) -> Sheet:
    if "name" not in row:
        raise PbpError('A character has no name. Give it a line such as name = "Wren Oakes".')
    name, traits = as_text(row["name"], "name"), lexicon.traits(vocabulary)
    with errors_in(name):
        creature = _meaning(row, "type", "creatures", ("garou", "mortal", "other")) or "garou"
        has = Belongings(vocabulary)
        for key, kind in _FEATURES.items():
            for words in as_list(row.get(key, [])):
                has.add_feature(features.read_feature(kind, as_text(words, key)))
        return Sheet(
            name,
            player=as_text(row["player"], "player") if "player" in row else None,
            nature=nature_of(creature),
            breed=_meaning(row, "breed", "breeds", ("homid", "metis", "lupus")),
            auspice=_one_of(row, "auspice", lexicon.listed("auspices")),
            traits=dict(_traits(row, traits)),
            specialties={
                _trait(key, traits, "specialties"): as_text(text, dotted("specialties", key))
                for key, text in as_table(row.get("specialties", {}), "specialties").items()
            },
            gifts=tuple(as_text(gift, "gifts") for gift in as_list(row.get("gifts", []))),
            weapons=(*filter(None, map(_weapon, as_list(row.get("weapons", [])))), *has.weapons),
            armor=_armor(row["armor"]) if "armor" in row else None,
            nicknames=tuple(as_text(nickname, "nicknames") for nickname in as_list(row.get("nicknames", []))),
            form=_one_of(row, "form", FORMS),
            points=_counts(row, "left", POINTS),
            wounds=_counts(row, "wounds", DAMAGE_TYPES),
            creature=None if creature in ("garou", "other") else creature,
            description="" if creature == "garou" else str(row["type"]),
            stats={stat: number(0, 999)(row[stat], stat) for stat in STATS if stat in row},
            features=tuple(has.features),
        )


def _one_of(row: Mapping[str, Any], key: str, choices: tuple[str, ...]) -> Any:
    return choice(choices)(row[key], key) if key in row else None


def _meaning(row: Mapping[str, Any], key: str, table: str, choices: tuple[str, ...]) -> Any:
    """One of `choices`, by any of its wordings: "leech" is "vampire"."""
    return lexicon.table(table).meaning(str(row.get(key)).rstrip(". ")) or _one_of(row, key, choices)


def _traits(row: Mapping[str, Any], traits: lexicon.Wordings) -> Iterator[tuple[str, int]]:
    for key, value in row.items():
        if key in _TRAIT_TABLES:
            for inner, dots in as_table(value, key).items():
                yield _trait(inner, traits, key), _rating(dots, dotted(key, inner))
        elif key not in _KEYS:
            yield _trait(key, traits, ""), _rating(value, key)


def _rating(value: object, where: str) -> int:
    is_quoted = isinstance(value, str) and re.fullmatch(r"0|[1-9][0-9]?", value)
    return _as_dots(int(str(value)) if is_quoted else value, where)


def _trait(key: str, traits: lexicon.Wordings, where: str) -> str:
    if trait := traits.meaning(key.replace("_", " ")):
        return trait
    raise unknown_key(where, key, {*traits.meanings.values(), *(() if where else _KEYS)})


def _counts(row: Mapping[str, Any], table: str, keys: tuple[str, ...]) -> dict[str, int]:
    counts = as_table(row.get(table, {}), table)
    for key in counts.keys() - keys:
        raise unknown_key(table, key, keys)
    return {key: _as_dots(count, dotted(table, key)) for key, count in counts.items()}


def _weapon(value: object) -> SheetWeapon | None:
    if isinstance(value, str):
        return gear.read_weapon(value)
    return SheetWeapon(**fill(_WeaponKeys, _named(value, "weapons"), "weapons"))


def _armor(value: object) -> SheetArmor | None:
    if type(value) is int:
        return SheetArmor("armor", _as_dots(value, "armor"))
    if isinstance(value, str):
        return gear.read_armor(value)
    return SheetArmor(**fill(_ArmorKeys, _named(value, "armor"), "armor"))


def _named(value: object, where: str) -> dict[str, Any]:
    table = {key.lower(): item for key, item in value.items()} if isinstance(value, Mapping) else {}
    if "name" not in table:
        raise wrong_value(where, 'a name in quotes, or a table with name = "..." in it', value)
    return table
