"""Which stretches of a post can hold mechanics. What cannot is blanked, so that every place in the text stays put."""

import re
from collections.abc import Sequence
from typing import Literal

from parsers.reading.text.letters import blank, blank_span, fold
from parsers.reading.text.markup import without_markup
from parsers.reading.text.patterns import Cued
from parsers.reading.text.rulebook import is_rulebook, shows_play, without_rules
from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS

Zone = Literal["open", "sheet", "rules", "reply", "command", "ruling"]

# What a line may open with.
_RULING = re.compile(r"[\W_]{0,8}(?:(?:st|storyteller|mod|gm)(?:'s)? )?ruling[*_ ]{0,3}:[*_ ]*")
_CORRECTION = re.compile(
    r"[\W_]{0,8}(?:ooc\W{1,3})?"
    r"(?:(?:correction|edit(?:ed)?|update|re-?roll|fix(?:ed)?|eta)[*_ ]{0,3}[:,-]|(?:wh)?o{2,4}ps\b)"
)
_CLOCK = re.compile(r"\W{0,2}\d{1,2}:\d\d(?::\d\d)?\]?(?:, today:)?")
_LIST_MARK = re.compile(
    r"(\s*[-+*•·>#]+\s+(?=[^\d\s])|\s*\d\)\s+(?=\d)|\s*(?:item|step) \d{1,2}[.:)]\s)"
    r"|(?:[\[(]|\(\(|ooc:|off:)??(\s*(?:(?:\d{1,2}|\d[a-e])[.)]|#\d|\[\d\]|(?:[a-e]|r\d)\))\s+)(?=[^\d\s+=])"
)
_NUMBERED = re.compile(r"\s*\d{1,2}\.\s")

# What may stand anywhere in it.
_FACES = re.compile(r"\d,? \d{1,2},? \d")
_FOOTNOTE = Cued(r"\[(?<=[a-z.,]\[)\d\]", "[")
_OOC_LABEL = Cued(
    r"(?<![^\s*_(\[])(?:ooc\b|(?:off|actions?|mech(?:anic)?s?|crunch|combat|declar\w{1,7}|rolls|maths?)[*_]{0,2} ?:)"
    r"|^\s*//",
    "ooc off action mech crunch combat declar rolls math //",
)
_SPEECH = Cued(
    r"«[^»\d]{0,2000}»"
    r"|\"[^\"]*\""
    r"|\"(?<![\w\"]\")(?=\w)[^\"(\[]*"  # never closed
    r"|'(?<![\w']')(?=[a-z])[^\n]{1,400}?[.,!?]'(?!\w)",
    "\" ' «",
)
_SUMS = re.compile(r"\(\(|\d ?= ?\d|\dd10|\d, ?\d+, ?\d+, ?\d")
_COMMAND = Cued(
    r"^\s*(?:(?:![a-z]+|/roll\b|@\S{1,40} roll\b)(?: +\S{0,20}\d\S{0,20})*"
    # Its words run on to a label or a sum. On a line that has a result too, it is only the first of them.
    r"|\+(?:spend|roll)\b(?:(?!.*\d(?: ?(?:succ|sux|hits?\b|/ ?2)|[ ,]+\d+[ ,]+\d))(?:(?![:(]| = ).)*"
    r"|(?: +\S{0,20}[+\d]\S{0,20})?))"
    r"|(?<=\[\[)\d{1,2}d10\S{0,8}|/u/rollme",
    "! @ /roll +spend +roll [[",
)


class Line:
    __slots__ = ("correction", "ooc_from", "start", "text", "zone")

    def __init__(self, start: int, text: str) -> None:
        self.start = start
        self.text = text  # folded to plain lower-case signs, with what is not to be read blanked
        self.zone: Zone = "open"
        self.ooc_from: int | None = None  # where in the post the rest of the line goes out of character
        self.correction = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_lines(text: str, sheets: Sequence[tuple[int, int]] = ()) -> list[Line]:
    """The non-blank lines of a post, each with its zone. `sheets` are the spans that hold character sheets."""
    folded, spoilers = without_markup(fold(text))
    lines, start = [], 0
    for written, row in zip(text.split("\n"), folded.split("\n"), strict=True):
        if written.strip():
            lines.append(Line(start, row))
        start += len(row) + 1
    if REPLY_CLOSES.lower() in folded:
        _mark_replies(lines)
    for span in sheets:
        _blank_sheet(lines, *span)
    if spoilers:
        _mark_spoilers(lines, spoilers)
    _zone_open_lines(lines)
    return lines


