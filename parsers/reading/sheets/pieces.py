"""Cuts a text into the pieces that a sheet is read in: its lines, and the sentences within them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

# Every replacement here keeps the text's length, so that a piece's offsets hold in the original.
_PLAIN = str.maketrans("‘’“”–—−‐‑：／（）\u00a0\u202f\u2009\u200b\ufeff\r", "''\"\"-----:/()      ")
_PLAIN |= {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width letters and figures
_STRUCK = re.compile(r"\[s\].{0,200}?\[/s\]|~~[^~\n]{1,200}~~", re.IGNORECASE)
_TAG = re.compile(r"\[/?(?:spoiler|sblock|hider|b|i|u|center|code)\]", re.IGNORECASE)
_TITLED_TAG = re.compile(r"\[(?:spoiler|sblock|hider)=\"?([^\]\n\"]{0,80})\"?\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|__)(?=[^\W_])([^*\n]{1,80}?)(?<=\S)\1(?![^\W\d]|\*)")
_BREAK = re.compile(r"\(\(|\)\)(?!\))|(?<=[^\s.][.!?])[ \t]+(?=[^\s\d(.])")
_ABBREVIATION = re.compile(
    r"\b(?:[a-z]|mrs?|ms|dr|st|sgt|lt|jr|sr|no|vs|pp|pg|lvl|str|dex|stam?|diff?)\.$", re.IGNORECASE
)
_ASIDE_LABEL = re.compile(r"\s*ooc\s*[:-]", re.IGNORECASE)
_ORNAMENT = " \t#=~_>|-•·»«"
_BOX = re.compile("[¦\u2500-\u259f]|(?<![:/])/(?=/ )|(?<= /)/(?= )")
# A glyph that stands alone parts a line's figures, or frames a heading. A run of them may be a rating.
_GLYPH = re.compile(r"(?<!\S)[▲-◅♠♡♣-♥♧☽☾✀-➿🌀-🫿](?!\S)")
_FRAMED = re.compile(r"\s*(?:#+ |([~=*_|-]|[^\w\s\"'(\[.,!?]).*[~=*_|-]\s*$|([^\w\s\"'(\[.]).*\2\s*$)")
_BULLET = re.compile(r"\s*[-•·*] ")
_FLOURISH = re.compile(r"[~=-]\*[~=*-]*|\*[~=][~=*-]*")


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    opens_line: bool
    after_blank: bool  # a blank line or a rule comes before it
    aside: bool  # in double parentheses, or after "OOC:"
    in_tag: bool = False  # a spoiler's title
    framed: bool = False  # its line is set off as a heading: "## Wren", "~ Wren ~"
    after_spoiler: bool = False  # a spoiler closed at the end of the line before
    bullet: bool = False  # its line is an item of a list


def cut(text: str) -> Iterator[Piece]:
    offset, after_blank, after_spoiler = 0, False, False
    for line in _without_markup(text).split("\n"):
        if re.search(r"\d|^\W", line):
            line = _GLYPH.sub("|", line)
        framed, bullet = bool(_FRAMED.match(line[:200])), bool(_BULLET.match(line))
        pieces = list(_cut_line(_FLOURISH.sub(_blank, line), offset, after_blank))
        yield from (piece._replace(framed=framed, bullet=bullet, after_spoiler=after_spoiler) for piece in pieces)
        closes = text[offset : offset + len(line)].rstrip().lower().endswith("[/spoiler]")
        after_spoiler = closes or (after_spoiler and not pieces)
        # A table's rule ("---|---") parts nothing.
        after_blank = not pieces and not re.search(r"-\s?\||\|\s?:?-", line)
        offset += len(line) + 1


def _without_markup(text: str) -> str:
    text = _TAG.sub(_blank, _STRUCK.sub(_blank, _BOX.sub("|", text.translate(_PLAIN))))
    return _EMPHASIS.sub(lambda match: match[2].center(len(match[0])), text)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _cut_line(line: str, offset: int, after_blank: bool) -> Iterator[Piece]:
    start, opens_line, aside = 0, True, False
    if tag := _TITLED_TAG.match(line, len(line) - len(line.lstrip())):
        yield Piece(offset + tag.end(), offset + tag.end(), tag[1], True, after_blank, False, in_tag=True)
        start, after_blank = tag.end(), False
    if label := _ASIDE_LABEL.match(line, start):
        start, aside = label.end(), True
    for end, resume, mark in _breaks(line, start):
        first, last = _trim(line, start, end)
        if first < last:
            yield Piece(offset + first, offset + last, line[first:last], opens_line, after_blank and opens_line, aside)
            opens_line = False
        start, aside = resume, mark == "((" or (aside and mark != "))")


def _breaks(line: str, start: int) -> Iterator[tuple[int, int, str]]:
    doubled = False
    for match in _BREAK.finditer(line, start):
        mark = match[0]
        if mark == "))" and not doubled:  # the end of "(knife (Str+1))"
            continue
        if mark.isspace() and _ABBREVIATION.search(line[max(0, match.start() - 6) : match.start()]):
            continue
        doubled = mark == "((" or (doubled and mark != "))")
        yield match.start(), match.end(), mark
    yield len(line), len(line), ""


def _trim(line: str, start: int, end: int) -> tuple[int, int]:
    text = line[start:end]
    body = text.lstrip(_ORNAMENT)
    if body.startswith("* ") and not body.startswith("* *"):
        body = body[2:].lstrip()
    first = end - len(body)
    return first, first + len(body.rstrip(_ORNAMENT.replace("•", "").replace("·", "")))


def joined(pieces: Iterable[Piece], as_one: Callable[[Piece, Piece], str | None]) -> Iterator[Piece]:
    """`as_one` gives the text of two neighbors that belong together."""
    held: Piece | None = None
    for piece in pieces:
        if held and (text := as_one(held, piece)):
            held = held._replace(end=piece.end, text=text)
            continue
        if held:
            yield held
        held = piece
    if held:
        yield held
