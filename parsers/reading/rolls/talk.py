"""Whether a finished draft is a roll at all, or only talk about one."""

from parsers.reading.rolls.draft import Draft
from pbp.model.action import Action

# These may be declared with no figures.
DECLARABLE = ("attack", "defense", "soak", "gift", "shift", "raging-up", "healing", "fetish")


def is_roll(draft: Draft) -> bool:
    action = draft.action
    if action.kind in ("healing", "raging-up") and action.amount:
        return True
    if _is_talk(draft):
        return False
    if action.kind == "roll":
        return _needs_no_purpose(action)
    if is_figured(action) or "auto-success" in action.notes:
        return True
    return draft.declared and action.kind in DECLARABLE and (action.kind != "attack" or bool(action.target))


def is_figured(action: Action) -> bool:
    return action.has_figures or bool(action.amount or action.counted) or "no-dice-shown" in action.notes


def _is_talk(draft: Draft) -> bool:
    action = draft.action
    has_result = bool(action.successes or action.counted)
    if _is_only_penalties(action) and not draft.working.counted:
        return action.kind != "damage"
    if action.terms or action.kind == "initiative" or action.notes & {"halved", "no-dice-shown"}:
        return draft.supposed and not action.faces and not has_result
    if action.faces:
        return draft.supposed and not draft.labelled
    if not action.has_figures:
        return False
    if draft.supposed:
        return not draft.labelled
    # A figure with no working is a roll only if it is labelled as one, or has its result with it.
    whole = draft.headed and action.pool is not None and has_result
    seldom_talked_of = action.kind in ("fetish", "gift", "rage-roll", "raging-up")
    return not (draft.labelled or draft.declared or whole or seldom_talked_of)


def _is_only_penalties(action: Action) -> bool:
    """As in "she is at -2 for wounds"."""
    return bool(action.terms) and all(term.figure and term.figure.value <= 0 for term in action.terms)


def _needs_no_purpose(action: Action) -> bool:
    """Dice, a pool or a sum of traits are a roll, even if nothing says what for."""
    if action.faces or action.notes & {"no-dice-shown", "leaving-frenzy"}:
        return True
    if action.has_figures and (action.terms or action.pool) and "pool-or-result" not in action.notes:
        return True
    return len(action.terms) > 1 and any(term.role == "trait" for term in action.terms)
