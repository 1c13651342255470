"""What a pool shows of a form that no post has stated."""

from collections.abc import Callable

from pbp.model.game import FORMS, PHYSICAL, Form
from pbp.model.move import COMBAT, Roll, Shift
from pbp.replay.rolls.terms import Comparison
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.verdict import OWN_SUM

# The pool as it compares with the rules' own in a form.
InForm = Callable[[Form], Comparison]


def in_the_form_shown(fight: Fight, fighter: Fighter, found: Comparison, in_form: InForm) -> Comparison:
    """Traits that fit another form are taken to show it, until earlier figures have borne the present one out."""
    if not (fighter.form_in_doubt and fighter.form and fighter.sheet):
        return found
    misadded = all(slip.needs == OWN_SUM for slip in found.slips) and not _misfits_its_faces(found)  # so in any form
    if not misadded and (_misfits(found) or not _rates_an_attribute(found.move)):
        found = _in_another_form(fight, fighter, found, in_form)
    if not found.slips and found.stated_size is not None and len(fighter.forms_shown) > 1:
        fighter.forms_shown = tuple(form for form in fighter.forms_shown if not in_form(form).slips)
    return found


def _in_another_form(fight: Fight, fighter: Fighter, found: Comparison, in_form: InForm) -> Comparison:
    rated = _rates_an_attribute(found.move)
    likeliest: tuple[Form | None, ...] = (fighter.hinted_form, "crinos", *FORMS)
    for form in dict.fromkeys(form for form in likeliest if form and form != fighter.form):
        other = in_form(form)
        barred = any(slip.slot and slip.slot.barred and slip.slot.name in PHYSICAL for slip in other.slips)
        is_off = (barred or _misfits(other)) if rated else (other.slips or _misfits_its_faces(other))
        if is_off or _is_belied(fight, fighter, form):
            continue
        borne_out = form not in fighter.forms_shown and fighter.form in fighter.forms_shown
        # Nobody leaves Crinos in mid-fight without a word, unless they fall.
        if borne_out and not isinstance(found.move, Shift) and fighter.form == "crinos" and not fighter.wounds.unsure:
            break
        if borne_out and not rated:
            found.pool = found.pool and found.pool.on(fight.judge.guess("form", fighter.name, not found.slips))
            for slip in found.slips:
                slip.facts |= fight.judge.guess("form", fighter.name)
            break
        for slip in other.slips if borne_out else ():  # it fits neither form, so the change may be the misreading
            slip.facts |= fight.judge.guess("form", fighter.name)
        message = f"These figures fit {form.title()}, so I have put {fighter.name} in that form."
        fight.judge.notice("shift", f"{message} No post says so plainly.")
        fighter.form, fighter.forms_shown = form, FORMS
        return other
    return found


def _is_belied(fight: Fight, fighter: Fighter, form: Form) -> bool:
    """A bare total does not show a form, if the same post rates a trait as only the present one has it."""
    if _rates_an_attribute(fight.judge.roll) or fighter.hinted_form:
        return False
    terms = (term for kind in COMBAT for move in fight.later(fighter, kind) for term in move.terms)
    for term in terms:
        now, then = (fighter.rating(term.name, each) for each in (fighter.form, form))
        if term.name in PHYSICAL and term.figure and now and then and now.fits(term.figure.value):
            return not then.fits(term.figure.value)
    return False


def _misfits_its_faces(found: Comparison) -> bool:
    """They are all that shows its pool."""
    move, pool = found.move, found.pool
    is_bare = not (move.pool or move.terms or "specialty" in move.notes)
    return is_bare and bool(move.faces) and pool is not None and not pool.fits(len(move.faces))


def _rates_an_attribute(move: Roll) -> bool:
    return any(term.name in PHYSICAL and term.figure for term in move.terms)


def _misfits(found: Comparison) -> bool:
    """A Physical Attribute is not this form's, whether or not it may be in the pool."""
    rated = ((slot, term.figure) for slot, term in found.matched.items() if slot.barred and slot.name in PHYSICAL)
    if any(figure and slot.rating and not slot.rating.fits(figure.value) for slot, figure in rated):
        return True
    return any(slot.name in PHYSICAL for slot in found.wrong_ratings)
