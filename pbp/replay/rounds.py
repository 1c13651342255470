"""Rounds, scenes, and gaps in the thread."""

from collections.abc import Iterable

from pbp.model.action import Action, Reading
from pbp.replay.fight import Fight
from pbp.replay.fighter import ActiveGift, Turn
from pbp.replay.healing import collapse
from pbp.replay.landing import land, settle
from pbp.replay.record import sure
from pbp.replay.rolling import doubt_open_blows
from pbp.replay.turns import next_turn


def opens_with_preparation(readings: Iterable[Reading]) -> bool:
    """Whether the next marker is "Round 1", so that what comes before it is in no round."""
    first = next((action for reading in readings for action in reading.actions if action.kind in ("round", "new-scene")), None)
    return first is not None and first.kind == "round" and first.amount is not None and first.amount.value == 1


def mark_round(fight: Fight, action: Action) -> None:
    author = fight.reading.post.author
    if action.amount:
        number = action.amount.value
        repeated = fight.round is not None and number <= fight.round
        repeated = repeated and not (number == 1 != fight.round and fight.by_moderator)  # another fight
        if fight.round_is_empty and fight.rounds == "marked" and not repeated and not fight.numbered:
            fight.round, repeated = number, True
    else:
        number = (fight.round or (0 if fight.round_is_empty else 1)) + 1
        newcomer = author not in fight.round_posters and not fight.by_moderator
        repeated = fight.rounds == "marked" and (fight.round_is_empty or newcomer)
    if not repeated:
        _turn_over(fight, prepared=fight.rounds == "preparation")
        fight.round, fight.rounds, fight.numbered = number, "marked", action.amount is not None
    fight.round_posters.add(author)


def _turn_over(fight: Fight, prepared: bool = False) -> None:
    for fighter in fight.fighters.values():
        if not any(blow.last_post == fight.post and blow.attacker is None for blow in fighter.incoming[-2:]):
            collapse(fight, fighter)  # one felled in this very post has had no chance to rage up
        fighter.turn = next_turn(fighter.turn) if prepared else Turn()
        fighter.parry = None
        fighter.announced.clear()
        for name, active in list(fighter.gifts.items()):
            if active.last_round is not None and (fight.round or 0) >= active.last_round:
                del fighter.gifts[name]
            elif active.last_round is not None and (fight.round or 0) + 1 == active.last_round:
                active.certain = False  # whether the round of its activation counts is not said
    for exchange in fight.recent:
        exchange.lapses += 1
        if not exchange.answered:
            exchange.answered, exchange.landed_after = True, exchange.lapses
            settle(fight, exchange)
        elif exchange.target and exchange.taken is None and (exchange.worked_out or exchange.levels is None):
            land(fight, exchange)
    fight.recent = [exchange for exchange in fight.recent if exchange.lapses < 2]
    fight.called_difficulties = set()
    fight.round_posters, fight.round_is_empty = set(), True


def new_scene(fight: Fight, prepared: bool) -> None:
    _turn_over(fight)
    fight.round, fight.rounds = None, "preparation" if prepared else "guessed"
    for fighter in fight.fighters.values():
        fighter.gifts.clear()
        fighter.initiative, fighter.frenzy = None, sure(None)


def cross_gap(fight: Fight) -> None:
    """Anything may have happened in posts that this copy lacks."""
    fight.after_gap = True
    if fight.rounds == "marked":
        fight.rounds, fight.round = "guessed", None
    fight.last_actors, fight.recent = set(), []
    for fighter in fight.fighters.values():
        fighter.doubt("form", "health", "points", "frenzy")
        doubt_open_blows(fighter)
        fighter.incoming, fighter.outgoing = [], []
        fighter.turn = Turn(unsure=True, post=0)
        for name, gift in fight.rules.gifts.items():
            if name not in fighter.gifts and gift.lasts not in ("always", "instant") and fighter.has_gift(gift):
                fighter.gifts[name] = ActiveGift(gift, None, certain=False)
