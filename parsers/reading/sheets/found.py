"""A sheet where it stands in a text."""

from typing import NamedTuple

from pbp.model.sheet import Sheet


class FoundSheet(NamedTuple):
    """A sheet, and the span of text that it covers. Characters who share a stat block share its span."""

    sheet: Sheet
    start: int
    end: int
    named: bool = True  # if not, the sheet bears its author's name
    brief: bool = False  # a stat block with no header, which may only restate a known character in some form
