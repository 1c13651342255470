"""Finding the faces of a roll among a sentence's numbers."""

from parsers.reading.numbers.printed_sums import UNITS, without_printed_sums
from parsers.reading.tokens import Token, at, beside, kinds, kinds_in, preceding
from pbp.model.action import Figure

_WANTS_NUMBER = kinds("difficulty attribute ability pool plus minus slash point round half armor")
_INTRODUCES = kinds("colon open roll d10 reroll dice difficulty bar")
_SEPARATORS = ("", "comma", "plus", "minus", "slash", "bar", "close open")  # the kinds between one face and the next

Run = tuple[tuple[Figure, ...], int]  # faces, and the index of the token after them


def find_faces(tokens: list[Token], dice: int | None) -> list[Token]:
    """Join each roll's faces into one token. `dice` is the size of the last dice expression, if on an earlier line."""
    found: list[Token] = []
    resume = 0
    for index, token in enumerate(tokens):
        if index < resume:
            continue
        if token.kind == "d10":
            dice = token.value or None
        elif token.kind == "number" and (run := _faces_at(tokens, index, dice)):
            faces, resume = run
            token = Token("faces", "", faces[0].start, faces[-1].end, faces=faces, ooc=token.ooc, depth=token.depth)
        found.append(token)
    return without_printed_sums(found, by_roller=dice is not None)


def _faces_at(tokens: list[Token], index: int, dice: int | None) -> Run | None:
    before = at(tokens, index - 1)
    if _is_spoken_for(tokens, index, before):
        return None
    if dice and dice > 1 and before.kind == "open" and (digits := _run_together(tokens[index], dice)):
        return digits, index + 1
    places, separator = _run(tokens, index)
    unit = at(tokens, places[-1] + 1)
    if len(places) > 1 and unit.kind in UNITS and not unit.figure:
        places.pop()  # "7, 2, 9, 2 successes"
    if not _is_roll(tokens, places, separator, dice):
        return None
    return tuple([_face(tokens[place]) for place in places]), places[-1] + 1


def _face(number: Token) -> Figure:
    """A die's 0 is a ten."""
    figure = number.figure
    if figure and figure.value and figure.start == number.start:
        return figure
    return Figure(number.value or 10, number.start, number.end)


def _is_spoken_for(tokens: list[Token], index: int, before: Token) -> bool:
    """The first number of "diff 6, 7, 2" or of "at 6, 7, 2" is no face."""
    if before.kind == "at":
        return at(tokens, index + 1).kind == "comma" and at(tokens, index - 2).kind != "roll"
    if before.kind == "minus" and before.end < tokens[index].start:
        return False  # a dash
    return before.kind in _WANTS_NUMBER and not before.figure


def _run(tokens: list[Token], first: int) -> tuple[list[int], str]:
    """The numbers from here on that one kind of separator joins."""
    places, separator = [first], None
    spelt, between = tokens[first].spelt, ""
    for place in range(first + 1, len(tokens)):
        token = tokens[place]
        if token.kind != "number":
            if place - places[-1] > 2:
                break
            between = f"{between} {token.kind}" if between else token.kind
            continue
        if token.spelt != spelt or token.value > 99:
            break
        if between != separator:
            if between in ("and", "comma and") and separator in (None, "comma"):
                return [*places, place], "comma"
            if separator is not None or between not in _SEPARATORS:
                break
        if between == "close open" and tokens[place - 1].text != at(tokens, first - 1).text:
            break  # "[7][2]" is a run, and "[7] (2)" is not
        places.append(place)
        separator, between = between, ""
    return places, separator or ""


def _is_roll(tokens: list[Token], places: list[int], separator: str, dice: int | None) -> bool:
    count, first = len(places), places[0]
    if tokens[first].spelt:
        return count >= 3 and separator == "comma"
    if separator == "plus":
        return _is_rollers_sum(tokens, places, dice)
    if separator == "minus":
        return _is_hyphenated_roll(tokens, places)
    if count >= 3 or separator in ("slash", "bar"):
        return count >= 3
    return _is_pair_of_faces(tokens, first) if count == 2 else _is_single_face(tokens, first, dice)


