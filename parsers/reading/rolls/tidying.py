"""From a post's drafts to its actions: declarations that their own figures repeat are dropped, and blanks filled."""

from parsers.reading.people.voice import Voice
from parsers.reading.rolls.draft import Draft
from parsers.reading.rolls.finishing import finish
from parsers.reading.rolls.talk import DECLARABLE, is_figured, is_roll
from pbp.model.action import Action


def finish_rolls(drafts: list[Draft], voice: Voice) -> list[Action]:
    rolls: list[Action] = []
    attacks: dict[str | None, Action] = {}  # each character's latest, with or without figures
    for draft in drafts:
        action = finish(draft)
        voice.assign(action, draft.subject)
        if action.kind == "attack":
            _inherit(action, attacks.get(action.actor))
            if action.target or not draft.from_story:
                attacks[action.actor] = action
        else:
            action.what = action.what.removeprefix("~")
        if rolls and _is_by_same_hand(draft, rolls[-1], doubted=bool(voice.doubts)):
            action.actor = rolls[-1].actor
        if (draft.declared or not draft.from_story) and (_recast_as_statement(draft) or is_roll(draft)):
            rolls.append(action)
            if draft.taken:
                rolls.append(_as_wound_from(action, draft.taken))
    return _without_repeats(rolls)


def _inherit(attack: Action, earlier: Action | None) -> None:
    """A bare "Second attack:" is at the same target, with the same weapon."""
    if earlier is None:
        return
    if attack.has_figures or attack.notes:
        attack.target = attack.target or earlier.target
    if attack.what in ("", "~", "~melee") and earlier.what and attack.target == earlier.target:
        attack.what = earlier.what


def _is_by_same_hand(draft: Draft, previous: Action, doubted: bool) -> bool:
    """A roll by nobody goes on from the one before, and so does an attack's damage that names no roller."""
    action = draft.action
    if action.actor is None and not doubted:
        return True
    if (previous.kind, action.kind) != ("attack", "damage"):
        return False
    names_roller = (draft.subject or "")[:1].isalnum()  # not carried over, nor the "?" of a name that fits two
    return bool(action.stand_ins) or not names_roller


def _recast_as_statement(draft: Draft) -> bool:
    """True if it only sets something for others to roll against: "soak 3 from the fire", or "difficulty 7"."""
    action = draft.action
    if action.kind == "soak" and action.incoming and not action.has_figures and (action.what or draft.declared):
        action.kind = "hazard"
    elif draft.cause and _is_lone_number(action):
        action.kind, action.what, action.incoming, action.pool = "hazard", draft.cause, action.pool, None
        action.actor, action.target = action.target or action.actor, None
    elif action.difficulty and _has_nothing_else(draft):
        action.kind = "difficulty"
    else:
        return False
    return True


def _is_lone_number(action: Action) -> bool:
    return action.kind in ("damage", "roll") and "pool-or-result" in action.notes and not action.terms


def _has_nothing_else(draft: Draft) -> bool:
    action = draft.action
    heals = action.kind in ("healing", "raging-up") and action.amount
    return not (action.has_figures or heals or (draft.declared and action.target))


def _as_wound_from(soak: Action, taken: Action) -> Action:
    taken.actor, taken.stand_ins = soak.actor, soak.stand_ins
    taken.notes = soak.notes & {"stray-figure"}
    return taken


def _without_repeats(rolls: list[Action]) -> list[Action]:
    """A deed with no figures is dropped if the post also rolls it, or has declared it already."""
    rolled, declarations = set(), []
    for action in rolls:
        if is_figured(action):
            rolled.add(_deed(action))
        elif action.kind in DECLARABLE:
            declarations.append(action)
    seen, repeats = set(), set()
    for action in declarations:
        details = (
            _deed(action),
            action.target,
            action.what,
            action.ordinal,
            action.form,
            "rage-action" in action.notes,
        )
        if _deed(action) in rolled or details in seen:
            repeats.add(id(action))
            if action.kind == "shift":
                _pass_form_on(action, rolls)
        seen.add(details)
    return [action for action in rolls if id(action) not in repeats]


def _deed(action: Action) -> tuple[str, str | None, str]:
    return action.kind, action.actor, action.what if action.kind == "gift" else ""


def _pass_form_on(declared: Action, rolls: list[Action]) -> None:
    for action in rolls:
        if action.kind == "shift" and action.actor == declared.actor and action.form is None:
            action.form = declared.form
