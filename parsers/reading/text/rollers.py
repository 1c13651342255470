"""What dice rollers print around their faces: dice expressions, tags with no result, and a board's own formats."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from parsers.reading.text.zones import fold
from parsers.reading.tokens import Token
from pbp.model.action import Figure
from pbp.model.board import Roller

# Each pattern's named groups say what it holds. `above` is a difficulty written as the highest face that fails.
_FORMATS = (
    r"(?P<link>https?://[^\s\])]+)",
    r"(?P<undrawn>\[(?:roll|dice)\b[^\]\n]{0,40}\][^\[\n]{0,30}\[/(?:roll|dice)\])",
    r"(?P<undrawn>\[(?:roll\d{0,3}(?:[ =][^\]\n]{0,30}(?:range|\d-10|d10)[^\]\n]{0,20})?|dice=\d{1,3}|rand=\d{1,99})\])",
    r"(?P<undrawn>(?:(?<!\S)[\w|]{8}|(?<![\w-]))1-10(?![\w-]))",
    r"(?<![\w.])(?P<pool>\d{1,4})? ?d10s?(?![\da-su-z])(?:\.open\(10\)|!|, ra\b)?"
    r"(?: ?(?:>=|tn?|\.hits\()(?P<difficulty>\d{1,2})(?:\)=(?P<successes>\d{1,2}))?|>(?P<above>\d))?(?: ?f1\b)?",
    r"\b(?P<pool>\d{1,4}) (?:10|ten)-(?:sided|faced) dice",
    r"\b(?P<pool>\d{1,2})wod(?P<difficulty>\d{1,2})\b",
    r"(?<!\w):?(?:ss|[sfb])(?P<face>10|\d):(?!\w)|(?<![\w/])(?:ss|[sfb])(?P<face_>10|\d)(?= (?:ss|[sfb])\d| *$)",
    r"(?P<skip>\b\d(?:st|nd|rd|th) ed(?:ition)?\b)",
)
_HINT = re.compile(r"d10|http|\[(?:roll|dice|rand)|1-10|-sided|-faced|wod|\b(?:ss|[sfb])\d|\d.. ed")
_SLOTS = {
    "faces": r"(?P<faces>\d{1,2}(?:\D{1,4}\d{1,2}){0,99})",
    "pool": r"(?P<pool>\d{1,4})",
    "difficulty": r"(?P<difficulty>\d{1,2})",
    "successes": r"(?P<successes>\d{1,2})",
    "skip": r"\S{1,40}",
}


def roller_tokens(text: str, offset: int, rollers: Sequence[Roller] = ()) -> tuple[str, list[Token]]:
    """A line with its rollers' output blanked, and the tokens that stand for that output."""
    tokens: list[Token] = []

    def take(match: re.Match[str]) -> str:
        tokens.extend(_tokens(match, offset))
        return " " * len(match[0])

    for roller in rollers:
        text = _board_format(roller.format).sub(take, text)
    if _HINT.search(text):
        for pattern in _patterns():
            text = pattern.sub(take, text)
    return text, tokens


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in _FORMATS]


@cache
def _board_format(sample: str) -> re.Pattern[str]:
    parts = re.split(r"\{(\w+)\}", fold(sample))
    words = (re.escape(part).replace(r"\ ", r"\s{0,4}") for part in parts[::2])
    slots = (*(_SLOTS.get(name, _SLOTS["skip"]) for name in parts[1::2]), "")
    return re.compile("".join(word + slot for word, slot in zip(words, slots, strict=True)))


def _tokens(match: re.Match[str], offset: int) -> Iterator[Token]:
    groups = {name.rstrip("_"): name for name, text in match.groupdict().items() if text}
    if "pool" in match.re.groupindex and "pool" not in groups:
        yield Token("d10", "", offset + match.end() - len(match[0].lstrip()), offset + match.end(), "d10")
    for name, group in groups.items():
        start, end = offset + match.start(group), offset + match.end(group)
        if name in ("link", "undrawn"):
            yield Token(name, "", start, end)
        elif name == "faces":
            numbers = re.finditer(r"\d+", match[group])
            faces = tuple(Figure(int(n[0]) or 10, start + n.start(), start + n.end()) for n in numbers)
            yield Token("faces", "", start, end, faces=faces)
        elif name != "skip":
            figure = Figure(int(match[group]) + (name == "above"), start, end)
            kind = {"pool": "d10", "above": "difficulty", "face": "number"}.get(name, name)
            yield Token(
                kind,
                "",
                start,
                offset + match.end() if kind == "d10" else end,
                name == "face" and match[group] or "",
                figure,
            )
