"""Loads character sheets from files and folders: as posted, as a saved thread, or as TOML, YAML or a spreadsheet."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from parsers.decoding import decode
from parsers.forums.documents import parse_thread
from parsers.forums.pasted.posts import has_headings
from parsers.markup import plain_text
from parsers.reading.sheets.finder import find_sheets
from parsers.reading.sheets.found import FoundSheet
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import MAX_POST_LENGTH, UNKNOWN_AUTHOR, Post, Thread
from pbp.rules.loading import load_rule_set

OnFault = Callable[[PbpError], None]

_NO_WORDS = Vocabulary()
_TOML_LINE = re.compile(r"^[ \t]*(?:\[\[characters?\]\]|name[ \t]*=[ \t]*[\"'“])", re.IGNORECASE | re.MULTILINE)
_ASSIGNMENT = re.compile(r"^[ \t]*\w+[ \t]*=", re.MULTILINE)
_SECTION_RULE = re.compile(r"^=== ?(?:attributes|abilities|physical|talents|stats)\b", re.IGNORECASE | re.MULTILINE)
_YAML_NAME = re.compile(r"^[ -]*[\"']?name[\"']?: ", re.MULTILINE)
_YAML_NESTING = re.compile(r"^ *\w[\w -]*:(?: *\n(?: +\w[\w -]*:| *- )| [\[{])|\A---\n", re.MULTILINE)
_SAVED_PAGE = re.compile(r"\A\s*(?:<|\[?\s*\{)|<html|Content-Type:", re.IGNORECASE)
_NAME_LINE = re.compile(r"^\W{0,4}(?:character )?name\W{0,2}: *(\S.{0,60})", re.IGNORECASE | re.MULTILINE)
_NEEDS = 'A sheet needs a line such as "Name: Wren Oakes", then its ratings, such as "Strength 3, Dexterity 2".'


class NoSheetError(PbpError):
    """The file can be read, and holds no sheet."""


def _refuse(error: PbpError) -> None:
    raise error


def warn(error: PbpError) -> None:
    if not isinstance(error, NoSheetError):
        logging.getLogger(__name__).warning("Left out: %s", error)


def load_sheets(
    paths: Iterable[str | Path], vocabulary: Vocabulary = _NO_WORDS, *, on_fault: OnFault = warn
) -> tuple[Sheet, ...]:
    """Every sheet in some files and folders. `on_fault` hears of each that is left out; if all are, PbpError."""
    sheets: list[Sheet] = []
    faults: list[PbpError] = []
    for path in (Path(path).expanduser() for path in paths):
        if path.is_dir():
            sheets += _from_folder(path, vocabulary, faults.append)
            continue
        data = _read(path)
        try:
            sheets += sheets_from(str(path), data, vocabulary, on_fault=faults.append)
        except PbpError as error:
            faults.append(PbpError(error))  # unlike notes in a folder, this file was meant to hold a sheet
    if faults and not sheets:
        raise next(fault for fault in faults if not isinstance(fault, NoSheetError))
    for fault in faults:
        on_fault(fault)
    return latest(sheets)


def sheets_from(
    name: str, data: bytes, vocabulary: Vocabulary = _NO_WORDS, *, on_fault: OnFault = _refuse
) -> tuple[Sheet, ...]:
    """The sheets in one file. PbpError if it holds none, or if one is bad and there is no `on_fault` to tell."""
    if not vocabulary.weapons:
        vocabulary = load_rule_set("diceless").vocabulary
    text = decode(data, name)
    faults: list[PbpError] = []
    sheets = _from_data(name, text, vocabulary, faults.append)
    if sheets is None:
        # Text is read for what it has, so a name with nothing under it refuses nothing.
        return sheets_in(_thread(name, data, text), name, vocabulary, warn if on_fault is _refuse else on_fault)
    if not sheets:
        raise faults[0] if faults else _no_sheet(name)
    for fault in faults:
        on_fault(fault)
    return latest(_named(sheet, name) for sheet in sheets)


def sheets_in(thread: Thread, name: str, vocabulary: Vocabulary, on_fault: OnFault = warn) -> tuple[Sheet, ...]:
    """The sheets of a sheets thread. One that names nobody is its author's, or else is named after the file."""
    sheets: list[Sheet] = []
    unread: list[str] = []
    for post in thread.posts:
        author = None if post.author == UNKNOWN_AUTHOR else post.author
        found = find_sheets(post.text, author, vocabulary, sheets_only=True)
        sheets += [_named(each.sheet, name) for each in found]
        unread += _names_left_over(post.text, found)
    if not sheets and not unread:
        raise _no_sheet(name)
    faults = [PbpError(f'{name}: no ratings could be read for "{character}". {_NEEDS}') for character in unread]
    if not sheets:
        raise faults[0]
    for fault in faults:
        on_fault(fault)
    return latest(sheets)


