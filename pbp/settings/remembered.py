"""What page.json holds. The page writes it, and every command honours it."""

import json
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pbp.model.errors import PbpError

DEFAULT_PORT = 8713
RULES_CHOICES = ("detect", "diceless", "rolled")


@dataclass(frozen=True, slots=True)
class SheetText:
    """One or more character sheets, kept as written so that the moderator can edit them."""

    name: str  # of the file that it came from
    text: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))


@dataclass(frozen=True, slots=True)
class Mend:
    """What the moderator put in place of one thing that pbp read from a sheet."""

    sheet: str
    key: str
    was: Any
    now: Any


@dataclass(slots=True)
class Remembered:
    port: int = DEFAULT_PORT
    form_token: str = ""
    bookmarklet_key: str = ""
    # An earlier release kept these three here. They go before the settings file's, until the page moves them there.
    rules: str | None = None
    moderators: list[str] | None = None
    hidden: list[str] | None = None
    sheets: list[SheetText] = field(default_factory=list)
    mends: list[Mend] = field(default_factory=list)
    welcomed: bool = False  # the first visit's questions were answered, or waved away
    unknown: dict[str, Any] = field(default_factory=dict)  # a later release's keys survive a run of this one

    def as_json(self) -> str:
        known = asdict(self)
        return json.dumps(known.pop("unknown") | known, indent=2)


def _are_texts(*values: object) -> bool:
    return all(isinstance(value, str) for value in values)


def _are_names(names: object) -> bool:
    return names is None or (isinstance(names, list) and _are_texts(*names))


_IS_SOUND: dict[str, Callable[[Any], bool]] = {
    "port": lambda port: type(port) is int and 1 <= port <= 65535,
    **dict.fromkeys(("form_token", "bookmarklet_key"), lambda secret: _are_texts(secret) and len(secret) >= 16),
    "rules": lambda rules: rules in (None, *RULES_CHOICES),
    **dict.fromkeys(("moderators", "hidden"), _are_names),
    "sheets": lambda texts: all(_are_texts(each["name"], each["text"], each.get("id", "")) for each in texts),
    "mends": lambda mends: all(_are_texts(each["sheet"], each["key"]) for each in mends),
    "welcomed": lambda welcomed: type(welcomed) is bool,
}


def read_remembered(path: Path) -> Remembered:
    """The defaults, if there is no such file."""
    try:
        given = json.loads(path.read_text(encoding="utf-8-sig"))
        known = {key: given.pop(key) for key in given.keys() & _IS_SOUND}
        if not all(_IS_SOUND[key](value) for key, value in known.items()):
            raise ValueError
        texts = ({key: each[key] for key in each.keys() & {"name", "text", "id"}} for each in known.pop("sheets", ()))
        mends = [Mend(each["sheet"], each["key"], each["was"], each["now"]) for each in known.pop("mends", ())]
        return Remembered(**known, sheets=[SheetText(**each) for each in texts], mends=mends, unknown=given)
    except (FileNotFoundError, NotADirectoryError):
        return Remembered()
    except OSError as error:
        raise PbpError(f"Cannot read {path}: {error.strerror}. Check that it is yours to read.") from error
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise PbpError(f"{path} is damaged. Mend it, or move it away to start afresh.") from error
