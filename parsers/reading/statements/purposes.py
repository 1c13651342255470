"""What points are spent on."""

from typing import NamedTuple

from parsers.reading.meanings import COMBAT
from parsers.reading.tokens import Token, at, kinds, reaching
from pbp.model.action import Figure, Purpose

_PURPOSES: dict[str, Purpose] = {
    "actions": "action", "rage-action": "action", "shift": "shift", "gift": "gift", "successes": "success",
    "automatic": "success", "choke": "choke", "frenzy": "choke", "abort": "abort", "fetish": "fetish", "stun": "other",
}  # fmt: skip
_BUYS: dict[str, tuple[Purpose, ...]] = {
    "rage": ("action", "shift", "gift", "other"),
    "gnosis": ("gift", "fetish"),
    "willpower": ("gift", "success", "choke", "abort", "other"),
}


class Share(NamedTuple):
    amount: Figure
    purpose: Purpose | None
    end: int  # of the words that give the purpose


class _Named(NamedTuple):
    """A purpose as it was written, perhaps with no number."""

    amount: Figure | None
    end: int


def after_point(tokens: list[Token], index: int, reach: int) -> list[Token]:
    """The words that may say what the point at `index` is for."""
    return reaching(tokens, index, 1, kinds("point semicolon bar attribute faces d10 half"), reach)


def leads_to_purpose(tokens: list[Token], index: int) -> bool:
    return any(
        token.kind in ("shift", "choke", "abort", "actions", "extra", "gift")
        or (token.kind == "successes" and not token.figure)
        for token in after_point(tokens, index, 4)
    )


def shares(tokens: list[Token], index: int, following: list[Token], amount: Figure) -> list[Share]:
    """One spend may be shared out: "3 Rage, 1 to shift and 2 for actions"."""
    point = tokens[index]
    named = _named_after(following, point.meaning, amount)
    if not named:
        return [Share(amount, _named_before(tokens, index), point.end)]
    if len(named) == 1:
        return [Share(amount, purpose, each.end) for purpose, each in named.items()]
    # With no number, each purpose costs one point, and actions get the rest.
    costs = {purpose: each.amount.value if each.amount else 1 for purpose, each in named.items()}
    if "action" in named and not named["action"].amount:
        costs["action"] = max(amount.value - sum(cost for purpose, cost in costs.items() if purpose != "action"), 0)
    return [
        Share(Figure(costs[purpose], amount.start, amount.end), purpose, each.end) for purpose, each in named.items()
    ]


def _named_after(following: list[Token], point: str, amount: Figure) -> dict[Purpose, _Named]:
    named: dict[Purpose, _Named] = {}
    share = None
    for place, token in enumerate(following):
        if token.kind == "number" and at(following, place + 1).kind in ("for", "at") and not token.sign:
            share, token.used = token.figure, True
        elif (purpose := _purpose(token, at(following, place - 1), point)) and purpose not in named:
            if named and share is None and {purpose, *named} != {"shift", "action"}:
                break  # the sentence has gone on to something else
            bought = token.figure if purpose == "action" and token.value <= amount.value else None
            named[purpose], share = _Named(share or bought, token.end), None
            _use_up(following[: place + 1], purpose)
    return named


def _named_before(tokens: list[Token], index: int) -> Purpose | None:
    """As in "shifts, for 1 Rage"."""
    for token in reaching(tokens, index, -1, kinds("semicolon bar faces half attribute"), 12):
        if not token.used and (purpose := _purpose(token, token, tokens[index].meaning)):
            return purpose
    return None


def _purpose(token: Token, before: Token, point: str) -> Purpose | None:
    if point == "rage" and token.kind == "form" and before.kind != "in":
        return "shift"
    if point == "rage" and _is_extra_action(token, before):
        return "action"
    if point == "gnosis" and token.kind == "weapon" and before.kind in ("activate", "he", "the", "i"):
        return "fetish"
    purpose = _PURPOSES.get(token.kind)
    return purpose if purpose in _BUYS.get(point, ()) else None


def _is_extra_action(token: Token, before: Token) -> bool:
    """As in "a second claw" and "2 extras"."""
    return token.text in ("extras", "extra") or (
        token.kind in COMBAT and before.kind in ("extra", "another", "ordinal")
    )


def _use_up(tokens: list[Token], purpose: Purpose) -> None:
    """The words of a purpose are not a roll's: "for an extra success" is no count of successes."""
    for token in tokens:
        if token.kind in ("actions", "rage-action", "extra", "automatic") or token.text == "extras":
            token.used = True
    if purpose == "success" and tokens[-1].value <= 1:
        tokens[-1].used = True
    if purpose == "action" and at(tokens, len(tokens) - 2).kind == "number":
        tokens[-2].used = True
