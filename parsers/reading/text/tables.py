"""A table with a row of headings is read as if each cell carried its column's heading."""

from dataclasses import replace

from parsers.reading.tokens import Token, kinds

_COLUMNS = kinds(
    "pool dice successes difficulty roll attribute ability point actions carry type wounds at damage soak initiative "
    "form armor total status half"
)
_LABELS = _COLUMNS - kinds("actions form")


def _cells(tokens: list[Token]) -> list[list[Token]]:
    cells: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "bar":
            cells.append([])
        else:
            cells[-1].append(token)
    return cells


class Table:
    def __init__(self) -> None:
        self._headings: list[list[Token]] = []

    def label(self, tokens: list[Token]) -> list[Token]:
        """A row's tokens with the headings put in. A row of headings has none of its own."""
        cells = _cells(tokens)
        if len(cells) < 3:
            self._headings = []
            return tokens
        if all(token.kind in ("bar", "comma", "colon", "minus") for token in tokens):
            return []
        if (
            not any(token.figure for token in tokens)
            and sum(any(t.kind in _COLUMNS for t in cell) for cell in cells) >= 2
            and not self._headings
            and not any(t.kind == "colon" for t in tokens)
        ):
            self._headings = cells
            return []
        if len(cells) != len(self._headings):
            return tokens
        labelled: list[Token] = []
        for heading, cell in zip(self._headings, cells, strict=True):
            if cell:
                labelled += [*_labels(heading, cell), *cell, Token("bar", "", cell[-1].end, cell[-1].end)]
        return labelled


def _labels(heading: list[Token], cell: list[Token]) -> list[Token]:
    label = next((token for token in heading if token.kind in _LABELS), None)
    place = cell[0].start
    if label is None or (cell[0].kind != "number" and label.kind != "at") or (label.kind == "pool" and len(cell) > 1):
        return []
    return [replace(label, start=place, end=place), Token("colon", "", place, place)]
