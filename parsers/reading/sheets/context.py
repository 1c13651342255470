"""Reads a text's pieces in order, since what a line is may depend on the lines around it."""

import re
from collections.abc import Iterable, Iterator

from parsers.reading.sheets import lexicon
from parsers.reading.sheets.entries import Entry, read_entry, section_after, shows_working
from parsers.reading.sheets.pieces import Piece
from parsers.reading.sheets.ratings import find_ratings
from pbp.model.board import Vocabulary
from pbp.model.game import PHYSICAL, POINTS

_CLAUSE = re.compile(r"(?:[:;,|]| -+) +(?=[A-Z]|\d+ ?x? [A-Za-z])")
_LEVEL = re.compile(r"(?i)rank (?:\d|one|two|three|four|five) ?[:-] (?!cliath|fostern|adren|athro|elder)[a-z]")
_LONGEST_LEAD = 300


def read_entries(pieces: Iterable[Piece], vocabulary: Vocabulary, sheets_only: bool) -> list[Entry]:
    entries: list[Entry] = []
    section: str | None = None
    in_a_sheet, rated = sheets_only, set[str]()
    for entry in (entry for piece in pieces for entry in _parted(piece, vocabulary)):
        if section in lexicon.LISTS:
            entry = _as_an_item(entry)
        if section in ("fetish", "talen") and entry.rated == {"gnosis"} and not entry.fields:
            is_its_own = "gnosis" in rated or re.match(r"(?i)(?:level|lvl)\W", entries[-1].piece.text)
            entry = Entry(entry.piece, "text") if is_its_own else entry
        if in_a_sheet and entry.kind == "text" and not (section in lexicon.LISTS and len(entry.piece.text) < 25):
            entry = _as_a_sentence(entry, vocabulary, rated, section)
        if entry.title or any(field.label in ("name", "breed") and field.value for field in entry.fields):
            in_a_sheet, rated = sheets_only or not entry.title, set()
        in_a_sheet = sheets_only or (in_a_sheet and not entry.is_mechanics)
        rated |= entry.rated
        section = section_after(entry, section)
        entries.append(entry)
    return [_over_ratings(entries, index) if entry.form else entry for index, entry in enumerate(entries)]


def _parted(piece: Piece, vocabulary: Vocabulary) -> Iterator[Entry]:
    """A stat block may share its sentence with story before it, or with mechanics after it."""
    entry = read_entry(piece, vocabulary)
    while entry.title and (pair := _two_in_a_line(piece, entry, vocabulary)):
        yield pair[0]
        piece, entry = pair[1].piece, pair[1]
    is_plain = entry.kind == "sheet" and (not entry.title or len(entry.title.names) > 1 or not entry.title.description)
    if not is_plain and (parts := _after_a_lead(piece, entry, vocabulary)):
        yield parts[0]
        entry = parts[1]
    yield entry
    if entry.piece.end < piece.end:
        yield Entry(piece._replace(start=entry.piece.end, opens_line=False, after_blank=False), "rolled")


def _two_in_a_line(piece: Piece, whole: Entry, vocabulary: Vocabulary) -> tuple[Entry, Entry] | None:
    """A trait that comes again after another name: "Grub: Str 4, Dex 2, Sta 3; Tick: Str 2, Dex 4, Sta 2"."""
    again = next((at for at, r in enumerate(whole.ratings) if at and r.trait == whole.ratings[0].trait), 0)
    if not again or len(piece.text) != piece.end - piece.start:
        return None
    clauses = list(_CLAUSE.finditer(piece.text, whole.ratings[again - 1].end, whole.ratings[again].start))
    for clause in sorted(clauses, key=lambda clause: (";" not in clause[0], -clause.start())):
        head, tail = (read_entry(part, vocabulary) for part in _halves(piece, clause))
        if head.title and tail.title:
            return head, tail
    return None


def _halves(piece: Piece, clause: re.Match[str]) -> tuple[Piece, Piece]:
    head = piece._replace(end=piece.start + clause.start(), text=piece.text[: clause.start()])
    tail = piece._replace(start=piece.start + clause.end(), text=piece.text[clause.end() :])
    return head, tail._replace(opens_line=True, after_blank=False)


def _after_a_lead(piece: Piece, whole: Entry, vocabulary: Vocabulary) -> tuple[Entry, Entry] | None:
    ratings = find_ratings(piece.text[:1000], lexicon.traits(vocabulary))
    rated = [rating for rating in ratings if not rating.blank]
    if len(rated) < 3 or piece.in_tag or len(piece.text) != piece.end - piece.start:
        return None
    for clause in _CLAUSE.finditer(piece.text, 0, min(rated[-3].start, _LONGEST_LEAD)):
        lead, tail = _halves(piece, clause)
        entry = read_entry(tail, vocabulary)
        # "Gristle, Fomor: Str 4" is one character, and "Trouble, Fomor 1-3: Str 4" is three.
        if entry.title and entry.piece.end == piece.end and (not whole.title or len(entry.title.names) > 1):
            return Entry(lead, "text"), entry
    return None


def _as_an_item(entry: Entry) -> Entry:
    """In a list, "Iron Will (3)" rates nothing, and "- name: Resist Pain" starts no character."""
    if entry.kind != "sheet" or entry.title:
        return entry
    if _LEVEL.match(entry.piece.text):
        return Entry(entry.piece, "text")
    if entry.piece.bullet and [field.label for field in entry.fields] == ["name"]:
        return Entry(entry.piece._replace(text=entry.fields[0].value.strip("\"'")), "text")
    if not entry.fields and len(entry.rated) == 1 and entry.rest and entry.ratings[0].start > 0:
        return Entry(entry.piece, "text")
    return entry


def _as_a_sentence(entry: Entry, vocabulary: Vocabulary, rated: set[str], section: str | None) -> Entry:
    """Within a sheet, "Her Rage is 4 and her Gnosis 3." gives ratings."""
    text = entry.piece.text
    if len(text) > 1000 or shows_working(entry.piece) or entry.piece.in_tag:
        return entry
    if section in lexicon.LISTS and not re.match(r"(?i)(?:s?he|they|his|her|their|i|my)\b", text):
        return entry
    ratings = [rating for rating in find_ratings(text, lexicon.traits(vocabulary)) if rating.dots is not None]
    # "He will one day drive 3 hours" has none: a short or everyday name needs its capital.
    ratings = [r for r in ratings if r.trait in (*PHYSICAL, *POINTS) or not r.words.islower() or len(ratings) > 2]
    ratings = [r for r in ratings if not re.match(r"(?i)(?:will|man|per) ", r.words) and r.dots and r.left is None]
    traits = {rating.trait for rating in ratings}
    if not ratings or (traits & rated and len(traits.intersection(PHYSICAL)) < 2):
        return entry
    forms = lexicon.forms_in(" ".join(re.findall(r"(?i)\bin (\w+)", text)))
    if len(forms) > 1 or (not forms and re.search(r"(?i)\b(?:if|when|would|once|example)\b", text)):
        return entry
    return Entry(entry.piece, "sheet", tuple(ratings), form=forms[0] if forms else None)


def _over_ratings(entries: list[Entry], index: int) -> Entry:
    """A form's name holds for the ratings under it. Over a description, it holds for nothing."""
    entry = entries[index]
    if entry.rated or entry.title:
        return entry
    below = (other for other in entries[index + 1 : index + 6] if other.kind != "heading")
    is_over_ratings = entry.kind != "sheet" and bool(next(below, entry).rated)
    return entry if is_over_ratings else entry._replace(form=None)
