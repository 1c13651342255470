"""Whose word counts: a player's for their own characters, and the Storyteller's for anyone."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.model.action import Action, Guess, Reading
from pbp.model.thread import account_name, accounts_of, is_moderator
from pbp.replay.blows.landing import settle
from pbp.replay.blows.pairing import the_one_who_owes
from pbp.replay.handlers import MECHANICS, STEPS
from pbp.replay.rolls.roll import Result
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import NAMELESS, Fighter
from pbp.replay.stated import amount_of, was_rolled
from pbp.rules.health import hurt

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
    for post, action in deeds:
        name, own = action.actor or "", accounts_of(post)
        if is_moderator(post, fight.moderators):
            may_claim = name not in named  # they may only be rolling for an absent player
        else:
            only_says_so = post.author in give_figures and (post.author, name) not in rolled_for
            may_claim = own.isdisjoint(seated | fight.rollers) and not only_says_so
        if may_claim and name not in players:
            players[name] = account_name(post.author)
            seated |= own
    for name, player in named.items():
        if player:
            players.setdefault(name, player)
    for name, fighter in fight.fighters.items():
        fighter.player = players.get(name)


def _is_a_roll(action: Action) -> bool:
    return was_rolled(action) or action.kind == "initiative"


def _plays_them(action: Action) -> bool:
    plain = "actor" not in action.guessed and "bot-answer" not in action.notes
    return plain and action.actor is not None and action.kind in MECHANICS and action.kind not in ("takes", "soak")


def with_its_actor(fight: Fight, action: Action) -> Action:
    """The Storyteller's account is no character: its move is by whichever of theirs owes one, or by one unnamed."""
    if _is_the_storyteller(fight, action.target):
        action = replace(action, target=None)
    if _is_the_storyteller(fight, action.actor):
        theirs = tuple(name for name, each in fight.fighters.items() if _is_the_storytellers(fight, each))
        guessed, notes = action.guessed | _ACTOR if theirs else action.guessed - _ACTOR, action.notes - {"by-account"}
        action = replace(action, actor=NAMELESS, stand_ins=action.stand_ins or theirs, guessed=guessed, notes=notes)
    if action.stand_ins and (owing := the_one_who_owes(fight, action)):
        # The fight bears the guess out, or corrects it.
        borne_out = owing == action.actor or action.actor == NAMELESS
        action = replace(action, actor=owing, guessed=action.guessed - _ACTOR if borne_out else action.guessed | _ACTOR)
    return action


def _is_the_storyteller(fight: Fight, name: str | None) -> bool:
    fighter = fight.fighters.get(name or "")
    return name is not None and account_name(name) in fight.moderators and not (fighter and fighter.sheet)


def _is_the_storytellers(fight: Fight, fighter: Fighter) -> bool:
    return not fighter.nameless and (fighter.player is None or fighter.player in fight.moderators)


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


def announcer(fight: Fight, victim: Fighter, action: Action) -> Fighter | None:
    """The attacker, if their player is working their own blow through to the victim's wound."""
    if action.kind not in ("soak", "takes"):
        return None
    blows = (blow for blow in reversed(victim.incoming) if blow.taken is None and not blow.expired)
    return next((blow.attacker for blow in blows if blow.attacker and blow.attacker.player in fight.accounts), None)


def take_as_hearsay(fight: Fight, attacker: Fighter, victim: Fighter, action: Action) -> Result | None:
    """It is checked as the attacker's own figure. Where pbp cannot work the wound out, it is only a guess."""
    fight.judge.move.speaker = attacker.name
    blows = [blow for blow in victim.incoming if blow.attacker is attacker and blow.taken is None]
    before = [(blow.soak, blow.levels) for blow in blows]
    result = STEPS[action.kind](fight, victim, replace(action, target=attacker.name), None)
    for blow, (soak, levels) in zip(blows, before, strict=True):
        if blow.taken or blow.soak is not soak:
            blow.hearsay_in = fight.post
            if levels is None or blow.levels is None or blow.levels.value != levels.value:
                hearsay = fight.judge.guess("wounds", victim.name)
                blow.soak, blow.taken = blow.soak and blow.soak.on(hearsay), blow.taken and blow.taken.on(hearsay)
            settle(fight, blow)
    return result


def overhear(fight: Fight, fighter: Fighter, action: Action) -> None:
    """Another player's word changes nothing, but whoever takes it up has made no slip."""
    if action.kind in ("form", "shift") and action.form != fighter.form:
        fighter.suspect_form(action.form)
    elif action.kind == "takes":
        levels, kind = amount_of(action), action.damage_type or "lethal"
        fighter.health.enter(lambda now: now.also(hurt(now.value, levels, kind, fighter.mortal)))
    elif action.kind == "spend":
        fighter.may_have_paid(action.what, amount_of(action))
    elif action.has_figures:
        message = f"{fight.author} does not play {fighter.name}, so this roll is not counted."
        fight.judge.unchecked(message)
        for each in (fighter, *own_characters(fight)):
            each.doubt_open_blows(fight.judge.guess("blow"))
