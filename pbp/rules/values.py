"""Turns a TOML table into one of ruleset.py's dataclasses, or says which key is wrong and what it should hold."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cache
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from pbp.model.errors import PbpError

Row = TypeVar("Row")

_ROLL_KINDS = ("initiative", "attack", "defense", "damage", "soak", "gift", "shift", "rage-roll", "healing", "roll")
CHOICES = {"willpower_barred": _ROLL_KINDS, "unsettles": _ROLL_KINDS}
_BY_KIND_OF_ROLL = ("dice", "successes")
_MAY_BE_EMPTY = {
    "words", "roll", "weapons", "doubles", "unsettles", "willpower_barred", "one_of", "stamina_soaks", "waives",
    "takes_as_bashing", "soaks", "may_soak", "may_not_soak", "blood_raises",
}  # fmt: skip
_DIFFICULTIES = ("difficulty", "defense_difficulty", "healing_difficulty", "raging_up_difficulty", "shift_difficulty")
_MODIFIERS = (
    "damage", "form_damage", "attack_difficulty", "difficulty_to_be_hit", "traits", "initiative", "difficulties",
    "drains", "boxes",
)  # fmt: skip
_RANGES = {
    **dict.fromkeys(_DIFFICULTIES, (2, 10)),
    **dict.fromkeys((*_MODIFIERS, "strength", "dexterity", "stamina"), (-30, 30)),
    **dict.fromkeys(("frenzy_successes", "thrall_successes"), (1, 30)),
}


def fill(shape: type[Row], table: Mapping[str, Any], where: str) -> Row:
    """`where` is the table's dotted name, for errors."""
    hints = _hints(shape)  # type: ignore[arg-type]
    for key in table:
        if key not in hints:
            raise unknown_key(where, key, hints)
    return shape(**{key: _convert(value, hints[key], key, dotted(where, key)) for key, value in table.items()})


def as_table(value: object, where: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise wrong_value(where, f"a table, written [{where}]", value)
    return value


def as_text(value: object, where: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong_value(where, "some text in quotes", value)
    return " ".join(value.split())


def as_words(value: object, where: str) -> tuple[str, ...]:
    return tuple(fold(as_text(item, where)) for item in as_list(value))


def fold(words: str) -> str:
    """A name as the tables key it."""
    return " ".join(words.replace("’", "'").lower().split())


def dotted(where: str, key: str) -> str:
    bare = key.replace("_", "").replace("-", "").isalnum()
    return f"{where}.{key if bare else shown(key)}".lstrip(".")


def shown(value: object) -> str:
    """A value as TOML spells it, on one line."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return '"' + " ".join(value.split())[:80] + '"'
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(shown, value[:12])) + "]"
    return str(value)


def nearest(word: str, known: Iterable[str], likeness: float = 0.0) -> str | None:
    from difflib import get_close_matches

    word, known = word.lower(), list(known)
    holding = [other for other in known if word in other] if len(word) > 3 else []
    return next(iter(get_close_matches(word, holding or known, 1, likeness)), None)


def unknown_key(where: str, key: str, known: Iterable[str]) -> PbpError:
    return PbpError(f"{dotted(where, key)} is not a known key. The nearest is {nearest(key, known)}.")


def wrong_value(where: str, expected: str, value: object) -> PbpError:
    return PbpError(f"{where} should be {expected}, not {shown(value)}.")


def one_of(choices: Iterable[object]) -> str:
    *others, last = map(shown, choices)
    return f"{', '.join(others)} or {last}" if others else last


@cache
def _hints(shape: Any) -> dict[str, Any]:
    return {field.name: field.type for field in fields(shape)}


def as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _convert(value: object, hint: Any, key: str, where: str) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is tuple:
        if not as_list(value) and key not in _MAY_BE_EMPTY:
            raise wrong_value(where, "at least one value", value)
        return tuple(_convert(item, arguments[0], key, where) for item in as_list(value))
    if origin is Mapping:
        names, items = ("unsettles", "traits") if key in _BY_KIND_OF_ROLL else ("", key)
        return {
            _convert(name, arguments[0], names, f"A key of {where}"): _convert(
                item, arguments[1], items, dotted(where, name)
            )
            for name, item in as_table(value, where).items()
        }
    if NoneType in arguments:
        return _convert(value, arguments[0], key, where)
    if origin is Literal or key in CHOICES:
        return choice(value, arguments or CHOICES[key], where)
    if hint is bool:
        if not isinstance(value, bool):
            raise wrong_value(where, "true or false", value)
        return value
    if hint is int:
        return number(value, *_RANGES.get(key, (0, 30)), where)
    text = as_text(value, where)
    return text if key in ("name", "health_levels", "stats") else fold(text)


def choice(value: object, choices: tuple[str, ...], where: str) -> str:
    if not isinstance(value, str) or fold(value) not in choices:
        raise wrong_value(where, one_of(choices), value)
    return fold(value)


def number(value: object, lowest: int, highest: int, where: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
        raise wrong_value(where, f"a whole number from {lowest} to {highest}", value)
    return value
