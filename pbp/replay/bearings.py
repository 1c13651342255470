"""How far the record can be held against a move, however surely its words were read."""

from pbp.model.action import Action
from pbp.model.game import ATTRIBUTES
from pbp.replay.handlers import MECHANICS
from pbp.replay.state.facts import NONE, Facts, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.stated import COMBAT

# How many wounds pbp may count, with no figure of the player's to bear them out, and still be sure of the sum.
_SHORT_HISTORY = 2


def take_bearings(fight: Fight, fighter: Fighter, action: Action) -> None:
    """Called before each move."""
    fighter.history = _doubt_of_the_history(fight, fighter)
    move = fight.judge.move
    move.tangled = fight.is_tangled
    move.by_storyteller = fight.by_moderator and not fight.plays_by_the_sheet(fighter)
    if move.by_storyteller:
        move.adrift |= _doubt_of_the_storyteller(fight, fighter, action)
    if fighter.sheet is None and fighter.name in fight.shared:  # a player may have been taken for their enemy
        move.adrift |= fight.judge.guess("actor")
    if _is_a_fragment(action) or (move.tangled and _is_a_lone_count(action)):
        move.adrift |= move.misread


def _doubt_of_the_storyteller(fight: Fight, fighter: Fighter, action: Action) -> Facts:
    """They move many characters and name few. Only the traits of a roll can show that it is a player's."""
    if fight.is_the_storytellers(fighter):
        return fight.if_tangled("blow")
    needed = 2 if fight.is_tangled else 1
    return fight.judge.guess("actor", when=fight.is_long or len(_rated_traits(action)) < needed)


def _rated_traits(action: Action) -> list[str]:
    return [term.name for term in action.terms if term.role == "trait" and term.figure]


def _is_a_fragment(action: Action) -> bool:
    """An Ability with no Attribute and no pool, as in "4 less 1 dodge", may be only a word about a roll."""
    has_only_it = len(action.terms) == 1 and not (action.pool or action.faces)
    return has_only_it and action.kind in COMBAT and any(name not in ATTRIBUTES for name in _rated_traits(action))


def _doubt_of_the_history(fight: Fight, fighter: Fighter) -> Facts:
    wounds = fighter.wounds_unshown
    if not fight.is_tangled or not wounds:
        return NONE
    unproved = len(wounds) > _SHORT_HISTORY or not all(blow.by_own_word for blow in wounds) or fighter.strayed
    return guess("wounds", fighter.name, unproved)


def _is_a_lone_count(action: Action) -> bool:
    """With no pool beside it, nothing shows that the number is what it was taken for."""
    shows_dice = action.pool or action.faces or any(term.figure for term in action.terms)
    return action.kind in COMBAT and action.successes is not None and not shows_dice


def note_straying(fight: Fight, fighter: Fighter, first_report: int) -> None:
    """Called after each move. One that pbp could not place may have been a healing, a Gift or a wound."""
    move = fight.judge.move
    unplaced = move.guess_at("kind") or any(map(fight.judge.is_loose, fight.judge.reports[first_report:]))
    if unplaced and move.action.kind in MECHANICS:
        fighter.strayed = True
