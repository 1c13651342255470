"""Joins the lines that a narrow page or an e-mail has broken in the middle of a rating or a list."""

import re
from collections.abc import Iterable, Iterator

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.dots import DOTS
from parsers.reading.sheets.fields import find_fields
from parsers.reading.sheets.pieces import Piece, joined
from parsers.reading.sheets.ratings import find_ratings
from pbp.model.board import Vocabulary

_LONGEST = 1000
_FIGURE_FIRST = re.compile(rf"(?:\([^()]{{1,40}}\) ?)?(?:\d{{1,2}}(?:/\d{{1,2}})?|{DOTS})(?:$|[,;]|\.$| [(A-Z])")


def unwrapped(pieces: Iterable[Piece], vocabulary: Vocabulary) -> Iterator[Piece]:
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
