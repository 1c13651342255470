"""The parts that pools are commonly made of: traits, the Gifts that raise them, and the wound penalty."""

from collections.abc import Callable

from pbp.model.game import ATTRIBUTES, PHYSICAL, POINTS, Form
from pbp.model.move import Roll
from pbp.replay.rolls.powers import power_slots
from pbp.replay.state.facts import NONE, from_sheet, guess, guesses
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.gear import armor_row
from pbp.replay.state.record import YES, ZERO, Record, combine, record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import has_term
from pbp.replay.wording import plural
from pbp.rules.health import Track, can_act
from pbp.rules.ruleset import Readings, RuleSet, Weapon

FIGHTING_ABILITIES = ("brawl", "melee", "firearms", "archery", "athletics")

# The pool that the rules give for a roll, were it made in this form.
Recipe = Callable[[Form | None], list[Slot]]


def trait_slot(fighter: Fighter, move: Roll, form: Form | None, *traits: str) -> Slot:
    """The first trait is the usual one. A post that names another of them is followed."""
    named = _named_among(move, traits) if len(traits) > 1 else traits[0]
    name = named or traits[0]
    rating = fighter.rating(name, form) if named else _any_rating(fighter, traits, form)
    if rating is None and _is_unlisted_ability(fighter, move, name):
        rating = ZERO.on(from_sheet("rating", fighter.name) | guess("rating", fighter.name, fighter.nature == "other"))
    where = f" in {form.title()}" if form and name in PHYSICAL else ""
    why = f"{fighter.name}'s {name.title()}{where} is {rating.value}" if rating else ""
    return Slot("point" if name in POINTS else "trait", name, rating, "trait-value", why, traits)


def _named_among(move: Roll, traits: tuple[str, ...]) -> str | None:
    for term in move.terms:
        if term.name in traits and term.role in ("trait", "point"):
            return term.name
    return None


def _any_rating(fighter: Fighter, traits: tuple[str, ...], form: Form | None) -> Record[int] | None:
    ratings = [rating for trait in traits if (rating := fighter.rating(trait, form))]
    readings = [value for rating in ratings for value in rating.readings]
    return record(readings, (), NONE.union(*(rating.facts for rating in ratings))) if ratings else None


def _is_unlisted_ability(fighter: Fighter, move: Roll, name: str) -> bool:
    """Such an Ability is 0, unless the post gives it a rating."""
    if fighter.sheet is None or name in ATTRIBUTES or name in POINTS:
        return False
    return not any(term.name == name and term.figure and term.figure.value for term in move.terms)


def abilities(rules: RuleSet, *usual: str) -> tuple[str, ...]:
    """An action's Abilities, and the secondary ones that may replace them."""
    own = set(usual)
    return (
        *usual,
        *[name for name, replaced in rules.secondary.items() if not own.isdisjoint(replaced) and name not in own],
    )


def wounds_slot(fighter: Fighter, applies: Readings[bool] = (True,), rule: str = "wound-penalty") -> Slot:
    """`applies` says whether wounds touch this kind of roll."""
    tempting = (0, *[-penalty for penalty in fighter.levels.penalties])
    if not any(applies):
        return Slot("wounds", "wounds", ZERO, rule, "Wounds take nothing off this roll", (), tempting)
    health, numb = fighter.wounds, _feels_no_wounds(fighter)
    if fighter.foreseen_wounds:  # acting before the damage is posted is no slip, so the roll counts as made
        unhurt_yet = fighter.health.before(min(fighter.foreseen_wounds))
        health = record((*health.readings, *unhurt_yet.readings), health.posted, health.facts)
    if fighter.turn.unhealed:
        health = health.also(*fighter.turn.unhealed.every)

    def lost(track: Track, numb: bool, applies: bool) -> int:
        return -fighter.levels.penalty(track.filled) if applies and not numb else 0

    penalty = ZERO if numb.surely(True) else combine(lost, health, numb, sure(*applies))
    penalty = penalty.on(guess("rating", fighter.name, not fighter.levels.settled and health.value.filled))
    if not health.ever(can_act):
        penalty = penalty.also(*tempting)  # acting at all is the slip
    return Slot("wounds", "wounds", penalty, rule, _why_penalty(fighter, numb.value), (), tempting)


def _feels_no_wounds(fighter: Fighter) -> Record[bool]:
    numb = fighter.frenzy.map(bool)
    for effect in fighter.effects.values():
        if effect.power.lifts_wounds:
            if effect.certain:
                return YES.on(guesses(effect.facts))
            numb = sure(*numb.readings, True)
    return numb


def _why_penalty(fighter: Fighter, numb: bool) -> str:
    filled = fighter.health.now.value.filled
    if numb:
        return f"{fighter.name} feels no wounds just now, so nothing comes off"
    if not filled:
        return f"{fighter.name} is unhurt and has no wound penalty"
    penalty = fighter.levels.penalty(filled)
    cost = f"for a penalty of {penalty}" if penalty else "which carries no penalty"
    return f"{fighter.name} has {plural(filled, 'health box')} filled, {cost}"


def action_slots(
    fight: Fight,
    fighter: Fighter,
    move: Roll,
    form: Form | None,
    attribute: tuple[str, ...],
    ability: tuple[str, ...],
    weapon: Weapon | None = None,
) -> list[Slot]:
    """An Attribute and an Ability, in that order, and then what changes them."""
    first, second = trait_slot(fighter, move, form, *attribute), trait_slot(fighter, move, form, *ability)
    powers = power_slots(fighter, move.kind, form, first.name, second.name, weapon=weapon)
    slots = [first, second, *powers, wounds_slot(fighter)]
    armor = fighter.sheet.armor if fighter.sheet else None
    if armor and fight.switches.armor_dexterity_penalty and first.name == "dexterity":
        row = armor_row(fight.rules, armor)
        penalty = sure(-row.dexterity_penalty) if row else ZERO.on(guess("rating", fighter.name))
        slots.append(
            Slot("armor", "armor", penalty, "pool-total", "Armor takes dice off Dexterity pools", tempting=(0,))
        )
    return slots


def lone_trait(fighter: Fighter, move: Roll, trait: str) -> Recipe:
    """One trait, which wounds do not touch."""
    return lambda form: [
        trait_slot(fighter, move, form, trait),
        *power_slots(fighter, move.kind, form, trait),
        wounds_slot(fighter, (False,)),
    ]


def creature_slots(fighter: Fighter, move: Roll, kind: str) -> list[Slot] | None:
    """A pool that is one trait, as a spirit's are. None if the sheet or the post gives them a body's Attributes."""
    creature, first = fighter.creature, move.terms[0] if move.terms else None
    usual = (creature.damages_with if kind == "damage" else creature.acts_with) if creature else ""
    if fighter.nature is None and first and first.role == "point" and not has_term(move, "bare"):
        usual = first.name  # no line says what they are, but their pool does
    if not usual or fighter.sheet_lists("dexterity") or has_term(move, "trait"):
        return None
    # The editions differ on which trait it is, so the post may pick.
    slot = trait_slot(fighter, move, None, usual, *(each for each in POINTS if each != usual and move.has_figures))
    return [slot, *power_slots(fighter, kind, None, slot.name)]
