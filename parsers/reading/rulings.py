"""A line that starts with "Ruling:". It changes the record, so it is read by rule and never by the tagger."""

import re
from dataclasses import replace
from typing import Literal

from parsers.reading.ruling_clauses import effects_of
from parsers.reading.text.passage import Passage
from parsers.reading.text.zones import Line
from pbp.model.answer import CAST_KINDS, Answer
from pbp.model.board import Ruling
from pbp.model.move import Decree, Move, RulingLine

_POST = r"(?:post ?#?|#|(?=https?:))(?P<post>https?://\S+?|\d{1,6})[.,]?(?!\S)"
_RETYPE = rf"{_POST} line (?P<line>\d{{1,6}}) reads ?:? ?(?P<text>.*)"
_WITHDRAW = rf"withdraw {_POST} (?P<text>\S.*)"
_VERDICTS: tuple[tuple[Literal["stands", "void", "ignores-armor"], str], ...] = (
    ("stands", rf"{_POST} (?:still |can |may )?stands?\b"),
    ("void", rf"\b(?:void|strike|ignore|disregard) {_POST}"),
    ("void", rf"{_POST} (?:is )?(?:void|struck)"),
    ("ignores-armor", rf"{_POST} (?:ignores|passes|bypasses) (?:\S+ )?armou?r"),
)


def read_ruling(line: Line, post_text: str, passage: Passage) -> list[Move]:
    """The first move is the ruling itself, and is alone if it is about a post or was not understood in full."""
    if ruling := _on_a_post(line, post_text):
        return [RulingLine(start=line.start, end=line.end, ruling=ruling)]
    opens = line.start + len(line.text) - len(line.text.lstrip())
    decree = Answer.decree(
        post_text[opens : line.end].replace("*", " ").rstrip(" )]" * (post_text[line.start] in "(["))
    )
    effects, unread = effects_of(passage)
    if decree and decree.kind in (*CAST_KINDS, "end"):
        effects, unread = [Decree(ruling=decree)], ""
    parts = [replace(each, start=line.start, end=line.end, notes=frozenset({"ruled"})) for each in effects]
    return [RulingLine(start=line.start, end=line.end, unread=unread), *([] if unread else parts)]


def _on_a_post(line: Line, post_text: str) -> Answer | Ruling | None:
    """As in "post 4 stands". A link and a retyped line keep their capitals, so they are cut from the post itself."""
    text, written = line.text.replace("*", " "), post_text[line.start : line.end]
    if match := re.match(rf"\W*{_WITHDRAW}", text):
        return Ruling("withdraw", written[slice(*match.span("post"))], text=written[match.start("text") :].strip())
    if match := re.search(_RETYPE, text):
        retyped = written[match.start("text") :].strip()
        return Ruling("retype", written[slice(*match.span("post"))], int(match["line"]), retyped)
    if answer := Answer.parse(written.replace("*", " ").rstrip(" )]")):
        return answer
    for kind, pattern in _VERDICTS:
        if match := re.search(pattern, text):
            return Ruling(kind, written[slice(*match.span("post"))])
    return None
