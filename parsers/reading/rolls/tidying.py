"""From a post's drafts to its actions: declarations that their own figures repeat are dropped, and blanks filled."""

from itertools import pairwise

from parsers.reading.people.voice import Voice
from parsers.reading.rolls.draft import Draft
from pbp.model.action import Action

_COUNTS_BARE = ("attack", "defense", "soak", "gift", "shift", "raging-up", "healing", "fetish")


def finish_rolls(drafts: list[Draft], voice: Voice) -> list[Action]:
    rolls: list[Action] = []
    attacks: dict[str | None, Action] = {}  # each character's latest, with or without figures
    for draft in drafts:
        action = draft.finish()
        action.what = action.what.removeprefix("~") if action.kind != "attack" else action.what
        voice.assign(action, draft.subject)
        if action.kind == "attack":
            _inherit(action, attacks.get(action.actor))
            if action.target or not draft.from_story:
                attacks[action.actor] = action
        if action.actor is None and rolls and not voice.doubts:
            action.actor = rolls[-1].actor
        if (
            action.kind == "damage"
            and action.stand_ins != ()
            or (action.kind == "damage" and not (draft.subject or "~")[0].isalnum())
        ):
            action.actor = rolls[-1].actor if rolls and rolls[-1].kind == "attack" else action.actor
        if _counts(draft):
            rolls.append(action)
            if draft.taken:
                draft.taken.actor, draft.taken.stand_ins = action.actor, action.stand_ins
                draft.taken.notes = frozenset({"stray-figure"} if "stray-figure" in action.notes else ())
                rolls.append(draft.taken)
    return _without_repeats(rolls)


def _counts(draft: Draft) -> bool:
    action = draft.action
    if draft.from_story and not draft.declared:
        return False
    if action.kind == "soak" and action.incoming and not action.has_figures and (action.what or draft.declared):
        action.kind = "hazard"
        return True
    if draft.cause and action.kind in ("damage", "roll") and "pool-or-result" in action.notes and not action.terms:
        action.kind, action.what, action.incoming, action.pool = "hazard", draft.cause, action.pool, None
        action.actor, action.target = action.target or action.actor, None
        return True
    if action.kind in ("healing", "raging-up") and action.amount:
        return True
    if action.difficulty and not action.has_figures and not (draft.declared and action.target):
        action.kind = "difficulty"
        return True
    if draft.is_talk:
        return False
    if action.kind == "roll":
        return bool(
            action.faces
            or action.notes & {"no-dice-shown", "leaving-frenzy"}
            or (action.has_figures and (action.terms or action.pool) and "pool-or-result" not in action.notes)
            or (len(action.terms) > 1 and any(t.role == "trait" for t in action.terms))
        )
    if action.has_figures or action.amount or action.counted or action.notes & {"no-dice-shown", "auto-success"}:
        return True
    return draft.declared and action.kind in _COUNTS_BARE and (action.kind != "attack" or bool(action.target))


def _inherit(attack: Action, earlier: Action | None) -> None:
    """ "Second attack:" is at the same target, with the same weapon."""
    if earlier is None:
        return
    if attack.has_figures or attack.notes:
        attack.target = attack.target or earlier.target
    if attack.what in ("", "~", "~melee") and earlier.what and attack.target == earlier.target:
        attack.what = earlier.what


def _without_repeats(rolls: list[Action]) -> list[Action]:
    figured = {
        (action.kind, action.actor, action.what if action.kind == "gift" else "")
        for action in rolls
        if _is_figured(action)
    }
    kept, seen = [], set()
    for action in rolls:
        key = (action.kind, action.actor, action.what if action.kind == "gift" else "")
        if not _is_figured(action) and action.kind in _COUNTS_BARE:
            again = (*key, action.target, action.what, action.ordinal, action.form, "rage-action" in action.notes)
            if key in figured or again in seen:
                if action.kind == "shift":
                    _pass_form_on(action, rolls)
                continue
            seen.add(again)
        kept.append(action)
    return kept


def _is_figured(action: Action) -> bool:
    return action.has_figures or bool(action.amount or action.counted) or "no-dice-shown" in action.notes


def _pass_form_on(declared: Action, rolls: list[Action]) -> None:
    for action in rolls:
        if action.kind == "shift" and action.actor == declared.actor and action.form is None:
            action.form = declared.form


def in_order(rolls: list[Action], statements: list[Action]) -> list[Action]:
    """The order of the text, except that what is spent on a roll, or said of its roller's form, comes before it."""
    spans = [roll for roll in rolls if roll.kind != "takes"]
    places = {id(action): (action.start, 1) for action in rolls}
    for outer, inner in pairwise(sorted(spans, key=lambda roll: roll.start)):
        if inner.kind == "gift" and inner.end < outer.end:
            places[id(inner)] = (outer.start, 0)
    spans = [roll for roll in spans if places[id(roll)][1]]
    cursor = 0
    for statement in sorted(statements, key=lambda action: action.start):
        while cursor + 1 < len(spans) and spans[cursor + 1].start <= statement.start:
            cursor += 1
        roll = spans[cursor] if spans else None
        early = statement.kind in ("spend", "form", "form-hint", "gift-hint", "split", "ratings", "no-defense")
        inside = roll is not None and early and roll.start <= statement.start <= roll.end
        places[id(statement)] = (roll.start, 0) if roll and inside else (statement.start, 1)
    ordered = sorted(rolls + statements, key=lambda action: (*places[id(action)], action.start))
    return _one_taking_each(ordered, {id(action) for action in rolls})


def _one_taking_each(actions: list[Action], implied: set[int]) -> list[Action]:
    """ "6 - 3 = 3, so she takes 3" is one wound."""
    kept: list[Action] = []
    last: Action | None = None
    for action in actions:
        if (
            action.kind == "takes"
            and last
            and not action.what
            and "ruled" not in action.notes
            and (last.actor == action.actor or id(last) in implied)
        ):
            same = last.amount and action.amount and last.amount.value == action.amount.value
            if id(last) in implied and id(action) not in implied:
                kept[next(i for i in range(len(kept) - 1, -1, -1) if kept[i] is last)] = last = action
                continue
            if same or id(action) in implied:
                continue
        if action.kind in ("takes", "soak", "damage", "hazard"):
            last = action if action.kind == "takes" else None
        kept.append(action)
    return kept
