"""A spreadsheet saved as text, with any separator, as keys and values: one record a character."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.records import SheetRecord, label_of, trait_of
from pbp.model.board import Vocabulary
from pbp.model.errors import PbpError

_Rows = list[list[str]]

_USUAL = ",;\t|"
_SAMPLE = 8000


def spreadsheet_records(
    name: str, text: str, vocabulary: Vocabulary, on_fault: Callable[[PbpError], None], *, known: bool
) -> list[SheetRecord] | None:
    """None if the text is no spreadsheet. `known` says that the file's name calls it one."""
    text = re.sub(r"\A\"?sep=.\"?\n", "\n", text)
    others = sorted(set(re.findall(r"[^\w\n\"]", text[:_SAMPLE])) - set(_USUAL)) if known else []
    # The separator is whichever leaves the most cells that are just a trait's name.
    scores = {mark: _traits_in(text[:_SAMPLE], mark, vocabulary) for mark in (*_USUAL, *others)}
    separator = max(scores, key=scores.__getitem__)
    if scores[separator] < (1 if known else 3):
        return None
    try:
        rows = _rows(text, separator, strict=known and separator in _USUAL)
    except csv.Error as error:
        if not known:
            return None
        raise PbpError(f"{name} is not valid CSV: {error}. Look for a quotation mark that is not closed.") from None
    if any(_is_a_header(row, vocabulary) for row in rows):
        is_one_table = known or any(_is_a_header(row, vocabulary) and label_of(_first(row)) for row in rows[:5])
        return list(_by_rows(rows, name, vocabulary, on_fault)) if is_one_table else None
    # Tabs and bars part the columns of a posted sheet too, which has more in it than cells.
    if not known and separator not in ",;":
        return None
    if not known and sum(bool(trait_of(_first(row), vocabulary)) for row in rows) < 3:
        return None
    return _by_columns(rows, vocabulary) or [[pair for row in rows for pair in _side_by_side(row, vocabulary)]]


def _rows(text: str, separator: str, *, strict: bool = False) -> _Rows:
    if strict:  # spaces after a closing quote are harmless, and one that never closes swallows the file
        text = re.sub(rf"(?m)\" +(?={re.escape(separator)}|$)", '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    return [[cell.strip() for cell in row] for row in reader]


def _traits_in(text: str, separator: str, vocabulary: Vocabulary) -> int:
    return sum(len(cell) < 30 and bool(trait_of(cell, vocabulary)) for row in _rows(text, separator) for cell in row)


def _first(row: list[str]) -> str:
    return next(filter(None, row), "")


def _is_a_key(cell: str, vocabulary: Vocabulary) -> bool:
    return len(cell) < 30 and bool(trait_of(cell, vocabulary) or label_of(cell) or lexicon.table("stats").meaning(cell))


def _is_a_header(row: list[str], vocabulary: Vocabulary) -> bool:
    if any(re.fullmatch(r"[\d●•○/]+", cell) for cell in row):
        return False
    traits = [trait_of(cell, vocabulary) for cell in row]
    has_name = any(label_of(cell) == "name" for cell in row)
    return sum(map(bool, traits)) >= 2 if has_name else {"strength", "dexterity"} <= set(traits)


def _by_rows(
    rows: _Rows, name: str, vocabulary: Vocabulary, on_fault: Callable[[PbpError], None]
) -> Iterator[SheetRecord]:
    """A character to a row, under a row of headings."""
    header: list[str] = []
    for number, row in enumerate(rows, 1):
        if _is_a_header(row, vocabulary):
            header = _with_a_name(row, vocabulary)
        elif not header or not "".join(row).strip("-:` ") or re.match(r"(?i)#|(?:totals?|sum|average)$", _first(row)):
            continue
        elif any(row[len(header) :]):
            on_fault(
                PbpError(
                    f'{name}: row {number} ("{_first(row)[:40]}") has more cells than there are headings. '
                    "Put quotation marks around a cell that holds the separator."
                )
            )
        else:
            yield [(key or "unheaded", cell) for key, cell in zip(header, row, strict=False) if key or cell]


def _with_a_name(header: list[str], vocabulary: Vocabulary) -> list[str]:
    """With no column called Name, the names are in the one before the first that is understood."""
    if any(label_of(cell) == "name" for cell in header):
        return header
    at = next(index for index, cell in enumerate(header) if _is_a_key(cell, vocabulary)) - 1
    return ["name" if index == at else cell for index, cell in enumerate(header)]


def _by_columns(rows: _Rows, vocabulary: Vocabulary) -> list[SheetRecord]:
    """A character to a column, beside a column of headings. Empty unless one row has several names."""
    for row in rows:
        cells = [index for index, cell in enumerate(row) if cell]
        is_names = bool(cells) and label_of(row[cells[0]]) == "name"
        if is_names and len(cells) > 2 and not any(_is_a_key(row[index], vocabulary) for index in cells[1:]):
            keys = cells[0]
            padded = [other + [""] * len(row) for other in rows]
            return [[(other[keys], other[index]) for other in padded if other[keys]] for index in cells[1:]]
    return []


def _side_by_side(row: list[str], vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """A sheet laid out as on paper, each value to the right of its heading."""
    groups: list[list[str]] = []
    for cell in filter(None, row):
        is_rated = bool(groups) and len(groups[-1]) > 1 and bool(trait_of(groups[-1][0], vocabulary))
        if not groups or _is_a_key(cell, vocabulary) or (is_rated and cell[0].isalpha() and row[-1] != cell):
            groups.append([cell])
        else:
            groups[-1].append(cell)
    for key, *values in groups:
        if not values:
            yield (key, "") if trait_of(key, vocabulary) else ("", key)
        elif trait_of(key, vocabulary):
            yield key, " ".join([values[0], *(f"({value})" for value in values[1:])])
        else:
            yield key, ", ".join(values)
