"""Putting what was found in a pool into words and marks."""

from string import capwords

from pbp.model.game import ATTRIBUTES, POINTS
from pbp.model.move import Roll, Term
from pbp.replay.rolls.terms import Comparison, Slip
from pbp.replay.state.facts import from_sheet, guess, known
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.slot import Slot, show, sum_of
from pbp.replay.turns.splits import no_dice_left

_RATINGS = ("trait", "point")
# These rules' findings give the one wrong rating; the rest give the whole pool.
_ABOUT_A_TERM = ("trait-value", "armor-wear", "carry-over")
# Made again in the same post, these are still one slip.
_ONCE_A_POST = ("wound-penalty", "pool-traits", "armor-wear")

# A message, with the figure that was stated and the one that was expected.
Telling = tuple[str, int | None, int | None]


def learn_from_pool(fight: Fight, fighter: Fighter, found: Comparison) -> None:
    """Ratings that no sheet gives are taken from the posts."""
    for slot, term in found.matched.items():
        if slot.role in _RATINGS and term.figure and not fighter.sheet_lists(slot.name):
            fighter.stated[slot.name, None if slot.name in POINTS else fighter.form] = term.figure.value
            unlisted = fighter.sheet and not fighter.sheet_doubts(slot.name)
            if unlisted and term.figure.value and fight.judge.once(fighter.name, slot.name):
                message = f"{fighter.name}'s sheet does not list {slot.label}; counted as posted."
                fight.judge.unchecked(message, term.figure, on=from_sheet("rating", fighter.name))


def report_slip(fight: Fight, fighter: Fighter, found: Comparison, slip: Slip, total_rule: str) -> bool:
    """True if it is to be corrected."""
    judge, slot = fight.judge, slip.slot
    rule = "initiative" if total_rule == "initiative" and slip.rule != "trait-value" else slip.rule
    message, stated, expected = _tell(found, slip, rule, "total" if total_rule == "initiative" else "pool")
    term_figure = slip.term.figure if slip.term else None
    figure = slip.total or term_figure or found.move.pool
    key = (rule, slot.name if slot else "", term_figure.value if term_figure else 0)
    first = fighter.slips.get(key) if slot else None
    if first is not None and (rule == "trait-value" or (rule in _ONCE_A_POST and first == fight.post)):
        judge.notice(rule, f"{message} This is the same slip as in post {first}.", figure, expected)
        return not judge.stands
    working = show(found.slots)
    # Its words and its working give away the whole pool.
    facts = slip.facts | known(sum_of(found.slots).facts) | guess("gift", when=_a_gift_unsettles(fight, found.move))
    figure = None if rule == "pool-traits" else figure
    if not judge.differs(
        rule,
        message,
        figure,
        on=facts,
        stated=stated,
        expected=expected,
        working=working,
        likely=slip.likely,
        needs=slip.needs,
    ):
        return False
    fighter.slips[key] = fight.post
    return True


def _a_gift_unsettles(fight: Fight, move: Roll) -> bool:
    gifts_up = (effect.power for fighter in fight.fighters.values() for effect in fighter.effects.values())
    return any(move.kind in gift.unsettles for gift in gifts_up)


def _tell(found: Comparison, slip: Slip, rule: str, size: str) -> Telling:
    slot, term = slip.slot, slip.term
    if rule in _ABOUT_A_TERM and slot and slot.rating:
        return _tell_of_a_term(rule, slot, slot.rating.value, term)
    if rule == "pool-traits" and term:
        traits = " + ".join(each.label for each in found.slots if each.role in _RATINGS)
        return f"This roll takes {traits}; {term.name.title()} has no place in it.", None, None
    posted, right = found.stated_size, found.pool.value if found.pool else None
    if term and term.late:
        why = "The penalty comes off the pool before halving, not off the successes"
    elif slot and slot.why and rule == "split-pool" and right == 0:
        return no_dice_left(slot), posted, right
    else:
        why = slot.why if slot else ""
    return _with_the_total(why, size, posted, right), posted, right


