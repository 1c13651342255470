"""A post's rendered HTML as what its player might have typed: lines of text and a few BBCode tags."""

import re
from dataclasses import dataclass, field

from lxml import etree

from parsers.forums.html_dice import drawn_die, is_dice_furniture, list_dice
from parsers.forums.html_tree import Element, classes, words

_UNSEEN = {"script", "style", "template", "svg", "iframe", "video", "audio", "head", "select"}
_BLOCKS = {"div", "p", "blockquote", "center", "section", "article", "header", "footer", "aside", "figure", "hr", "ul"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "fieldset", "legend", "caption", "pre", "code"}
_STRUCK = ("[s]", "[/s]")
_AROUND = dict.fromkeys(_BLOCKS, ("\n", "\n")) | {
    "br": ("\n", ""),
    "table": ("[table]", "[/table]"),
    "tr": ("[tr]", "[/tr]"),
    "td": ("[td]", ""),
    "th": ("[td]", ""),
    "s": _STRUCK,
    "del": _STRUCK,
    "strike": _STRUCK,
}
# Markdown makes these out of marks that may be arithmetic: 5*3*2, 2^3.
_AROUND_MARKDOWN = _AROUND | {"em": ("*", "*"), "code": ("`", "`")}
_QUOTE_FURNITURE = {"quote_header", "quote_avatar_container"}
_SPOILER = re.compile(r"spoiler|sblock|hider", re.I)
_SPOILER_HEADER = re.compile(r"(?:spoiler|sblock|hider)\S{0,20}?(?:head|title|toggle|button|label|top)", re.I)
_SPOILER_PROMPT = re.compile(r"^(?:(?:show|hide) )?spoilers?\b:?|\(?click (?:here )?to (?:show|hide|reveal)\)?", re.I)
# Known by its text, since a skin drops the class and a saved page rewrites the address.
_SMILEY = re.compile(r"(?=.*[:;()])\S{2,4}")
_JOIN = "\ud800"  # keeps a list's number on its item's line; no parsed page can hold it
_JOINED = re.compile(rf"{_JOIN}\s*")
_INDENTATION = re.compile(r"\n[ \t]+")


def typed_form(body: Element, *, markdown: bool = False) -> tuple[str, list[str]]:
    """The text of a post's body, and of each quote in it. `markdown` says that Reddit rendered it."""
    writer = _Writer(markdown)
    walk = etree.iterwalk(body, events=("start", "end"))
    for event, element in walk:
        if element.tag == "br" and not element.keys() and element is not body:  # most of a post's elements
            if event == "end":
                writer.break_line(element.tail)
        elif event == "end":
            writer.leave(None if element is body else element.tail)
        elif not writer.enter(element):
            walk.skip_subtree()
    own, *quotes = (list_dice(_JOINED.sub(" ", "".join(parts))) for parts in writer.voices)
    return own, quotes


@dataclass(slots=True)
class _Open:
    """What holds inside one open element."""

    parts: list[str]  # where its text goes: the post's own words, or a quote's
    closer: str = ""
    keeps_lines: bool = False
    spoiler_at: int | None = None  # the index in `parts` of the tag of the spoiler that it is in
    number: int | None = None  # of a numbered list's next item


@dataclass(slots=True)
class _Writer:
    markdown: bool
    voices: list[list[str]] = field(default_factory=lambda: [[]])
    stack: list[_Open] = field(default_factory=list)

    def enter(self, element: Element) -> bool:
        """Write an element's start. False means that nothing inside it is wanted."""
        outer = self.stack[-1] if self.stack else _Open(self.voices[0])
        inner = _Open(outer.parts, "", outer.keeps_lines or element.tag in ("pre", "code"), outer.spoiler_at)
        self.stack.append(inner)
        names = classes(element)
        stand_in = self._stand_in(element, names, inner)
        if stand_in is not None:
            inner.parts.append(stand_in)
            return False
        if element.tag == "blockquote" if self.markdown else "quote" in names:
            outer.parts.append("\n")
            inner.parts, inner.spoiler_at = [], None
            self.voices.append(inner.parts)
        elif inner.spoiler_at is None and _is_spoiler(element):
            edge = "\n" if element.tag in _BLOCKS or element.tag == "details" else ""
            inner.parts += edge, "[spoiler]"
            inner.spoiler_at, inner.closer = len(inner.parts) - 1, f"[/spoiler]{edge}"
        else:
            opener, inner.closer = self._around(element, outer, inner)
            inner.parts.append(opener)
        self._write(element.text)
        return True

    def leave(self, tail: str | None) -> None:
        inner = self.stack.pop()
        inner.parts.append(inner.closer)
        self._write(tail)

    def break_line(self, tail: str | None) -> None:
        self.stack[-1].parts.append("\n")
        self._write(tail)

    def _write(self, text: str | None) -> None:
        if not text:
            return
        inside = self.stack[-1]
        if not inside.keeps_lines:
            # Markdown leaves a typed line break in the HTML, where it differs from layout by having no indent.
            text = _INDENTATION.sub(" ", text) if self.markdown else text.replace("\n", " ")
        inside.parts.append(text)

    def _stand_in(self, element: Element, names: list[str], inside: _Open) -> str | None:
        """The text that replaces an element whole, if any does."""
        if element.tag in _UNSEEN:
            return ""
        if element.tag == "img":
            alt = element.get("alt", "")
            return alt if "smile" in names or "emoji" in names or _SMILEY.fullmatch(alt) else ""
        if element.tag == "summary" or (names and _SPOILER_HEADER.search(" ".join(names))):
            return _take_title(element, inside)
        if not names:
            return None
        if not _QUOTE_FURNITURE.isdisjoint(names):
            return ""
        return drawn_die(element, names) or ("" if is_dice_furniture(element, names) else None)

    def _around(self, element: Element, outer: _Open, inner: _Open) -> tuple[str, str]:
        tag = element.tag
        if tag == "ol":
            start = element.get("start", "")
            inner.number = int(start) if start.isdecimal() and len(start) < 10 else 1
            return "\n", "\n"
        if tag == "li" and outer.number is not None:
            outer.number += 1
            return f"\n{outer.number - 1}.{_JOIN}", "\n"
        if self.markdown and tag == "sup" and outer.parts and outer.parts[-1][-1:].isalnum():
            return "^", ""
        opener, closer = (_AROUND_MARKDOWN if self.markdown and not outer.keeps_lines else _AROUND).get(tag, ("", ""))
        if "line-through" in element.get("style", ""):
            return f"{opener}[s]", f"[/s]{closer}"
        return opener, closer


def _is_spoiler(element: Element) -> bool:
    return element.tag == "details" or bool(_SPOILER.search(f"{element.tag} {element.get('class', '')}"))


def _take_title(header: Element, inside: _Open) -> str:
    """Move a spoiler's title into its tag. A header that stands outside its spoiler becomes a line."""
    title = _SPOILER_PROMPT.sub("", words(header)).strip(" :")
    if not title or inside.spoiler_at is None or inside.parts[inside.spoiler_at] != "[spoiler]":
        return f"\n{title}\n" if title else ""
    inside.parts[inside.spoiler_at] = f"[spoiler={title.replace('[', '(').replace(']', ')')}]"
    return ""
