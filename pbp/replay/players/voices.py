"""Whose word counts: a player's for the characters that their account plays, and the Storyteller's for anyone."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.model.action import Action, Guess, Reading
from pbp.model.thread import account_name, account_of, accounts_of, is_moderator
from pbp.replay.blows.open_blows import the_one_who_owes
from pbp.replay.handlers import MECHANICS
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import NAMELESS, Fighter
from pbp.replay.stated import was_rolled

_ACTOR: frozenset[Guess] = frozenset(("actor",))


def seat_players(fight: Fight, readings: Sequence[Reading]) -> None:
    """A character is played by their sheet's player, or else by the first account that acts for them."""
    accounts = fight.posters = {account for reading in readings for account in accounts_of(reading.post)}
    named = {name: account_name(each.sheet.player or "") for name, each in fight.fighters.items() if each.sheet}
    # A sheet may give its player by a name that is no account's.
    players = fight.players = {name: player for name, player in named.items() if player in accounts}
    deeds = [(reading.post, action) for reading in readings for action in reading.actions if _plays_them(action)]
    seated = set(players.values())
    show_faces = {name for post, action in deeds if action.faces for name in accounts_of(post)}
    do_more = {name for post, action in deeds if not _is_a_roll(action) for name in accounts_of(post)}
    fight.rollers = show_faces - do_more - seated
    rolled_for = {(post.author, action.actor) for post, action in deeds if action.has_figures}
    give_figures = {author for author, _ in rolled_for}
    soaked_for = {
        action.actor
        for reading in readings
        for action in reading.actions
        if action.kind == "soak" and reading.post.author not in give_figures
    }
    for post, action in deeds:
        name, own = action.actor or "", accounts_of(post)
        if is_moderator(post, fight.moderators):
            # They may only be rolling for an absent player, or saying what a slow one does.
            may_claim = name not in named and (action.has_figures or name not in soaked_for)
        else:
            only_says_so = post.author in give_figures and (post.author, name) not in rolled_for
            may_claim = own.isdisjoint(seated | fight.rollers) and not only_says_so
        if may_claim and name not in players:
            players[name] = account_of(post)
            seated |= own
    for name, player in named.items():
        if player:
            players.setdefault(name, player)
    for name, fighter in fight.fighters.items():
        fighter.player = players.get(name)
    by_storyteller = {action.actor for post, action in deeds if is_moderator(post, fight.moderators)}
    fight.shared = {
        name for name, player in players.items() if name in by_storyteller and player not in fight.moderators
    }


def _is_a_roll(action: Action) -> bool:
    return was_rolled(action) or action.kind == "initiative"


def _plays_them(action: Action) -> bool:
    plain = "actor" not in action.guessed and "bot-answer" not in action.notes
    return plain and action.actor is not None and action.kind in MECHANICS and action.kind not in ("takes", "soak")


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
    by_a_dice_bot = "bot-answer" in action.notes or (
        _is_a_roll(action) and not fight.accounts.isdisjoint(fight.rollers)
    )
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
