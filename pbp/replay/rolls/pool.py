"""Judging a roll's pool."""

from dataclasses import replace
from typing import NamedTuple

from pbp.model.game import Form
from pbp.model.move import Damage, Initiative, Roll
from pbp.replay.rolls.excuses import other_explanations
from pbp.replay.rolls.form_evidence import in_the_form_shown
from pbp.replay.rolls.penalties import heed_penalty, note_penalty_taken
from pbp.replay.rolls.pool_findings import learn_from_pool, list_unknowns, mark_pool, report_slip
from pbp.replay.rolls.recipes import Recipe
from pbp.replay.rolls.terms import Comparison, Fits
from pbp.replay.rolls.total import compare
from pbp.replay.state.facts import NONE, Facts, guess, guesses
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.judge import Judge
from pbp.replay.state.record import Record, sure
from pbp.replay.state.slot import Slot, show
from pbp.replay.stated import dice_successes
from pbp.replay.turns.splits import no_dice_left, note_split_taken
from pbp.rules.dice import SIDES, halve
from pbp.rules.pools import form_bonuses

# A last figure on a rolled damage line that is no more than this is likelier the result than the pool.
_FEW_SUCCESSES = 4
_TOTAL_RULES = ("pool-total", "damage-pool")


class Pool(NamedTuple):
    move: Roll  # with a last figure that could be either settled as the pool or the successes
    dice: Record[int] | None
    slots: list[Slot]
    working: str
    slipped: bool = False
    left_out: tuple[str, ...] = ()  # the roles of parts that the player could have added


def judge_pool(
    fight: Fight,
    fighter: Fighter,
    move: Roll,
    recipe: Recipe,
    total_rule: str = "pool-total",
    *,
    earlier: Form | None = None,
    unsettled: Facts = NONE,
) -> Pool:
    """`earlier` is a form that the roll may also have been made in. `unsettled` are guesses behind the recipe."""
    if announced := _as_announced(fighter, move):
        return Pool(move, announced, [], str(announced.value))
    found = _compare(fight, move, recipe, fighter.form, total_rule)
    if found.slips and earlier and earlier != fighter.form:
        then = _compare(fight, found.move, recipe, earlier, total_rule)
        found = then if len(then.slips) < len(found.slips) else found
    found = in_the_form_shown(fight, fighter, found, lambda form: _compare(fight, move, recipe, form, total_rule))
    if "figures" in found.move.guessed:
        fight.judge.hearing.guessed |= fight.judge.hearing.misread
    learn_from_pool(fight, fighter, found)
    if found.slips:
        _weigh_slips(fight, fighter, found, unsettled)
    else:
        note_penalty_taken(fight, fighter, found)
    return _conclude(fight, fighter, found, total_rule)


def judge_split_pool(fight: Fight, fighter: Fighter, move: Roll, recipe: Recipe, split: Slot | None) -> Pool:
    """An attack's or a defense's, which a split may leave with no dice."""
    pool = judge_pool(fight, fighter, move, recipe)
    note_split_taken(fighter, split, pool.slots)
    if pool.slipped or pool.dice is None or not pool.dice.surely(0):
        return pool
    rolled_anyway = move.faces or (move.successes and move.successes.value)
    if split and split.loses_dice and rolled_anyway:
        fight.judge.differs("split-pool", no_dice_left(split), on=pool.dice.facts, expected=0)
        return pool._replace(dice=pool.dice.also(len(move.faces) or 1))
    return pool


def _as_announced(fighter: Fighter, move: Roll) -> Record[int] | None:
    """A pool that was judged when it was posted ahead of its dice is not judged again."""
    if move.pool is None:
        return None
    announced = fighter.announced.pop(move.kind, None)
    return announced if announced and announced.fits(move.pool.value) and not move.terms else None


def _compare(fight: Fight, move: Roll, recipe: Recipe, form: Form | None, total_rule: str) -> Comparison:
    slots, bonuses = recipe(form), form_bonuses(fight.rules, form)
    if "willpower" in move.notes and fight.switches.willpower == "three-dice":
        slots.append(Slot("other", "Willpower", sure(3)))
    may_be_the_result = "pool-or-result" in move.notes or (fight.switches.diceless and _ends_in_its_half(move))
    if may_be_the_result and move.pool and not isinstance(move, Initiative):
        parts_alone = compare(replace(move, pool=None), slots, None, total_rule, bonuses)
        move = _pool_or_result(fight, move, move.pool.value, parts_alone)
    return compare(move, slots, _claim(fight, move), total_rule, bonuses)


