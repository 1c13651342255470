"""Setting a stated pool beside the one that the rules give, and naming the one part that differs."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pbp.model.action import Action, Figure, Term
from pbp.model.game import ATTRIBUTES, PHYSICAL
from pbp.replay.record import Record, add_up, sure
from pbp.replay.slots import Slot
from pbp.rules.dice import halve


@dataclass(slots=True)
class Slip:
    rule: str
    slot: Slot | None = None
    term: Term | None = None
    figure: Figure | None = None  # a wrong running total
    unsure: bool = False


@dataclass(slots=True)
class Comparison:
    slots: list[Slot]
    pool: Record[int] | None = None
    parts: int | None = None  # the stated terms added up, if every one has a figure
    slips: list[Slip] = field(default_factory=list)
    matched: list[tuple[Slot, Term]] = field(default_factory=list)
    unknown: list[Term] = field(default_factory=list)  # accepted as posted
    left_out: list[Slot] = field(default_factory=list)


def compare(action: Action, slots: list[Slot], fits: Callable[[int], bool] | None, total_rule: str, form_bonuses: set[int]) -> Comparison:
    """`fits` says whether a pool is the one that the post gives, rolls or halves; it is None if the post shows none."""
    result = Comparison([replace(slot) for slot in slots])
    terms = _fold_forms(action.terms, result.slots, form_bonuses)
    bare = [term for term in terms if term.role in ("bare", "form")]
    for term in terms:
        if term.role not in ("bare", "form"):
            _match(result, term)
    if terms and all(term.figure for term in terms):
        result.parts = sum(term.figure.value for term in terms if term.figure and not term.late)
    if fits is None and result.parts is not None and any(term.role in ("trait", "bare") for term in terms):
        fits = result.parts.__eq__
    taken = {id(slot) for slot, term in result.matched if term.figure}
    free = [slot for slot in result.slots if id(slot) not in taken]
    if any(slot.role in ("trait", "weapon", "carry", "armor") and slot.dice and slot.dice.value for slot in free):
        for slot, term in result.matched:  # a label that pbp does not know may be the player's word for one of those
            if term.role == "other" and term.figure and slot.role == "other":
                slot.rating = sure(term.figure.value, 0)
    if any(slot.dice is None for slot in result.slots):
        _check_sums_only(result, action, fits, free, bare)
        return result
    result.pool = _total(result.slots)
    if fits is None or any(slip.term and slip.term.late for slip in result.slips):
        return result
    if result.pool.ever(fits):
        # Two pools may halve alike, so the right successes do not clear a wrong term.
        by_luck = result.parts is not None and fits(result.parts) and not result.pool.fits(result.parts)
        result.slips = [slip for slip in result.slips if slip.rule == "pool-traits" or _is_swap(result, fits) or by_luck]
        result.pool = _pin(result, free, fits)
    elif not result.slips:
        _diagnose(result, action, fits, free, bare, total_rule)
    return result


def _total(slots: list[Slot]) -> Record[int]:
    return add_up(slot.dice or sure(0) for slot in slots).map(lambda dice: max(dice, 0))


def _is_swap(result: Comparison, fits: Callable[[int], bool]) -> bool:
    """With the total right, one odd term is only shorthand. Two wrong ratings that cancel out are still wrong."""
    return sum(slip.rule == "trait-value" for slip in result.slips) > 1 and result.parts is not None and fits(result.parts)


def _pin(result: Comparison, free: list[Slot], fits: Callable[[int], bool]) -> Record[int]:
    """Follow the reading that the posted total shows."""
    assert result.pool
    for slot in free:
        dice = slot.dice or sure(0)
        rest = add_up(other.dice or sure(0) for other in result.slots if other is not slot)
        value = next((v for v in dice.readings if any(fits(max(v + r, 0)) for r in rest.readings)), None)
        if value is not None and len(dice.readings) > 1:
            slot.rating, slot.allowed = dice.following(value), None
    pool = _total(result.slots)
    return next((pool.following(value) for value in pool.readings if fits(value)), pool)


def _fold_forms(terms: tuple[Term, ...], slots: list[Slot], bonuses: set[int]) -> list[Term]:
    """ "Str 3 + 4 Crinos" and "Str 3 + 4" are both Strength 7."""
    folded: list[Term] = []
    place = None  # of the latest Physical Attribute
    for term in terms:
        trait = folded[place].figure if place is not None else None
        if place is not None and trait and term.figure and term.role in ("form", "bare"):
            whole = Figure(trait.value + term.figure.value, trait.start, trait.end)
            rating = next((slot.rating for slot in slots if slot.name == folded[place].name), None)
            is_bonus = term.figure.value in bonuses and rating is not None and rating.fits(whole.value) and not rating.fits(trait.value)
            if term.role == "form" or is_bonus:
                folded[place] = replace(folded[place], figure=whole)
                continue
        place = len(folded) if term.name in PHYSICAL and term.figure else place
        folded.append(term)
    return folded


def _match(result: Comparison, term: Term) -> None:
    used = {id(slot) for slot, _ in result.matched}
    by_name = term.role in ("trait", "gift", "point")
    slot = next((s for s in result.slots if id(s) not in used and s.role == term.role and (not by_name or s.name == term.name)), None)
    if slot is None and term.role == "other":
        slot = next((s for s in result.slots if id(s) not in used and s.role in ("weapon", "armor") and term.name in s.others), None)
    if slot is None:
        _unexpected(result, term, used)
        return
    result.matched.append((slot, term))
    dice = slot.dice
    if term.late:
        result.slips.append(Slip(slot.rule, slot, term))
    elif term.figure is None:
        if slot.allowed and slot.allowed.always(lambda allowed: not allowed):
            result.slips.append(Slip(slot.barred_by, slot, term))
    elif dice is None:
        slot.rating, slot.allowed = sure(term.figure.value), None
    elif dice.fits(term.figure.value):
        slot.rating, slot.allowed = dice.following(term.figure.value), None
        if term.figure.value not in dice.readings:
            slot.rating = Record(dice.readings, (term.figure.value,), dice.unsure)
    elif slot.allowed and not slot.allowed.ever(bool):
        result.slips.append(Slip(slot.barred_by, slot, term, unsure=slot.allowed.unsure))
    else:
        if slot.allowed and True in slot.allowed.readings:
            slot.allowed = None
        rule = "armor-wear" if slot.role == "armor" and term.figure.value in slot.tempting and slot.rule == "trait-value" else slot.rule
        result.slips.append(Slip(rule, slot, term, unsure=bool(slot.rating and slot.rating.unsure)))


def _unexpected(result: Comparison, term: Term, used: set[int]) -> None:
    """A trait that has no place in the pool is a slip. Any other labelled term is accepted, and listed."""
    if term.role == "trait":
        is_attribute = term.name in ATTRIBUTES
        usual = next((s for s in result.slots if s.role == "trait" and (s.name in ATTRIBUTES) == is_attribute and id(s) not in used), None)
        if not any(slip.rule == "pool-traits" for slip in result.slips):
            result.slips.append(Slip("pool-traits", usual, term))
    elif term.figure:
        result.unknown.append(term)
        result.slots.append(Slot("other", term.name or term.role, sure(term.figure.value)))
        result.matched.append((result.slots[-1], term))


def _check_sums_only(result: Comparison, action: Action, fits: Callable[[int], bool] | None, free: list[Slot], bare: list[Term]) -> None:
    """Some part of the pool is not known, so only the post's own addition can be checked."""
    stated = action.pool
    based = bool(bare) or any(slot.role in ("trait", "weapon", "armor", "point", "gift") for slot, _ in result.matched)
    whole = based and (bool(bare) or all(slot.dice is not None or slot.optional or slot.name not in ATTRIBUTES for slot in free))
    if result.parts is not None and whole:
        result.pool = sure(max(result.parts, 0))
        silent = add_up(slot.dice or sure(0) for slot in free if slot.role in ("wounds", "split"))
        if stated and fits and not fits(result.pool.value) and not silent.ever(lambda dice: fits(dice + (result.parts or 0))):
            complete = len(bare) > 1 or (len(action.terms) > 1 and all(slot.dice is not None or slot.optional for slot in free))
            result.slips.append(Slip("pool-total", figure=stated, unsure=not complete))
            return
    if stated:
        result.pool = sure(stated.value)
    if result.pool and result.slips:
        wrong = [(slip.slot.dice, slip.term.figure.value) for slip in result.slips if slip.slot and slip.term and slip.term.figure and not slip.term.late]
        result.pool = add_up([result.pool, *(dice.map(value.__rsub__) for dice, value in wrong if dice)])


