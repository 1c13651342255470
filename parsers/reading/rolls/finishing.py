"""Writing a draft's working into its action, now that all of its figures are in."""

from parsers.reading.rolls.draft import Draft, kind_by_terms
from parsers.reading.rolls.initiative import fill_initiative
from parsers.reading.rolls.working import Working
from pbp.model.action import Action, Figure

_USUAL_DIFFICULTY = 6


def finish(draft: Draft) -> Action:
    action, working = draft.action, draft.working
    if draft.kind == "initiative":
        action.kind = "initiative"
        fill_initiative(action, draft.tokens, draft.speaks_of_dice)
        action.notes |= working.notes & {"no-dice-shown"}
        return action
    if not draft.headed:
        action.kind = kind_by_terms(working)
        action.what = action.what or ("dodge" if action.kind == "defense" else "")
    _fill(action, working)
    if action.kind in ("attack", "defense", "roll") and _is_damage(draft):
        _make_damage(draft)
    if draft.numbers:
        action.spare = _unplaced(draft.numbers, action)
    if _may_be_talk(action):
        action.notes |= {"stray-figure"}
    return action


def _fill(action: Action, working: Working) -> None:
    working.end_echo()
    if _led_with_pool(working):
        working.total, working.leading, working.total_is_pool = working.leading, None, working.counted
    results = working.results or ([working.leading] if working.leading else [])
    pool = None if _total_adds_up_faces(working) else working.total
    if pool and not working.total_is_pool:
        pool, results = _settle_total(working, pool, results)
    action.terms, action.subtotals = tuple(working.terms), tuple(working.subtotals)
    action.pool, action.difficulty, action.faces = pool or working.rolled, working.difficulty, tuple(working.faces)
    if results:
        action.counted = results[0] if len(results) > 1 or working.adding else None
        action.successes = None if working.adding else results[-1]
    action.notes |= working.notes


def _led_with_pool(working: Working) -> bool:
    """The 7 of "7 lethal: 3 successes" was dice."""
    leading = working.leading
    if not leading or not working.leading_may_be_pool or working.total or working.dice:
        return False
    outdone = bool(working.results) and all(result.value != leading.value for result in working.results)
    return outdone or len(working.faces) == leading.value or not working.counted


def _total_adds_up_faces(working: Working) -> bool:
    """A roller that shows all of its dice may add them up afterwards."""
    if not working.total or working.terms:
        return False
    return working.dice == len(working.faces) > 0 and working.total.start > working.faces[0].start


def _settle_total(working: Working, total: Figure, results: list[Figure]) -> tuple[Figure | None, list[Figure]]:
    """The pool and the results, given a total that nothing called dice. It may be the result, or the difficulty."""
    thrown = len(working.faces)
    if not results and working.terms and total.value < thrown - 1:
        return None, [total]  # "Str 7 + 1: 4 agg (faces)"
    if working.dice:
        return total, results
    if not thrown and not results:
        working.notes.add("pool-or-result")
    elif thrown and _may_be_difficulty(working, total):
        working.difficulty = working.difficulty or total
        working.notes.add("difficulty-or-pool")
        return None, results
    return total, results


def _may_be_difficulty(working: Working, total: Figure) -> bool:
    """A lone number before the faces, which is not their count, or is the 6 that most rolls need."""
    if any(term.figure for term in working.terms):
        return False
    return total.value != len(working.faces) or (total.value == _USUAL_DIFFICULTY and not working.difficulty)


def _is_damage(draft: Draft) -> bool:
    """Whatever its heading, a sum with a carry-over in it, or that ends in a kind of damage, is damage."""
    working = draft.working
    carries = len(working.terms) > 1 and working.names("carry")
    return bool(draft.harm or carries) and set(working.names("trait")) <= {"strength"}


def _make_damage(draft: Draft) -> None:
    action = draft.action
    if action.what == "parry":
        action.notes |= {"parry"}
    action.kind, action.what, action.damage_type = "damage", "", draft.harm
    draft.headed = draft.labelled = True


def _unplaced(numbers: list[Figure], action: Action) -> tuple[int, ...]:
    figures = [action.pool, action.counted, action.successes, action.difficulty]
    figures += [term.figure for term in action.terms] + [subtotal.figure for subtotal in action.subtotals]
    placed = {figure.start for figure in figures if figure}
    return tuple(figure.value for figure in numbers if figure.start not in placed)


def _may_be_talk(action: Action) -> bool:
    """With no working, and no kind or no target, it is as likely to be talk as a roll."""
    if action.terms or action.faces or "halved" in action.notes:
        return False
    return action.kind == "roll" or (action.kind == "attack" and not action.pool and not action.target)