def _tell_of_a_term(rule: str, slot: Slot, right: int, term: Term | None) -> Telling:
    stated = term.figure.value if term and term.figure else None
    if rule == "carry-over":
        return wrong_carry_over(slot, right, stated or 0), stated or 0, right
    why = slot.why or f"{slot.label.capitalize()} is {right}"
    return f"{why}." if stated is None else f"{why}, not {stated}.", stated, right


def wrong_carry_over(slot: Slot, right: int, stated: int) -> str:
    return f"Carry-over is {right}, not {stated}: {slot.why}."


def _with_the_total(why: str, size: str, posted: int | None, right: int | None) -> str:
    if right is None:
        return f"{why}." if why else f"A part of this {size} is not the one that the rules give."
    if posted in (None, right):
        return f"{why}: the {size} should come to {right}." if why else f"The {size} should come to {right}."
    return f"{why}: the {size} is {right}, not {posted}." if why else f"The {size} is {right}, not {posted}."


def list_unknowns(fight: Fight, fighter: Fighter, found: Comparison) -> None:
    """What the post adds that pbp has no rule for, and what it could have added."""
    for term in found.unknown:
        power = fight.rules.power(term.name) if term.role == "gift" else None
        is_a_trait = power is not None and power.lasts == "always"  # as Fortitude is, which nobody activates
        if term.role in ("die", "carry") and fight.is_tangled:
            fight.judge.loose_end("This roll has a part that I cannot place; counted as posted.", term.figure)
        elif fighter.sheet is None and (fight.is_tangled or is_a_trait):  # their figures are said to be as posted
            fight.judge.mark(term.figure, "unchecked", "missing-fact", "Counted as posted.")
        elif term.figure and term.figure.value:
            if is_a_trait:
                what = f"{fighter.name}'s sheet does not list {capwords(term.name)}"
            elif power:
                what = f"I have not seen {capwords(term.name)} activated"
            else:
                what = f'"{term.figure.value:+d} {term.name or term.role}" is a modifier that I have no rule for here'
            fight.judge.unchecked(f"{what}; counted as posted.", term.figure, once_for=fighter.name)
    for slot in () if fight.by_moderator and fight.is_the_storytellers(fighter) else found.left_out:
        if slot.role != "trait" or slot.name in ATTRIBUTES:
            rule = "carry-over" if slot.role == "carry" else "pool-total"
            message = f"{fighter.name} could have added {slot.label} here; counted as posted, without it."
            fight.judge.notice(rule, message)


def mark_pool(fight: Fight, fighter: Fighter, found: Comparison, working: str) -> None:
    """A figure is marked right only where something was there to check it against."""
    judge, wrong = fight.judge, {id(slip.term) for slip in found.slips} if found.slips else ()
    for slot, term in found.matched.items():
        if id(term) not in wrong:
            why = f"{slot.why}." if slot.why else working
            checked = slot not in found.trusted and _is_checkable(fighter, slot)
            judge.mark(term.figure, "right" if checked else "unchecked", slot.rule, why)
    total = found.move.pool
    checked = found.parts is not None or (fighter.sheet is not None and all(slot.dice for slot in found.slots))
    is_at_odds = bool(found.slips) and total is not None and found.parts not in (None, total.value)
    judge.mark(total, "right" if checked and not is_at_odds else "unchecked", "pool-total", working)
    if total and fighter.sheet and not checked:
        message = "I cannot tell what makes up this pool; counted as posted. Its parts would let me check it."
        if fight.is_tangled:
            judge.loose_end(message, total)
        else:
            judge.unchecked(message, total, once_for=fighter.name)


def _is_checkable(fighter: Fighter, slot: Slot) -> bool:
    if slot.role in _RATINGS:
        return fighter.sheet_lists(slot.name)
    if fighter.sheet:
        return slot.role != "other"
    return slot.role in ("carry", "wounds", "split", "weapon") and bool(slot.why)
