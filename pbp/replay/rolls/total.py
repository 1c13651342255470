"""A stated pool's total beside the one that the rules give, and the one part that explains a wrong one."""

from collections.abc import Collection

from pbp.model.game import ATTRIBUTES
from pbp.model.move import Initiative, Roll, Term
from pbp.replay.rolls.terms import Comparison, Fits, Slip, match_terms, rule_tempted
from pbp.replay.state.facts import guess
from pbp.replay.state.record import ZERO, Record, add_up, not_below_zero, sure
from pbp.replay.state.slot import Slot, pool_of, sum_of
from pbp.replay.state.verdict import OWN_SUM
from pbp.replay.stated import dice_successes, has_term
from pbp.rules.dice import halve

_PENALTIES = ("wounds", "split")
# How far out a person may be in a total whose parts they do not show.
_MISCOUNTS = (-1, 1, 2, 3)


def compare(
    move: Roll, slots: list[Slot], fits: Fits | None, total_rule: str, form_bonuses: Collection[int]
) -> Comparison:
    """`fits` is None if the post shows no total. `total_rule` is broken by one that no single part explains."""
    found = match_terms(move, slots, form_bonuses)
    if fits is None and found.parts is not None and has_term(move, "trait", "bare"):
        fits = found.parts.__eq__
    elif fits and found.parts is not None and len(found.bare) > 1 and not move.faces and fits(found.parts):
        fits = found.parts.__eq__  # two pools halve alike, and the sum shows which it is
    if fits and found.parts is not None and fits(found.parts) and not found.bare:
        _leave_out_unlisted_dots(found)
    found.pool = pool = pool_of(found.slots)
    if pool is None:
        _check_sums_only(found, fits)
    elif fits and not (found.slips and _has_late_penalty(found)):
        if pool.ever(fits):
            found.slips = _despite_the_total(found, pool, fits) if found.slips else _beside_its_parts(found, pool, fits)
            found.follow_total(fits)
        elif not found.slips:
            _diagnose(found, pool, fits, total_rule)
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


def _beside_its_parts(found: Comparison, pool: Record[int], fits: Fits) -> list[Slip]:
    """The parts make one reading of the pool and the total another. A part may only have gone unwritten."""
    parts, total = found.parts, found.move.pool
    if parts is None or total is None or fits(parts) or not pool.fits(parts) or len(found.move.terms) < 2:
        return []
    return [Slip("pool-total", total=total, facts=guess("rating"), needs=OWN_SUM)] if total.value > parts else []


def _check_sums_only(found: Comparison, fits: Fits | None) -> None:
    """Some part of the pool is not known, so only the post's own addition can be checked."""
    stated, parts = found.move.pool, found.parts
    if parts is not None and _lists_its_base(found):
        found.pool = sure(max(parts, 0))
        if stated and fits and not _adds_up(found, parts, fits):
            facts = guess("rating", when=not _lists_every_part(found))
            likely = is_misadded(found.move, parts, stated.value)
            found.slips.append(Slip("pool-total", total=stated, facts=facts, likely=likely, needs=OWN_SUM))
            return
    if stated:
        found.pool = sure(stated.value)
    if found.pool and found.slips:
        found.pool = add_up([found.pool, *filter(None, map(_amendment, found.slips))])


def _lists_its_base(found: Comparison) -> bool:
    """The terms are a whole pool, and not just the changes to one."""
    added = [term for term in found.bare if term.figure and term.figure.value > 0]
    if added and (not isinstance(found.move, Initiative) or len(found.move.terms) > 1):
        return True
    based = any(slot.role in ("trait", "weapon", "armor", "point", "gift") for slot in found.matched)
    return based and not any(slot.name in ATTRIBUTES for slot in _unaccounted(found))


def _lists_every_part(found: Comparison) -> bool:
    return len(found.bare) > 1 or (len(found.move.terms) > 1 and not _unaccounted(found))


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


def _diagnose(found: Comparison, right: Record[int], fits: Fits, total_rule: str) -> None:
    """The total is wrong, though none of its labelled terms is."""
    move = found.move
    added = None if found.parts is None else max(found.parts, 0)
    itemised = added is not None and fits(added)
    if added is not None and not itemised and right.fits(added):
        _blame_the_addition(found, right.following(added), added)
        return
    if _leaves_out_own_dice(found, fits):
        return
    misplaced = _rolled_as_it_should(move, right)
    if slip := _blame_a_part(found, fits, itemised):
        slip.facts, slip.likely = right.facts, itemised or not misplaced
        found.slips.append(slip)
    elif move.pool or itemised:
        rule = "pool-total" if _has_wrong_subtotal(move) else total_rule
        near = right.ever(lambda size: any(fits(size + step) for step in _MISCOUNTS))
        spelled_out = itemised and all(_value(term) >= 0 for term in found.bare)
        # Dice that are rolled or halved are read right. Too few of them may yet be a penalty that pbp has missed.
        too_many = _is_used(move) and (found.stated_size or 0) > max(right.every)
        likely = (spelled_out or near or too_many) and not misplaced
        found.slips.append(Slip(rule, total=move.pool, facts=right.facts, likely=likely))