def _mark_replies(lines: list[Line]) -> None:
    """Only a block with both its ends is a reply, so a stray first line hides nothing."""
    opened = None
    for index, line in enumerate(lines):
        bare = line.text.strip(" *_#>")
        if bare.startswith(REPLY_OPENS.lower()):
            opened = index
        elif opened is not None and bare == REPLY_CLOSES.lower():
            for inside in lines[opened : index + 1]:
                inside.zone = "reply"
            opened = None


def _blank_sheet(lines: list[Line], start: int, end: int) -> None:
    for line in lines:
        if start < line.end and line.start < end:
            line.text = blank_span(line.text, max(start - line.start, 0), min(end, line.end) - line.start)
            if not _has_words(line.text):
                line.zone = "sheet"


def _mark_spoilers(lines: list[Line], spoilers: list[tuple[int, int]]) -> None:
    place = 0
    for line in lines:
        while place < len(spoilers) and spoilers[place][1] <= line.start:
            place += 1
        if place < len(spoilers) and spoilers[place][0] < line.end:
            line.ooc_from = spoilers[place][0]


def _zone_open_lines(lines: list[Line]) -> None:
    rest_is_ooc = False  # after a label on a line of its own
    rulebook = is_rulebook([line.text for line in lines if line.zone == "open"])
    count = _count_under_dice(lines)
    for line in lines:
        if line.zone != "open" or _mark_ruling(line):
            continue
        if rulebook and not shows_play(line.text):
            line.zone = "rules"
            continue
        if line is not count:
            _blank_marks(line)
        _mark_correction(line)
        if rest_is_ooc:
            line.ooc_from = line.start
        if label := _OOC_LABEL.search(line.text):
            rest_is_ooc = rest_is_ooc or not _has_words(line.text[: label.start()] + line.text[label.end() :])
            line.ooc_from = min(line.start + label.start(), line.end if line.ooc_from is None else line.ooc_from)
        line.text = _SPEECH.sub(_unspoken, line.text)
        if not _mark_command(line):
            _blank_rules_text(line)


def _count_under_dice(lines: list[Line]) -> Line | None:
    """One line that opens "3. " is no list, if it stands under a roll."""
    numbered = [place for place, line in enumerate(lines) if _NUMBERED.match(line.text)]
    is_a_count = len(numbered) == 1 and numbered[0] and _FACES.search(lines[numbered[0] - 1].text)
    return lines[numbered[0]] if is_a_count else None


def _unspoken(speech: re.Match[str]) -> str:
    """Nobody says a roll aloud, so quotation marks around one are strays."""
    return speech[0] if _SUMS.search(speech[0]) else blank(speech)


def _mark_ruling(line: Line) -> bool:
    if ruling := _RULING.match(line.text):
        line.zone, line.ooc_from = "ruling", line.start
        line.text = blank_span(line.text, *ruling.span())
    return ruling is not None


def _blank_marks(line: Line) -> None:
    """A chat log's clock, a list's bullet or number, and footnote marks all look like figures or signs."""
    text = line.text
    if clock := _CLOCK.match(text):
        text = blank_span(text, *clock.span())
    if mark := _LIST_MARK.match(text):
        text = blank_span(text, *mark.span(1 if mark[1] else 2))
    if "[" in text and "=" not in text and "+" not in text:
        text = _FOOTNOTE.sub(blank, text)
    line.text = text


def _mark_correction(line: Line) -> None:
    if correction := _CORRECTION.match(line.text):
        line.correction, line.ooc_from = True, line.start
        line.text = blank_span(line.text, *correction.span())


def _mark_command(line: Line) -> bool:
    """A request to a dice bot. What is left of the line is its label."""
    if not _COMMAND.search(line.text):
        return False
    line.zone, line.ooc_from = "command", line.start
    line.text = _COMMAND.sub(blank, line.text)
    return True


def _blank_rules_text(line: Line) -> None:
    rest = without_rules(line.text)
    if rest != line.text:
        line.text, line.zone = rest, "open" if any(map(str.isdigit, rest)) else "rules"


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
