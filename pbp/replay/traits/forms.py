"""Being in a form, and changing it."""

from pbp.model.game import Form
from pbp.model.move import FormHint, InForm, Shift, Spend
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.recipes import action_slots
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import was_rolled
from pbp.replay.wording import plural
from pbp.rules.shifting import breed_form, successes_to_shift


def become(fighter: Fighter, form: Form) -> None:
    if not fighter.mortal:
        fighter.form, fighter.form_in_doubt, fighter.hinted_form = form, False, None


def state_form(fight: Fight, fighter: Fighter, move: InForm) -> None:
    """A plain statement costs nothing before the character has acted. After that, it is a shift."""
    if move.form is None or any(shift.start < move.start for shift in fight.in_post(fighter, Shift)):
        return
    changes_a_known_form = fighter.form not in (None, move.form) and not fighter.form_in_doubt
    if fighter.has_acted and changes_a_known_form and "ruled" not in move.notes:
        _check_cost(fight, fighter, move.form)
    become(fighter, move.form)
    if other := next(
        (said.form for said in fight.in_post(fighter, InForm) if said.form not in (None, move.form)), None
    ):
        fighter.suspect_form(other)  # one of the two is said of somebody else


def state_everyones_form(fight: Fight, move: InForm) -> None:
    """It may be said only to the players, so an enemy's figures can still show another form."""
    for fighter in fight.fighters.values():
        if fighter.nature == "garou" and not fighter.has_acted:
            state_form(fight, fight.fighter(fighter.name), move)
            fighter.form_in_doubt |= fighter.player in fight.moderators or bool(move.guessed)


def hint_at_form(fight: Fight, fighter: Fighter, move: FormHint) -> None:
    if move.form == fighter.form or fight.in_post(fighter, Shift):
        return
    if move.form and fight.spends_on(fighter, "shift"):
        become(fighter, move.form)
    elif not fight.in_post(fighter, InForm):
        fighter.suspect_form(move.form or fighter.hinted_form)


def foresee_shift(fight: Fight, fighter: Fighter) -> None:
    """A shift declared under the rolls may already be in them."""
    for below in fight.later(fighter, Shift):
        if not below.has_figures:
            fighter.suspect_form(below.form)


def shift(fight: Fight, fighter: Fighter, move: Shift) -> Result | None:
    start, result = fighter.form, None
    end = move.form or next((said.form for said in fight.later(fighter, InForm)), None)
    if was_rolled(move):
        start, result = _roll(fight, fighter, move)
        if start and end and result.successes:
            posted = result.successes.posted if move.successes is None else (move.successes.value,)
            _check_reach(fight, fighter, start, end, Record(result.successes.readings, posted, result.successes.facts))
    elif end and end != start:
        _check_cost(fight, fighter, end)
    fighter.former_form = start
    if end:
        become(fighter, end)
    else:
        fight.doubt(fighter, "form")
    return result


def _roll(fight: Fight, fighter: Fighter, move: Shift) -> tuple[Form | None, Result]:
    """With the form that it was made in. For a correction, that is the one before the shift corrected."""

    def recipe(form: Form | None) -> list[Slot]:
        return action_slots(fight, fighter, move, form, ("stamina",), ("primal-urge",))

    former = fighter.former_form if "correction" in move.notes else None
    pool = judge_pool(fight, fighter, move, recipe, earlier=former)
    start = former or fighter.form
    difficulty = sure(fight.rules.forms[start].shift_difficulty) if start else sure(6, 7)
    return start, judge_successes(fight, fighter, pool, difficulty, fixed=False)


def _check_reach(fight: Fight, fighter: Fighter, start: Form, end: Form, successes: Record[int]) -> None:
    needed = min(successes_to_shift(start, end, extra) for extra in fight.switches.shift_extra_successes)
    if max(successes.every) >= needed or _is_free(fight, fighter, end) or _rage_for_it(fight, fighter):
        return
    message = f"{start.title()} to {end.title()} takes {plural(needed)}, and this roll has {successes.value}."
    fight.judge.differs("shift", f"{message} The form stands as posted.", on=successes.facts | fighter.form_facts)


def _is_free(fight: Fight, fighter: Fighter, form: Form) -> bool:
    fleeing = form == "lupus" and fighter.frenzy.value == "fox"
    return (
        fleeing
        or fighter.is_spared("shift")
        or form in map(breed_form, fighter.breeds)
        or not fight.switches.shift_rage
    )


def _rage_for_it(fight: Fight, fighter: Fighter) -> int:
    spends = fight.in_post(fighter, Spend)
    return sum(spend.points.value for spend in spends if spend.point == "rage" and spend.purpose in ("shift", None))


def _check_cost(fight: Fight, fighter: Fighter, form: Form) -> None:
    paid, cost = _rage_for_it(fight, fighter), fight.switches.shift_rage
    if paid and not fight.spends_on(fighter, "shift"):
        fighter.turn.done.rage_unexplained -= cost
    if _is_free(fight, fighter, form):
        return
    if not paid:
        fight.judge.notice("shift", f"Shifting to {form.title()} takes {cost} Rage or a roll, and neither is shown.")
        fighter.may_have_paid("rage", cost)
    elif paid < cost:
        message = f"Shifting at once costs {cost} Rage on this board. The form stands as posted."
        fight.judge.differs("shift", message)
