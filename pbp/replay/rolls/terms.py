"""Pairing each term of a stated pool with its part of the rules' pool."""

from collections.abc import Callable, Collection
from dataclasses import replace

from pbp.model.game import ATTRIBUTES, PHYSICAL
from pbp.model.move import Figure, Roll, Term
from pbp.replay.state.facts import NONE, Facts, guess
from pbp.replay.state.record import ZERO, Record, add_up, not_below_zero, sure
from pbp.replay.state.slot import Slot, sum_of
from pbp.replay.state.verdict import THE_WHOLE_MOVE, Needs

# Whether a pool of this size is the one that the post gives, rolls or halves.
Fits = Callable[[int], bool]


class Slip:
    """One thing wrong with a pool."""

    def __init__(
        self,
        rule: str,
        slot: Slot | None = None,
        term: Term | None = None,
        total: Figure | None = None,
        facts: Facts = NONE,
        likely: bool = True,
        needs: Needs = THE_WHOLE_MOVE,
    ) -> None:
        self.rule = rule
        self.slot = slot
        self.term = term
        self.total = total  # where that is the wrong figure
        self.facts = facts
        self.likely = likely  # as in Difference
        self.needs = needs


class Comparison:
    """A stated pool beside the rules' own. `slots` are copies, which come to follow the post's readings."""

    def __init__(self, move: Roll, slots: list[Slot]) -> None:
        self.move = move
        self.slots = [slot.copy() for slot in slots]
        self.pool: Record[int] | None = None
        self.parts: int | None = None  # the stated terms added up, if every one has a figure
        self.slips: list[Slip] = []
        self.matched: dict[Slot, Term] = {}
        self.free = self.slots.copy()  # those that the post gives no figure for
        self.bare: list[Term] = []  # with no label to say which part they are
        self.unknown: list[Term] = []  # accepted as posted
        self.trusted: list[Slot] = []  # with nothing to check the post's figure against
        self.left_out: list[Slot] = []

    @property
    def stated_size(self) -> int | None:
        """The post's total, else the sum of its terms, else the number of its faces."""
        if self.move.pool:
            return self.move.pool.value
        return (len(self.move.faces) or None) if self.parts is None else self.parts

    @property
    def wrong_ratings(self) -> list[Slot]:
        return [slip.slot for slip in self.slips if slip.rule == "trait-value" and slip.slot]

    def sum_without(self, slot: Slot) -> Record[int]:
        return sum_of(other for other in self.slots if other is not slot)

    def follow_total(self, fits: Fits) -> None:
        """Where the pool has several readings, keep the one that the posted total shows."""
        for slot in self.free:
            dice = slot.dice or ZERO
            if len(dice.readings) > 1:
                rest = self.sum_without(slot).readings
                shown = [value for value in dice.readings if any(fits(max(value + each, 0)) for each in rest)]
                if shown:
                    slot.settle_on(dice.following(shown[0]))
                    self.pool = None
        pool = self.pool or not_below_zero(sum_of(self.slots))
        size = next(filter(fits, pool.readings), None)
        self.pool = pool if size is None else pool.following(size)


def match_terms(move: Roll, slots: list[Slot], form_bonuses: Collection[int]) -> Comparison:
    found = Comparison(move, slots)
    terms = _fold_forms(move.terms, slots, form_bonuses)
    for term in terms:
        if term.role in ("bare", "form"):
            found.bare.append(term)
        elif slot := _slot_for(found, term):
            _judge_term(found, slot, term)
        elif term.role == "trait":
            _reject_trait(found, term)
        elif term.figure:
            _accept_unknown(found, term, term.figure)
    found.parts = _added_up(terms)
    _settle_the_weapon(found)
    _allow_for_unknown_labels(found)
    return found


def _settle_the_weapon(found: Comparison) -> None:
    """A sum with a figure for each part shows which of a weapon's readings it follows, labels or none."""
    parts = [slot for slot in found.free if slot.dice is None or slot.dice.value]
    for slot in parts:
        if slot.role == "weapon" and slot.rating and len(parts) == len(found.bare) and len(found.move.terms) > 1:
            shown = {term.figure.value for term in found.bare if term.figure} & set(slot.rating.readings)
            if len(shown) == 1 and len(slot.rating.readings) > 1:
                slot.settle_on(sure(*shown).on(slot.rating.facts))


def _added_up(terms: list[Term]) -> int | None:
    total = 0
    for term in terms:
        if term.figure is None:
            return None
        total += 0 if term.late else term.figure.value
    return total if terms else None


def _fold_forms(terms: tuple[Term, ...], slots: list[Slot], bonuses: Collection[int]) -> list[Term]:
    """Both "Str 3 + 4 Crinos" and "Str 3 + 4" are Strength 7."""
    folded: list[Term] = []
    place = None  # of the latest Physical Attribute
    for term in terms:
        if place is not None and (whole := _with_bonus(folded[place], term, slots, bonuses)):
            folded[place] = whole
            continue
        if term.name in PHYSICAL and term.figure:
            place = len(folded)
        folded.append(term)
    return folded


