"""The model as plain JSON data and back.

What is written here must open in every later release. So a field that the data lacks takes its default, and one that
the model lacks is ignored: adding a field with a default needs no migration. Renaming or retyping one does.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")
Reader = Callable[[Any], Any]


class MalformedError(ValueError):
    """The data does not have the shape of the model."""


def encode(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(encode, value), key=str)
    if isinstance(value, datetime):
        return value.isoformat()
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: encode(item) for field, item in pairs if not _goes_without_saying(field, item)}
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    raise TypeError(f"{type(value).__name__} cannot be archived")


def decode(kind: type[T], data: Any) -> T:
    value: T = _reader(kind)(data)  # type: ignore[arg-type]
    return value


def _goes_without_saying(field: Field[Any], value: object) -> bool:
    """Only empty defaults are left out, so a later change to a default such as `boxes=7` alters no stored fight."""
    return not value and field.default is not MISSING and value == field.default


@cache
def _reader(kind: Any) -> Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data: data
    if origin is Literal:  # a later release may know more words
        return lambda data: _expect(type(arguments[0]), data)
    if origin in (Union, UnionType):
        return _either([choice for choice in arguments if choice is not NoneType], NoneType in arguments)
    if origin is frozenset:
        return lambda data: frozenset(map(_reader(arguments[0]), _expect(list, data)))
    if origin is tuple:
        return _tuple(arguments)
    if origin in (Mapping, dict):
        read = _reader(arguments[1])
        return lambda data: {key: read(item) for key, item in _expect(dict, data).items()}
    if kind is datetime:
        return _time
    if isinstance(kind, type) and is_dataclass(kind):
        return _dataclass(kind)
    return lambda data: _expect(kind, data)


def _expect(kind: type[T], data: Any) -> T:
    if not isinstance(data, kind):
        raise MalformedError(f"{kind.__name__} expected, {type(data).__name__} found")
    return data


def _time(data: Any) -> datetime:
    try:
        return datetime.fromisoformat(_expect(str, data))
    except ValueError:
        raise MalformedError("a time expected") from None


def _either(choices: list[Any], optional: bool) -> Reader:
    """Dataclasses are told apart by the words of their `kind`, since either may gain the other's fields."""
    readers = [_reader(choice) for choice in choices]
    kinds = (get_type_hints(choice).get("kind") if is_dataclass(choice) else None for choice in choices)
    by_kind = {word: reader for reader, kind in zip(readers, kinds, strict=True) for word in get_args(kind)}

    def read(data: Any) -> Any:
        if data is None and optional:
            return None
        if isinstance(data, dict) and (meant := by_kind.get(str(data.get("kind")))):
            return meant(data)
        for reader in readers[:-1]:
            try:
                return reader(data)
            except MalformedError:
                continue
        return readers[-1](data)

    return read


def _tuple(kinds: tuple[Any, ...]) -> Reader:
    if kinds[-1] is Ellipsis:
        item = _reader(kinds[0])
        return lambda data: tuple(map(item, _expect(list, data)))

    def read(data: Any) -> tuple[Any, ...]:
        if len(_expect(list, data)) != len(kinds):
            raise MalformedError(f"{len(kinds)} items expected")
        return tuple(_reader(kind)(item) for kind, item in zip(kinds, data, strict=True))

    return read


def _dataclass(kind: type) -> Reader:
    readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
    required = {f.name for f in fields(kind) if f.default is MISSING and f.default_factory is MISSING}

    def read(data: Any) -> Any:
        if lacking := required - _expect(dict, data).keys():
            raise MalformedError(f"{kind.__name__} has no {min(lacking)}")
        return kind(**{name: readers[name](item) for name, item in data.items() if name in readers})

    return read
