"""Sheets from keys and values, as YAML and spreadsheets hold them. Each value is read as it would be in a post."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from html import unescape

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.finder import find_sheets
from parsers.reading.sheets.ratings import find_ratings
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError
from pbp.model.game import FORMS
from pbp.model.sheet import Sheet

SheetRecord = list[tuple[str, str]]  # one character's keys and values, in order. A bare line has no key.

_WHOLE_NUMBER = re.compile(r"(?:'|=\"|\+)?(\d{1,2})(?:[.,]0+)?(?:[eE]\+?0+)?\"?")  # as spreadsheets write 3
_HTML_TAG = re.compile(r"(?i)</?(?:b|i|u|em|strong|span|p|br)\b[^<>]*>")
_STATE = re.compile(r"(?i)\b(?:current|temp|temporary|left|remaining|max|maximum|perm|permanent)\b")
# A spreadsheet turns "3/5" into a date.
_DATE = re.compile(r"(?i)\d+[-/ ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d+[-/.]\d+[-/.]\d\d|^\d{4}")


def plain_key(key: str) -> str:
    """From "primal_urge", "PrimalUrge" or "Primal Urge:", the words."""
    return " ".join(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", key).strip(" :*").split())


def trait_of(key: str, vocabulary: Vocabulary) -> str | None:
    """The trait that a key is about: "Dex", "willpower_current", "Melee (Spears)"."""
    return lexicon.traits(vocabulary).meaning(_STATE.sub("", re.sub(r"\(.*", "", plain_key(key))))


def label_of(key: str) -> str | None:
    return lexicon.table("labels").meaning(plain_key(key))


def sheets_of(
    records: Iterable[SheetRecord], file: str, vocabulary: Vocabulary, on_fault: Callable[[PbpError], None]
) -> Iterator[Sheet]:
    records = list(records)
    for place, record in enumerate(records, 1):
        names = [value for key, value in record if label_of(key) == "name" and value]
        if not names and len(records) > 1:  # named after their file, they would replace one another
            if any(value and trait_of(key, vocabulary) for key, value in record):
                on_fault(PbpError(f"{file}: character {place} has no name. Give it one, under the heading Name."))
            continue
        if len(names) == 1:  # keys may be in any order, and a posted sheet starts with its name
            record = sorted(record, key=lambda pair: label_of(pair[0]) != "name")
        lines: list[str] = []
        unread: list[str] = []
        for key, value in record:
            line, understood = _line(plain_key(key), unescape(_HTML_TAG.sub(" ", value)).strip(), vocabulary)
            (lines if understood else unread).append(line)
        found = find_sheets(
            "\n".join(_with_ratings_together(lines, vocabulary, names)), None, vocabulary, sheets_only=True
        )
        if not found and names:
            on_fault(
                PbpError(f'{file}: no ratings could be read for "{names[0][:60]}". Give it some, such as Strength.')
            )
        yield from (replace(each.sheet, unread=(*each.sheet.unread, *unread)) for each in found)


def _line(key: str, value: str, vocabulary: Vocabulary) -> tuple[str, bool]:
    """A key and its value as a line of a sheet, and whether it can be left to the reader of sheets."""
    if number := _WHOLE_NUMBER.fullmatch(value):
        value = value if value == "00" else number[1]
    value = " ".join(("; " if label_of(key) in lexicon.LISTS else " ").join(value.splitlines()).split())
    line = f"{key}: {value}" if key else value
    if trait_of(key, vocabulary) and (label_of(key) != "prose" or len(value) < 12):  # Appearance may be either
        if not value.strip("-"):
            return f"{key}:", True
        ratings = find_ratings(line, lexicon.traits(vocabulary))
        is_rating = bool(ratings) and not ratings[0].blank and not re.match(r"[.,]?\d", line[ratings[0].end :])
        return line, is_rating and not _DATE.search(value)
    if not key or label_of(key) or key.lower() in FORMS or lexicon.table("stats").meaning(key):
        return (line if value else ""), True
    return (line, False) if re.search(r"[\d●•]", value) else ("", True)


def _with_ratings_together(lines: list[str], vocabulary: Vocabulary, names: list[str]) -> list[str]:
    """On lines of their own, a trait that is given twice would start another character."""
    if len(names) > 1:
        return lines
    rated = [line for line in lines if trait_of(line.partition(":")[0], vocabulary) and len(line) < 40]
    others = [line for line in lines if line and line not in rated]
    return [*others[: len(names)], " | ".join(rated), *others[len(names) :]]