def _with_bonus(trait: Term, term: Term, slots: list[Slot], bonuses: Collection[int]) -> Term | None:
    """The trait made whole, if `term` is its form's bonus."""
    if term.role not in ("form", "bare") or term.figure is None or trait.figure is None:
        return None
    whole = trait.figure.value + term.figure.value
    rating = next((slot.rating for slot in slots if slot.name == trait.name), None)
    completes_it = rating is not None and rating.fits(whole) and not rating.fits(trait.figure.value)
    if term.role == "form" or (term.figure.value in bonuses and completes_it):
        return replace(trait, figure=Figure(whole, trait.figure.start, trait.figure.end))
    return None


def _slot_for(found: Comparison, term: Term) -> Slot | None:
    by_name = term.role in ("trait", "gift", "point")
    for slot in found.free:
        if slot.role == term.role and slot not in found.matched and (not by_name or slot.name == term.name):
            return slot
    if term.role != "other":
        return None
    gear = (slot for slot in found.free if slot.role in ("weapon", "armor", "gift") and slot not in found.matched)
    return next((slot for slot in gear if term.name in slot.others), None)


def _judge_term(found: Comparison, slot: Slot, term: Term) -> None:
    found.matched[slot] = term
    if term.figure:
        found.free.remove(slot)
    if term.late:
        found.slips.append(Slip(slot.rule, slot, term))
    elif term.figure:
        _judge_figure(found, slot, term, term.figure.value)
    elif slot.surely_barred:
        found.slips.append(Slip(slot.barred_by, slot, term))


def _judge_figure(found: Comparison, slot: Slot, term: Term, value: int) -> None:
    dice = slot.dice
    if dice is None:
        slot.settle_on(sure(value))
        found.trusted.append(slot)
    elif value in dice.readings:
        slot.settle_on(dice.following(value))
    elif value in dice.posted:
        slot.settle_on(Record(dice.readings, (value,), dice.facts))
    elif slot.barred or not _counts_powers_in(found, slot, dice, value):
        _reject_figure(found, slot, term, value)


def _counts_powers_in(found: Comparison, slot: Slot, rating: Record[int], value: int) -> bool:
    """As "Dex 5" does for Dexterity 4 and a totem's 1."""
    named = {term.name for term in found.move.terms}
    powers = [each for each in found.free if each.part_of == slot.name and each.name not in named]
    whole = add_up([rating, sum_of(powers)])
    if not powers or value not in whole.readings:
        return False
    slot.settle_on(whole.following(value))
    for power in powers:
        found.free.remove(power)
        found.slots.remove(power)
    return True


def _reject_figure(found: Comparison, slot: Slot, term: Term, value: int) -> None:
    if slot.allowed and slot.barred:
        found.slips.append(Slip(slot.barred_by, slot, term, facts=slot.allowed.facts))
    else:
        if slot.allowed and True in slot.allowed.readings:
            slot.allowed = None
        rule = rule_tempted(slot) if value in slot.tempting else slot.rule
        found.slips.append(Slip(rule, slot, term, facts=slot.rating.facts if slot.rating else NONE))


def rule_tempted(slot: Slot) -> str:
    """The rule broken by one of a slot's tempting figures. For armour, those are its ratings before it wore."""
    return "armor-wear" if slot.role == "armor" and slot.rule == "trait-value" else slot.rule


def _reject_trait(found: Comparison, term: Term) -> None:
    """A trait that has no place in the pool is a slip, though several are only one."""
    if any(slip.rule == "pool-traits" for slip in found.slips):
        return
    unused = (slot for slot in found.free if slot.role == "trait" and slot not in found.matched)
    usual = next((slot for slot in unused if (slot.name in ATTRIBUTES) == (term.name in ATTRIBUTES)), None)
    takes_no_trait = not any(slot.role in ("trait", "point") for slot in found.slots)  # so they are another roll's
    facts = usual.chosen_on if usual else guess("weapon", when=takes_no_trait)
    found.slips.append(Slip("pool-traits", usual, term, facts=facts))


def _accept_unknown(found: Comparison, term: Term, figure: Figure) -> None:
    slot = Slot("other", term.name or term.role, sure(figure.value))
    found.unknown.append(term)
    found.slots.append(slot)
    found.matched[slot] = term


def _allow_for_unknown_labels(found: Comparison) -> None:
    """A label that pbp does not know may be the player's word for a part that seems to be missing."""
    for slot, term in found.matched.items():
        if slot.role == term.role == "other" and term.figure and any(map(_seems_missing, found.free)):
            slot.rating = sure(term.figure.value, 0)


def _seems_missing(slot: Slot) -> bool:
    return slot.role in ("trait", "weapon", "carry", "armor") and (slot.dice or ZERO).value != 0
