"""Reads a TOML value as its type says, with cattrs, or says which key is wrong and what it should hold."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from cattrs import BaseValidationError, ClassValidationError, Converter, ForbiddenExtraKeysError
from cattrs.cols import list_structure_factory, mapping_structure_factory

from pbp.model.errors import PbpError

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]
Unknown = Callable[[str, str, Iterable[str]], PbpError]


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


def as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


@dataclass(frozen=True)
class Check(Generic[T]):
    """What a value must be. Call it, or put it in a type: `Annotated[int, number(2, 10)]`."""

    expected: str  # ends the sentence "KEY should be ..."
    holds: Callable[[Any], object]
    tidy: Callable[[Any], T]
    choices: tuple[str, ...] = ()

    def __call__(self, value: object, where: str | None = None) -> T:
        if self.holds(value):
            return self.tidy(value)
        raise _UnfitError(self, value) if where is None else self.refusal(value, where)

    def refusal(self, value: object, where: str) -> PbpError:
        return wrong_value(where, self.expected.format(where=where), value)


class _UnfitError(Exception):
    """A check and the value that failed it, on their way up to where the key is known."""


def number(least: int, most: int) -> Check[int]:
    return Check(f"a whole number from {least} to {most}", lambda n: type(n) is int and least <= n <= most, int)


def choice(choices: tuple[str, ...]) -> Check[str]:
    return Check(one_of(choices), lambda word: isinstance(word, str) and fold(word) in choices, fold, choices)


as_table: Check[dict[str, Any]] = Check("a table, written [{where}]", lambda value: isinstance(value, Mapping), dict)
as_text = Check("some text in quotes", lambda s: isinstance(s, str) and s.strip(), lambda s: " ".join(s.split()))
_as_flag = Check("true or false", lambda value: isinstance(value, bool), bool)
_as_count = number(0, 30)

# A plain `int` is from 0 to 30, a plain `str` is folded, and one value may stand for a tuple of them.
Text = Annotated[str, as_text]
Difficulty = Annotated[int, number(2, 10)]
Bonus = Annotated[int, number(-30, 30)]
Several = Annotated[tuple[T, ...], Check("at least one value", as_list, as_list)]


def is_a(*generics: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in generics


_converter = Converter(forbid_extra_keys=True)
_converter.register_structure_hook(bool, lambda value, _: _as_flag(value))
_converter.register_structure_hook(int, lambda value, _: _as_count(value))
_converter.register_structure_hook(str, lambda value, _: fold(as_text(value)))


@_converter.register_structure_hook_factory(is_a(Literal))
def _word(kind: Any) -> Hook:
    check = choice(get_args(kind))
    return lambda value, _: check(value)


@_converter.register_structure_hook_factory(is_a(tuple))
def _items(kind: Any) -> Hook:
    read = list_structure_factory(kind, _converter)
    return lambda value, _: tuple(read(as_list(value), kind))


@_converter.register_structure_hook_factory(is_a(Mapping))
def _mapping(kind: Any) -> Hook:
    read = mapping_structure_factory(kind, _converter)
    return lambda value, _: read(as_table(value), kind)


@_converter.register_structure_hook_factory(is_a(Annotated))
def _checked(kind: Any) -> Hook:
    inner, check = get_args(kind)
    if inner in (str, int, float):
        return lambda value, _: check(value)
    read = _converter.get_structure_hook(inner)
    return lambda value, _: read(check(value), inner)


def fill(shape: type[T], value: object, where: str, unknown: Unknown = unknown_key) -> T:
    """`where` is the value's dotted name, and `unknown` words the error for a key that `shape` lacks."""
    try:
        return _converter.structure(value, shape)
    except BaseValidationError as faults:
        raise _first(faults, where, unknown) from None


def _first(faults: BaseValidationError, where: str, unknown: Unknown) -> PbpError:
    """cattrs gathers every fault in a tree, and notes on each the key or the place that it is under."""
    if isinstance(extra := faults.exceptions[-1], ForbiddenExtraKeysError):  # a misspelt key is also a missing one
        return unknown(where, min(extra.extra_fields), get_type_hints(extra.cl))
    fault = faults.exceptions[0]
    note: Any = fault.__notes__[-1]
    if isinstance(faults, ClassValidationError):
        where = dotted(where, note.name)
    elif isinstance(note.index, str):
        where = f"A key of {where}" if "mapping key" in note.partition("@")[0] else dotted(where, note.index)
    elif isinstance(fault, ClassValidationError):
        where = f"{where}[{note.index + 1}]"
    if isinstance(fault, BaseValidationError):
        return _first(fault, where, unknown)
    if isinstance(fault, KeyError):
        return PbpError(f"{where} is missing. It should be {get_args(note.type)[1].expected}.")
    check, value = fault.args
    return Check.refusal(check, value, where)
