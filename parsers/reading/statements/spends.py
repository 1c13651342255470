"""Rage, Gnosis and Willpower that a sentence spends, and what for."""

from collections.abc import Iterator

from parsers.reading.mood import is_hedged
from parsers.reading.tokens import BRACKETS, FILLER, Token, at, beside, kinds, reaching
from pbp.model.action import Action, Figure, Note, Purpose

_PURPOSES: dict[str, Purpose] = {
    "actions": "action", "rage-action": "action", "shift": "shift", "gift": "gift", "successes": "success",
    "automatic": "success", "choke": "choke", "frenzy": "choke", "abort": "abort", "fetish": "fetish", "stun": "other",
}  # fmt: skip
_TO_VERB = FILLER | kinds("colon points of another extra open has use")
_ROLLED = kinds("half faces d10 difficulty dice")
_NEXT_THING = kinds("point semicolon bar attribute faces d10 half")


def read_spends(tokens: list[Token], mechanics: bool, in_roll: bool) -> Iterator[tuple[Action, Token]]:
    """Each spend, with the token whose subject makes it. Willpower that buys a success is left for the roll to see."""
    for index, token in enumerate(tokens):
        if token.kind != "point" or token.used or token.out_of is not None:
            continue
        amount = _amount(tokens, index, mechanics, in_roll)
        if amount is None:
            if token.meaning == "willpower" and _adds_success(tokens, index):
                token.kind = "willpower"
            continue
        token.used = True
        if is_hedged(tokens, index):
            continue
        if beside(tokens, index, -1, _TO_VERB).kind == "regain" or at(tokens, index + 1).text == "back":
            yield Action("regain", token.start, token.end, what=token.meaning, amount=amount), token
            continue
        for spend in _spends(tokens, index, amount):
            yield spend, token
            if spend.purpose == "choke":
                yield Action("choke", spend.start, spend.end), token


def _amount(tokens: list[Token], index: int, mechanics: bool, in_roll: bool) -> Figure | None:
    token, after = tokens[index], at(tokens, index + 1)
    verb = beside(tokens, index, -1, _TO_VERB - {"use"}).kind
    earlier = reaching(tokens, index, -1, kinds("semicolon bar faces successes half status left"), 16)
    paid = (
        verb in ("spend", "regain")
        or after.kind == "spend"
        or after.text == "back"
        or (verb == "use" and (mechanics or token.figure is not None and token.meaning != "rage"))
    )
    if token.figure is None and beside(tokens, index, 1, kinds("colon")).kind == "spend":
        number = beside(tokens, index, 1, kinds("colon spend"))
        if number.kind == "number":
            return number.figure
    if token.figure is None:
        counted = any(t.kind in ("points", "another") for t in earlier[:3])
        aimed = (
            after.kind in ("for", "at", "colon")
            and mechanics
            and verb in ("", "comma", "and", "ordinal")
            and _leads_to_purpose(tokens, index)
        )
        aimed = (
            aimed
            or after.kind == "buy"
            or (at(tokens, index - 1).text == "another" and (after.kind in ("for", "colon") or mechanics))
        )
        return (
            Figure(1, token.start, token.end)
            if (paid and (mechanics or counted or after.kind in ("for", "at"))) or aimed
            else None
        )
    if not token.figure_first:
        if token.sign < 0 or any(t.kind == "spend" for t in earlier[:2]) and after.kind not in _ROLLED:
            return token.figure
        return None
    if (
        paid
        or token.sign < 0
        or (token.sign > 0 and at(tokens, index - 2).kind == "point" and at(tokens, index - 2).used)
    ):
        return token.figure
    rolled = (
        in_roll
        or beside(tokens, index, 1, BRACKETS | {"equals"}).kind in ("dice", "d10")
        or any(t.kind in ("rage-roll", "raging-up", "roll", "escape", "activate") for t in earlier)
    )
    if (
        rolled
        and (token.value > 1 or beside(tokens, index, 1, BRACKETS).kind == "equals")
        and not _leads_to_purpose(tokens, index)
    ):
        return None  # the pool of a Rage, Gnosis or Willpower roll
    if token.spelt_figure and (
        token.between & {"point", "points"} or (after.kind in ("for", "at") and _leads_to_purpose(tokens, index))
    ):
        return token.figure
    if (
        token.between & {"for", "from"}
        or token.sign > 0
        or after.kind in _ROLLED | {"left"}
        or (after.kind == "plus" and at(tokens, index + 2).kind != "point")
        or (verb in ("roll", "at", "with", "equals") and not _leads_to_purpose(tokens, index))
        or at(tokens, index - 1).kind == "has"
    ):
        return None
    typed = token.figure.end - token.figure.start <= 2 and token.text != "" and at(tokens, index - 1).kind != "in"
    listed = any(t.kind == "spend" for t in earlier) or any(
        t.kind == "spend" for t in reaching(tokens, index, 1, _NEXT_THING - {"point"})
    )
    return token.figure if listed or (typed and (mechanics or not token.spelt_figure)) else None