def latest(sheets: Iterable[Sheet]) -> tuple[Sheet, ...]:
    """Of two sheets for one name, the later stands."""
    return tuple({sheet.name.casefold(): sheet for sheet in sheets}.values())


def _no_sheet(name: str) -> NoSheetError:
    return NoSheetError(f"{name} holds no character sheet that pbp can read. {_NEEDS}")


def _named(sheet: Sheet, file: str) -> Sheet:
    return sheet if sheet.name else replace(sheet, name=Path(file).stem)


def _names_left_over(text: str, found: list[FoundSheet]) -> list[str]:
    starts, ends = [0, *(each.end for each in found)], [*(each.start for each in found), len(text)]
    return [name for start, end in zip(starts, ends, strict=True) for name in _NAME_LINE.findall(text[start:end])]


def _from_data(name: str, text: str, vocabulary: Vocabulary, on_fault: OnFault) -> list[Sheet] | None:
    """The sheets of TOML, YAML or a spreadsheet, known by its ending or its content. None for anything else."""
    suffix = Path(name).suffix.lower()
    if _TOML_LINE.search(text) or (suffix == ".toml" and _ASSIGNMENT.search(text)):
        from pbp.sheets.toml import sheets_from_toml

        return sheets_from_toml(name, text, vocabulary, on_fault)
    is_yaml, is_csv = suffix in (".yaml", ".yml"), suffix in (".csv", ".tsv")
    if not (is_yaml or is_csv) and (_SAVED_PAGE.search(text[:4096]) or has_headings(text)):
        return None
    from parsers.reading.sheets.records import sheets_of
    from parsers.reading.sheets.spreadsheets import spreadsheet_records

    records = None
    if is_yaml or (not is_csv and _YAML_NAME.search(text) and _YAML_NESTING.search(text)):
        from parsers.reading.sheets.yaml_records import yaml_records

        try:
            records = yaml_records(name, text, vocabulary)
        except PbpError:
            if is_yaml:
                raise
    else:
        records = spreadsheet_records(name, text, vocabulary, on_fault, known=is_csv)
    return None if records is None else list(sheets_of(records, name, vocabulary, on_fault))


def _thread(name: str, data: bytes, text: str) -> Thread:
    # A file of sheets is no post, so a post's limit on length is not its own.
    is_long = len(text) > MAX_POST_LENGTH and not _SAVED_PAGE.search(text[:4096]) and not has_headings(text)
    if text.strip() and not is_long:
        thread = parse_thread([(name, data)])
        # "=== Attributes ===" parts a sheet, where a transcript would have an account's name.
        if thread.site != "text" or any(post.posted for post in thread.posts) or not _SECTION_RULE.search(text):
            return thread
    return Thread((Post(UNKNOWN_AUTHOR, plain_text(text)[0]),))


def _from_folder(folder: Path, vocabulary: Vocabulary, on_fault: OnFault) -> list[Sheet]:
    sheets: list[Sheet] = []
    for file in _files(folder):
        try:
            sheets += sheets_from(str(file), _read(file), vocabulary, on_fault=on_fault)
        except PbpError as error:
            on_fault(error)
    if not sheets:
        on_fault(PbpError(f"The folder {folder} holds no character sheet that pbp can read. Put the sheets in it."))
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
