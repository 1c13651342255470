"""Being in a form, and changing it."""

from pbp.model.action import Action
from pbp.model.game import Form
from pbp.replay.counting import judge_successes, plural
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.pooling import judge_pool
from pbp.replay.record import sure
from pbp.replay.slots import action_slots
from pbp.rules.shifting import breed_form, successes_to_shift


def _become(fighter: Fighter, form: Form) -> None:
    if not fighter.mortal:
        fighter.form, fighter.form_in_doubt, fighter.hinted_form = form, False, None


def state_form(fight: Fight, fighter: Fighter, action: Action) -> None:
    """A plain statement costs nothing before the character has acted. After that, it is a shift."""
    assert action.form
    if fight.in_post(fighter, "shift") and any(shift.start < action.start for shift in fight.in_post(fighter, "shift")):
        return
    if fighter.has_acted and fighter.form not in (None, action.form) and not fighter.form_in_doubt and "ruled" not in action.notes:
        _check_cost(fight, fighter, action.form)
    _become(fighter, action.form)


def hint_at_form(fight: Fight, fighter: Fighter, action: Action) -> None:
    if action.form == fighter.form or (action.what == "beast" and fighter.form != "homid"):
        return
    if action.form and any(spend.purpose == "shift" for spend in fight.in_post(fighter, "spend")) and not fight.in_post(fighter, "shift"):
        _become(fighter, action.form)
    elif not fight.in_post(fighter, "form") and not fight.in_post(fighter, "shift"):
        fighter.form_in_doubt, fighter.hinted_form = True, action.form or fighter.hinted_form


def shift(fight: Fight, fighter: Fighter, action: Action) -> None:
    start, end = fighter.form, action.form or next((said.form for said in fight.later(fighter, "form")), None)
    corrects = "correction" in action.notes and fighter.former is not None
    if action.has_figures or "no-dice-shown" in action.notes:
        pool = judge_pool(fight, fighter, action, lambda form: action_slots(fight, fighter, action, form, ("stamina",), ("primal-urge",)), earlier=fighter.former if corrects else None)
        start = fighter.former if corrects else fighter.form
        difficulty = sure(fight.rules.forms[start].shift_difficulty) if start else sure(6, 7)
        successes = judge_successes(fight, fighter, pool, difficulty, fixed=False).successes
        if start and end and successes and not _is_free(fight, fighter, end) and not _rage_for_it(fight, fighter):
            needed = min(successes_to_shift(start, end, extra) for extra in fight.switches.shift_extra_successes)
            if not successes.ever(lambda count: count >= needed):
                message = f"{start.title()} to {end.title()} takes {plural(needed)}, and this roll has {successes.value}. The form stands as posted."
                fight.judge.mistake("shift", message, unsure=successes.unsure or (fighter.form_in_doubt and fighter.hinted_form is not None))
    elif end and end != start:
        _check_cost(fight, fighter, end)
    fighter.former = start
    if end:
        _become(fighter, end)
    else:
        fighter.doubt("form")


def _is_free(fight: Fight, fighter: Fighter, form: Form) -> bool:
    fleeing = form == "lupus" and fighter.frenzy.value == "fox"
    return fleeing or any(breed_form(breed) == form for breed in fighter.breeds) or not fight.switches.shift_rage


def _rage_for_it(fight: Fight, fighter: Fighter) -> int:
    spends = fight.in_post(fighter, "spend")
    return sum(spend.amount.value for spend in spends if spend.amount and spend.what == "rage" and spend.purpose in ("shift", None))


def _check_cost(fight: Fight, fighter: Fighter, form: Form) -> None:
    paid, cost = _rage_for_it(fight, fighter), fight.switches.shift_rage
    if paid and not any(spend.purpose == "shift" for spend in fight.in_post(fighter, "spend")):
        fighter.turn.done["rage-unexplained"] -= cost
    if _is_free(fight, fighter, form):
        return
    if not paid:
        fight.judge.notice("shift", f"Shifting to {form.title()} takes {cost} Rage or a roll, and neither is shown.")
        if left := fighter.points.get("rage"):
            fighter.points["rage"] = left.also(*(max(points - cost, 0) for points in left.every))
    elif paid < cost:
        fight.judge.mistake("shift", f"Shifting at once costs {cost} Rage on this board. The form stands as posted.", reveals=())
