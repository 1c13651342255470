"""A line that starts with "Ruling:"."""

import re
from typing import Literal

from parsers.reading.meanings import HARM, damage_type, form_named
from parsers.reading.spotting import has_word
from parsers.reading.statements.frenzy import FRENZIES
from parsers.reading.text.zones import Line
from parsers.reading.tokens import Token, kinds
from pbp.model.action import Action
from pbp.model.answer import Answer
from pbp.model.board import Ruling

_POST = r"(?:post ?#?|#|(?=https?:))(?P<post>https?://\S+?|\d{1,6})[.,]?(?!\S)"
_RETYPE = rf"{_POST} line (?P<line>\d{{1,6}}) reads ?:? ?(?P<text>.*)"
_VERDICTS: tuple[tuple[Literal["stands", "void", "ignores-armor"], str], ...] = (
    ("stands", rf"{_POST} (?:still |can |may )?stands?\b"),
    ("void", rf"\b(?:void|strike|ignore|disregard) {_POST}"),
    ("void", rf"{_POST} (?:is )?(?:void|struck)"),
    ("ignores-armor", rf"{_POST} (?:ignores|passes|bypasses) (?:\S+ )?armou?r"),
)
_VERBS = kinds("takes healing regain spend not minus escape")


def ruling_on_post(line: Line, post_text: str) -> Action | None:
    """As in "post 4 stands". A link and a retyped line keep their capitals, so they are cut from the post itself."""
    text, written = line.text.replace("*", " "), post_text[line.start : line.end]
    if not re.search(_RETYPE, text) and (answer := Answer.parse(written.replace("*", " ").rstrip(" )]"))):
        return Action("ruling", line.start, line.end, ruling=answer)
    if match := re.search(_RETYPE, text):
        retyped = written[match.start("text") :].strip()
        ruling = Ruling("retype", written[slice(*match.span("post"))], int(match["line"]), retyped)
        return Action("ruling", line.start, line.end, ruling=ruling)
    for kind, pattern in _VERDICTS:
        if match := re.search(pattern, text):
            return Action("ruling", line.start, line.end, ruling=Ruling(kind, written[slice(*match.span("post"))]))
    return None


def ruled_state(tokens: list[Token], line: Line) -> list[Action]:
    """What a ruling sets. The first action is the ruling itself, and is alone if it was not understood."""
    actions = [Action("ruling", line.start, line.end)]
    actor, verb = None, ""
    for index, token in enumerate(tokens):
        if token.kind in ("name", "object"):
            if "\n" not in token.meaning and (actor is None or token.kind == "name"):
                actor = token.meaning
            continue
        if token.kind in _VERBS:
            verb = token.kind
        action = Action("ruling", line.start, line.end, actor, amount=token.figure, notes=frozenset({"ruled"}))
        if _fill(action, tokens, index, verb):
            actions.append(action)
    return actions


def _fill(action: Action, tokens: list[Token], index: int, verb: str) -> bool:
    """Make the action whatever this token sets, under the last verb. False if it sets nothing."""
    token = tokens[index]
    if token.kind in ("escape", "new-scene"):
        action.kind = "no-frenzy" if token.kind == "escape" else "new-scene"
    elif not action.actor:
        return False
    elif token.kind == "form":
        action.kind, action.form = "form", form_named(token)
    elif token.kind == "frenzy":
        over = verb == "not" or has_word(tokens, {"ends", "over", "out", "leaves"})
        action.kind, action.frenzy = "no-frenzy" if over else "frenzy", FRENZIES.get(token.meaning, "berserk")
    elif token.figure and token.kind == "point" and verb in ("regain", "spend", "minus"):
        action.kind, action.what = "regain" if verb == "regain" else "spend", token.meaning
    elif token.figure and (token.kind in HARM or token.kind == "number") and verb in ("takes", "healing"):
        action.kind = "takes" if verb == "takes" else "heals"
        action.damage_type = damage_type(tokens[index : index + 4])
    else:
        return False
    return True
