"""Loads character sheets from files and folders: as posted on a forum, as a saved sheets thread, or as TOML."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from parsers.decoding import decode
from parsers.forums.pasted import UNKNOWN_AUTHOR
from parsers.forums.reading import parse_thread
from parsers.markup import plain_text
from parsers.reading.sheets.finding import find_sheets
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread
from pbp.rules.loading import load_rule_set

_NO_WORDS = Vocabulary()
_TOML_LINE = re.compile(r"^[ \t]*(?:\[\[characters?\]\]|name[ \t]*=[ \t]*[\"'“])", re.IGNORECASE | re.MULTILINE)
_ASSIGNMENT = re.compile(r"^[ \t]*\w+[ \t]*=", re.MULTILINE)
_SECTION_RULE = re.compile(r"^=== ?(?:attributes|abilities|physical|talents|stats)\b", re.IGNORECASE | re.MULTILINE)


class _NoSheetError(PbpError):
    """The file can be read, and holds no sheet."""


def load_sheets(
    paths: Iterable[str | Path], vocabulary: Vocabulary = _NO_WORDS, *, on_skip: Callable[[Path], None] | None = None
) -> tuple[Sheet, ...]:
    """Every sheet in some files and folders. `on_skip` hears of each file in a folder that holds none."""
    return latest(sheet for path in paths for sheet in _from_path(Path(path).expanduser(), vocabulary, on_skip))


def sheets_from(name: str, data: bytes, vocabulary: Vocabulary = _NO_WORDS) -> tuple[Sheet, ...]:
    """The sheets in one file, which is known by its content. PbpError if it holds none."""
    if not vocabulary.weapons:
        vocabulary = load_rule_set("diceless").vocabulary
    text = decode(data, name)
    if _is_toml(name, text):
        from pbp.sheet_toml import sheets_from_toml

        return latest(sheets_from_toml(name, text, vocabulary))
    thread = parse_thread([(name, data)]) if text.strip() else Thread(())
    if thread.site == "text" and not any(post.posted for post in thread.posts) and _SECTION_RULE.search(text):
        # "=== Attributes ===" parts a sheet, where a transcript would have an account's name.
        thread = Thread((Post(UNKNOWN_AUTHOR, plain_text(text)[0]),))
    return sheets_in(thread, name, vocabulary)


def sheets_in(thread: Thread, name: str, vocabulary: Vocabulary) -> tuple[Sheet, ...]:
    """The sheets of a sheets thread. One that names nobody is its author's, or else is named after the file."""
    sheets = [
        found.sheet if found.sheet.name else replace(found.sheet, name=Path(name).stem)
        for post in thread.posts
        for found in find_sheets(
            post.text, None if post.author == UNKNOWN_AUTHOR else post.author, vocabulary, sheets_only=True
        )
    ]
    if not sheets:
        raise _NoSheetError(
            f'{name} holds no character sheet that pbp can read. A sheet needs a line such as "Name: Wren Oakes", '
            'then its ratings, such as "Strength 3, Dexterity 2".'
        )
    return latest(sheets)


def latest(sheets: Iterable[Sheet]) -> tuple[Sheet, ...]:
    """Of two sheets for one name, the later stands."""
    return tuple({sheet.name.casefold(): sheet for sheet in sheets}.values())


def _is_toml(name: str, text: str) -> bool:
    return bool(_TOML_LINE.search(text) or (name.lower().endswith(".toml") and _ASSIGNMENT.search(text)))


def _from_path(path: Path, vocabulary: Vocabulary, on_skip: Callable[[Path], None] | None) -> list[Sheet]:
    if not path.is_dir():
        return list(sheets_from(str(path), _read(path), vocabulary))
    sheets: list[Sheet] = []
    for file in _files(path):
        try:
            sheets += sheets_from(str(file), _read(file), vocabulary)
        except _NoSheetError:  # notes, or a page of the sheets thread with only talk on it
            if on_skip:
                on_skip(file)
    if not sheets:
        raise PbpError(f"The folder {path} holds no character sheet that pbp can read. Put the sheets in it as text.")
    return sheets


def _files(folder: Path) -> Iterator[Path]:
    """A folder's documents, without portraits, hidden files and what a browser saves beside a page."""
    for path in sorted(folder.iterdir(), key=_in_page_order):
        if path.name.startswith((".", "~")) or path.name.lower() in ("thumbs.db", "desktop.ini"):
            continue
        if path.is_dir():
            if not path.is_symlink() and not path.name.endswith("_files"):
                yield from _files(path)
        elif path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"):
            yield path


def _in_page_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.lower())


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PbpError(f"Cannot read the sheets at {path}: {error.strerror}. Check the path.") from error
