"""The pool and difficulty that the rules give for an attack."""

from pbp.model.game import Form
from pbp.model.move import Attack
from pbp.replay.rolls.difficulty import abort_difficulty
from pbp.replay.rolls.recipes import FIGHTING_ABILITIES, abilities, action_slots, creature_slots
from pbp.replay.state.facts import guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.gear import OTHER_DIFFICULTIES
from pbp.replay.state.record import ZERO, Record, add_up, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import has_term, names
from pbp.rules.damage import attack_difficulties, is_ranged
from pbp.rules.dice import EASIEST, SIDES
from pbp.rules.ruleset import Weapon

_LIKELY_ABILITY = {"~melee": ("melee",), "~shot": ("firearms",), "~thrown": ("athletics",)}
_FLANKING_WORDS = ("flank", "flanking", "rear", "behind")
_CLOSE_OR_LONG_RANGE = (4, 8)
# What a burst, full automatic fire or neither may add.
_AUTOMATIC_DICE, _AUTOMATIC_DIFFICULTY = sure(3, 10, 0), sure(0, 1, 2)


def attack_slots(fight: Fight, fighter: Fighter, move: Attack, weapon: Weapon | None, form: Form | None) -> list[Slot]:
    if own := creature_slots(fighter, move, "attack"):
        return own
    # A move that no rule gives may be some kind of hold.
    is_unknown = weapon is None and move.weapon[:1] not in ("", "~") and names(move, "strength")
    attribute = weapon.attribute if weapon else ("strength",) if is_unknown else ("dexterity",)
    skills = abilities(fight.rules, *_usual_abilities(fight, move, weapon))
    slots = action_slots(fight, fighter, move, form, attribute, skills, weapon)
    ability = slots[1]
    ability.chosen_on = slots[0].chosen_on = fight.judge.hearing.guess_at("weapon")
    if not any(term.role == "trait" and term.name not in attribute for term in move.terms):
        ability.optional = names(move, *attribute)
        if ability.rating and weapon is None and not move.has_figures:
            ability.rating = ability.rating.on(guess("weapon"))
    if "automatic-fire" in move.notes and not has_term(move, "other"):
        slots.append(Slot("other", "automatic fire", _AUTOMATIC_DICE))
    if edge := _edge(move):
        dice = sure(*[edge * (way == "dice") for way in fight.switches.flanking])
        slots.append(Slot("gift", "flanking", dice, "pool-total", others=_FLANKING_WORDS, optional=True))
    return slots


def _edge(move: Attack) -> int:
    return 2 if "rear" in move.notes else int("flank" in move.notes)


def _usual_abilities(fight: Fight, move: Attack, weapon: Weapon | None) -> tuple[str, ...]:
    if weapon is None:
        return (*_LIKELY_ABILITY.get(move.weapon, ()), *FIGHTING_ABILITIES)
    usual = (*weapon.ability, "firearms") if weapon.kind == "bow" else weapon.ability
    thrown = names(move, "athletics") and "throw" in fight.reading.post.text[move.start : move.end].lower()
    return (*usual, "athletics") if thrown else usual


def attack_difficulty(
    fight: Fight, fighter: Fighter, move: Attack, weapon: Weapon | None, target: Fighter | None
) -> Record[int]:
    changes = [
        _weapons_own(fight, fighter, weapon),
        abort_difficulty(fight, fighter, move),
        _for_want_of_skill(fight, fighter, weapon),
        _for_aiming(fight, move),
        sure(-_edge(move), 0) if "difficulty" in fight.switches.flanking else ZERO,
        _AUTOMATIC_DIFFICULTY if "automatic-fire" in move.notes else ZERO,
        *_for_gifts(fighter, weapon, target),
    ]
    # Who it is aimed at matters only if somebody is easier to hit than the rest.
    doubts = fight.judge.hearing.guess_at("target") if target else fight.judge.guess("target")
    if doubts and any(
        each.power.difficulty_to_be_hit for one in fight.fighters.values() for each in one.effects.values()
    ):
        changes.append(sure(0, -2))
    return add_up(changes).map(lambda difficulty: min(max(difficulty, EASIEST), SIDES))


def _weapons_own(fight: Fight, fighter: Fighter, weapon: Weapon | None) -> Record[int]:
    if weapon is None and fighter.creature and fighter.creature.acts_with:
        return sure(fight.switches.difficulty).on(guess("difficulty"))
    if weapon is None:
        return sure(fight.switches.difficulty, *OTHER_DIFFICULTIES)
    own = attack_difficulties(fight.switches, weapon)
    if is_ranged(weapon) and fight.switches.range:
        return sure(*own, *_CLOSE_OR_LONG_RANGE)
    return sure(*own).on(guess("weapon", when=not weapon.settled) | fight.judge.hearing.guess_at("weapon"))


def _for_want_of_skill(fight: Fight, fighter: Fighter, weapon: Weapon | None) -> Record[int]:
    if weapon is None or weapon.kind not in ("melee", "firearm"):
        return ZERO
    ratings = [
        fighter.rating(name, fighter.form) for name in abilities(fight.rules, *weapon.ability) if name != "archery"
    ]
    if any(rating and rating.value for rating in ratings):
        return ZERO
    harder = fight.switches.unskilled_difficulty
    known = fighter.sheet and not any(rating and rating.unsure for rating in ratings)
    return sure(harder) if known else sure(0, harder)


def _for_aiming(fight: Fight, move: Attack) -> Record[int]:
    return sure(*[fight.switches.head_shot_difficulty if head else 0 for head in at_the_head(move)])


def at_the_head(move: Attack) -> tuple[bool, ...]:
    if "head" in move.notes:
        return (True,)
    return (False, True) if "maybe-head" in move.notes else (False,)


def _for_gifts(fighter: Fighter, weapon: Weapon | None, target: Fighter | None) -> list[Record[int]]:
    own = [
        effect
        for effect in fighter.effects.values()
        if any(effect.power.attack_difficulty) and effect.applies_to(weapon)
    ]
    theirs = [effect.power.difficulty_to_be_hit for effect in target.effects.values()] if target else []
    changes = [effect.dice(sure(*effect.power.attack_difficulty)) for effect in own]
    return changes + [sure(0, change) if change < 0 else sure(change, 0) for change in theirs if change]
