"""What dice rollers print around their faces: dice expressions, tags with no result, and a board's own formats."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from parsers.reading.text.letters import fold
from parsers.reading.text.passage import Token
from pbp.model.board import Roller
from pbp.model.move import Figure

# To add a roller, add it here, in lower case: a cue, and its format. They are tried in order.
# The cue is a short pattern that starts with a plain letter or sign, and is found in every line that has the format.
# The format's named groups say what it holds:
#   pool, difficulty, successes, face, faces   those figures
#   above                                      a difficulty written as the highest face that fails
#   undrawn                                    a roll whose dice are not shown
#   link, skip                                 an address, and text that only looks like a roll
_FORMATS = (
    (r"://", r"(?P<link>https?://[^\s\])]+)"),
    # [roll]5d10[/roll]
    (r"\[/", r"(?P<undrawn>\[(?:roll|dice)\b[^\]\n]{0,40}\][^\[\n]{0,30}\[/(?:roll|dice)\])"),
    # [roll range=1-10], [dice=10], [rand=123]
    (
        r"\[[rd]",
        r"(?P<undrawn>\[(?:roll\d{0,3}(?:[ =][^\]\n]{0,30}(?:range|\d-10|d10)[^\]\n]{0,20})?"
        r"|dice=\d{1,3}|rand=\d{1,99})\])",
    ),
    # What is left of a ProBoards roll in copied text: its key, and its range
    (r"-10", r"(?P<undrawn>(?:(?<!\S)[\w|]{8}|(?<![\w-]))1-10(?![\w-]))"),
    # 7d10, 7d10>=6f1, 7d10>5, 7d10.hits(6)=3. Rollers that know "f1" take ">6" to include the 6.
    (
        r"[dkw]10",
        r"(?<![\w.])(?P<pool>\d{1,4})? ?[dkw]10s?(?![\da-su-z])(?:\.open\(10\)|!|, ra\b)?"
        r"(?: ?(?:>=|tn?|\.hits\()(?P<difficulty>\d{1,2})(?:\)=(?P<successes>\d{1,2}))?"
        r"|>(?P<difficulty_>\d)(?= ?f1\b)|>(?P<above>\d))?(?: ?f1\b)?",
    ),
    # (1 7 8 3, 2 successes, 1 failure) = 1
    (r"\) = ", r"(?<=\d), -?\d+ success(?:es)?(?:, \d+ failures?)?\) = (?P<successes>-?\d{1,2})"),
    # 7 ten-sided dice
    (r"-(?:sided|faced)", r"\b(?P<pool>\d{1,4}) (?:10|ten)-(?:sided|faced) dice"),
    # 7wod6
    (r"wod", r"\b(?P<pool>\d{1,2})wod(?P<difficulty>\d{1,2})\b"),
    # Pictures of dice, by their names: ":s7: :f3:" or "s7 f3"
    (
        r"s\d|f\d|b\d",
        r"(?<!\w):?(?:ss|[sfb])(?P<face>10|\d):(?!\w)"
        r"|(?<![\w/])(?:ss|[sfb])(?P<face_>10|\d)(?= (?:ss|[sfb])\d| *$)",
    ),
    # 2nd edition
    (r"d ed|t ed|h ed", r"(?P<skip>\b\d(?:st|nd|rd|th) ed(?:ition)?\b)"),
)
_ANY_CUE = re.compile("|".join(cue for cue, _ in _FORMATS))
_FIGURE_KINDS = {"pool": "d10", "difficulty": "target", "above": "target", "successes": "count", "face": "number"}
# What the {slots} of a board's own format stand for.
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
    if _ANY_CUE.search(text):
        for cue, pattern in _FORMATS:
            if _compiled(cue).search(text):
                text = _compiled(pattern).sub(take, text)
    return text, tokens


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


@cache
def _board_format(sample: str) -> re.Pattern[str]:
    parts = re.split(r"\{(\w+)\}", fold(sample))
    words = (re.escape(part).replace(r"\ ", r"\s{0,4}") for part in parts[::2])
    slots = (*(_SLOTS.get(name, _SLOTS["skip"]) for name in parts[1::2]), "")
    return re.compile("".join(word + slot for word, slot in zip(words, slots, strict=True)))


def _tokens(match: re.Match[str], offset: int) -> Iterator[Token]:
    if "pool" in match.re.groupindex and not match["pool"]:  # a bare "d10"
        yield Token("dice", "d10", "d10", offset + match.end() - len(match[0].lstrip()), offset + match.end())
    for group, text in match.groupdict().items():
        if text and group != "skip":
            yield _token(group.rstrip("_"), text, offset + match.start(group))


def _token(name: str, text: str, start: int) -> Token:
    token = Token(_FIGURE_KINDS.get(name, name), name, name, start, start + len(text))
    if name == "faces":
        numbers = re.finditer(r"\d+", text)
        token.faces = tuple(Figure(int(n[0]) or 10, start + n.start(), start + n.end()) for n in numbers)
    elif name in _FIGURE_KINDS:
        token.value = max(int(text), 0) + (name == "above")
    return token
