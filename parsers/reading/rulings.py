"""A line that starts with "Ruling:". It changes the record, so it is read by rule and never by the tagger."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from parsers.reading.text.passage import Passage, Token, kinds
from parsers.reading.text.zones import Line
from pbp.model.action import Action
from pbp.model.answer import Answer
from pbp.model.board import Ruling

_POST = r"(?:post ?#?|#|(?=https?:))(?P<post>https?://\S+?|\d{1,6})[.,]?(?!\S)"
_RETYPE = rf"{_POST} line (?P<line>\d{{1,6}}) reads ?:? ?(?P<text>.*)"
_WITHDRAW = rf"withdraw {_POST} (?P<text>\S.*)"
_VERDICTS: tuple[tuple[Literal["stands", "void", "ignores-armor"], str], ...] = (
    ("stands", rf"{_POST} (?:still |can |may )?stands?\b"),
    ("void", rf"\b(?:void|strike|ignore|disregard) {_POST}"),
    ("void", rf"{_POST} (?:is )?(?:void|struck)"),
    ("ignores-armor", rf"{_POST} (?:ignores|passes|bypasses) (?:\S+ )?armou?r"),
)
_VERBS = kinds("takes healing regain spend not minus")
_OBJECTS = kinds("at from for with of")
_ENDINGS = {"ends", "over", "out", "leaves"}


def read_ruling(line: Line, post_text: str, passage: Passage) -> list[Action]:
    """The first move is the ruling itself, and is alone if it is about a post or was not understood."""
    if ruling := _on_a_post(line, post_text):
        return [Action("ruling", line.start, line.end, ruling=ruling)]
    effects = (Action(start=line.start, end=line.end, notes=frozenset({"ruled"}), **each) for each in _effects(passage))
    return [Action("ruling", line.start, line.end), *effects]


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


def _effects(passage: Passage) -> Iterator[dict[str, Any]]:
    """Each is about the last character named, under the last verb."""
    actor, verb = None, ""
    for token in passage.tokens:
        if len(token.who) == 1 and (actor is None or passage.at(token.place - 1).kind not in _OBJECTS):
            actor = next(iter(token.who))
        elif token.kind in _VERBS:
            verb = token.kind
        elif token.kind == "new-scene":
            yield {"kind": "new-scene"}
        elif actor and (effect := _effect(passage, token, verb)):
            yield {"actor": actor, **effect}


def _effect(passage: Passage, token: Token, verb: str) -> dict[str, Any] | None:
    after = passage.after(token.place, 4)
    if token.kind == "form" and token.meaning:
        return {"kind": "form", "form": token.meaning}
    if token.kind in ("frenzy", "escape"):
        over = token.kind == "escape" or verb == "not" or any(each.text in _ENDINGS for each in passage.tokens)
        return {"kind": "no-frenzy"} if over else {"kind": "frenzy", "frenzy": token.meaning or "berserk"}
    if token.kind != "number":
        return None
    point = next((each.meaning for each in after[:3] if each.kind == "point"), None)
    if point and verb in ("regain", "spend", "minus"):
        return {"kind": "regain" if verb == "regain" else "spend", "what": point, "amount": token.figure}
    if not point and verb in ("takes", "healing"):
        damage_type = next((each.meaning for each in after if each.kind == "type"), None)
        return {"kind": "takes" if verb == "takes" else "heals", "amount": token.figure, "damage_type": damage_type}
    return None
