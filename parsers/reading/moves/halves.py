"""A roll that was read as two, since the post tells it in two goes."""

from collections import Counter

from parsers.reading.moves.draft import Draft
from pbp.model.kind import Kind

_REACH = 1  # lines


def with_halves_joined(drafts: list[Draft]) -> list[Draft]:
    """Once their kinds are known."""
    joined: list[Draft] = []
    last = None
    for draft in drafts:
        if draft.is_roll and last and draft.first.line - last.last.line <= _REACH:
            if _leads_up_to(last, draft):
                joined.remove(last)
            elif _completes(last, draft):
                _join(last, draft)
                continue
        joined.append(draft)
        last = draft if draft.is_roll else last
    return joined


def _terms(draft: Draft) -> Counter[int | None]:
    return Counter(token.value for token in draft.tokens("term"))


def _leads_up_to(first: Draft, second: Draft) -> bool:
    """Prose goes through a pool's parts one by one, and then adds them up."""
    is_loose = not (first.sums_right or first.faces) and first.first.line == second.first.line
    parts = _terms(first) + Counter([first.pool] if first.pool and "figures" in first.guessed else [])
    return is_loose and second.sums_right > 0 and parts.total() > 1 and parts <= _terms(second)


def _completes(first: Draft, second: Draft) -> bool:
    """One has the dice and the other their pool, or the first only gives a difficulty or what is to be soaked."""
    if second.kind not in (first.kind, Kind.OTHER_ROLL) and "kind" not in first.guessed | second.guessed:
        return False
    if (roles := [role for role, _ in first.figures]) in (["incoming"], ["difficulty"]):
        return second.value(roles[0]) is None
    if len(roles) > 1 and set(roles) == {"term"} and not _terms(second):
        return first.sum_of_terms == len(second.faces)
    if roles == ["successes"] and second.faces:  # the count, and under it what the roller printed
        return second.value("successes") is None and not _terms(second) and first.value("successes") in second.counts
    if _repeats_its_count(first, second):
        return True
    has_only_dice = first.faces and first.value("successes") is None and not _terms(first)
    size = second.pool or (second.sum_of_terms if _terms(second).total() > 1 else None)
    return bool(has_only_dice and not second.faces and size == len(first.faces))


def _repeats_its_count(first: Draft, second: Draft) -> bool:
    """Prose works a sum out, and only then says what its result is for."""
    is_repeated = [(role, token.value) for role, token in second.figures] == [("successes", first.value("successes"))]
    is_worked_out = first.sums_right > 1 and first.last.line == second.first.line
    return is_repeated and is_worked_out and "kind" in first.guessed - second.guessed


def _join(first: Draft, second: Draft) -> None:
    if second.pool:
        first.figures = [(role, token) for role, token in first.figures if role != "pool"]
    if second.kind is not Kind.OTHER_ROLL and second.chances.get("kind", 1) > first.chances.get("kind", 1):
        first.kind, first.chances["kind"] = second.kind, second.chances.get("kind", 1)
    first.chances["figures"] = max(first.chances.get("figures", 1), second.chances.get("figures", 1))
    first.sums_right += second.sums_right
    for role, token in second.figures:
        first.add(role, token)
