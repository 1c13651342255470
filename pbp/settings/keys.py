"""The keys of a settings file, what each may hold, and what to say of one that is wrong.

Every audit reads these, and importing a validation library would add a third to its start.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pbp.model.errors import PbpError
from pbp.rules.loading import HOUSE_KEYS
from pbp.rules.values import dotted, nearest, one_of, unknown_key, wrong_value

_SECRETS = ("client_secret", "password", "refresh_token")
_DAY = 86_400
_ONE_LINE = r"[^\x00-\x1f]+"
_URL = r"(?i)https?://\S+"


class Key(NamedTuple):
    expected: str  # ends the sentence "KEY should be ..."
    read: Callable[[Any], Any]  # a value as the settings hold it, or None if it will not do
    many: bool = False  # a list of such values, for which one text may stand
    required: bool = False


def _text(expected: str, pattern: str = _ONE_LINE, *, many: bool = False, required: bool = False) -> Key:
    def read(value: object) -> str | None:
        return value.strip() if isinstance(value, str) and re.fullmatch(pattern, value.strip()) else None

    return Key(expected, read, many, required)


def _choice(*choices: str) -> Key:
    return Key(one_of(choices), lambda value: word if (word := str(value).strip().lower()) in choices else None)


def _seconds(least: int, most: int) -> Key:
    return Key(
        f"a number of seconds from {least} to {most}",
        lambda value: float(value) if type(value) in (int, float) and least <= value <= most else None,
    )


def _table(expected: str, *, many: bool = False) -> Key:
    return Key(expected, lambda value: value if isinstance(value, dict) else None, many)


TABLES: dict[str, dict[str, Key]] = {
    "": {
        "rules": _text('"diceless", "rolled" or a file of house rules'),
        "moderators": _text("a list of account names, each in quotes", many=True),
        "bots": _text("a list of account names, each in quotes", many=True),
        "hidden": _text('a list of characters\' names, each in quotes, or "*"', many=True),
        "sheets": _text('a list of files and folders, such as ["sheets/"]', many=True),
        "archive": _text("a file's name in quotes"),
        "outbox": _text("a folder's name in quotes"),
        "templates": _text("a folder's name in quotes"),
        "poll_seconds": _seconds(1, _DAY),
        "house": _table("a table, written [house]"),
        "proboards": _table("a table, written [proboards]"),
        "reddit": _table("a table, written [reddit]"),
        "skin": _table("a table, written [skin]"),
        "watch": _table("a list of tables, each written [[watch]]", many=True),
    },
    "proboards": {"delay_seconds": _seconds(0, 3600)},
    "reddit": {
        "client_id": _text("the app's id in quotes"),
        "username": _text("an account's name in quotes"),
        "subreddits": _text('a list of names, such as ["sept"]', many=True),
        "settle_seconds": _seconds(0, _DAY),
        "replies_per_hour": Key("a whole number, 1 or more", lambda n: n if type(n) is int and n >= 1 else None),
        "oauth_url": _text("an address that starts with http:// or https://", _URL),
        "reddit_url": _text("an address that starts with http:// or https://", _URL),
    },
    "skin": {
        **dict.fromkeys(("post", "author", "body"), _text("a CSS selector in quotes", required=True)),
        **dict.fromkeys(("date", "quotes", "dice", "pages"), _text("a CSS selector in quotes")),
    },
    "watch": {
        "url": _text("a thread's address, starting with https://", _URL, required=True),
        "reply": _choice("always", "mistakes", "never"),
    },
}


def checked(file: dict[str, Any]) -> dict[str, Any]:
    """A whole file's keys, with their values tidied. The house rules are left for the rule set to check."""
    given = _checked(file, "", "")
    for key in given.get("house", ()):
        if key in TABLES[""]:
            raise _misplaced("house", key, "")
    return {
        **given,
        "proboards": _checked(given.get("proboards", {}), "proboards", "proboards"),
        "reddit": _checked(given.get("reddit", {}), "reddit", "reddit"),
        "skin": given.get("skin") and _checked(given["skin"], "skin", "skin"),
        "watch": [_checked(table, "watch", f"watch[{n}]") for n, table in enumerate(given.get("watch", ()), 1)],
    }


def _checked(table: dict[str, Any], heading: str, where: str) -> dict[str, Any]:
    keys = TABLES[heading]
    for name in table:  # first, since a misspelt key is also a missing one
        if name not in keys:
            raise _unknown(where, name, list(keys))
    for name, key in keys.items():
        if key.required and name not in table:
            raise PbpError(f"{dotted(where, name)} is missing. It should be {key.expected}.")
    return {name: _value(table[name], key, dotted(where, name)) for name, key in keys.items() if name in table}


def _value(value: object, key: Key, where: str) -> Any:
    if not key.many:
        if (read := key.read(value)) is not None:
            return read
    elif isinstance(value, list | str):
        items = value if isinstance(value, list) else [value]
        return [_value(item, key._replace(many=False), where) for item in items]
    raise wrong_value(where, key.expected, value)


def _unknown(where: str, key: str, known: list[str]) -> PbpError:
    if secret := nearest(key, _SECRETS, 0.85):
        variable = f"PBP_REDDIT_{secret.upper()}"
        return PbpError(f"{dotted(where, key)} is a secret. Take it out of the file, and set {variable} instead.")
    for table, keys in {**TABLES, "house": HOUSE_KEYS}.items():
        if key in keys:
            return _misplaced(where, key, table)
    return unknown_key(where, key, known)


def _misplaced(where: str, key: str, table: str) -> PbpError:
    heading = "[[watch]]" if table == "watch" else f"[{table}]"
    place = f"under {heading}" if table else "to the top of the file, above every [heading]"
    return PbpError(f"{dotted(where, key)} is in the wrong place. Move it {place}.")
