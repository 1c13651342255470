"""A board's sheets: those in its files, and those given on the page, which are kept as text and read afresh."""

from typing import NamedTuple

from parsers.decoding import decode
from parsers.forums.documents import parse_thread
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.settings.remembered import SheetText
from pbp.settings.values import Settings
from pbp.sheets.files import NoSheetError, OnFault, latest, load_sheets, sheets_from, warn
from pbp.sheets.mends import mended

PASTED = "The pasted text"
_NAMELESS = 'A sheet here names no character. Put a line such as "Name: Wren Oakes" at its top.'


class Understood(NamedTuple):
    sheets: tuple[Sheet, ...]
    faults: tuple[str, ...]  # why each of the others is left out


def sheet_texts(name: str, data: bytes, vocabulary: Vocabulary) -> list[SheetText]:
    """What to keep of one document. PbpError if it holds no sheet that can be used."""
    sheets, faults = _understood(name, data, vocabulary)
    if not sheets:
        raise PbpError(faults[0])
    try:
        thread = parse_thread([(name, data)])
    except PbpError:  # TOML need not pass for a thread
        thread = None
    if thread is None or thread.site == "text":
        return [SheetText(name=name, text=decode(data, name))]
    # Of a saved page, only the posts with sheets: the rest is bulk, and may hold the visitor's form token.
    posts = (SheetText(name=name, text=f"=== {post.author}\n{post.text}") for post in thread.posts)
    return [post for post in posts if any(read_sheets(post, vocabulary))]


def read_sheets(kept: SheetText, vocabulary: Vocabulary) -> Understood:
    """Text that has no sheet in it gives neither sheets nor faults."""
    try:
        return _understood(kept.name, kept.text.encode(), vocabulary)
    except NoSheetError:
        return Understood((), ())
    except PbpError as error:
        return Understood((), (str(error),))


def _understood(name: str, data: bytes, vocabulary: Vocabulary) -> Understood:
    faults: list[str] = []
    found = sheets_from(name, data, vocabulary, on_fault=lambda fault: faults.append(str(fault)))
    # A file's name or a post's author can stand for a character's. The box that text is pasted in cannot.
    sheets = tuple(sheet for sheet in found if not (sheet.unnamed and sheet.name == PASTED))
    return Understood(sheets, (*faults, *[_NAMELESS] * (len(sheets) < len(found))))


def board_sheets(settings: Settings, vocabulary: Vocabulary, on_fault: OnFault = warn) -> tuple[Sheet, ...]:
    sheets = list(load_sheets(settings.sheets, vocabulary, on_fault=on_fault))
    for kept in settings.sheet_texts:
        understood = read_sheets(kept, vocabulary)
        sheets += understood.sheets
        for fault in understood.faults:
            on_fault(PbpError(fault))
    return latest(mended(sheet, settings.mends) for sheet in latest(sheets))
