"""A line that starts with "Ruling:". It changes the record, so it is read by rule and never by the tagger."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Literal, cast

from parsers.reading.text.passage import HEADINGS, Passage, Token, kinds
from parsers.reading.text.zones import Line
from pbp.model import move as moves
from pbp.model.answer import CAST_KINDS, Answer, AnswerKind, wounds_in_words
from pbp.model.board import Ruling
from pbp.model.game import DamageType, Form, Frenzy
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
_JOINS = kinds("and comma semicolon stop break")
_VERBS = kinds("takes healing regain spend not minus has")
_OBJECTS = kinds("at from for with of")
_ENDINGS = {"ends", "over", "out", "leaves"}
_REASONS = kinds("because from for open")  # what follows one only explains the ruling
_GAME_WORDS = HEADINGS | kinds(
    "number point type form frenzy stun minus attribute ability armor wounds dice difficulty"
)
_TRAITS = kinds("attribute ability")


def read_ruling(line: Line, post_text: str, passage: Passage) -> list[Move]:
    """The first move is the ruling itself, and is alone if it is about a post or was not understood in full."""
    if ruling := _on_a_post(line, post_text):
        return [RulingLine(start=line.start, end=line.end, ruling=ruling)]
    opens = line.start + len(line.text) - len(line.text.lstrip())
    decree = Answer.decree(
        post_text[opens : line.end].replace("*", " ").rstrip(" )]" * (post_text[line.start] in "(["))
    )
    effects, unread = _effects(passage)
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


def _effects(passage: Passage) -> tuple[list[Move], str]:
    """What it does to characters, and the first clause that may do something and is not understood."""
    effects: list[Move] = []
    wounds: dict[str, dict[str, int]] = {}  # one ruling's are all of them
    actors: list[str] = []
    verb, is_listing = "", False
    for clause in _clauses(passage):
        named = [next(iter(each.who)) for each in clause if len(each.who) == 1 and _is_a_subject(passage, each, actors)]
        actors = [*actors, *named] if is_listing else named or actors
        if is_listing := all(each.who or each.kind == "the" for each in clause):
            continue
        found = []
        for token in clause:
            verb = token.kind if token.kind in _VERBS else "" if token.who and verb == "not" else verb
            found.append(_effect(passage, token, verb))
        if _is_misread(clause, found, bool(named)) or (any(found) and not actors and not _is_a_scene(clause)):
            return [], passage.post.text[clause[0].start : clause[-1].end]
        for effect in filter(None, found):
            for actor in [""] if isinstance(effect, moves.NewScene) else actors:
                if isinstance(effect, moves.Tally):
                    wounds.setdefault(actor, {}).update({kind: each.value for kind, each in effect.figures.items()})
                else:
                    effects.append(_for(actor, effect))
    return [*effects, *(_for(name, _decree("wounds", wounds_in_words(own))) for name, own in wounds.items())], ""


def _clauses(passage: Passage) -> Iterator[list[Token]]:
    """Each without the reason that it ends in."""
    for is_a_join, tokens in groupby(passage.tokens, lambda token: token.kind in _JOINS):
        said = (token for token in tokens if token.kind != "close" and (token.kind != "open" or token.place > 1))
        if not is_a_join and (clause := list(takewhile(lambda token: token.kind not in _REASONS, said))):
            yield clause


def _is_a_subject(passage: Passage, name: Token, so_far: Sequence[str]) -> bool:
    return not so_far or passage.at(name.place - 1).kind not in _OBJECTS


def _is_a_scene(clause: Sequence[Token]) -> bool:
    return any(token.kind == "new-scene" for token in clause)


def _is_misread(clause: Sequence[Token], found: Sequence[Move | None], has_a_subject: bool) -> bool:
    if any(found):
        return any(token.kind == "number" and not effect for token, effect in zip(clause, found, strict=True))
    return has_a_subject or any(token.kind in _GAME_WORDS for token in clause)


def _decree(kind: AnswerKind, text: str | None = None) -> Move:
    return moves.Decree(ruling=Answer(kind, "", "", text=text))


def _for(actor: str, effect: Move) -> Move:
    if isinstance(effect, moves.Decree):
        return moves.Decree(ruling=replace(effect.ruling, name=actor))
    return replace(effect, actor=actor or None)


def _effect(passage: Passage, token: Token, verb: str) -> Move | None:
    match token.kind:
        case "new-scene":
            return moves.NewScene()
        case "form" if token.meaning and verb != "not":
            return moves.InForm(form=cast(Form, token.meaning))
        case "frenzy" | "escape":
            over = token.kind == "escape" or verb == "not" or any(each.text in _ENDINGS for each in passage.tokens)
            return moves.NoFrenzy() if over else moves.InFrenzy(frenzy=cast(Frenzy, token.meaning or "berserk"))
        case "state" | "state-ends" if verb != "not" or token.kind == "state":
            return (moves.InState if token.kind == "state" and verb != "not" else moves.StateEnds)(state=token.meaning)
        case "out" if verb != "not":
            return _decree("out")
        case "unhurt" | "wounds" if (token.kind == "unhurt") != (verb == "not"):
            return moves.Tally()
        case "number":
            return _with_a_figure(passage, token, verb)
    return None


def _with_a_figure(passage: Passage, number: Token, verb: str) -> Move | None:
    after = list(takewhile(lambda each: each.kind not in _JOINS and not each.is_figure, passage.after(number.place, 4)))
    point = next((each.meaning for each in after[:3] if each.kind == "point"), None)
    damage_type = next((cast(DamageType, each.meaning) for each in after if each.kind == "type"), None)
    if point and (verb in ("regain", "spend", "minus") or any(each.text == "back" for each in after)):
        return (moves.Spend if verb in ("spend", "minus") else moves.Regain)(point=point, points=number.figure)
    if not point and verb in ("takes", "healing"):
        return (moves.Wound if verb == "takes" else moves.Healing)(levels=number.figure, damage_type=damage_type)
    before = [each for each in passage.before(number.place, 3) if each.kind not in ("equals", "at", "of", "has")]
    if not any(each.text in ("has", "have", "is", "are") for each in passage.before(number.place, 30)):
        return None
    if damage_type:
        return moves.Tally(figures={damage_type: number.figure})
    word = next((each for each in (*before[:1], *after[:2]) if each.kind in (*_TRAITS, "point", "armor")), None)
    if word is None and before and before[0].meaning == "dodge":
        word = before[0]
    if word is None:
        return None
    if word.kind in ("point", "armor") and not any(each.kind == "rating" for each in (*before, *after)):
        return _decree("point", f"{number.value} {word.meaning if word.kind == 'point' else 'armor'}")
    return _decree("trait", f"{word.meaning} {number.value}")
