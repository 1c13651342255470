"""Undoes a layout: joins the lines that a narrow page has broken, and puts each rating of a table after its trait."""

import re
from collections.abc import Iterable, Iterator

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.dots import DOTS
from parsers.reading.sheets.fields import find_fields
from parsers.reading.sheets.lexicon import Wordings, table
from parsers.reading.sheets.pieces import Piece, joined
from parsers.reading.sheets.ratings import find_ratings
from pbp.model.board import Vocabulary

_FIGURE = r"(?:\d{1,2}(?:/\d{1,2})?|[●•○]{1,10}|[Oo0*]{2,10}|-)"
_LONE_FIGURE = re.compile(_FIGURE)
_PARALLEL = re.compile(r"\b([A-Za-z]{2,12}(?: ?/ ?[A-Za-z]{2,12}){1,8})[ :]{1,3}(\d{1,2}(?: ?/ ?\d{1,2}){1,8})")
_CELLS = re.compile(r"[\s|,;]+")
_LONGEST = 1000
_FIGURE_FIRST = re.compile(rf"(?:\([^()]{{1,40}}\) ?)?(?:\d{{1,2}}(?:/\d{{1,2}})?|{DOTS})(?:$|[,;]|\.$| [(A-Z])")


def unwrapped(pieces: Iterable[Piece], vocabulary: Vocabulary) -> Iterator[Piece]:
    """A narrow page or an e-mail may break a line in the middle of a rating or a list."""

    def as_one(held: Piece, piece: Piece) -> str | None:
        adjoins = piece.opens_line and not (piece.after_blank or piece.bullet or piece.aside or piece.in_tag)
        runs_on = adjoins and len(held.text) < _LONGEST and _runs_on(held.text, piece.text, vocabulary)
        return f"{held.text} {piece.text}" if runs_on else None

    return joined(pieces, as_one)


def _runs_on(line: str, following: str, vocabulary: Vocabulary) -> bool:
    traits = lexicon.traits(vocabulary)
    if _FIGURE_FIRST.match(following):
        ratings = find_ratings(line, traits)
        # "Dexterity" / "3, Stamina 4". But "3 Stamina" on a line of its own is a whole rating.
        stranded = bool(ratings) and ratings[-1].blank and ratings[-1].end == len(line) and not line.endswith(",")
        if stranded and not all(rating.blank for rating in ratings):
            return True
        if stranded and re.match(r"\S+[,;]", following):
            return True
    if _is_cut_through(line, following, traits):
        return True
    fields = find_fields(line, []) if ":" in line else []
    if not fields or fields[-1].label not in lexicon.LISTS or not fields[-1].value:
        return False
    if line.count("(") > line.count(")"):
        return ")" in following
    starts_afresh = bool(find_fields(following, []) or traits.pattern.match(following))
    return not starts_afresh and (
        line.endswith((",", " and", " of", " the", "&"))
        or bool(re.match(r"\(|(?:of|the) ", following) and not following.startswith("(("))
        or _is_cut_through(line, following, lexicon.of(vocabulary.gifts))
    )


def _is_cut_through(line: str, following: str, wordings: lexicon.Wordings) -> bool:
    """Whether the break falls inside one name: "Primal" / "Urge"."""
    tail = line[-30:]
    matches = wordings.pattern.finditer(f"{tail} {following[:30]}") if tail[-1:].isalpha() else ()
    return any(match.start() < len(tail) < match.end() for match in matches)


def untabled(pieces: Iterable[Piece], traits: Wordings) -> Iterator[Piece]:
    for piece in _rows_under_a_header(_cells_on_their_own_lines(pieces, traits), traits):
        yield piece._replace(text=_PARALLEL.sub(lambda match: _paired(match, traits), piece.text))


def _paired(match: re.Match[str], traits: Wordings) -> str:
    """From "Str/Dex/Sta: 3/4/2", "Str 3, Dex 4, Sta 2"."""
    names, figures = match[1].split("/"), match[2].split("/")
    if len(names) != len(figures) or not all(map(traits.meaning, names)):
        return match[0]
    return ", ".join(f"{name.strip()} {figure.strip()}" for name, figure in zip(names, figures, strict=True))


def _cells_on_their_own_lines(pieces: Iterable[Piece], traits: Wordings) -> Iterator[Piece]:
    """Joins "Strength" to the "3" under it, and "Name" to the name."""

    def as_one(held: Piece, piece: Piece) -> str | None:
        label = held.text.rstrip(": ")
        return f"{label}: {piece.text}" if _is_value_of(label, piece.text, traits) else None

    return joined(pieces, as_one)


def _is_value_of(label: str, value: str, traits: Wordings) -> bool:
    if len(label) > 30:
        return False
    if traits.meaning(label):
        return bool(_LONE_FIGURE.fullmatch(value))
    labels = table("labels")
    is_header = labels.meaning(label) in ("name", "player", "breed", "auspice", "tribe", "type")
    return is_header and len(value) < 60 and ":" not in value and not labels.meaning(value) and not traits.first(value)


def _rows_under_a_header(pieces: Iterable[Piece], traits: Wordings) -> Iterator[Piece]:
    """A header "Str | Dex | Sta" lends its traits to each row of as many figures, such as "Thug 1 | 3 | 2 | 2"."""
    header: Piece | None = None  # held back until the next piece shows whether it heads a table
    columns: list[str] = []
    for piece in pieces:
        if row := _row(piece.text, columns):
            yield piece._replace(start=(header or piece).start, text=row)
            header = None
            continue
        if header:
            yield header
        columns = _columns(piece.text, traits)
        header = piece if columns else None
        if not columns:
            yield piece
    if header:
        yield header


def _columns(text: str, traits: Wordings) -> list[str]:
    if len(text) > 300 or re.search(r"[\d●•○]", text):
        return []
    columns = traits.pattern.findall(text)
    first = traits.pattern.search(text)
    others = _CELLS.sub("", traits.pattern.sub("", text[first.start() :])) if first else ""
    return columns if len(columns) >= 3 and not others else []


def _row(text: str, columns: list[str]) -> str | None:
    if not columns or len(text) > 300:
        return None
    cells = _CELLS.split(text)
    name, figures = cells[: -len(columns)], cells[-len(columns) :]
    if len(figures) < len(columns) or not all(map(_LONE_FIGURE.fullmatch, figures)):
        return None
    ratings = ", ".join(f"{column} {figure}" for column, figure in zip(columns, figures, strict=True))
    return f"{' '.join(name)}: {ratings}" if name else ratings
