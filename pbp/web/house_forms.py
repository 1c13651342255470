"""House rules as forms. The fields come from the rule set's own shapes, so a new key needs no code here."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields, replace
from functools import cache
from importlib.resources import files
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.rules.catalogue import all_rules
from pbp.rules.loading import RULE_SETS, load_rule_set, read_data
from pbp.rules.ruleset import RuleSet, Switches
from pbp.rules.values import as_list, dotted, fold
from pbp.toml_lines import Keys
from pbp.web.fields import Field, FieldError, Group

_ANY_OF = "To accept several, put commas between them."
_WORD_TABLES = {
    "nicknames": ("Nicknames", "One a line, such as: Red = Wren Oakes"),
    "words": ("Your players' words", "One a line, with a word that pbp knows, such as: wins = successes"),
    "secondary": ("Secondary Abilities", "One a line, with those that it may replace, such as: iskakku = melee"),
}


@cache
def rule_words() -> dict[str, Any]:
    return tomllib.loads(files("pbp.templates").joinpath("web/rule_words.toml").read_text(encoding="utf-8"))


class House:
    """A board's house rules, beside what it would have with none under [house] in its settings file."""

    def __init__(self, board: Board, bare: Board) -> None:
        names = (board.rules,) if board.rules else RULE_SETS
        self.own = board.house
        self.now = [load_rule_set(name, board.house) for name in names]
        self.usual = [load_rule_set(name, bare.house) for name in names]

    def sections(self) -> dict[str, list[Group]]:
        """Every house rule that is no row of a table."""
        sections: dict[str, list[Group]] = {}
        for rule in all_rules().values():
            if rule.switches:
                group = Group(rule.title, [self._switch(key) for key in rule.switches], rule.text)
                sections.setdefault(rule.section, []).append(group)
        forms = [Group(form.title(), list(self._form(form))) for form in self.now[0].forms]
        return {**sections, "What each form adds": forms, "Your board's words": [Group("", list(self._words()))]}

    def changes(self, values: Mapping[str, Any]) -> dict[Keys, Any]:
        """For the settings file, from the fields of `sections`. What is as usual is taken out of it."""
        changes: dict[Keys, Any] = {}
        for name, value in values.items():
            keys = tuple(name.split("."))
            if name in _WORD_TABLES:
                changes |= self._word_changes(name, value or [])
            elif name == "rollers":
                changes["house", name] = value and [{"format": line} for line in value]
            else:
                usual = [_at(each if len(keys) > 1 else each.switches, keys) for each in self.usual]
                value = [] if value is None and name == "willpower_barred" else value
                changes["house", *keys] = _unless_usual(value, usual)
        return changes

    def rows(self, table: str) -> Mapping[str, Any]:
        rows: Mapping[str, Any] = getattr(self.now[0], table)
        return rows

    def status(self, table: str, key: str) -> Literal["added", "changed", ""]:
        usual = getattr(self.usual[0], table).get(key)
        return "added" if usual is None else "changed" if usual != self.rows(table)[key] else ""

    def row_fields(self, table: str, key: str | None) -> Iterator[Field]:
        """With no `key`, for a new row."""
        row = self.rows(table)[key] if key else None
        usual = getattr(self.usual[0], table).get(key)
        for each in fields(next(iter(self.rows(table).values()))):
            label, *hint = {**rule_words()["any"], **rule_words().get(table, {})}.get(each.name, [_plain(each.name)])
            asked = _field(each.name, label, each.type, "".join(hint))
            if each.name == "name":
                continue
            if row is None:  # a box is left blank, so that only what is typed is saved
                is_picked = asked.kind in ("flag", "one") and each.default is not MISSING
                yield replace(asked, value=each.default if is_picked else None)
            elif each.name == "words" and usual:  # a board adds to these, and takes none away
                known = f" pbp knows: {', '.join(usual.words)}." if usual.words else ""
                yield replace(asked, value=[w for w in row.words if w not in usual.words], hint=asked.hint + known)
            else:
                yield _valued(asked, getattr(row, each.name), getattr(usual or row, each.name))

    def row_changes(self, table: str, name: str, values: Mapping[str, Any]) -> dict[Keys, Any]:
        """`name` is the row's key, or what a new one is to be called."""
        usual = getattr(self.usual[0], table).get(name)
        changes: dict[Keys, Any] = {}
        for key, value in values.items():
            before = [getattr(usual, key)] if usual and key not in ("words", "settled") else []
            if value is None and before and before[0] and self._may_be_empty(table, name, key, before[0]):
                value = {} if isinstance(before[0], Mapping) else []
            changes["house", table, self.written(table, name), key] = _unless_usual(value, before)
        return changes

    def written(self, table: str, key: str) -> str:
        """A row's name in the settings, where "claws" may stand for "claw"."""
        names: list[str] = list(self.own.get(table, {}))
        loose = (name for name in names if fold(name) not in self.rows(table) and loosely(fold(name)) == loosely(key))
        return next((name for name in names if fold(name) == key), None) or next(loose, key)

    def _may_be_empty(self, table: str, name: str, key: str, usual: object) -> bool:
        try:
            load_rule_set(self.now[0].name, {table: {name: {key: {} if isinstance(usual, Mapping) else []}}})
        except PbpError:
            return False
        return True

    def _switch(self, key: str) -> Field:
        wording = {name: text for name, text in read_switches()[key].items() if name != "rule"}
        hint = next(each.type for each in fields(Switches) if each.name == key)
        asked = _field(key, wording.get("text", _plain(key)).replace("{}.", "…").replace("{}", "…"), hint)
        if asked.kind == "flag" and not wording["false"]:
            asked = replace(asked, label=wording["true"])
        elif "text" not in wording:
            choices = {{"true": True, "false": False}.get(value, value): text for value, text in wording.items()}
            several = asked.kind == "several"
            advice = "Each that is ticked is accepted." if several else ""
            asked = replace(asked, kind="several" if several else "one", choices=choices, ranked=several, hint=advice)
        elif key in ("wound_penalties", "health_levels", "willpower_barred"):
            asked = replace(asked, hint="")
        now, usual = ([getattr(each.switches, key) for each in sets] for sets in (self.now, self.usual))
        if usual[0] == usual[-1]:
            return _valued(asked, now[0], usual[0])
        ways = " ".join(
            f"{each.name.title()}: {_in_words(asked, value)}" for each, value in zip(self.usual, usual, strict=True)
        )
        if asked.kind == "one":
            asked = replace(asked, choices={None: "As the fight's rule set has it.", **asked.choices})
        else:
            ways = f"Left blank, it is as the fight's rule set has it. {ways}"
        is_own = now != usual
        return replace(asked, value=now[0] if is_own else None, hint=ways, usual="By the rule set." if is_own else None)

    def _form(self, form: str) -> Iterator[Field]:
        for key, (label,) in rule_words()["forms"].items():
            now, usual = (_at(sets[0], ("forms", form, key)) for sets in (self.now, self.usual))
            yield _valued(Field(f"forms.{form}.{key}", label, figures=True), now, usual)

    def _words(self) -> Iterator[Field]:
        for table, (label, hint) in _WORD_TABLES.items():
            lines = [f"{word} = {', '.join(as_list(meant))}" for word, meant in self.own.get(table, {}).items()]
            yield Field(table, label, "lines", lines, hint)
        hint = "A line as it prints one, with {faces}, {pool}, {difficulty}, {successes} or {skip} for what varies."
        yield Field(
            "rollers", "Your dice roller", "lines", [row["format"] for row in self.own.get("rollers", ())], hint
        )

    def _word_changes(self, table: str, lines: list[str]) -> dict[Keys, Any]:
        pairs = {}
        for line in lines:
            word, _, meant = (part.strip() for part in line.partition("="))
            if not word or not meant:
                raise FieldError(table, f'"{line}" needs two halves, with = between them.')
            pairs[fold(word)] = word, _single(re.split(r"\s*,\s*", meant)) if table == "secondary" else meant
        gone = {("house", table, word): None for word in self.own.get(table, {}) if fold(word) not in pairs}
        return gone | {("house", table, word): meant for word, meant in pairs.values()}


