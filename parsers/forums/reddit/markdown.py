"""A Reddit body as what its player meant to type.

A Markdown renderer would lose figures: it renumbers "7. claw" and takes the stars out of 5*3*2. So only marks that
cannot be arithmetic are read, and the rest stay as typed.
"""

import re
from html import unescape

_QUOTE = re.compile(r"(?!>!.*!<|>\d+ ?,|>>> ?\S.{0,60}? rolls\b)(?>(?:>(?!!) ?)+)")
_FENCE = re.compile(r"(?:```|~~~)[\w+-]*+`*+~*+")
_HEADING = re.compile(r"#{1,6} +")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")
_CELL_BREAK = re.compile(r"(?<!\\)\|")
_ADDRESS = r"(?:https?://|www\.|mailto:|/|#)"
_DEFINITION = re.compile(rf"\[[^\[\]]++\]: *+{_ADDRESS}\S*+")
# Reddit's own pictures have an id where a link has an address.
_PICTURE = re.compile(r"(?<!\\)!\[(?:(?:img|gif|video)\]\(|[^\[\]]*+\]\((?:emote|giphy)\\?\|)[^()\n]*+\)")
_MARKS = (
    # Only an address makes a link: a dice roller prints [7][2](9).
    ("](", re.compile(rf"(?<!\\)!?\[((?>(?:\\.|[^\\\[\]])*))\]\( *+{_ADDRESS}(?>(?:\\.|\([^()]*+\)|[^\\()])*)\)")),
    ("**", re.compile(r"(?<![\\*\w])\*\*(\*?(?![\s*])(?>(?:\\.|[^\\*]|\*(?!\*))+)(?<!\s)\*?)\*\*(?![*\w])")),
    ("**", re.compile(r"(?<![\\*])\*\*(?=\w)((?>(?:\\.|[^\\*])+))(?<=\S)\*\*(?!\*)(?![oO]+\b)")),
    ("__", re.compile(r"(?<![\\\w])__(?![\s_])((?>(?:\\.|[^\\_]|_(?!_))+))(?<!\s)__(?!\w)")),
    ("^(", re.compile(r"(?<![\\\w^])\^++\(((?>(?:\\.|[^\\()])*))\)")),
    ("^", re.compile(r"(?<!\S)\^++(\w)")),
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|\\$|&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")


def from_markdown(body: str) -> tuple[str, list[str]]:
    """The body's own text, and each of its quotes."""
    own: list[str] = []
    quotes: list[list[str]] = []
    quoting = fenced = False
    own_before = 0
    for line in map(str.strip, _PICTURE.sub("", body).replace("\r\n", "\n").split("\n")):
        if _FENCE.fullmatch(line):
            quoting, fenced = False, not fenced
            continue
        mark = None if fenced else _QUOTE.match(line)
        if mark and not quoting and (not quotes or len(own) > own_before):
            quotes.append([])
        # Reddit shows the lines under a quoted one as quoted too, as far as a blank line.
        quoting = bool(mark or (quoting and line and not _HEADING.match(line)))
        if quoting:
            quotes[-1].append(line[mark.end() :] if mark else line)
            own_before = len(own) + 1  # one blank line between quoted lines does not make them two quotes
        else:
            own.append(line)
    return _typed(own), [_typed(quote) for quote in quotes]


def _typed(lines: list[str]) -> str:
    typed = []
    in_table = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        in_table = "|" in line and (in_table or bool(_TABLE_RULE.fullmatch(following)))
        if (in_table and _TABLE_RULE.fullmatch(line)) or _DEFINITION.fullmatch(line):
            continue
        if in_table:
            line = " | ".join(_CELL_BREAK.split(line.removeprefix("|").removesuffix("|")))
        elif heading := _HEADING.match(line):
            line = line[heading.end() :]
        typed.append(_inline(line))
    return "\n".join(typed)


def _inline(line: str) -> str:
    for sign, mark in _MARKS:
        if sign in line:
            line = mark.sub(r"\1", line)
    return _ESCAPE.sub(lambda found: found[1] or ("" if found[0] == "\\" else unescape(found[0])), line)
