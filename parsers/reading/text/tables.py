"""A table with a row of headings is read as if each cell carried its column's heading."""

from dataclasses import replace

from parsers.reading.tokens import Token, kinds, kinds_in

_COLUMNS = kinds(
    "pool dice successes difficulty roll attribute ability point actions carry type wounds at damage soak initiative "
    "form armor total status half"
)
_LABELS = _COLUMNS - kinds("actions form")
_RULED_LINE = kinds("bar comma colon minus")  # |---|:---:|


class Table:
    def __init__(self) -> None:
        self._headings: list[list[Token]] = []

    def label(self, tokens: list[Token]) -> list[Token]:
        """A row's tokens with the headings put in. A row of headings has none of its own."""
        if [token.kind for token in tokens].count("bar") < 2:
            self._headings = []
            return tokens
        if kinds_in(tokens) <= _RULED_LINE:
            return []
        cells = _cells(tokens)
        if not self._headings and _are_headings(tokens, cells):
            self._headings = cells
            return []
        if len(cells) != len(self._headings):
            return tokens
        labelled: list[Token] = []
        for heading, cell in zip(self._headings, cells, strict=True):
            if cell:
                labelled += [*_label_for(heading, cell), *cell, Token("bar", "", cell[-1].end, cell[-1].end)]
        return labelled


def _cells(tokens: list[Token]) -> list[list[Token]]:
    cells: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "bar":
            cells.append([])
        else:
            cells[-1].append(token)
    return cells


def _are_headings(row: list[Token], cells: list[list[Token]]) -> bool:
    """As in "Roll | Pool | Successes", with no figure or field of its own."""
    if any(token.figure or token.kind == "colon" for token in row):
        return False
    return sum(not _COLUMNS.isdisjoint(kinds_in(cell)) for cell in cells) >= 2


def _label_for(heading: list[Token], cell: list[Token]) -> list[Token]:
    label = next((token for token in heading if token.kind in _LABELS), None)
    if label is None or not _needs_label(cell, label):
        return []
    place = cell[0].start
    return [replace(label, start=place, end=place), Token("colon", "", place, place)]


def _needs_label(cell: list[Token], label: Token) -> bool:
    """A target or a bare figure does. A pool that is written out as a sum speaks for itself."""
    if label.kind == "pool" and len(cell) > 1:
        return False
    return cell[0].kind == "number" or label.kind == "at"
