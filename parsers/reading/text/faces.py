"""A run of small numbers with one separator is one token, since it can only be read as a whole."""

import re

from parsers.reading.text.passage import EDGE, Token, kinds
from pbp.model.move import Figure

_SHORTEST = 3
_TEN = 10
_SEPARATORS = {"", ",", "/", "-", "·", ".", ";", "][", "],[", ")(", "+"}
_BOUNDS = kinds("open close colon arrow equals edge stop semicolon bar slash d10 target roll dice")


def with_lists_of_faces(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    place = 0
    while place < len(tokens):
        token = tokens[place]
        dice = next((each.value for each in reversed(result[-6:]) if each.kind == "d10"), None)
        if run := _run(tokens, place, dice) if _may_be_face(token) else None:
            result.append(
                _list([Figure(tokens[each].value or _TEN, tokens[each].start, tokens[each].end) for each in run])
            )
            place = run[-1] + 1
            continue
        result.append(
            _run_together(token, dice) if token.meaning.isdecimal() and _is_bracketed(tokens, place) else token
        )
        place += 1
    return result


def _may_be_face(token: Token) -> bool:
    return token.kind == "number" and token.value is not None and token.value < 2 * _TEN


def _run(tokens: list[Token], first: int, dice: int | None) -> list[int] | None:
    """The places of the numbers in a list that starts here. An end that may belong to a word beside it is left out."""
    run, separator = [first], None
    while after := next((p for p in range(run[-1] + 1, min(run[-1] + 5, len(tokens))) if tokens[p].is_figure), None):
        between = "".join(token.text for token in tokens[run[-1] + 1 : after])
        if not _may_be_face(tokens[after]) or between not in _SEPARATORS or separator not in (None, between):
            break
        run.append(after)
        separator = between
    before, beyond = tokens[first - 1] if first else EDGE, tokens[run[-1] + 1] if run[-1] + 1 < len(tokens) else EDGE
    if separator in ("+", "-") and not _is_a_rollers_sum(run, before, dice, separator):
        return None
    if separator in ("", ",") and before.kind in ("difficulty", "attribute", "ability", "at", "plus", "minus"):
        return None
    if before.end == tokens[first].start and before.text.isalpha() and not separator:  # the 3 of a name like "G3"
        return None
    in_words = [tokens[place].text.isalpha() for place in run]
    if in_words[0] and not any(in_words[1:]):  # the pool or the count, beside faces in digits
        return None
    goes_with_a_word = separator in ("", ",") and beyond.kind not in (*_BOUNDS, "comma")
    if goes_with_a_word or (in_words[-1] and not any(in_words[:-1])):
        run.pop()
    return run if len(run) >= _SHORTEST else None


def _is_a_rollers_sum(run: list[int], before: Token, dice: int | None, separator: str) -> bool:
    """Or else it is a pool's terms."""
    if dice is not None and before.kind in _BOUNDS:
        return abs(dice - len(run)) <= 1
    return len(run) > (4 if separator == "+" else 3)


def _is_bracketed(tokens: list[Token], place: int) -> bool:
    return 0 < place < len(tokens) - 1 and (tokens[place - 1].kind, tokens[place + 1].kind) == ("open", "close")


def _run_together(token: Token, dice: int | None) -> Token:
    """As in "(71029)", which is what a page's text makes of 7, 10, 2 and 9."""
    faces = list(re.finditer(r"10|\d", token.meaning)) if re.fullmatch(r"(?:10|[1-9]){2,30}", token.meaning) else []
    if not faces or token.meaning == "10" or (len(faces) != dice and token.kind != "digits"):
        return token
    return _list([Figure(int(face[0]), token.start + face.start(), token.start + face.end()) for face in faces])


def _list(faces: list[Figure]) -> Token:
    token = Token("faces", "", "0,0,0", faces[0].start, faces[-1].end)
    token.faces = tuple(faces)
    return token
