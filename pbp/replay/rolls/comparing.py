"""Setting a stated pool's total beside the one that the rules give."""

from collections.abc import Collection

from pbp.model.action import Action
from pbp.model.game import ATTRIBUTES
from pbp.replay.rolls.diagnosing import diagnose, is_misadded
from pbp.replay.rolls.matching import Comparison, Fits, Slip, match_terms
from pbp.replay.state.facts import guess
from pbp.replay.state.record import ZERO, Record, add_up, sure
from pbp.replay.state.slot import Slot, pool_of, sum_of
from pbp.replay.state.verdict import OWN_SUM
from pbp.replay.stated import has_term


def compare(
    action: Action, slots: list[Slot], fits: Fits | None, total_rule: str, form_bonuses: Collection[int]
) -> Comparison:
    """`fits` is None if the post shows no total. `total_rule` is broken by one that no single part explains."""
    found = match_terms(action, slots, form_bonuses)
    if fits is None and found.parts is not None and has_term(action, "trait", "bare"):
        fits = found.parts.__eq__
    elif fits and found.parts is not None and len(found.bare) > 1 and not action.faces and fits(found.parts):
        fits = found.parts.__eq__  # two pools halve alike, and the sum shows which it is
    if fits and found.parts is not None and fits(found.parts) and not found.bare:
        _leave_out_unlisted_dots(found)
    found.pool = pool = pool_of(found.slots)
    if pool is None:
        _check_sums_only(found, fits)
    elif fits and not (found.slips and _has_late_penalty(found)):
        if pool.ever(fits):
            found.slips = found.slips and _despite_the_total(found, pool, fits)
            found.follow_total(fits)
        elif not found.slips:
            diagnose(found, pool, fits, total_rule)
    return found


def _leave_out_unlisted_dots(found: Comparison) -> None:
    """A sum that labels every part has no totem's dot hidden in it, to cover for a part that is one too many."""
    rated = {slot.name for slot, term in found.matched.items() if term.figure}
    for slot in found.free:
        if slot.part_of in rated and slot not in found.matched and slot.dice and 0 in slot.dice.readings:
            slot.settle_on(ZERO)


def _has_late_penalty(found: Comparison) -> bool:
    return any(slip.term and slip.term.late for slip in found.slips)


def _despite_the_total(found: Comparison, pool: Record[int], fits: Fits) -> list[Slip]:
    """With the total right, one odd term is only shorthand. These are the slips that remain."""
    if found.parts is not None and fits(found.parts):
        halve_alike = not pool.fits(found.parts)
        cancel_out = sum(slip.rule == "trait-value" for slip in found.slips) > 1
        if halve_alike or cancel_out:
            return found.slips
    return [slip for slip in found.slips if slip.rule == "pool-traits"]


def _check_sums_only(found: Comparison, fits: Fits | None) -> None:
    """Some part of the pool is not known, so only the post's own addition can be checked."""
    stated, parts = found.action.pool, found.parts
    if parts is not None and _lists_its_base(found):
        found.pool = sure(max(parts, 0))
        if stated and fits and not _adds_up(found, parts, fits):
            facts = guess("rating", when=not _lists_every_part(found))
            likely = is_misadded(found.action, parts, stated.value)
            found.slips.append(Slip("pool-total", total=stated, facts=facts, likely=likely, needs=OWN_SUM))
            return
    if stated:
        found.pool = sure(stated.value)
    if found.pool and found.slips:
        found.pool = add_up([found.pool, *filter(None, map(_amendment, found.slips))])


def _lists_its_base(found: Comparison) -> bool:
    """The terms are a whole pool, and not just the changes to one."""
    added = [term for term in found.bare if term.figure and term.figure.value > 0]
    if added and (found.action.kind != "initiative" or len(found.action.terms) > 1):
        return True
    based = any(slot.role in ("trait", "weapon", "armor", "point", "gift") for slot in found.matched)
    return based and not any(slot.name in ATTRIBUTES for slot in _unaccounted(found))


def _lists_every_part(found: Comparison) -> bool:
    return len(found.bare) > 1 or (len(found.action.terms) > 1 and not _unaccounted(found))


def _unaccounted(found: Comparison) -> list[Slot]:
    """Parts that must be in the pool, and that neither the post nor the record has a figure for."""
    return [slot for slot in found.free if slot.dice is None and not slot.optional]


def _adds_up(found: Comparison, parts: int, fits: Fits) -> bool:
    """A penalty may have been taken without being written."""
    silent = sum_of(slot for slot in found.free if slot.role in ("wounds", "split"))
    return fits(max(parts, 0)) or silent.ever(lambda dice: fits(parts + dice))


def _amendment(slip: Slip) -> Record[int] | None:
    """What putting this term right does to the total."""
    dice = slip.slot.dice if slip.slot else None
    if dice is None or slip.term is None or slip.term.figure is None or slip.term.late:
        return None
    stated = slip.term.figure.value
    return dice.map(lambda right: right - stated)
