"""Which account plays each character."""

from collections.abc import Sequence

from pbp.model.action import Action, Reading
from pbp.model.thread import account_name, account_of, accounts_of, is_moderator
from pbp.replay.handlers import MECHANICS
from pbp.replay.state.fight import Fight
from pbp.replay.stated import was_rolled


def seat_players(fight: Fight, readings: Sequence[Reading]) -> None:
    """A character is played by their sheet's player, or else by the first account that acts for them."""
    accounts = fight.posters = {account for reading in readings for account in accounts_of(reading.post)}
    named = {name: account_name(each.sheet.player or "") for name, each in fight.fighters.items() if each.sheet}
    # A sheet may give its player by a name that is no account's.
    players = fight.players = {name: player for name, player in named.items() if player in accounts}
    deeds = [(reading.post, action) for reading in readings for action in reading.actions if _plays_them(action)]
    seated = set(players.values())
    show_faces = {name for post, action in deeds if action.faces for name in accounts_of(post)}
    do_more = {name for post, action in deeds if not is_a_roll(action) for name in accounts_of(post)}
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


def is_a_roll(action: Action) -> bool:
    return was_rolled(action) or action.kind == "initiative"


def _plays_them(action: Action) -> bool:
    plain = "actor" not in action.guessed and "bot-answer" not in action.notes
    return plain and action.actor is not None and action.kind in MECHANICS and action.kind not in ("takes", "soak")
