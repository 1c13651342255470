"""Finds the character sheets in a post or a file."""

import re
from typing import NamedTuple

from pbp.model.board import Vocabulary
from pbp.model.sheet import Sheet

# A sheet has a header, or else two Physical Attributes that are no terms of a sum. Most posts have neither.
_FREE = r"(?![a-z])(?![ :]{0,2}(?:\d{0,2}\)?|\(\d\d?\)) ?(?:\+|plus\b))"
_DEXTERITY = re.compile(rf"dex(?<!\+dex)(?<!\+ dex)(?<!plus dex)[a-z]{{0,7}}{_FREE}")
_STRENGTH_OR_STAMINA = re.compile(rf"st(?<![a-z]st)(?:r|re?n[a-z]{{0,4}}|a|am[a-z]{{0,3}}|m){_FREE}")
_HEADER = re.compile(r"name\W{0,6}[:=|\t-]|breed\b|character\W{0,3}:")


class FoundSheet(NamedTuple):
    """A sheet, and the span of text that it covers. Characters who share a stat block share its span."""

    sheet: Sheet
    start: int
    end: int
    named: bool = True  # if not, the sheet bears its author's name
    brief: bool = False  # a stat block with no header, which may only restate a known character in some form


def find_sheets(
    text: str, author: str | None, vocabulary: Vocabulary, *, sheets_only: bool = False
) -> list[FoundSheet]:
    """`sheets_only` says that the text is known to hold sheets and no fight, so that less evidence is needed."""
    if not sheets_only and not _may_hold_a_sheet(text.lower()):
        return []
    # Loaded late, since most threads have no sheet in them.
    from parsers.reading.sheets.assembling import assemble

    return list(assemble(text, author, vocabulary, sheets_only))


def _may_hold_a_sheet(text: str) -> bool:
    if ("name" in text or "breed" in text or "character" in text) and _HEADER.search(text):
        return True
    return "dex" in text and bool(_DEXTERITY.search(text) and _STRENGTH_OR_STAMINA.search(text))
