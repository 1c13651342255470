"""Tallies of points and wounds, and the levels that a sentence says were taken."""

from collections.abc import Iterator
from itertools import pairwise

from parsers.reading.mood import is_hedged
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Action, Figure
from pbp.model.game import DAMAGE_TYPES, DamageType

_HARM = kinds("type levels damage")
_ROLLS = kinds("rage-roll raging-up fetish activate roll gift escape")
_ROLLED = kinds("half faces d10 difficulty dice successes undrawn")
_ONLY_A_TALLY = (
    _HARM | BRACKETS | FILLER | kinds("name colon comma minus point and bar not unhurt wounds form in slash")
)
_TO_HARM = FILLER | kinds("colon another points of total open equals")


def damage_type(tokens: list[Token]) -> DamageType | None:
    named = next((token.meaning for token in tokens if token.kind == "type"), None)
    return next((kind for kind in DAMAGE_TYPES if kind == named), None)


def cause_in(tokens: list[Token]) -> str:
    """Harm that has no attacker: "fire", or just "harm" for a fall or a blast."""
    causes = sorted((token.meaning for token in tokens if token.kind == "cause"), reverse=True)
    return causes[0] or "harm" if causes else ""


def read_takes(tokens: list[Token], mechanics: bool) -> Iterator[tuple[Action, Token]]:
    """ "takes 2 agg", "2 agg taken", "takes no damage"."""
    for index, token in enumerate(tokens):
        if token.used or token.kind not in ("takes", "taken"):
            continue
        step = -1 if token.kind == "taken" and at(tokens, index + 1).kind != "colon" else 1
        near = reaching(tokens, index, step, kinds("semicolon bar comma half faces close and"), 8)
        place, amount = _levels(near, step, mechanics)
        if (
            amount is None
            or at(tokens, index - 1).text == "which"
            or (at(tokens, index - 1).text == "it" and near[place].kind == "number")
        ):
            continue
        words = [
            token,
            *near[: place + 1],
            *(t for t in near[place + 1 : place + 4] if t.kind in _HARM and not t.figure),
        ]
        for word in words:
            word.used = True
        rest = reaching(tokens, index, 1, kinds("semicolon bar"), 14)
        for number, following in pairwise(rest):  # "making 5 in all"
            number.used = number.used or (number.kind == "number" and following.kind == "total")
        if not is_hedged(tokens, index) and not any(t.text in ("unless", "before", "if") for t in rest):
            cause = cause_in(tokens[max(0, index - 10) : index + 14])
            start, end = min(word.start for word in words), max(word.end for word in words)
            yield Action("takes", start, end, amount=amount, damage_type=damage_type(words), what=cause), token


def _levels(near: list[Token], step: int, mechanics: bool) -> tuple[int, Figure | None]:
    for place, token in enumerate(near):
        after = at(near, place + 1)
        if step > 0 and token.figure and after.kind == "minus":  # "takes 5 - 3 = 2"
            result = next(
                (p for p in range(place + 3, len(near)) if near[p - 1].kind == "equals" and near[p].figure), None
            )
            return (result, near[result].figure) if result else (0, None)
        if token.figure and (token.kind in _HARM or (token.kind == "wounds" and not token.sign)):
            return place, token.figure
        if token.kind == "number":
            return place, token.figure if mechanics and (
                step < 0 or after.kind not in ("word", "actions", "from", "the") and after.text != "away"
            ) else None
        none = (token.kind == "not" and at(near, place + step).kind in _HARM) or (token.kind == "nothing" and mechanics)
        if none:
            return place + (token.kind == "not" and step > 0), Figure(0, token.start, token.end)
        if token.kind not in _TO_HARM and token.kind not in _HARM:
            break
    return 0, None


def read_tallies(tokens: list[Token], mechanics: bool, in_roll: bool, opening: bool) -> Iterator[tuple[Action, Token]]:
    """`in_roll` says that a roll above is still waiting for its figures, and `opening` that this heads the post."""
    points = [i for i, t in enumerate(tokens) if t.kind == "point" and t.figure and not t.used]
    points = [index for index in points if not _is_pool(tokens, index, in_roll)]
    titled = any(token.kind == "status" for token in tokens) and (mechanics or any(t.kind == "colon" for t in tokens))
    listed = titled or any(tokens[index].out_of is not None for index in points)
    headed = (tokens[0].kind == "name" and at(tokens, 1).kind in ("colon", "minus")) or (opening and len(tokens) == 1)
    bare = headed and all(t.kind in _ONLY_A_TALLY for t in tokens)
    whole = (
        listed
        or (
            len(points) > 1
            and not any(
                t.kind == "spend" or t.between & {"of", "permanent", "perm"} or t.text in ("permanent", "perm")
                for t in tokens
            )
        )
        or (bare and not in_roll)
    )
    tallies: dict[str | None, tuple[Action, Token]] = {}
    for index, token in enumerate(tokens):
        entry = (
            _point_left(tokens, index, whole)
            if index in points
            else None
            if token.used
            else _armor(tokens, index, whole, in_roll) or _wound(tokens, index, whole, mechanics, in_roll)
        )
        if entry is None or is_hedged(tokens, index) and token.kind not in ("damage", "armor"):
            continue
        token.used = True
        action, _ = tallies.setdefault(token.subject, (Action("status", token.start, token.end), token))
        action.tally, action.end = {**action.tally, entry[0]: entry[1]}, max(token.end, entry[1].end)
        if token.out_of is not None:
            action.ratings = {**action.ratings, token.meaning: token.out_of}
    yield from tallies.values()
    yield from _left_after_spend(tokens)