def _is_used(move: Roll) -> bool:
    count = dice_successes(move)
    if isinstance(move, Initiative) or not move.pool:
        return isinstance(move, Initiative) or bool(move.faces)
    return move.pool.value == len(move.faces) or (count is not None and count.value == halve(move.pool.value))


def is_misadded(move: Roll, parts: int, total: int) -> bool:
    """Whether a person could get this total from the post's own terms: a little out, a term short, or halved."""
    if isinstance(move, Initiative) and total > parts:
        return True  # a Gift's bonus, claimed without the Gift
    return abs(total - parts) <= max(_MISCOUNTS) or total == halve(parts) or parts - total in map(_value, move.terms)


def _blame_the_addition(found: Comparison, right: Record[int], added: int) -> None:
    total = found.move.pool
    if total is None:
        return  # it is the faces or the halving that are off
    found.pool = right
    split = next((slot for slot in found.slots if slot.role == "split"), None)
    if split and not added:
        found.slips.append(Slip(split.rule, split, total=total, facts=right.facts))
    else:
        likely = is_misadded(found.move, added, total.value) and not _rolled_as_it_should(found.move, right)
        found.slips.append(Slip("pool-total", total=total, likely=likely, needs=OWN_SUM))


def _rolled_as_it_should(move: Roll, right: Record[int]) -> bool:
    """A wrong pool shows in its dice or its successes. If those are the right pool's, the figure was misread."""
    if move.pool is None:
        return False
    if move.faces:
        return right.fits(len(move.faces))
    count = dice_successes(move)
    if count is None or move.difficulty or count.value == halve(move.pool.value):
        return False
    return right.map(halve).fits(count.value)


def _has_wrong_subtotal(move: Roll) -> bool:
    values = [_value(term) for term in move.terms]
    return any(subtotal.figure.value != sum(values[: subtotal.terms]) for subtotal in move.subtotals)


def _value(term: Term) -> int:
    return term.figure.value if term.figure else 0


def _leaves_out_own_dice(found: Comparison, fits: Fits) -> bool:
    """A player may forget dice that would only have helped them: any one such part, or all."""
    optional = [slot for slot in found.free if slot.optional and (slot.dice or ZERO).value > 0]
    for dropped in (*([slot] for slot in optional), optional):
        rest = [slot for slot in found.slots if slot not in dropped]
        pool = not_below_zero(sum_of(rest))
        if dropped and pool.ever(fits):
            found.slots, found.left_out, found.pool = rest, dropped, pool
            found.free = [slot for slot in found.free if slot not in dropped]
            found.follow_total(fits)
            return True
    return False


def _blame_a_part(found: Comparison, fits: Fits, itemised: bool) -> Slip | None:
    suspects, odd = _cancel_bare(found.free, found.bare)
    term = odd[0] if len(odd) == 1 and itemised else None
    figures = [each.figure.value for each in odd if each.figure]
    for slot in sorted(suspects, key=lambda slot: (slot.allowed is None, slot.role not in _PENALTIES)):
        rest = found.sum_without(slot).every
        if slot.barred and slot.rating:
            if any(fits(each + value) for each in rest for value in slot.rating.every if value):
                return Slip(slot.barred_by, slot, term)
        elif any(fits(max(each + value, 0)) for value in _wrong_figures(slot, figures, itemised) for each in rest):
            return Slip(rule_tempted(slot), slot, term)
    return None


def _cancel_bare(free: list[Slot], bare: list[Term]) -> tuple[list[Slot], list[Term]]:
    """Unlabelled terms that equal a part of the pool are taken to be it. Returns the parts and terms left over."""
    free, odd = list(free), []
    rest_are_penalties = len(bare) > 1 and all(_value(term) < 0 for term in bare[1:])
    for term in bare:
        is_the_base = term.name == "base" or (term is bare[0] and rest_are_penalties)
        if slot := next((slot for slot in free if slot.dice and slot.dice.fits(_value(term))), None):
            free.remove(slot)
        elif not is_the_base:
            odd.append(term)
    return free, odd


def _wrong_figures(slot: Slot, odd: list[int], itemised: bool) -> list[int]:
    """What the player may have put for this part. `odd` are the post's figures that match no part."""
    if slot.role == "carry":
        return (odd or [0]) if itemised else []
    if slot.role not in _PENALTIES:
        return list(slot.tempting)
    look_like_wounds = slot.role == "wounds" and odd and set(odd) <= set(slot.tempting)
    if slot.dice and slot.dice.surely(0) and not look_like_wounds:
        return []
    return [value for value in odd if value < 0] or [
        value for value in slot.tempting if not value or slot.role == "split"
    ]
