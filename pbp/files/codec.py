"""The model as plain JSON data, and back by way of cattrs.

What is written here must open in every later release. So a field that the data lacks takes its default, and one that
the model lacks is ignored: adding a field with a default needs no migration. Renaming or retyping one does.
"""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from datetime import datetime
from typing import Any, Literal, TypeVar, get_args, get_origin

from cattrs import Converter
from cattrs.cols import list_structure_factory, mapping_structure_factory

from pbp.model.answer import Answer
from pbp.model.board import Ruling
from pbp.rules.values import Hook, is_a

T = TypeVar("T")

_RULING_KINDS = get_args(Ruling.__annotations__["kind"])
_converter = Converter(detailed_validation=False)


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
    return _converter.structure(data, kind)


def _goes_without_saying(field: Field[Any], value: object) -> bool:
    """Only empty defaults are left out, so a later change to a default such as `boxes=7` alters no stored fight."""
    return not value and field.default is not MISSING and value == field.default


def _exactly(data: Any, kind: type[T]) -> T:
    """Left to itself, cattrs would make a number of "2", and a list of any text."""
    if not isinstance(data, kind):
        raise MalformedError(f"{kind.__name__} expected, {type(data).__name__} found")
    return data


@_converter.register_structure_hook
def _time(data: Any, _: object) -> datetime:
    try:
        return datetime.fromisoformat(_exactly(data, str))
    except ValueError:
        raise MalformedError("a time expected") from None


@_converter.register_structure_hook
def _ruling(data: Any, _: object) -> Answer | Ruling:
    """A ruling's `kind` decides, since it may gain an answer's fields."""
    is_answer = "name" in _exactly(data, dict) and data.get("kind") not in _RULING_KINDS
    return decode(Answer, data) if is_answer else decode(Ruling, data)


@_converter.register_structure_hook_factory(lambda kind: is_a(list, frozenset)(kind) or ... in get_args(kind))
def _items(kind: Any) -> Hook:
    read, gather = list_structure_factory(kind, _converter), get_origin(kind)
    return lambda data, _: gather(read(_exactly(data, list), kind))


@_converter.register_structure_hook_factory(is_a(Mapping, dict))
def _mapping(kind: Any) -> Hook:
    read = mapping_structure_factory(kind, _converter)
    return lambda data, _: read(_exactly(data, dict), kind)


@_converter.register_structure_hook_factory(is_dataclass)
def _record(kind: Any) -> Hook:
    read = _converter.gen_structure_attrs_fromdict(kind)

    def whole(data: Any, _: object) -> Any:
        try:
            return read(_exactly(data, dict), kind)
        except KeyError as lacking:
            raise MalformedError(f"{kind.__name__} has no {lacking.args[0]}") from None

    return whole


for _plain in (str, int, bool):
    _converter.register_structure_hook(_plain, _exactly)
# Any word will do, since a later release may know more of them.
_converter.register_structure_hook_func(is_a(Literal), lambda data, _: _exactly(data, str))
