"""The keys of a settings file, what each may hold, and what to say of one that is out of place."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from pbp.model.errors import PbpError
from pbp.rules.loading import HOUSE_KEYS
from pbp.rules.values import Check, as_table, dotted, fill, nearest, unknown_key

_SECRETS = ("client_secret", "password", "refresh_token")
_DAY = 86_400
_URL = r"(?i)https?://\S+"
_WATCHES = "a list of tables, each written [[watch]]"


def _text(expected: str, pattern: str = r"[^\x00-\x1f]+") -> Check[str]:
    return Check(expected, lambda value: isinstance(value, str) and re.fullmatch(pattern, value.strip()), str.strip)


def _seconds(least: int, most: int) -> Check[float]:
    expected = f"a number of seconds from {least} to {most}"
    return Check(expected, lambda value: type(value) in (int, float) and least <= value <= most, float)


_Accounts = tuple[Annotated[str, _text("a list of account names, each in quotes")], ...]
_Address = Annotated[str, _text("an address that starts with http:// or https://", _URL)]
_Folder = Annotated[str, _text("a folder's name in quotes")]
_Selector = Annotated[str, _text("a CSS selector in quotes")]


class ProBoardsKeys(TypedDict, total=False):
    delay_seconds: Annotated[float, _seconds(0, 3600)]


class RedditKeys(TypedDict, total=False):
    client_id: Annotated[str, _text("the app's id in quotes")]
    username: Annotated[str, _text("an account's name in quotes")]
    subreddits: tuple[Annotated[str, _text('a list of names, such as ["sept"]')], ...]
    settle_seconds: Annotated[float, _seconds(0, _DAY)]
    replies_per_hour: Annotated[int, Check("a whole number, 1 or more", lambda n: type(n) is int and n >= 1, int)]
    oauth_url: _Address
    reddit_url: _Address


class SkinKeys(TypedDict):
    post: _Selector
    author: _Selector
    body: _Selector
    date: NotRequired[_Selector]
    quotes: NotRequired[_Selector]
    dice: NotRequired[_Selector]
    pages: NotRequired[_Selector]


class WatchKeys(TypedDict):
    url: Annotated[str, _text("a thread's address, starting with https://", _URL)]
    reply: NotRequired[Literal["always", "mistakes", "never"]]


_Watch = Annotated[WatchKeys, Check(_WATCHES, as_table.holds, dict)]


class FileKeys(TypedDict, total=False):
    rules: Annotated[str, _text('"diceless", "rolled" or a file of house rules')]
    moderators: _Accounts
    bots: _Accounts
    hidden: tuple[Annotated[str, _text('a list of characters\' names, each in quotes, or "*"')], ...]
    sheets: tuple[Annotated[str, _text('a list of files and folders, such as ["sheets/"]')], ...]
    archive: Annotated[str, _text("a file's name in quotes")]
    outbox: _Folder
    templates: _Folder
    poll_seconds: Annotated[float, _seconds(1, _DAY)]
    house: Annotated[Any, as_table]  # left for the rule set to check
    proboards: Annotated[ProBoardsKeys, as_table]
    reddit: Annotated[RedditKeys, as_table]
    skin: Annotated[SkinKeys, as_table]
    watch: Annotated[tuple[_Watch, ...], Check(_WATCHES, lambda value: isinstance(value, list), list)]


_SHAPES = {"": FileKeys, "proboards": ProBoardsKeys, "reddit": RedditKeys, "skin": SkinKeys, "watch": WatchKeys}
TABLES = {heading: tuple(shape.__annotations__) for heading, shape in _SHAPES.items()}


def checked(file: dict[str, Any]) -> FileKeys:
    """A whole file's keys, with their values tidied."""
    # A [skin] heading with nothing under it asks for no skin.
    given = fill(FileKeys, {key: value for key, value in file.items() if (key, value) != ("skin", {})}, "", _unknown)
    for key in given.get("house", ()):
        if key in TABLES[""]:
            raise _misplaced("house", key, "")
    return given


def _unknown(where: str, key: str, known: Iterable[str]) -> PbpError:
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
