"""Whose word counts: a player's for their own characters, and the Storyteller's for anyone."""

from dataclasses import replace

from pbp.model.action import Action, Guess
from pbp.model.thread import account_name
from pbp.replay.blows.pairing import the_one_who_owes
from pbp.replay.handlers import MECHANICS
from pbp.replay.seating import is_a_roll
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import NAMELESS, Fighter

_ACTOR: frozenset[Guess] = frozenset(("actor",))


def with_its_actor(fight: Fight, action: Action) -> Action:
    """The Storyteller's account is no character: its move is by whichever of theirs owes one, or by one unnamed."""
    if _is_the_storyteller(fight, action.target):
        action = replace(action, target=None)
    if _is_the_storyteller(fight, action.actor) or (action.actor is None and action.kind in MECHANICS):
        theirs = tuple(each.name for each in _may_move(fight) if not each.nameless)
        guessed, notes = action.guessed | _ACTOR if theirs else action.guessed - _ACTOR, action.notes - {"by-account"}
        action = replace(action, actor=NAMELESS, stand_ins=action.stand_ins or theirs, guessed=guessed, notes=notes)
    if action.stand_ins and (owing := the_one_who_owes(fight, action)):
        # The fight bears the guess out, or corrects it.
        # That a player's character owes a roll does not show that the Storyteller is making it for them.
        for_a_player = fight.by_moderator and not fight.is_the_storytellers(fight.fighters[owing])
        borne_out = (
            owing == action.actor and not (for_a_player and "actor" in action.guessed)
        ) or action.actor == NAMELESS
        action = replace(action, actor=owing, guessed=action.guessed - _ACTOR if borne_out else action.guessed | _ACTOR)
    return action


def _is_the_storyteller(fight: Fight, name: str | None) -> bool:
    fighter = fight.fighters.get(name or "")
    return name is not None and account_name(name) in fight.moderators and not (fighter and fighter.sheet)


def _may_move(fight: Fight) -> list[Fighter]:
    """Those whom the present post's account is likely to move."""
    own = [] if fight.by_moderator else own_characters(fight)
    return own or [each for each in fight.fighters.values() if fight.is_the_storytellers(each)]


def speaks_for(fight: Fight, fighter: Fighter, action: Action) -> bool:
    by_a_dice_bot = "bot-answer" in action.notes or (is_a_roll(action) and not fight.accounts.isdisjoint(fight.rollers))
    if by_a_dice_bot or fighter.player is None:
        return True
    if fight.by_moderator or fighter.player in fight.accounts:
        return True
    if any(each.sheet for each in own_characters(fight)):
        return False
    # Where no moderator is named, this may be the Storyteller. Where the sheet's player never posts, it may be them.
    return not fight.moderators or (fighter.player not in fight.posters and not own_characters(fight))


def own_characters(fight: Fight) -> list[Fighter]:
    """Those whom the present post's account plays."""
    return [fighter for fighter in fight.fighters.values() if fighter.player in fight.accounts]
