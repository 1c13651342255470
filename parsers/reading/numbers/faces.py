"""Finding the faces of a roll among a sentence's numbers, and dropping the sums that rollers print beside them."""

from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds
from pbp.model.action import Figure

_WANTS_NUMBER = kinds("difficulty attribute ability pool plus minus slash point round half armor")
_UNITS = kinds("successes type dice failures damage net carry levels point")
_INTRODUCES = kinds("colon open roll d10 reroll dice difficulty bar")
_LINKS = kinds("of colon equals") | BRACKETS | FILLER


def find_faces(tokens: list[Token], dice: int | None) -> list[Token]:
    """`dice` is the size of the last dice expression, which may stand on the line above."""
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.kind == "d10":
            dice = token.value or None
        run = _faces_at(tokens, index, dice) if token.kind == "number" else None
        if run:
            faces, index = run
            found.append(
                Token("faces", "", faces[0].start, faces[-1].end, faces=faces, ooc=token.ooc, depth=token.depth)
            )
        else:
            found.append(token)
            index += 1
    return _without_sums(found, dice is not None)


def _faces_at(tokens: list[Token], index: int, dice: int | None) -> tuple[tuple[Figure, ...], int] | None:
    before = at(tokens, index - 1)
    if (before.kind in _WANTS_NUMBER and not before.figure and not _is_dash(tokens, index - 1)) or (
        before.kind == "at" and at(tokens, index + 1).kind == "comma" and at(tokens, index - 2).kind != "roll"
    ):
        return None
    if dice and dice > 1 and before.kind == "open" and (digits := _run_together(tokens[index], dice)):
        return digits, index + 1
    places, separator = _run(tokens, index)
    if len(places) > 1 and at(tokens, places[-1] + 1).kind in _UNITS and not at(tokens, places[-1] + 1).figure:
        places.pop()
    if not _is_roll(tokens, places, separator, dice):
        return None
    return tuple(Figure(tokens[p].value or 10, tokens[p].start, tokens[p].end) for p in places), places[-1] + 1


def _is_dash(tokens: list[Token], index: int) -> bool:
    return tokens[index].kind == "minus" and tokens[index].end < at(tokens, index + 1).start


def _run(tokens: list[Token], index: int) -> tuple[list[int], str]:
    """The numbers from here on that one kind of separator joins."""
    places, separator = [index], None
    while True:
        last = places[-1]
        following = next((p for p in range(last + 1, last + 4) if at(tokens, p).kind == "number"), None)
        if following is None or tokens[following].spelt != tokens[index].spelt or tokens[following].value > 99:
            break
        between = " ".join(token.kind for token in tokens[last + 1 : following])
        if between == "close open" and tokens[following - 1].text != at(tokens, index - 1).text:
            break
        if between in ("and", "comma and") and separator in (None, "comma"):
            return [*places, following], "comma"
        if between not in ("", "comma", "plus", "minus", "slash", "bar", "close open") or separator not in (
            None,
            between,
        ):
            break
        places.append(following)
        separator = between
    return places, separator or ""


def _is_roll(tokens: list[Token], places: list[int], separator: str, dice: int | None) -> bool:
    count, first, last = len(places), places[0], places[-1]
    before, after = at(tokens, first - 1), at(tokens, last + 1)
    if tokens[first].spelt:
        return count >= 3 and separator == "comma"
    if separator == "plus":
        summed = beside(tokens, last, 1, kinds("close colon comma")).kind == "total"
        return bool(dice) and count > 1 and before.kind == "open" and (summed or count == dice > 3)
    if separator in ("minus", "slash", "bar"):
        tight = tokens[last].end - tokens[first].start <= 3 * count
        return count >= 3 and (separator != "minus" or (tight and (count > 3 or after.kind != "equals")))
    if count >= 3:
        return True
    if count == 2:
        return (
            beside(tokens, first, -1, kinds("a equals of")).kind in _INTRODUCES
            or _follows_figure(tokens, first)
            or _dice_named(tokens, first, 2)
        )
    return _is_single_face(tokens, first, dice)


def _dice_named(tokens: list[Token], index: int, count: int) -> bool:
    recent = tokens[max(0, index - 8) : index]
    return any(token.kind == "dice" and at(recent, place - 1).value == count for place, token in enumerate(recent))


def _follows_figure(tokens: list[Token], first: int) -> bool:
    return at(tokens, first - 1).kind == "equals" and at(tokens, first - 3).kind == "difficulty"


def _is_single_face(tokens: list[Token], index: int, dice: int | None) -> bool:
    """One number is a roll only after "1 die", or alone in square brackets."""
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    if tokens[index].value > 10 or after.kind in _UNITS or after.kind == "slash":
        return False
    if before.text == "[" and after.text == "]" and dice == 1:
        return True
    if beside(tokens, index, -1, kinds("colon equals open")).kind == "d10" and dice == 1 and before.text in ":>":
        return True
    recent = tokens[max(0, index - 8) : index]
    one_die = _dice_named(tokens, index, 1)
    is_difficulty = (
        before.kind == "colon" and at(tokens, index - 2).kind == "difficulty" and not at(tokens, index - 2).figure
    )
    introduced = beside(tokens, index, -1, kinds("a")).kind in ("colon", "open", "roll") or _follows_figure(
        tokens, index
    )
    return (
        (one_die or (dice == 1 and any(t.kind == "difficulty" or t.meaning == "against" for t in recent)))
        and introduced
        and not is_difficulty
    )


def _run_together(token: Token, dice: int) -> tuple[Figure, ...]:
    """(71029) is 7, 10, 2, 9: no face is 0, so every 0 ends a ten."""
    digits, faces, place = token.text, [], 0
    while place < len(digits):
        width = 2 if digits[place : place + 2] == "10" else 1
        faces.append(Figure(int(digits[place : place + width]), token.start + place, token.start + place + width))
        place += width
    return tuple(faces) if len(faces) >= dice and all(face.value for face in faces) else ()


def _without_sums(tokens: list[Token], by_roller: bool) -> list[Token]:
    sums = set()
    for index, token in enumerate(tokens):
        if not token.faces or (len(token.faces) == 1 and not by_roller):
            continue
        total = sum(face.value for face in token.faces)
        for step in (1, -1):
            for place in range(index + step, index + 7 * step, step):
                near = at(tokens, place)
                if near.kind == "number":
                    called_total = (
                        by_roller and len(token.faces) > 1 and any(t.kind == "total" for t in tokens[index:place])
                    )
                    unit = at(tokens, place + 1).kind in _UNITS
                    if not unit and (
                        called_total
                        or (
                            near.value == total and (total > len(token.faces) or at(tokens, place + 1).kind == "number")
                        )
                    ):
                        sums.add(place)
                if near.kind not in _LINKS and near.kind not in ("comma", "total", "successes"):
                    break
    return [token for place, token in enumerate(tokens) if place not in sums]