def _is_rollers_sum(tokens: list[Token], places: list[int], dice: int | None) -> bool:
    """As in "4d10: (7+2+9+4)", or "2d10: (7+2), total 9"."""
    if not dice or len(places) < 2 or at(tokens, places[0] - 1).kind != "open":
        return False
    return len(places) == dice > 3 or beside(tokens, places[-1], 1, kinds("close colon comma")).kind == "total"


def _is_hyphenated_roll(tokens: list[Token], places: list[int]) -> bool:
    """As in "7-2-9", and not "7 - 2 - 1" or "7-2-1 = 4"."""
    count = len(places)
    tight = tokens[places[-1]].end - tokens[places[0]].start <= 3 * count
    subtracts = count == 3 and at(tokens, places[-1] + 1).kind == "equals"
    return count >= 3 and tight and not subtracts


def _is_pair_of_faces(tokens: list[Token], first: int) -> bool:
    """Two numbers are a roll only where something leads up to one: "rolls 7, 2"."""
    introduced = beside(tokens, first, -1, kinds("a equals of")).kind in _INTRODUCES
    return introduced or _follows_difficulty(tokens, first) or _follows_dice(tokens, first, 2)


def _is_single_face(tokens: list[Token], index: int, dice: int | None) -> bool:
    """One number is a roll only after "1 die" or "1d10"."""
    after = at(tokens, index + 1)
    if after.kind in UNITS or after.kind == "slash" or tokens[index].value > 10:
        return False
    if dice == 1 and _is_rollers_answer(tokens, index):
        return True
    introduced = beside(tokens, index, -1, kinds("a")).kind in ("colon", "open", "roll")
    if not (introduced or _follows_difficulty(tokens, index)) or _is_the_difficulty(tokens, index):
        return False
    return _follows_dice(tokens, index, 1) or (dice == 1 and _names_difficulty(preceding(tokens, index, 8)))


def _is_rollers_answer(tokens: list[Token], index: int) -> bool:
    """As in "1d10 [7]", "1d10: 7" and "1d10 7". A dice expression's token has no text."""
    before = at(tokens, index - 1)
    if before.text == "[" and at(tokens, index + 1).text == "]":
        return True
    return before.text in ("", ":", ">") and beside(tokens, index, -1, kinds("colon equals open")).kind == "d10"


def _is_the_difficulty(tokens: list[Token], index: int) -> bool:
    """As in "diff: 7"."""
    label = at(tokens, index - 2)
    return at(tokens, index - 1).kind == "colon" and label.kind == "difficulty" and not label.figure


def _follows_difficulty(tokens: list[Token], index: int) -> bool:
    """As in "diff 6 = 7"."""
    return at(tokens, index - 1).kind == "equals" and at(tokens, index - 3).kind == "difficulty"


def _names_difficulty(tokens: list[Token]) -> bool:
    return "difficulty" in kinds_in(tokens) or any(token.meaning == "against" for token in tokens)


def _follows_dice(tokens: list[Token], index: int, count: int) -> bool:
    """Whether "2 dice", for a count of 2, stands a little earlier."""
    recent = preceding(tokens, index, 8)
    return any(token.kind == "dice" and at(recent, place - 1).value == count for place, token in enumerate(recent))


def _run_together(token: Token, dice: int) -> tuple[Figure, ...]:
    """(71029) is 7, 10, 2, 9: no face is 0, so every 0 ends a ten."""
    digits, faces, place = token.text, [], 0
    if len(digits) < dice or not digits.isdecimal():
        return ()
    while place < len(digits):
        width = 2 if digits[place : place + 2] == "10" else 1
        faces.append(Figure(int(digits[place : place + width]), token.start + place, token.start + place + width))
        place += width
    return tuple(faces) if len(faces) >= dice and all(face.value for face in faces) else ()