def _diagnose(result: Comparison, action: Action, fits: Callable[[int], bool], free: list[Slot], bare: list[Term], total_rule: str) -> None:
    assert result.pool
    parts, unsure = result.parts, result.pool.unsure
    if parts is not None and not fits(max(parts, 0)) and result.pool.fits(max(parts, 0)):
        if action.pool:
            result.pool = result.pool.following(max(parts, 0))
            spent = next((slot for slot in result.slots if slot.role == "split" and parts <= 0), None)
            misread = not spent and _rolled_as_it_should(action, result.pool)
            result.slips.append(Slip(spent.rule if spent else "pool-total", spent, figure=action.pool, unsure=misread))
        return  # with no total, it is the faces or the halving that are off
    if _leaves_out_own_dice(result, fits, free):
        return
    free, bare = _cancel_bare(free, bare)
    misplaced = any(map(result.pool.fits, action.spare)) or _rolled_as_it_should(action, result.pool)
    itemised = parts is not None and fits(max(parts, 0))
    for slot in sorted(free, key=lambda slot: (slot.allowed is None, slot.role not in ("wounds", "split"))):
        if rule := _explains(result, slot, fits, bare, itemised):
            term = bare[0] if len(bare) == 1 and itemised else None
            result.slips.append(Slip(rule, slot, term, unsure=unsure or (not itemised and misplaced)))
            return
    if action.pool or itemised:
        wrong_total = next((sub.figure for sub in action.subtotals if _adds_wrongly(action, sub.terms, sub.figure)), None)
        result.slips.append(Slip("pool-total" if wrong_total else total_rule, figure=action.pool, unsure=unsure or misplaced))


