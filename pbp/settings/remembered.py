"""What page.json holds. The page writes it, and every command honours it."""

import json
import secrets
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from pbp.files.codec import decode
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


_KEYS = {each.name for each in fields(Remembered)} - {"unknown"}


def read_remembered(path: Path) -> Remembered:
    """The defaults, if there is no such file."""
    try:
        given = decode(dict[str, Any], json.loads(path.read_text(encoding="utf-8-sig")))
        unknown = {key: value for key, value in given.items() if key not in _KEYS}
        page = decode(Remembered, given | {"unknown": unknown})
        is_guessable = any(len(given[key]) < 16 for key in ("form_token", "bookmarklet_key") if key in given)
        is_port = type(page.port) is int and 1 <= page.port <= 65535
        if is_guessable or not is_port or page.rules not in (None, *RULES_CHOICES):
            raise ValueError
        return page
    except (FileNotFoundError, NotADirectoryError):
        return Remembered()
    except OSError as error:
        raise PbpError(f"Cannot read {path}: {error.strerror}. Check that it is yours to read.") from error
    except (ValueError, RecursionError) as error:
        raise PbpError(f"{path} is damaged. Mend it, or move it away to start afresh.") from error