def _leads_to_purpose(tokens: list[Token], index: int) -> bool:
    following = reaching(tokens, index, 1, _NEXT_THING, 4)
    return any(
        t.kind in ("shift", "choke", "abort", "actions", "successes", "extra", "gift")
        and not (t.figure and t.kind == "successes")
        for t in following
    )


def _adds_success(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    before = beside(tokens, index, -1, FILLER | BRACKETS | {"points", "of"})
    if token.figure:
        return token.value == 1 and (
            token.sign > 0 or before.kind in ("with", "equals", "and") or bool(token.between & {"for", "from"})
        )
    joined = token.sign > 0 or before.kind in ("hash", "with", "for", "from", "and", "word")
    return joined or (at(tokens, index - 1).kind == "open" and at(tokens, index + 1).kind == "close")


def _spends(tokens: list[Token], index: int, amount: Figure) -> list[Action]:
    token = tokens[index]
    following = reaching(tokens, index, 1, _NEXT_THING, 16)
    notes: set[Note] = set()
    if at(tokens, index + 1).kind == "total" or any(
        t.kind == "total" for t in reaching(tokens, index, -1, kinds("number successes half faces"), 6)
    ):
        notes.add("in-all")
        for later in following:
            later.used = True
    if token.between & {"more", "another"} or at(tokens, index - 1).kind in ("another", "ordinal"):
        notes.add("another")
    if any(
        t.text in ("declared", "above", "already", "spent", "paid", "burned", "bought")
        for t in tokens[max(0, index - 4) : index] + following
        if t.text != "spent" or t.start < token.start
    ):
        notes.add("recalled")
    parts = [] if notes & {"in-all"} else _shares(tokens, index, following, amount)
    spends = [
        Action("spend", token.start, end, what=token.meaning, amount=share, purpose=purpose, notes=frozenset(notes))
        for share, purpose, end in parts or [(amount, None, token.end)]
    ]
    if token.meaning == "willpower" and spends[0].purpose in ("success", None):
        token.kind, token.used = "willpower", False
    return spends


def _shares(
    tokens: list[Token], index: int, following: list[Token], amount: Figure
) -> list[tuple[Figure, Purpose | None, int]]:
    """One spend may be shared out: "3 Rage, 1 to shift and 2 for actions"."""
    point = tokens[index].meaning
    found: dict[Purpose, tuple[Figure | None, int]] = {}
    share = None
    for place, token in enumerate(following):
        if token.kind == "number" and at(following, place + 1).kind in ("for", "at") and not token.sign:
            share, token.used = token.figure, True
        elif (purpose := _purpose(token, at(following, place - 1), point)) and purpose not in found:
            if found and share is None and {purpose, *found} != {"shift", "action"}:
                break
            bought = token.figure if purpose == "action" and token.value <= amount.value else None
            found[purpose], share = (share or bought, token.end), None
            _use_up(following[: place + 1], purpose)
    if not found:
        earlier = reaching(tokens, index, -1, kinds("semicolon bar faces half attribute"), 12)
        purpose = next(filter(None, (_purpose(token, token, point) for token in earlier if not token.used)), None)
        return [(amount, purpose, tokens[index].end)]
    if len(found) == 1:
        purpose, (_, end) = next(iter(found.items()))
        return [(amount, purpose, end)]
    rest = amount.value - sum(
        figure.value if figure else 1 for purpose, (figure, _) in found.items() if purpose != "action"
    )
    return [
        (
            Figure(figure.value if figure else max(rest, 0) if purpose == "action" else 1, amount.start, amount.end),
            purpose,
            end,
        )
        for purpose, (figure, end) in found.items()
    ]


def _purpose(token: Token, before: Token, point: str) -> Purpose | None:
    purpose = _PURPOSES.get(token.kind)
    if point == "rage":
        if token.kind == "form" and before.kind != "in":
            return "shift"
        if token.kind in ("attack", "weapon", "defense") and before.kind in ("extra", "another", "ordinal"):
            return "action"
        if token.text in ("extras", "extra"):
            return "action"
        return purpose if purpose in ("action", "shift", "gift", "other") else None
    if point == "gnosis":
        woken = token.kind == "weapon" and before.kind in ("activate", "he", "the", "i")
        return "fetish" if woken else purpose if purpose in ("gift", "fetish") else None
    return purpose if purpose not in ("action", "shift", "fetish") else None


def _use_up(tokens: list[Token], purpose: Purpose) -> None:
    """The words of a purpose are not a roll's: "for an extra success" is no count of successes."""
    for token in tokens:
        if token.kind in ("actions", "rage-action", "extra", "automatic") or token.text == "extras":
            token.used = True
    if purpose == "success" and tokens[-1].value <= 1:
        tokens[-1].used = True
    if purpose == "action" and at(tokens, len(tokens) - 2).kind == "number":
        tokens[-2].used = True
