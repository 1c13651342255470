"""A table of house rules, such as the weapons, as a list and a form. The fields come from its rows' own shape."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, Literal

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.stock import stock_enemies
from pbp.files.toml_lines import Keys
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.rules.loading import NAMED_ROWS, load_rule_set
from pbp.rules.values import fold, nearest
from pbp.web.forms.fields import FieldError, FormField, Group, fields_of
from pbp.web.forms.rule_fields import House, field_for, in_words, plain, rule_words, unless_usual, valued

NAME = FormField("name", "Name")
_OF_TRAITS = (
    "attribute", "ability", "roll", "traits", "one_of", "doubles", "acts_with", "damages_with", "soaks_with",
    "blood_raises",
)  # fmt: skip
_NAMES_A_ROW_OF = {"leaves": "states", "strikes": "weapons"}


class RowForm:
    def __init__(self, house: House, table: str) -> None:
        self._house, self._table = house, table
        self.rows: Mapping[str, Any] = getattr(house.now[0], table)
        self._usual: Mapping[str, Any] = getattr(house.usual[0], table)

    def status(self, key: str) -> Literal["added", "changed", ""]:
        return "added" if key not in self._usual else "changed" if self._usual[key] != self.rows[key] else ""

    def summary(self, key: str) -> str:
        """What sets a row apart from a new one. Empty for one that changes no figure."""
        row = self.rows[key]
        asked = [each for each in fields_of(self._blank_groups) if getattr(row, each.name) != self._default(each)]
        told = {each.name: each for each in asked if each.name not in ("words", "settled", "everyday")}
        if hasattr(row, "lasts") and told.keys() <= {"kind", "lasts"}:
            return ""
        return " ".join(_told(each, getattr(row, name)) for name, each in told.items())

    def groups(self, key: str | None) -> list[Group]:
        """With no `key`, for a new row. A group that has nothing set is folded away, where there are many."""
        groups = []
        for place, group in enumerate(self._blank_groups):
            filled = [self._filled(each, key) for each in group.fields]
            is_set = key is not None and any(
                getattr(self.rows[key], each.name) != self._default(each) for each in filled
            )
            groups.append(Group(group.title, filled, folded=len(self._blank_groups) > 3 and place > 1 and not is_set))
        return groups

    def new_name(self) -> str:
        name: str = NAME.read(NAME.sent()) or ""
        if not _letters(name):
            raise FieldError("name", "Give it a name, as your players write it.")
        for key, known in self.rows.items():
            if _letters(name) in map(_letters, (key, *getattr(known, "words", ()))):
                raise FieldError("name", f'pbp knows that already, as "{known.name}". Change it in the list.')
        return name

    def changes(self, name: str, values: Mapping[str, Any]) -> dict[Keys, Any]:
        """`name` is a row's key, or what a new one is to be called."""
        if values.get("stats") and not self.stock_sheet(values["stats"]):
            raise FieldError("stats", "pbp finds too few ratings in this. Give three or more, such as Str 4.")
        usual, changes = self._usual.get(name), {}
        for key, value in values.items():
            value = self._as_traits(name, key, value) if value and key in _OF_TRAITS else value
            before = [getattr(usual, key)] if usual and key not in ("words", "settled") else []
            if value in (None, "") and before and before[0]:
                value = self._emptied(name, key, before[0])
            changes[key] = None if value == "" else unless_usual(value, before)
        return {(*self.keys(name), key): value for key, value in changes.items()}

    def stock_sheet(self, stats: str) -> Sheet | None:
        """What pbp makes of an enemy's stat line."""
        vocabulary = replace(self._house.now[0].vocabulary, enemies={"enemy": stats})
        found, _ = stock_enemies("Grendel: stock enemy", None, vocabulary)
        return found[0].sheet if found else None

    def keys(self, key: str) -> Keys:
        """Where a row is in the settings, which may have "claws" for "claw"."""
        names: list[str] = list(self._house.own.get(self._table, {}))
        loose = (name for name in names if fold(name) not in self.rows and _letters(name) == _letters(key))
        return "house", self._table, next((name for name in names if fold(name) == key), None) or next(loose, key)

    @cached_property
    def _blank(self) -> Any:
        """A row that was given only a name."""
        return self._tried("-", {"name": "-"}) or NAMED_ROWS[self._table]("-")

    @cached_property
    def _blank_groups(self) -> list[Group]:
        types = {each.name: each.type for each in fields(self._blank) if each.name != "name"}
        worded = dict(rule_words().get(type(self._blank).__name__, {}))
        listed = {key for keys in worded.values() for key in keys}
        worded["More"] = {key: [plain(key)] for key in types if key not in listed}
        groups = (Group(title, list(self._asked(keys, types))) for title, keys in worded.items())
        return [group for group in groups if group.fields]

    def _asked(self, words: Mapping[str, list[str]], types: Mapping[str, Any]) -> Iterator[FormField]:
        for key, (label, *hint) in words.items():
            if key in types and key in _NAMES_A_ROW_OF:
                names = {name: name.capitalize() for name in getattr(self._house.now[0], _NAMES_A_ROW_OF[key])}
                yield FormField(key, label, "one", choices={"": "Nothing", **names})
            elif key in types:
                yield field_for(key, label, types[key], *hint)

    def _default(self, asked: FormField) -> Any:
        return getattr(self._blank, asked.name)

    def _filled(self, asked: FormField, key: str | None) -> FormField:
        if key is None:  # a box is left blank, so that only what is typed is saved
            return replace(asked, value=self._default(asked) if asked.choices or asked.kind == "flag" else None)
        row = self.rows[key]
        usual = self._usual.get(key)
        if asked.name == "words" and usual:  # a board adds to these, and takes none away
            known = f" pbp knows: {', '.join(usual.words)}." if usual.words else ""
            return replace(asked, value=[w for w in row.words if w not in usual.words], hint=asked.hint + known)
        return valued(asked, getattr(row, asked.name), getattr(usual or row, asked.name))

    def _as_traits(self, name: str, key: str, value: Any) -> Any:
        """With "Str" spelt out. A misspelt trait would quietly change nothing."""
        if isinstance(value, Mapping):
            return {self._as_traits(name, key, trait): dots for trait, dots in value.items()}
        if isinstance(value, list):
            return [self._as_traits(name, key, trait) for trait in value]
        traits = lexicon.traits(self._house.now[0].vocabulary)
        if (trait := traits.meaning(value)) or fold(value) in getattr(self.rows.get(name), key, ()):
            return trait or value
        close = nearest(value, traits.meanings.values(), 0.6)
        advice = f"Did you mean {close}?" if close else "A secondary Ability is added under House rules."
        raise FieldError(key, f'pbp knows no trait "{value}". {advice}')

    def _emptied(self, name: str, key: str, usual: object) -> Any:
        """What a blank means where the usual row has something: nothing if it can, and else the usual."""
        empty: Any = {} if isinstance(usual, Mapping) else [] if isinstance(usual, tuple) else 0
        if self._tried(name, {key: empty}):
            return empty
        if getattr(self.rows[name], key) == usual:
            raise FieldError(key, "This can be changed, but not taken away.")
        return None

    def _tried(self, name: str, row: Mapping[str, Any]) -> Any:
        try:
            return getattr(load_rule_set(self._house.now[0].name, {self._table: {name: row}}), self._table)[name]
        except PbpError:
            return None


def _told(asked: FormField, value: object) -> str:
    words = in_words(asked, value)
    return f"{asked.label}." if value is True else f"{asked.label}: {words.lower() if asked.choices else words}"


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name)).replace("armour", "armor").removesuffix("s")
