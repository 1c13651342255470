"""Finds the labelled values in one piece of a sheet: "Breed: Metis", "Auspice Ragabash", a heading "Gifts"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parsers.reading.sheets.lexicon import FEATURES, listed, table
from parsers.reading.sheets.ratings import Rating

_SEPARATOR = re.compile(r"(?: ?\([^()]{1,30}\))?(?: {0,4}[:=|\t]| {1,4}- |\.{2,})[ \t:|.]*")
_HEADING = re.compile(r"(?: ?\([^()]{1,30}\))?[ :*\]]*$")
_AFTER_A_WORD = re.compile(r"[^\W\d_] $")
_OPEN_ENDED = ("gifts", "specialties", "prose", "pools")  # their values may name traits, and run to the piece's end
_GROUPS = ("traits", "abilities")  # their values are ratings, which are read apart


class Field(NamedTuple):
    label: str
    value: str
    start: int
    end: int


def find_fields(text: str, ratings: list[Rating]) -> list[Field]:
    labels = list(_labels(text, ratings))
    rated = [rating.start for rating in ratings if not rating.blank]
    fields = []
    for index, (label, start, value_start) in enumerate(labels):
        end = labels[index + 1][1] if index + 1 < len(labels) else len(text)
        if label in _GROUPS:
            end = value_start
        elif label in FEATURES:
            own = (
                r.start
                for r in ratings
                if _ends_a_list(text, r, label, in_a_stat_line=rated[:1] < [start] and bool(rated))
            )
            end = next((at for at in own if value_start <= at < end and _outside_brackets(text, value_start, at)), end)
        elif label not in _OPEN_ENDED:
            end = next(
                (at for at in rated if value_start <= at < end and _outside_brackets(text, value_start, at)), end
            )
        fields.append(Field(label, text[value_start:end].strip(" \t,;|/-"), start, end))
    return fields


def _ends_a_list(text: str, rating: Rating, label: str, *, in_a_stat_line: bool) -> bool:
    """Whether a rating is the character's own. That of "Iron Will (3)" is not, nor a fetish's Gnosis."""
    if in_a_stat_line:
        return not rating.blank and text[: rating.start].rstrip().endswith((",", ";", "|"))
    return label not in ("fetish", "talen") and bool(re.match(r"(?i)(?:rage|gnosis|willpower|wp): *\S", rating.words))


def _labels(text: str, ratings: list[Rating]) -> Iterator[tuple[str, int, int]]:
    """Each label's meaning, where it starts and where its value starts."""
    labels, rated = table("labels"), {rating.start for rating in ratings if not rating.blank}
    previous: str | None = None
    for match in labels.pattern.finditer(text):
        label = labels.meaning(match[0])
        if label is None or match.start() in rated:
            continue
        if previous in _OPEN_ENDED and not text[: match.start()].rstrip().endswith((";", "|")):
            continue
        if previous is not None and not _outside_brackets(text, 0, match.start()):
            continue
        if previous in FEATURES and not re.match(r" ?:", text[match.end() : match.end() + 2]):
            continue
        # "Mother's name:" is some other label; but a row may run on, as in "Breed Lupus Auspice Theurge".
        if previous is None and not rated and _AFTER_A_WORD.search(text, max(0, match.start() - 2), match.start()):
            continue
        value_start = _value_start(text, match, label, in_a_row=previous is not None or bool(rated))
        if value_start is not None:
            previous = label
            yield label, match.start(), value_start


def _value_start(text: str, match: re.Match[str], label: str, *, in_a_row: bool) -> int | None:
    opens = not text[: match.start()].strip("[* ")
    if opens and _HEADING.match(text, match.end()):
        return len(text)
    if separator := _SEPARATOR.match(text, match.end()):
        return separator.end()
    value = text[match.end() : match.end() + 80].lstrip()
    if (opens or in_a_row) and value and _needs_no_colon(label, match[0], value, opens):
        return match.end()
    return None


def _needs_no_colon(label: str, wording: str, value: str, opens: bool) -> bool:
    """Without a colon a label is just a word, unless what follows is plainly its value."""
    if label == "breed":
        return bool(table("breeds").pattern.match(value))
    if label == "auspice":
        return value.lower().startswith(listed("auspices"))
    if label == "type":
        return bool(table("creatures").pattern.match(value)) or (wording.istitle() and value[0].isupper())
    if label in ("name", "player", "tribe"):
        named = wording[0].isupper() and (value[0].isupper() or label == "player")
        return named and (opens or label != "name") and wording.lower() not in ("npc", "pc") and value[-1] != "."
    if label in FEATURES:
        return opens and wording[0].isupper() and value[0].isupper() and value[-1] != "."
    if label in ("detail", "gifts", "weapons", *_GROUPS):
        return wording[0].isupper() and (value[0].isupper() or (label == "detail" and value[0].isdigit()))
    return False


def _outside_brackets(text: str, start: int, at: int) -> bool:
    return text.count("(", start, at) <= text.count(")", start, at)
