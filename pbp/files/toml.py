"""Reads TOML as people save it: in any encoding, and as a word processor or a forum has rewritten it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from parsers.decoding import decode
from pbp.model.errors import PbpError
from pbp.rules.loading import NAMED_ROWS

_LARGEST = 2_000_000

_REPAIRS = (
    (r"^```\w*$", ""),  # copied from a page along with its fence
    (r"[“”„]", '"'),
    (r"[‘’]", "'"),
    (r"[–—−](?=\d)", "-"),
    (r"(?i)(?<=[=\[,] )(?:true|false)(?=\s*(?:[,\]}#]|$))", lambda match: match[0].lower()),
)
# TOML reads "sheets\new" as a line break and "C:\Users" as a broken escape. Nobody here means either.
_WINDOWS_PATH = re.compile(r"\"[^\"\n]*\"")
_LONE_BACKSLASH = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4}|\")")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(_LARGEST + 1)
    except OSError as error:
        raise PbpError(f"Cannot read {path}: {error.strerror}. Check the name; 'pbp init' writes settings.") from None
    if len(data) > _LARGEST:
        raise PbpError(f"{path} is over 2 MB, too big for settings. Check that it is the right file.")
    return decode(data, str(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """The table that `text` holds, with its keys in lower case."""
    try:
        table = tomllib.loads(strict_toml(text))
        with errors_in(name):
            return _lowered(table)
    except (ValueError, RecursionError) as error:
        # The line itself is not shown, in case it holds a password.
        cause = "nested too deeply" if isinstance(error, RecursionError) else error
        raise PbpError(f'{name} is not valid TOML: {cause}. A line looks like key = "text", with the quotes.') from None


def strict_toml(text: str) -> str:
    """The text as a parser needs it. It is repaired only if it must be, and keeps its lines."""
    try:
        tomllib.loads(plain := _with_plain_backslashes(text))
    except tomllib.TOMLDecodeError:
        return _with_plain_backslashes(_repaired(text))
    return plain


@contextmanager
def errors_in(name: str | Path) -> Iterator[None]:
    """Puts a file's name before any error about one of its keys."""
    try:
        yield
    except PbpError as error:
        raise PbpError(f"{name}: {error}") from None


def _repaired(text: str) -> str:
    for pattern, replacement in _REPAIRS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def _with_plain_backslashes(text: str) -> str:
    return _WINDOWS_PATH.sub(lambda quoted: _LONE_BACKSLASH.sub(r"\\\\", quoted[0]), text)


def _lowered(table: dict[str, Any], *, names: bool = False) -> dict[str, Any]:
    lowered = {}
    for written, value in table.items():
        key = written if names else written.lower()
        if key in lowered:
            raise PbpError(f"{key} is given twice. Keep one.")
        if isinstance(value, dict):
            value = _lowered(value, names=key in NAMED_ROWS)
        elif isinstance(value, list):
            value = [_lowered(item) if isinstance(item, dict) else item for item in value]
        lowered[key] = value
    return lowered
