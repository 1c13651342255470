"""The only markup left in a post's text: struck-out words and spoilers."""

import re
from collections.abc import Iterator

from parsers.reading.text.letters import blank
from parsers.reading.text.patterns import Cued

# Tildes with a space inside them are only an ornament: "~~ Round 2 ~~".
_STRUCK = Cued(r"\[s\](.{0,2000}?)\[/s\]|(?<!~)~~(?![\s~])(.{1,2000}?)~~", "[s] ~~", re.DOTALL)
_SPOILER_TAG = r"\[spoiler(?:=([^\]\n]{0,200}))?\]|\[/spoiler\]"
_TAGGED_SPOILER = Cued(_SPOILER_TAG, "spoiler")
# In text copied from a page, a spoiler is only a heading. Looking for one at each line is the slower search.
_ANY_SPOILER = Cued(_SPOILER_TAG + r"|^\W{0,3}spoiler ?:(?: click to show)?", "spoiler", re.MULTILINE)
_MARKS = re.compile(r"\[/?s\]|\]s/?\[|[*~]|(?<!\d)/|/(?!2\b)")  # forwards or backwards, and no halving
_FACES = r"(?: *\d{1,2}\b)+"
_NEARBY = 14  # letters either side of a struck number in which to look for the next face


def without_markup(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Folded text with its markup and struck words blanked, and the spans of its spoilers."""
    text = _STRUCK.sub(_strike, text)
    spoiler = _ANY_SPOILER if "spoiler:" in text or "spoiler :" in text else _TAGGED_SPOILER
    return spoiler.sub(_keep_title, text), list(_spans(spoiler.find_all(text), len(text)))


def _strike(match: re.Match[str]) -> str:
    return re.sub(r"\D", " ", match[0]) if _is_struck_face(match) else blank(match)


def _is_struck_face(match: re.Match[str]) -> bool:
    """Dice bots strike out the faces that failed, and those are still faces: "7, ~~3~~, 9"."""
    if not re.fullmatch(r"\*{0,3}\d{1,2}\*{0,3}", match[1] or match[2] or ""):
        return False
    before = match.string[max(0, match.start() - _NEARBY) : match.start()].replace("[/s]", "")
    after = match.string[match.end() : match.end() + _NEARBY]
    if re.search(r"\d\W{0,10}, ?$|^, ?\W{0,8}s?\W?\d", f"{before}\n{after}", re.MULTILINE):
        return True
    # With no commas it takes three in a row, since "~~7~~ 6" is a correction.
    lead, rest = match.string[max(0, match.start() - 3 * _NEARBY) : match.start()], match.string[match.end() :]
    neighbors = (re.match(_FACES, _MARKS.sub(" ", side)) for side in (lead[::-1], rest[: 3 * _NEARBY]))
    return sum(len(re.findall(r"\d+", run[0])) for run in neighbors if run) > 1


def _keep_title(match: re.Match[str]) -> str:
    return f"{' ' * len('[spoiler=')}{match[1]};" if match[1] else blank(match)


def _spans(tags: list[re.Match[str]], end_of_text: int) -> Iterator[tuple[int, int]]:
    opened = None
    for tag in tags:
        if tag[0] != "[/spoiler]":
            opened = tag.start() if opened is None else opened
        elif opened is not None:
            yield opened, tag.end()
            opened = None
    if opened is not None:
        yield opened, end_of_text
