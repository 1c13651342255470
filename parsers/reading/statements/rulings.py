"""A line that starts with "Ruling:"."""

import re

from parsers.reading.statements.plain import form_named
from parsers.reading.statements.tallies import damage_type
from parsers.reading.text.zones import Line
from parsers.reading.tokens import Token
from pbp.model.action import Action
from pbp.model.board import Ruling

_POST = r"(?:post ?#?|#|(?=https?:))(?P<post>https?://\S+?|\d{1,6})[.,]?(?!\S)"
_ABOUT_A_POST = (
    ("retype", rf"{_POST} line (?P<line>\d{{1,6}}) reads ?:? ?(?P<text>.*)"),
    ("stands", rf"{_POST} (?:still |can |may )?stands?\b"),
    ("void", rf"\b(?:void|strike|ignore|disregard) {_POST}"),
    ("void", rf"{_POST} (?:is )?(?:void|struck)"),
    ("ignores-armor", rf"{_POST} (?:ignores|passes|bypasses) (?:\S+ )?armou?r"),
)


def ruling_on_post(line: Line, written: str) -> Action | None:
    for kind, pattern in _ABOUT_A_POST:
        if match := re.search(pattern, line.text.replace("*", " ")):
            post = written[line.start + match.start("post") : line.start + match.end("post")]
            retyped = kind == "retype"
            text = written[line.start + match.start("text") : line.end].strip() if retyped else None
            ruling = Ruling(kind, post, int(match["line"]) if retyped else None, text)  # type: ignore[arg-type]
            return Action("ruling", line.start, line.end, ruling=ruling)
    return None


def ruled_state(tokens: list[Token], line: Line) -> list[Action]:
    """What a ruling sets. The first action is the ruling itself, and is alone if it was not understood."""
    actions = [Action("ruling", line.start, line.end)]
    actor, verb = None, ""
    for index, token in enumerate(tokens):
        action = Action("remark", line.start, line.end, actor, amount=token.figure, notes=frozenset({"ruled"}))
        if token.kind in ("name", "object"):
            actor = token.meaning if "\n" not in token.meaning and (actor is None or token.kind == "name") else actor
        elif token.kind in ("takes", "healing", "regain", "spend", "not", "minus", "escape"):
            verb = token.kind
            if verb == "escape":
                action.kind = "no-frenzy"
        elif token.kind == "new-scene":
            action.kind = "new-scene"
        elif token.kind == "form" and actor:
            action.kind, action.form = "form", form_named(token)
        elif token.kind == "frenzy" and actor:
            over = verb == "not" or any(t.text in ("ends", "over", "out", "leaves") for t in tokens)
            action.kind = "no-frenzy" if over else "frenzy"
            action.frenzy = "fox" if token.meaning == "fox" else "thrall" if token.meaning == "thrall" else "berserk"
        elif token.kind == "point" and token.figure and verb in ("regain", "spend", "minus") and actor:
            action.kind, action.what = "regain" if verb == "regain" else "spend", token.meaning
        elif (
            token.figure
            and token.kind in ("type", "levels", "damage", "number")
            and verb in ("takes", "healing")
            and actor
        ):
            action.kind = "takes" if verb == "takes" else "heals"
            action.damage_type = damage_type(tokens[index : index + 4])
        if action.kind != "remark":
            actions.append(action)
    return actions
