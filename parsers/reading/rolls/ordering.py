"""A post's rolls and statements as one list, in the order in which they take effect."""

from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter

from pbp.model.action import Action

_SETS_UP_A_ROLL = ("spend", "form", "form-hint", "gift-hint", "split", "ratings", "no-defense")
_start = attrgetter("start")


def in_order(rolls: list[Action], statements: list[Action]) -> list[Action]:
    """The order of the text, except that what is spent on a roll, or said of its roller's form, comes before it."""
    hosts = _hosts(rolls, statements)

    def place(action: Action) -> tuple[int, int, int]:
        host = hosts.get(id(action))
        return (host.start, 0, action.start) if host else (action.start, 1, action.start)

    return _one_wound_each(sorted(rolls + statements, key=place), implied={id(action) for action in rolls})


def _hosts(rolls: list[Action], statements: list[Action]) -> dict[int, Action]:
    """By id, the roll that each Gift or statement is written in the middle of."""
    spans = [roll for roll in rolls if roll.kind != "takes"]
    neighbours = pairwise(sorted(spans, key=_start))
    hosts = {id(inner): outer for outer, inner in neighbours if inner.kind == "gift" and inner.end < outer.end}
    spans = sorted((roll for roll in spans if id(roll) not in hosts), key=_start)
    for statement in statements:
        begun = bisect_right(spans, statement.start, key=_start)
        if begun and statement.kind in _SETS_UP_A_ROLL and statement.start <= spans[begun - 1].end:
            hosts[id(statement)] = spans[begun - 1]
    return hosts


def _one_wound_each(actions: list[Action], implied: set[int]) -> list[Action]:
    """In "6 - 3 = 3, so she takes 3" there is one wound. The one that is stated beats the one that a sum implies."""
    kept: list[Action] = []
    last: int | None = None  # the place in `kept` of a wound with no roll since
    for action in actions:
        if action.kind == "takes":
            if last is not None and _is_same_wound(kept[last], action, implied):
                if id(kept[last]) in implied and id(action) not in implied:
                    kept[last] = action
                continue
            last = len(kept)
        elif action.kind in ("soak", "damage", "hazard"):
            last = None
        kept.append(action)
    return kept


def _is_same_wound(first: Action, second: Action, implied: set[int]) -> bool:
    if second.what or "ruled" in second.notes:
        return False  # it has a cause of its own
    if id(first) in implied:
        return True
    as_many = bool(first.amount and second.amount and first.amount.value == second.amount.value)
    return first.actor == second.actor and (as_many or id(second) in implied)
