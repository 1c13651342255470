"""Whose word counts: a player's for the characters that their account plays, and the Storyteller's for anyone."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.model.move import Guess, Initiative, Move, Reading, Roll, Soak, Wound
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
    deeds = [(reading.post, move) for reading in readings for move in reading.moves if _plays_them(move)]
    seated = set(players.values())
    show_faces = {name for post, move in deeds if isinstance(move, Roll) and move.faces for name in accounts_of(post)}
    do_more = {name for post, move in deeds if not _is_a_roll(move) for name in accounts_of(post)}
    fight.rollers = show_faces - do_more - seated
    rolled_for = {(post.author, move.actor) for post, move in deeds if move.has_figures}
    give_figures = {author for author, _ in rolled_for}
    soaked_for = {
        move.actor
        for reading in readings
        for move in reading.moves
        if isinstance(move, Soak) and reading.post.author not in give_figures
    }
    for post, move in deeds:
        name, own = move.actor or "", accounts_of(post)
        if is_moderator(post, fight.moderators):
            # They may only be rolling for an absent player, or saying what a slow one does.
            may_claim = name not in named and (move.has_figures or name not in soaked_for)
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
    by_storyteller = {move.actor for post, move in deeds if is_moderator(post, fight.moderators)}
    fight.shared = {
        name for name, player in players.items() if name in by_storyteller and player not in fight.moderators
    }


def _is_a_roll(move: Move) -> bool:
    return isinstance(move, Initiative) or (isinstance(move, Roll) and was_rolled(move))


def _plays_them(move: Move) -> bool:
    plain = "actor" not in move.guessed and "bot-answer" not in move.notes
    return plain and move.actor is not None and isinstance(move, MECHANICS) and not isinstance(move, Wound | Soak)


def with_its_actor(fight: Fight, move: Move) -> Move:
    """The Storyteller's account is no character: its move is by whichever of theirs owes one, or by one unnamed."""
    if _is_the_storyteller(fight, move.other):
        move = move.against(None)
    if _is_the_storyteller(fight, move.actor) or (move.actor is None and isinstance(move, MECHANICS)):
        theirs = tuple(each.name for each in _may_move(fight) if not each.nameless)
        guessed, notes = move.guessed | _ACTOR if theirs else move.guessed - _ACTOR, move.notes - {"by-account"}
        move = replace(move, actor=NAMELESS, stand_ins=move.stand_ins or theirs, guessed=guessed, notes=notes)
    if move.stand_ins and (owing := the_one_who_owes(fight, move)):
        # The fight bears the guess out, or corrects it.
        # That a player's character owes a roll does not show that the Storyteller is making it for them.
        for_a_player = fight.by_moderator and not fight.is_the_storytellers(fight.fighters[owing])
        if for_a_player and move.actor not in (owing, NAMELESS) and _was_only_guessed_at(fight, owing):
            return move
        borne_out = (owing == move.actor and not (for_a_player and "actor" in move.guessed)) or move.actor == NAMELESS
        move = replace(move, actor=owing, guessed=move.guessed - _ACTOR if borne_out else move.guessed | _ACTOR)
    return move


def _was_only_guessed_at(fight: Fight, name: str) -> bool:
    """As the target of the last blow at them."""
    return any(blow.is_aimed_by_guess for blow in fight.blows.at[fight.fighters[name]][-1:])


def _is_the_storyteller(fight: Fight, name: str | None) -> bool:
    fighter = fight.fighters.get(name or "")
    return name is not None and account_name(name) in fight.moderators and not (fighter and fighter.sheet)


def _may_move(fight: Fight) -> list[Fighter]:
    """Those whom the present post's account is likely to move."""
    own = [] if fight.by_moderator else fight.own_characters
    return own or [each for each in fight.fighters.values() if fight.is_the_storytellers(each)]


def speaks_for(fight: Fight, fighter: Fighter, move: Move) -> bool:
    by_a_dice_bot = "bot-answer" in move.notes or (_is_a_roll(move) and not fight.accounts.isdisjoint(fight.rollers))
    if by_a_dice_bot or fighter.player is None:
        return True
    if fight.by_moderator or fighter.player in fight.accounts:
        return True
    if any(each.sheet for each in fight.own_characters):
        return False
    # Where no moderator is named, this may be the Storyteller. Where the sheet's player never posts, it may be them.
    return not fight.moderators or (fighter.player not in fight.posters and not fight.own_characters)
