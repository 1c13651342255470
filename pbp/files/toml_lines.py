"""Where each key of a TOML file is written. Parsers do not say, and stop at the first line that is wrong."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pbp.files.toml import parse_toml
from pbp.model.errors import PbpError
from pbp.rules.values import fold

Keys = tuple[str, ...]

_STARTS_ANOTHER = re.compile(r"""\s*(?:\[+[\w.-]+[^,=]*$|[\w."' -]+=)""")
_LONGEST = 500  # lines of one value


class Statement(NamedTuple):
    """A heading, or a key with its value, on `lines[start:end]`."""

    start: int
    end: int
    keys: Keys  # from the top of the file, in lower case; the second [[watch]] is "watch[2]"
    heading: Keys  # the one that it is under, or is
    is_heading: bool
    is_sound: bool


def statements(lines: list[str]) -> Iterator[Statement]:
    heading: Keys = ()
    arrays: list[Keys] = []
    end = 0
    for start, line in enumerate(lines):
        if start < end or not line.strip() or line.lstrip().startswith(("#", "```")):
            continue
        is_heading = line.lstrip().startswith("[")
        end, is_sound = _extent(lines, start, is_heading)
        keys = _keys(_parsed(line if is_heading else f"{line.partition('=')[0]}= 0"))
        if keys and line.lstrip().startswith("[["):
            arrays.append(keys)
            keys = (*keys[:-1], f"{keys[-1]}[{arrays.count(keys)}]")
        heading = keys if is_heading else heading
        yield Statement(start, end, keys if is_heading else (*heading, *keys), heading, is_heading, is_sound)


def statement_blamed(lines: list[str], message: str) -> Statement | None:
    """The one that an error is about: by the line that the parser gave, else by the longest key that it names."""
    found = list(statements(lines))
    if "is not valid TOML" in message:
        at = re.search(r"\(at line (\d+)", message)
        reached = [each for each in found if at is None or each.start < int(at[1])]
        return next((each for each in reached if not each.is_sound), reached[-1] if reached else None)
    subject = fold(message)
    if twice := re.match(r"(.+) is given twice", subject):
        return next((each for each in reversed(found) if twice[1] in each.keys[-1:]), None)
    subject = re.sub(r"^a \w+ (?:of|in) ", "", subject).replace("[1]", "")
    named = [(_shared(each.keys, subject), each) for each in found]
    # Of two that share as much with it, the one that says no more: a row's heading, and not one of its keys.
    best = max(named, key=lambda pair: (pair[0], -len(pair[1].keys)), default=None)
    return best[1] if best and best[0] else None


def _shared(keys: Keys, subject: str) -> int:
    """How many of the keys the subject starts with. It may say "claw" for a row that is written "claws"."""
    pattern = ""
    for count, key in enumerate(keys):
        name = re.escape(key.removesuffix("[1]").removesuffix("s"))
        pattern += rf'"?{name}s?"?[ .:]'
        if not re.match(pattern, subject):
            return count
    return len(keys)


def _extent(lines: list[str], start: int, is_heading: bool) -> tuple[int, bool]:
    """Where a statement ends, and whether it parses."""
    in_text = '"""' in lines[start] or "'''" in lines[start]
    end = start + 1
    last = start + 1 if is_heading else min(len(lines), start + _LONGEST)
    while _parsed("\n".join(lines[start:end])) is None:
        if end >= last or (not in_text and _STARTS_ANOTHER.match(lines[end])):
            return end, False
        end += 1
    return end, True


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return parse_toml(text, "")
    except PbpError:
        return None


def _keys(table: object) -> Keys:
    keys = []
    while isinstance(table, dict) and table:
        ((key, table),) = table.items()
        keys.append(fold(key))
    return tuple(keys)
