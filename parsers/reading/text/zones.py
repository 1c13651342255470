"""Which stretches of a post can hold mechanics. What cannot is blanked, so that every place in the text stays put."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS

Zone = Literal["open", "sheet", "rules", "reply", "command", "ruling"]

_FOLDED = str.maketrans(
    "‘’‚ʼ“”„−–‐‑÷×⇒→➔➜⟶►［］（）：＝＋@\u00a0\u2009\u202f\t`",
    "''''\"\"\"----/x>>>>>>[]():=+@     ",
)
_RULING = re.compile(r"[\W_]{0,8}(?:(?:st|storyteller|mod|gm)(?:'s)? )?ruling[*_ ]{0,3}:[*_ ]*")
_CORRECTION = re.compile(
    r"[\W_]{0,8}(?:ooc\W{1,3})?(?:(?:correction|edit(?:ed)?|update|re-?roll|fix(?:ed)?|eta)[*_ ]{0,3}[:,-]|(?:wh)?o{2,4}ps\b)"
)
_COMMAND = re.compile(
    r"^\s*(?:(?:![a-z]+|/roll\b|@\S{1,40} roll\b)(?: +\S{0,20}\d\S{0,20})*|\+(?:spend|roll)\b.*)|(?<=\[\[)\d{1,2}d10\S{0,8}|/u/rollme"
)
_RULES_TEXT = re.compile(
    r"\bsystem ?:|\(level (?:\w{3,5}|\d)\b[^)]{0,30}\)|\bfor (?:example|instance)\b|\be\.g\.|^\W{0,3}ex(?:ample)?[.:] "
    r"|\b(?:the|a|an|any|each) (?:player|character|user|garou|werewolf)(?:'s player)? "
    r"(?:must |may |can |then )?(?:spends?|rolls?|concentrates|who|can|may|must)\b"
)
_OOC_LABEL = re.compile(
    r"(?:^|(?<=[\s*_(\[]))(?:ooc\b|(?:off|actions?|mech(?:anic)?s?|crunch|combat|declar\w{1,7}|rolls|math|maths)[*_]{0,2} ?:)"
    r"|^\s*//"
)
_SPEECH = re.compile(
    r"«[^»\d]{0,2000}»|\"[^\"]*\"|(?<![\w\"])\"(?=\w)[^\"]*$|(?<![\w'])'(?=[a-z])[^\n]{1,400}?[.,!?]'(?!\w)"
)
_STRUCK = re.compile(r"\[s\](.{0,2000}?)\[/s\]|~~(.{1,2000}?)~~", re.DOTALL)
_SPOILER = re.compile(r"\[spoiler(?:=([^\]\n]{0,200}))?\]|\[/spoiler\]|^\W{0,3}spoiler ?:(?: click to show)?", re.M)
_FOOTNOTE = re.compile(r"(?<=[a-z.,])\[\d\]")
_CLOCK = re.compile(r"^\W{0,2}\d{1,2}:\d\d(?::\d\d)?\]?(?:, today:)?")
_LIST_MARK = re.compile(
    r"^\s*[-+*•·>#]+\s+(?=[^\d\s])|(?:^|(?<=^[\[(])|(?<=^\(\()|(?<=^ooc:)|(?<=^off:))\s*(?:\d{1,2}[.)]|#\d|\[\d\]|[a-e]\))\s+(?=[^\d\s])"
)


@dataclass(slots=True)
class Line:
    start: int
    text: str  # folded to plain lower-case signs, with what is not to be read blanked
    zone: Zone = "open"
    ooc_from: int | None = None  # where in the post the rest of the line goes out of character
    correction: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def fold(text: str) -> str:
    """Plain signs and lower case, letter for letter."""
    plain = text.translate(_FOLDED)
    lower = plain.lower()
    return lower if len(lower) == len(plain) else "".join(letter.lower()[0] for letter in plain)


def blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def split_lines(text: str, sheets: Sequence[tuple[int, int]] = ()) -> list[Line]:
    """The non-blank lines of a post, each with its zone."""
    folded = _STRUCK.sub(_strike, fold(text))
    spoilers = list(_spoilers(folded))
    folded = _SPOILER.sub(_keep_title, folded)
    lines, start = [], 0
    for written, row in zip(text.split("\n"), folded.split("\n"), strict=True):
        if written.strip():
            lines.append(Line(start, row))
        start += len(row) + 1
    _mark_replies(lines)
    _mark_spans(lines, sheets, spoilers)
    labelled = False
    for line in lines:
        if line.zone == "open":
            labelled = _zone_line(line, labelled)
    return lines


def _strike(match: re.Match[str]) -> str:
    """Dice bots strike out the faces that failed, and those are still faces."""
    inner = match[1] or match[2] or ""
    if re.fullmatch(r"\*{0,3}\d{1,2}\*{0,3}", inner) and re.search(
        r"\d\W{0,10}, ?$|^, ?\W{0,8}s?\W?\d",
        match.string[max(0, match.start() - 14) : match.start()].replace("[/s]", "")
        + "\n"
        + match.string[match.end() : match.end() + 14],
        re.M,
    ):
        return re.sub(r"\D", " ", match[0])
    return blank(match)


def _keep_title(match: re.Match[str]) -> str:
    return f"{' ' * len('[spoiler=')}{match[1]};" if match[1] else blank(match)


def _spoilers(text: str) -> Iterator[tuple[int, int]]:
    opened = None
    for match in _SPOILER.finditer(text):
        if match[0] != "[/spoiler]":
            opened = match.start() if opened is None else opened
        elif opened is not None:
            yield opened, match.end()
            opened = None
    if opened is not None:
        yield opened, len(text)


def _mark_spans(lines: list[Line], sheets: Sequence[tuple[int, int]], spoilers: list[tuple[int, int]]) -> None:
    place = 0
    for line in lines:
        for start, end in sheets:
            if start < line.end and line.start < end:
                first, last = max(start - line.start, 0), min(end - line.start, len(line.text))
                line.text = line.text[:first] + " " * (last - first) + line.text[last:]
                if not any(map(str.isalnum, line.text)):
                    line.zone = "sheet"
        while place < len(spoilers) and spoilers[place][1] <= line.start:
            place += 1
        if place < len(spoilers) and spoilers[place][0] < line.end:
            line.ooc_from = spoilers[place][0]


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


def _zone_line(line: Line, labelled: bool) -> bool:
    """Returns whether a label on a line of its own has put the rest of the post out of character."""
    if ruling := _RULING.match(line.text):
        line.zone, line.ooc_from = "ruling", line.start
        line.text = blank(ruling) + line.text[ruling.end() :]
        return labelled
    text = _LIST_MARK.sub(blank, _CLOCK.sub(blank, line.text))
    if "[" in text and "=" not in text and "+" not in text:
        text = _FOOTNOTE.sub(blank, text)
    if correction := _CORRECTION.match(text):
        line.correction, line.ooc_from = True, line.start
        text = blank(correction) + text[correction.end() :]
    if labelled:
        line.ooc_from = line.start
    if label := _OOC_LABEL.search(text):
        labelled = labelled or not any(map(str.isalnum, text[: label.start()] + text[label.end() :]))
        line.ooc_from = min(line.start + label.start(), line.end if line.ooc_from is None else line.ooc_from)
    text = _SPEECH.sub(blank, text)
    if _COMMAND.search(text):
        line.zone, line.ooc_from = "command", line.start
        text = _COMMAND.sub(blank, text)  # what is left is its label
    elif rules := _RULES_TEXT.search(text):
        cut = max(text.rfind(stop, 0, rules.start()) for stop in (". ", "! ", "))")) + 1
        text = text[:cut] + " " * (len(text) - cut)
        line.zone = "open" if any(map(str.isdigit, text)) else "rules"
    line.text = text
    return labelled
