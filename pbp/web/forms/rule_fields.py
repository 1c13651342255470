"""What the forms of house rules share: a field for each type of value, and errors reworded for their fields."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from pbp.files.toml_lines import Keys
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.rules.loading import RULE_SETS, load_rule_set
from pbp.rules.values import as_list, dotted, fold
from pbp.web.forms.fields import FieldError, FormField

_ANY_OF = "To accept several, put commas between them."
_PLAIN_LISTS = ("wound_penalties",)  # one value, and not a list of readings


class House:
    """A board's rule sets, beside what they would be with nothing under [house] in its settings file."""

    def __init__(self, board: Board, bare: Board) -> None:
        names = (board.rules,) if board.rules else RULE_SETS
        self.own = board.house
        self.now = [load_rule_set(name, board.house) for name in names]
        self.usual = [load_rule_set(name, bare.house) for name in names]


@cache
def rule_words() -> dict[str, Any]:
    return tomllib.loads(files("pbp.templates").joinpath("web/rule_words.toml").read_text(encoding="utf-8"))


def table_words() -> dict[str, list[str]]:
    tables: dict[str, list[str]] = rule_words()["tables"]
    return tables


def field_for(name: str, label: str, type: Any, hint: str = "") -> FormField:
    origin, arguments = get_origin(type), get_args(type)
    if origin is Annotated and not arguments[1].choices:
        return field_for(name, label, arguments[0], hint)
    if NoneType in arguments:
        inner = field_for(name, label, arguments[0], hint)
        return replace(inner, choices={None: "Not set", **inner.choices}) if inner.choices else inner
    if origin is Mapping:
        return FormField(name, label, "pairs", hint=hint, figures=True)
    if origin is tuple:
        item = field_for(name, label, arguments[0], hint)
        if item.kind != "text":
            return replace(item, kind="several")
        takes_readings = item.figures and name not in _PLAIN_LISTS
        return replace(item, kind="list", hint=f"{hint} {_ANY_OF}".strip() if takes_readings else hint)
    if origin in (Literal, Annotated):
        choices = arguments if origin is Literal else arguments[1].choices
        words = rule_words()["choices"].get(name, {})
        return FormField(
            name, label, "one", hint=hint, choices={each: words.get(each, plain(each)) for each in choices}
        )
    return FormField(name, label, "flag" if type is bool else "text", hint=hint, figures=type is int)


def valued(asked: FormField, value: object, usual: object) -> FormField:
    return replace(asked, value=value, usual=None if value == usual else in_words(asked, usual))


def in_words(asked: FormField, value: object) -> str:
    if asked.kind == "flag":
        return "On." if value else "Off."
    words = [asked.options.get(each, each) for each in replace(asked, value=value).typed]
    if asked.kind == "list" and _ANY_OF in asked.hint:
        words = [each.replace(", ", " or ") for each in words]
    return (" Or: " if asked.ranked else ", ").join(words).rstrip(".") + "." if words else "None."


def unless_usual(value: Any, usual: list[Any]) -> Any:
    """As the settings file should hold it: not at all, if it is each of `usual`."""
    if usual and all(as_list(value) == as_list(each) for each in usual):
        return None
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def plain(key: str) -> str:
    return re.sub("[_-]", " ", key).capitalize()


def beside_its_field(error: PbpError, under: Keys, asked: Iterable[FormField]) -> PbpError:
    """An error that names a key of the settings, reworded for that key's field."""
    where = ""
    for key in under:
        where = dotted(where, fold(key))
    for each in asked:
        key = re.escape(f"{where}.{each.name}") + r'(?:\.(?:"[^"]*"|[\w-]+))?'
        if found := re.search(rf"(?i)(A \w+ (?:of|in) )?{key} (should be .*)", str(error)):
            expected = found[2].replace("health_levels", "the health boxes")
            return FieldError(each.name, f"{'Each name' if found[1] else 'This'} {expected}")
        if re.search(rf"(?i){re.escape(where)} has no {each.name}\b", str(error)):
            return FieldError(each.name, "This cannot be left blank.")
    return error
