"""Changes keys in the text of a TOML file, and leaves its comments and its order as they were.

tomlkit is given one statement at a time. Given a whole file, it misplaces a table that is added beside dotted keys.
"""

import re
import tomllib
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import Array, Item

from pbp.files.toml import strict_toml
from pbp.files.toml_lines import Keys, Statement, statements
from pbp.rules.values import fold

KeyChanges = Mapping[Keys, Any]  # None takes a key out, with all that is under it


def edited(text: str, changes: KeyChanges) -> str:
    lines = strict_toml(text).rstrip("\n").split("\n") if text.strip() else []
    for keys, value in changes.items():
        holder = next((each for each in statements(lines) if not each.is_heading and _starts(keys, each.keys)), None)
        if holder and (value is not None or len(holder.keys) < len(keys)):
            lines[holder.start : holder.end] = _rewritten(lines, holder, keys, value)
            continue
        lines = _without(lines, keys)
        if value is not None:
            lines = _with_new(lines, _as_written(keys, tomllib.loads("\n".join(lines))), value)
    return "".join(f"{line}\n" for line in lines)


def _starts(keys: Keys, start: Keys) -> bool:
    def plain(keys: Keys) -> list[str]:
        return [re.sub(r"\[\d+\]$", "", fold(key)) for key in keys]

    return plain(keys[: len(start)]) == plain(start)


def _as_written(keys: Keys, table: object) -> Keys:
    if not keys or not isinstance(table, Mapping):
        return keys
    key = next((written for written in table if fold(written) == fold(keys[0])), keys[0])
    return (key, *_as_written(keys[1:], table.get(key)))


def _rewritten(lines: list[str], holder: Statement, keys: Keys, value: object) -> list[str]:
    document = tomlkit.parse("\n".join(lines[holder.start : holder.end]))
    *path, last = _as_written(keys[len(holder.heading) :], document)
    table: MutableMapping[str, Any] = document
    for key in path:
        if key not in table:
            if value is None:
                return lines[holder.start : holder.end]
            table[key] = tomlkit.inline_table()
        table = table[key]
    if value is None:
        table.pop(last, None)
    elif isinstance(value, list) and isinstance(table.get(last), Array) and holder.end - holder.start > 1:
        _refill(table[last], value)
    else:
        table[last] = _inline(value)
    return document.as_string().rstrip("\n").split("\n")


def _refill(array: Array, items: list[Any]) -> None:
    """Item by item, since a list on several lines may have a comment beside each."""
    kept = next(
        count for count in range(len(items), -1, -1) if [x for x in array if x in items[:count]] == items[:count]
    )
    for place in reversed(range(len(array))):
        if array[place] not in items[:kept]:
            del array[place]
    array.extend(map(_inline, items[kept:]))


def _without(lines: list[str], keys: Keys) -> list[str]:
    found = list(statements(lines))
    gone = [each for each in found if _starts(each.keys, keys)]
    rest = [each for each in found if each not in gone and _starts(keys, each.heading) and len(each.heading) > 1]
    if gone and len(rest) == 1 and "#" not in lines[rest[0].start]:  # a row's heading, with nothing left under it
        gone += rest
    doomed = {number for each in gone for number in range(each.start, each.end)}
    doomed |= {each.start - 1 for each in gone if each.is_heading and not lines[each.start - 1].strip()}
    return [line for number, line in enumerate(lines) if number not in doomed]


def _with_new(lines: list[str], keys: Keys, value: object) -> list[str]:
    def line(keys: Keys) -> str:
        return f"{_dotted(keys)} = {_inline(value).as_string()}"

    found = list(statements(lines))
    own = [each for each in found if _starts(keys, each.heading) and len(each.heading) == len(keys) - 1]
    if own or len(keys) == 1:
        place = _example(lines, own[0].end if len(keys) > 1 else 0, keys[-1]) or (own[-1].end if own else 0)
        return [*lines[:place], line(keys[-1:]), *lines[place:]]
    # A table that dotted keys have begun cannot be given a heading.
    dotted = [each for each in found if not each.is_heading and _starts(keys, each.keys[: len(each.heading) + 1])]
    if dotted:
        near = max(reversed(dotted), key=lambda each: len(each.heading))
        return [*lines[: near.end], line(keys[len(near.heading) :]), *lines[near.end :]]
    return [*lines, *[""] * bool(lines), f"[{_dotted(keys[:-1])}]", line(keys[-1:])]


def _example(lines: list[str], top: int, key: str) -> int | None:
    """The place just under a comment such as "#key = 1", in the table that starts at `top`."""
    for number in range(top, len(lines)):
        if re.match(r"#?\s*\[", lines[number]):
            break
        if re.match(rf"#\s*{re.escape(key)}\s*=", lines[number]):
            return number + 1
    return None


def _dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys)


def _inline(value: Any) -> Item:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    item: Item = tomlkit.item(value)
    return item
