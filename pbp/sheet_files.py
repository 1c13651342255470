"""Loads character sheets from files and folders: as posted on a forum, as a saved sheets thread, or as TOML."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from parsers.decoding import decode
from parsers.forums.reading import parse_thread
from parsers.reading.sheets.finding import find_sheets
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread
from pbp.rules.loading import load_rule_set

_NO_WORDS = Vocabulary()
_TOML_LINE = re.compile(r"^[ \t]*(?:\[\[characters?\]\]|name[ \t]*=[ \t]*[\"'“])", re.IGNORECASE | re.MULTILINE)


class _NoSheetError(PbpError):
    """The file can be read, and holds no sheet."""


def load_sheets(paths: Iterable[str | Path], vocabulary: Vocabulary = _NO_WORDS) -> tuple[Sheet, ...]:
    """Every sheet in some files and folders. Of two sheets for one name, the later stands."""
    found = (sheet for path in paths for sheet in _from_path(Path(path).expanduser(), vocabulary))
    return _latest(found)


def sheets_from(name: str, data: bytes, vocabulary: Vocabulary = _NO_WORDS) -> tuple[Sheet, ...]:
    """The sheets in one file, which is known by its content. PbpError if it holds none."""
    if not vocabulary.weapons:
        vocabulary = load_rule_set("diceless").vocabulary
    text = decode(data, name)
    if name.lower().endswith(".toml") or _TOML_LINE.search(text):
        from pbp.sheet_toml import sheets_from_toml

        return _latest(sheets_from_toml(name, text, vocabulary))
    sheets = sheets_in(parse_thread([(name, data)]), vocabulary, Path(name).stem) if text.strip() else ()
    if not sheets:
        raise _NoSheetError(
            f'{name} holds no character sheet that pbp can read. A sheet needs a line such as "Name: Wren Oakes", '
            'then its ratings, such as "Strength 3, Dexterity 2".'
        )
    return sheets


def sheets_in(thread: Thread, vocabulary: Vocabulary, unnamed: str) -> tuple[Sheet, ...]:
    """The sheets of a sheets thread. One with no name takes its author's, or else `unnamed`."""
    # Text with no headings is one post, whose author is only a placeholder.
    anonymous = thread.site == "text" and len(thread.posts) == 1 and thread.posts[0].author == _placeholder_author()
    return _latest(
        found.sheet if found.sheet.name else replace(found.sheet, name=unnamed)
        for post in thread.posts
        for found in find_sheets(post.text, None if anonymous else post.author, vocabulary, sheets_only=True)
    )


def _placeholder_author() -> str:
    return parse_thread([("", b"text")]).posts[0].author


def _from_path(path: Path, vocabulary: Vocabulary) -> Iterator[Sheet]:
    if not path.is_dir():
        yield from sheets_from(str(path), _read(path), vocabulary)
        return
    sheets: list[Sheet] = []
    for file in _files(path):
        try:
            sheets += sheets_from(str(file), _read(file), vocabulary)
        except _NoSheetError:
            continue  # notes, or a page of the sheets thread with only talk on it
    if not sheets:
        raise PbpError(f"The folder {path} holds no character sheet that pbp can read. Put the sheets in it as text.")
    yield from sheets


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


def _latest(sheets: Iterable[Sheet]) -> tuple[Sheet, ...]:
    return tuple({sheet.name.casefold(): sheet for sheet in sheets}.values())
