"""Typed BBCode as plain words. A square bracket that is not truly a tag is the player's own, and stays."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from parsers.decoding import clean

_SPOILERS = {"spoiler", "spoilers", "sblock", "hider", "hide"}
_STRIKES = {"s", "strike", "del"}
_LISTS = {"list", "ul", "ol"}
_NOT_WORDS = {"newclass", "img", "video", "youtube"}  # what these enclose is CSS or an address
_BLOCKS = {"div", "p", "center", "left", "right", "justify", "align", "indent", "blockquote", "pre", "code", "table"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "hr", "br", "break", "ptab", "ptabbedcontent"}
_INLINE = {"b", "i", "u", "a", "em", "strong", "sub", "sup", "tt", "small", "big", "font", "color", "colour", "size"}
_INLINE |= {"span", "style", "url", "email", "highlight", "glow", "shadow", "marquee", "move", "noubbc", "noparse"}
_INLINE |= {"attr", "nospaces", "googlefont", "tbody", "thead", "tfoot"}
_NAMES = _SPOILERS | _STRIKES | _LISTS | _NOT_WORDS | _BLOCKS | _INLINE | {"quote", "li", "tr", "td", "th"}

# No player means these as words, so they are tags even when bare and never closed. "[b]" or "[left]" may be either.
_ALWAYS_TAGS = {"quote", "spoiler", "sblock", "hider", "div", "span", "blockquote", "font", "hr", "br", "break", "ul"}
_ALWAYS_TAGS |= {"ol", "li", "tbody", "thead", "tfoot", "tr", "td", "th", "nospaces", "ptab", "ptabbedcontent"}

_TAG = re.compile(
    rf"\[(/?)({'|'.join(sorted(_NAMES))}|\*)((?:=| ++[a-z-]++=)(?>(?:[^\[\]\n]|\[[^\[\]\n]*+\])*)| ?/)?\]",
    re.I | re.A,
)
_REDDIT_SPOILER = re.compile(r">!((?>(?:(?!>!|!<).)+))!<")
_TITLE_START = re.compile(r"^[^=]*=")
_BLANK_LINES = re.compile(r"\n\n\n+")
_ROW, _CELL = "\x1e", "\x1f"  # `clean` has removed any that were typed


def plain_text(text: str) -> tuple[str, tuple[str, ...]]:
    """A post's own words, and what it quotes. Only [spoiler], [s] and dice tags are left as markup."""
    text = clean(text)
    if ">!" in text:
        text = _REDDIT_SPOILER.sub(r"[spoiler]\1[/spoiler]", text)
    tags = list(_TAG.finditer(text))
    if not tags:
        return _laid_out(text), ()
    own, *quotes = (_laid_out("".join(parts)) for parts in _write(text, tags))
    return own, tuple(filter(None, quotes))


@dataclass
class _Voice:
    """The post itself, or one quote in it."""

    parts: list[str] = field(default_factory=list)
    spoilers: int = 0
    strikes: int = 0
    lists: list[int | None] = field(default_factory=list)  # each open list's last number; None for bullets

    def spoiler(self, closes: bool, argument: str) -> str:
        if closes and not self.spoilers:
            return ""
        self.spoilers += -1 if closes else 1
        if closes:
            return "[/spoiler]"
        title = _TITLE_START.sub("", _TAG.sub("", argument)).strip(" \"'“”/").replace("[", "(").replace("]", ")")
        return f"[spoiler={title}]" if title else "[spoiler]"

    def strike(self, closes: bool) -> str:
        before, self.strikes = self.strikes, max(0, self.strikes + (-1 if closes else 1))
        return {(0, 1): "[s]", (1, 0): "[/s]"}.get((before, self.strikes), "")

    def list_edge(self, closes: bool, numbered: bool) -> str:
        if closes:
            del self.lists[-1:]
        else:
            self.lists.append(0 if numbered else None)
        return "\n"

    def item(self) -> str:
        if not self.lists or self.lists[-1] is None:
            return "\n"
        self.lists[-1] += 1
        return f"\n{self.lists[-1]}. "

    def stand_in(self, name: str, closes: bool, argument: str) -> str:
        """What a tag leaves in the text."""
        if name in _INLINE or name in _NOT_WORDS:
            return ""
        if name in _SPOILERS:
            return self.spoiler(closes, argument)
        if name in _STRIKES:
            return self.strike(closes)
        if name in _LISTS:
            return self.list_edge(closes, numbered=name == "ol" or argument == "=1")
        if name in ("li", "*") and not closes:
            return self.item()
        if name in ("td", "th"):
            return "" if closes else _CELL
        return _ROW if name in ("tr", "table") else "\n"

    def finished(self) -> list[str]:
        return [*self.parts, "[/s]" * bool(self.strikes), "[/spoiler]" * self.spoilers]


def _write(text: str, tags: list[re.Match[str]]) -> list[list[str]]:
    """The pieces of the post's own words, then those of each quote. An unclosed quote takes the rest of the post."""
    ends = _closing_ends(tags)
    voices = [_Voice()]
    speaking = voices[:]
    position = 0
    for tag in tags:
        closes, name, argument = bool(tag[1]), tag[2].lower(), tag[3] or ""
        voice = speaking[-1]
        paired = tag.start() in ends
        is_tag = bool(voice.lists) if name == "*" else closes or paired or argument or name in _ALWAYS_TAGS
        if not is_tag or tag.start() < position:
            continue
        voice.parts += text[position : tag.start()], voice.stand_in(name, closes, argument)
        position = ends[tag.start()] if paired and name in _NOT_WORDS else tag.end()
        if name == "quote" and not closes:
            voices.append(_Voice())
            speaking.append(voices[-1])
        elif name == "quote" and len(speaking) > 1:
            speaking.pop()
    speaking[-1].parts.append(text[position:])
    return [voice.finished() for voice in voices]


def _closing_ends(tags: list[re.Match[str]]) -> dict[int, int]:
    """For the start of each opening tag that is closed, the end of its closing tag."""
    waiting: dict[str, list[int]] = defaultdict(list)
    ends = {}
    for tag in tags:
        opened = waiting[tag[2].lower()]
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            ends[opened.pop()] = tag.end()
    return ends


def _laid_out(text: str) -> str:
    if _ROW in text or _CELL in text:
        text = "\n".join(filter(None, map(_row, text.split(_ROW))))
    return _BLANK_LINES.sub("\n\n", "\n".join(map(_single_spaced, text.split("\n")))).strip()


def _single_spaced(line: str) -> str:
    # `clean` has left no other kind of space.
    return " ".join(line.split()) if "  " in line or "\t" in line else line.strip()


def _row(text: str) -> str:
    before, *cells = (cell.strip() for cell in text.split(_CELL))
    # A cell of several lines belongs to a table that lays a post out, not to a table of figures.
    row = "\n".join(cells) if any("\n" in cell for cell in cells) else " | ".join(cells)
    return "\n".join(filter(None, (before, row if any(cells) else "")))