def beside_its_field(error: PbpError, under: Keys, asked: Iterable[Field]) -> PbpError:
    """An error that names a key of the settings, reworded for that key's field."""
    where = ""
    for key in under:
        where = dotted(where, fold(key))
    for each in asked:
        name = re.escape(f"{where}.{each.name}")
        if found := re.search(
            rf"(?i)(?:(A \w+) (?:of|in) )?{name}(?:\.(?:\"[^\"]*\"|[\w-]+))? (should be .*)", str(error)
        ):
            return FieldError(
                each.name,
                f"{'Each name' if found[1] else 'This'} {found[2]}".replace("health_levels", "the health boxes"),
            )
        if re.search(rf"(?i){re.escape(where)} has no {each.name}\b", str(error)):
            return FieldError(each.name, "This cannot be left blank.")
    return error


@cache
def read_switches() -> dict[str, Any]:
    return read_data("switches")


def _field(name: str, label: str, hint: Any, advice: str = "") -> Field:
    """The field for a value of the type `hint`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if NoneType in arguments:
        inner = _field(name, label, arguments[0], advice)
        if inner.kind == "flag":
            inner = replace(inner, kind="one", choices={True: "Yes", False: "No"})
        return replace(inner, choices={None: "Not set", **inner.choices}) if inner.choices else inner
    if origin is Literal:
        return Field(name, label, "one", hint=advice, choices={value: _plain(value) for value in arguments})
    if origin is Mapping:
        return Field(name, label, "pairs", hint=advice, figures=True)
    if origin is tuple:
        item = _field(name, label, arguments[0], advice)
        if item.kind == "text":
            return replace(item, kind="list", hint=f"{advice} {_ANY_OF}".strip() if item.figures else advice)
        return replace(item, kind="several")
    return Field(name, label, "flag" if hint is bool else "text", hint=advice, figures=hint is int)


def _valued(asked: Field, value: object, usual: object) -> Field:
    return replace(asked, value=value, usual=None if value == usual else _in_words(asked, usual))


def _in_words(asked: Field, value: object) -> str:
    if asked.kind == "flag":
        return "On." if value else "Off."
    typed = replace(asked, value=value).typed
    return " Or: ".join(asked.options.get(each, each).rstrip(".") + "." for each in typed) or "None."


def _at(holder: RuleSet | Switches, keys: Keys) -> Any:
    found: Any = holder
    for key in keys:
        found = found[key] if isinstance(found, Mapping) else getattr(found, key)
    return found


def _unless_usual(value: Any, usual: list[Any]) -> Any:
    return None if usual and all(as_list(value) == as_list(each) for each in usual) else _single(value)


def loosely(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name)).replace("armour", "armor").removesuffix("s")


def _single(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _plain(key: object) -> str:
    return re.sub("[_-]", " ", str(key)).capitalize()