def _ends_in_its_half(move: Roll) -> bool:
    """As "Stamina 6 = 3" does, whatever the reader took the 3 for."""
    parts = sum(term.figure.value for term in move.terms if term.figure)
    is_last = move.pool is not None and not (move.successes or move.faces)
    return is_last and parts > 1 and move.size == halve(parts)


def _pool_or_result(fight: Fight, move: Roll, last: int, found: Comparison) -> Roll:
    """The line "Dex 4 + Brawl 4 = 4" has skipped a step, and "= 8" has yet to take it."""
    parts, diceless = found.parts, fight.switches.diceless
    pools = [*(found.pool.every if found.pool else ()), *(() if parts is None else (parts,))]
    likelier_result = parts is None and not diceless and isinstance(move, Damage) and last <= _FEW_SUCCESSES
    if last in pools and not likelier_result:
        return move
    as_result = replace(move, pool=None, successes=move.pool)
    if not diceless:
        return move if parts is not None and len(move.terms) > 1 else as_result
    if any(_halves_to(pool, last, "willpower" in move.notes) for pool in pools):
        return as_result
    if parts is None:
        return replace(as_result, guessed=move.guessed | {"figures"})
    return as_result if abs(last - halve(parts)) < abs(last - parts) else move


def _halves_to(pool: int, successes: int, willpower: bool) -> bool:
    return successes in (halve(pool), halve(pool) + willpower)


def _claim(fight: Fight, move: Roll) -> Fits | None:
    """The pool that a post shows: by its total, else by its faces, else by what it halves to."""
    if move.pool:
        return move.pool.value.__eq__
    if move.faces:
        earned = sum(face.value == SIDES for face in move.faces) if "specialty" in move.notes else 0
        return range(len(move.faces) - earned, len(move.faces) + 1).__contains__
    result = dice_successes(move)
    if result and fight.switches.diceless:
        with_willpower = move.counted is None and "willpower" in move.notes
        return lambda pool: _halves_to(pool, result.value, with_willpower)
    return None


def _weigh_slips(fight: Fight, fighter: Fighter, found: Comparison, unsettled: Facts) -> None:
    """Add what each rests on besides its own part of the pool, and say which no person would make."""
    total = found.move.pool
    adds_wrongly = total is not None and len(found.move.terms) > 1 and found.parts not in (None, total.value)
    for slip in found.slips:
        needs_a_sheet = slip.slot is None and slip.rule in _TOTAL_RULES and not adds_wrongly
        slip.facts |= unsettled | guess("rating", fighter.name, needs_a_sheet and fighter.sheet is None)
        slip.facts |= other_explanations(fight, fighter, found, slip)
    if _looks_misread(found):
        del found.slips[1:]
        found.slips[0].likely = False
    heed_penalty(fight, fighter, found)


def _looks_misread(found: Comparison) -> bool:
    """Several wrong ratings in one pool are more likely somebody else's pool than several slips."""
    cancel_out = found.pool is not None and found.pool.fits(found.parts)
    return sum(slot.role == "trait" for slot in found.wrong_ratings) > 1 and not cancel_out


def _conclude(fight: Fight, fighter: Fighter, found: Comparison, total_rule: str) -> Pool:
    corrected = False
    for slip in found.slips:
        corrected |= report_slip(fight, fighter, found, slip, total_rule)
    list_unknowns(fight, fighter, found)
    dice = _dice_from_here(fight.judge, found, corrected)
    slots = found.slots if corrected or not found.slips else []
    working = (slots and show(slots)) or (str(dice.value) if dice else "")
    mark_pool(fight, fighter, found, working)
    left_out = tuple(slot.role for slot in found.left_out) if found.left_out else ()
    return Pool(found.move, dice, slots, working, bool(found.slips), left_out)


def _dice_from_here(judge: Judge, found: Comparison, corrected: bool) -> Record[int] | None:
    dice, rolled, stated = found.pool, len(found.move.faces), found.stated_size
    if not found.slips:
        if stated is None:
            return dice and dice.on(judge.hearing.doubts)
        return sure(stated) if judge.stands else dice
    if dice and rolled and dice.fits(rolled) and not corrected:
        return dice.following(rolled)
    if stated is None:
        return dice
    if dice and corrected:
        return dice.also(stated)
    posted = judge.as_posted(stated, all(slip.likely or guesses(slip.facts) for slip in found.slips))
    return posted.also(*dice.readings) if dice and not judge.stands else posted