def _is_pool(tokens: list[Token], index: int, in_roll: bool) -> bool:
    token = tokens[index]
    if token.out_of is not None or "now" in token.between:
        return False
    following = reaching(tokens, index, 1, kinds("point bar semicolon attack weapon defense"), 5)
    rolled = any(t.kind in _ROLLS for t in reaching(tokens, index, -1, kinds("successes faces half point"), 10))
    return (
        token.sign > 0
        or rolled
        or any(t.kind in _ROLLED and not t.used for t in following)
        or (in_roll and len(tokens) < 8)
    )


def _point_left(tokens: list[Token], index: int, whole: bool) -> tuple[str, Figure] | None:
    token, after = tokens[index], at(tokens, index + 1)
    assert token.figure
    becomes = at(tokens, index + 2)
    if (
        (after.meaning in ("arrow", "leaves") or after.text in (">", "to"))
        and becomes.kind == "number"
        and becomes.figure
    ):
        becomes.used = True
        return token.meaning, becomes.figure
    now = any(
        t.text in ("now", "currently") or t.meaning == "leaves" for t in reaching(tokens, index, -1, kinds("comma"), 3)
    )
    return (
        (token.meaning, token.figure)
        if whole or now or after.kind == "left" or token.between & {"now", "down", "drops", "left", "remaining"}
        else None
    )


def _armor(tokens: list[Token], index: int, whole: bool, in_roll: bool) -> tuple[str, Figure] | None:
    """Armour's rating is a tally only outside a sum."""
    token, becomes = tokens[index], at(tokens, index + 2)
    if token.kind != "armor" or not token.figure or token.sign:
        return None
    if (
        (at(tokens, index + 1).kind == "equals" and at(tokens, index + 1).meaning or at(tokens, index + 1).text == "to")
        and becomes.kind == "number"
        and becomes.figure
        and at(tokens, index - 1).kind != "colon"
        and not in_roll
    ):
        near = reaching(tokens, index, -1, kinds("takes taken semicolon"), 8)
        if not any(t.kind == "soak" for t in near) and at(tokens, index + 3).kind in ("", "close", "comma"):
            becomes.used = True
            return "armor", becomes.figure
    summed = any(
        t.kind in ("soak", "plus", "half", "faces", "successes", "attribute")
        for t in reaching(tokens, index, 1, kinds("semicolon"), 8)
        + reaching(tokens, index, -1, kinds("semicolon takes taken"), 8)
    )
    said_so = token.between & {"now", "still", "stays", "remains", "holds", "drops", "down", "worn", "wears", "to"}
    return (
        ("armor", token.figure)
        if not summed and (whole or (said_so and (not in_roll or said_so & {"drops", "down", "worn"})))
        else None
    )


def _wound(tokens: list[Token], index: int, whole: bool, mechanics: bool, in_roll: bool) -> tuple[str, Figure] | None:
    token, before, after = (
        tokens[index],
        beside(tokens, index, -1, kinds("at everyday of")),
        beside(tokens, index, 1, _HARM | {"of"}),
    )
    if whole and (token.kind == "unhurt" or (token.kind in ("damage", "wounds") and before.kind == "not")):
        return "levels", Figure(0, token.start, token.end)
    if token.kind not in _HARM or not token.figure or token.sign < 0 and not whole:
        return None
    owed = any(t.kind in ("soak", "cause") for t in reaching(tokens, index, 1, kinds("comma"), 4))
    held = before.text in ("has", "have", "now", "currently", "sitting") or (
        at(tokens, index - 1).text == "at" and before.kind in ("equals", "i", "he")
    )
    rolled = any(
        t.kind in ("faces", "half", "dice", "carry") for t in reaching(tokens, index, -1, kinds("takes taken bar"), 30)
    )
    summed = (
        (after.kind == "total" or beside(tokens, index, -1, _TO_HARM - {"total"}).kind == "total")
        and not rolled
        and not in_roll
    )
    if not (whole and not rolled) and not ((held or summed) and not owed and (mechanics or token.kind == "type")):
        return None
    typed = (
        token
        if token.kind == "type"
        else next((t for t in tokens[index + 1 : index + 3] if t.kind == "type" and not t.figure), None)
    )
    return (typed.meaning if typed else "levels"), token.figure


def _left_after_spend(tokens: list[Token]) -> Iterator[tuple[Action, Token]]:
    """ "spends 1 Rage (now 4/5)" and "1 Rage, 3 left" name the point only once."""
    spent = None
    for index, token in enumerate(tokens):
        if token.kind in ("point", "willpower"):
            spent = token
        elif spent and token.kind == "number" and token.figure and not token.used:
            before = at(tokens, index - 1)
            changed = (
                before.meaning == "arrow"
                and at(tokens, index - 3).kind == "open"
                and at(tokens, index + 1).kind == "close"
            )
            if (
                token.out_of is not None
                or at(tokens, index + 1).kind == "left"
                or before.text == "now"
                or changed
                or (before.meaning == "leaves" and spent.used)
            ):
                token.used = at(tokens, index - 2 if changed else index).used = True
                yield Action("status", token.start, token.end, tally={spent.meaning: token.figure}), spent