def _rolled_as_it_should(action: Action, right: Record[int]) -> bool:
    """A wrong pool shows in its dice or its successes. If those are the right pool's, the figure was misread."""
    count = action.counted or action.successes
    if action.pool is None:
        return False
    if action.faces:
        return right.fits(len(action.faces))
    return count is not None and not action.difficulty and halve(action.pool.value) != count.value and right.ever(lambda dice: halve(dice) == count.value)


def _adds_wrongly(action: Action, terms: int, total: Figure) -> bool:
    return total.value != sum(term.figure.value for term in action.terms[:terms] if term.figure)


def _leaves_out_own_dice(result: Comparison, fits: Callable[[int], bool], free: list[Slot]) -> bool:
    optional = [slot for slot in free if slot.optional and slot.dice and slot.dice.value > 0]
    for dropped in (*([slot] for slot in optional), optional):
        rest = [slot for slot in result.slots if not any(slot is each for each in dropped)]
        if dropped and _total(rest).ever(fits):
            result.slots, result.left_out = rest, dropped
            result.pool = _pin(result, [slot for slot in free if any(slot is each for each in rest)], fits)
            return True
    return False


def _cancel_bare(free: list[Slot], bare: list[Term]) -> tuple[list[Slot], list[Term]]:
    """Unlabelled terms that equal a part of the pool are taken to be it."""
    free, odd = list(free), []
    for term in bare:
        value = term.figure.value if term.figure else 0
        place = next((p for p, slot in enumerate(free) if slot.dice and slot.dice.fits(value)), None)
        if place is not None:
            del free[place]
        elif term.name != "base" and not (term is bare[0] and len(bare) > 1 and all(t.figure and t.figure.value < 0 for t in bare[1:])):
            odd.append(term)
    return free, odd


def _explains(result: Comparison, slot: Slot, fits: Callable[[int], bool], bare: list[Term], itemised: bool) -> str | None:
    """The rule broken, if one wrong figure for this part gives the posted total."""
    rest = add_up(other.dice or sure(0) for other in result.slots if other is not slot)
    if slot.allowed and slot.rating and not slot.allowed.ever(bool):
        return slot.barred_by if any(fits(r + v) for r in rest.every for v in slot.rating.every if v) else None
    odd = [term.figure.value for term in bare if term.figure]
    if slot.role in ("wounds", "split"):
        tempting = [value for value in odd if value < 0] or [v for v in slot.tempting if v == 0 or slot.role == "split"]
        if slot.dice and slot.dice.always(lambda dice: dice == 0) and (slot.role == "split" or not odd or not set(odd) <= set(slot.tempting)):
            return None
    elif slot.role == "carry":
        tempting = (odd or [0]) if itemised else []
    else:
        tempting = list(slot.tempting)
    if not any(fits(max(r + value, 0)) for r in rest.every for value in tempting):
        return None
    return "armor-wear" if slot.role == "armor" and slot.rule == "trait-value" else slot.rule
