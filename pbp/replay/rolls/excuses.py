"""What pbp may have missed or misread, that would give just the pool that a post has."""

from pbp.model.game import PHYSICAL
from pbp.model.move import Attack, Damage, Roll
from pbp.replay.rolls.powers import doubt_of_the_unknown
from pbp.replay.rolls.recipes import FIGHTING_ABILITIES
from pbp.replay.rolls.terms import Comparison, Slip
from pbp.replay.state.facts import NONE, Facts
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.verdict import OWN_SUM
from pbp.replay.stated import has_term

_NO_FEATURES = ("carry-over", "split-pool", "pool-traits", "armor-wear", "soak-stacking")  # no merit bears on these


def other_explanations(fight: Fight, fighter: Fighter, found: Comparison, slip: Slip) -> Facts:
    """Each is a guess that the slip rests on."""
    if slip.needs == OWN_SUM:
        return NONE
    judge, move = fight.judge, found.move
    return (
        judge.guess("kind", when=_is_another_kind_of_roll(move, slip))
        | judge.guess("form", fighter.name, _is_another_forms(slip))
        | judge.guess("dice", when=_is_a_stray_term(fighter, move, slip))
        | judge.guess("blow", when=_carries_too_little(found, slip) and _may_have_missed_a_defense(fight, fighter))
        | judge.guess("weapon", when=slip.slot is None and _fits_another_attack(fighter, found))
        | fight.if_tangled("dice", when=_is_unexplained(found, slip) or _is_only_named(slip))
        | (doubt_of_the_unknown(fight, fighter, not _is_short(found)) if slip.rule not in _NO_FEATURES else NONE)
    )


def _is_another_kind_of_roll(move: Roll, slip: Slip) -> bool:
    """An attack with no weapon, made with a trait that no attack has, may be any other roll."""
    has_a_stray_trait = slip.rule == "pool-traits" and slip.term and slip.term.name not in FIGHTING_ABILITIES
    return _is_unarmed(move) and bool(has_a_stray_trait)


def _is_unarmed(move: Roll) -> bool:
    return isinstance(move, Attack) and move.weapon in ("", "~")


def _is_another_forms(slip: Slip) -> bool:
    """A Stamina that may not soak, and is not this form's either, shows a shift that pbp has missed."""
    slot, figure = slip.slot, slip.term.figure if slip.term else None
    if slip.rule != "soak-form" or slot is None or slot.rating is None or figure is None:
        return False
    return slot.name in PHYSICAL and figure.value > max(slot.rating.every)


def _is_a_stray_term(fighter: Fighter, move: Roll, slip: Slip) -> bool:
    """In "Punch 3 + 1" the weapon only heads the line, and its figure is the Strength that is not named."""
    first = bool(move.terms) and slip.term is move.terms[0] and slip.term.role == "weapon"
    return first and fighter.sheet is None and not has_term(move, "trait")


def _carries_too_little(found: Comparison, slip: Slip) -> bool:
    """Nobody cheats themselves, and a defense that pbp has missed would lower the carry-over."""
    if slip.slot is None or slip.slot.role != "carry" or slip.slot.rating is None:
        return False
    if slip.term and slip.term.figure:
        return slip.term.figure.value < min(slip.slot.rating.every)
    return _is_short(found)


def _may_have_missed_a_defense(fight: Fight, fighter: Fighter) -> bool:
    """The fight is tangled, or their attack was in an earlier post and pbp has seen no answer to it."""
    blow = fight.blows.last_by(fighter)
    unanswered = blow is not None and blow.post <= fighter.last_post and not blow.defense.answered
    return fight.is_tangled or unanswered


def _is_unexplained(found: Comparison, slip: Slip) -> bool:
    """No known slip gives this bare total, and a missed split, wound or Gift could. Too much damage is a known slip."""
    is_bare = slip.slot is None and not has_term(found.move, "trait")
    return is_bare and (not isinstance(found.move, Damage) or _is_short(found))


def _is_only_named(slip: Slip) -> bool:
    """A trait with no figure of its own may have been picked up from the words nearby."""
    return slip.rule == "pool-traits" and slip.term is not None and slip.term.figure is None


def _is_short(found: Comparison) -> bool:
    return found.pool is not None and found.stated_size is not None and found.stated_size < min(found.pool.every)


def _fits_another_attack(fighter: Fighter, found: Comparison) -> bool:
    return _fits_another_ability(fighter, found) or _fits_a_hold(fighter, found)


def _fits_a_hold(fighter: Fighter, found: Comparison) -> bool:
    """An attack that names no weapon and no trait has just the dice that Strength would give it."""
    move, size, pool = found.move, found.stated_size, found.pool
    strength, dexterity = (fighter.rating(name, fighter.form) for name in ("strength", "dexterity"))
    if not _is_unarmed(move) or has_term(move, "trait") or not (size and pool and strength and dexterity):
        return False
    return pool.fits(size - strength.value + dexterity.value)


def _fits_another_ability(fighter: Fighter, found: Comparison) -> bool:
    """An attack that names no trait has only the reader's word for its weapon, which may be the other side's."""
    move, size = found.move, found.stated_size
    if not isinstance(move, Attack) or has_term(move, "trait") or fighter.sheet is None or size is None:
        return False
    ability = next((slot for slot in found.slots[1:2] if slot.role == "trait"), None)
    if ability is None:
        return False
    rest = found.sum_without(ability)
    ratings = (fighter.sheet.traits.get(name) for name in FIGHTING_ABILITIES if name != ability.name)
    return any(rating and rest.fits(size - rating) for rating in ratings)
