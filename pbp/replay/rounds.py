"""Rounds, scenes, and gaps in the thread."""

from collections.abc import Iterable

from pbp.model.move import NewScene, Reading, Round
from pbp.replay.blows.outcome import land, settle
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import sure
from pbp.replay.state.turn import Turn
from pbp.replay.traits.gifts import allow_for_any_gift
from pbp.replay.traits.healing import regenerate_unrolled
from pbp.replay.traits.raging_up import collapse
from pbp.replay.turns.states import age_effects


def opens_with_preparation(readings: Iterable[Reading]) -> bool:
    """Whether the next marker is "Round 1", so that what comes before it is in no round."""
    for reading in readings:
        for move in reading.moves:
            if isinstance(move, Round | NewScene):
                return isinstance(move, Round) and move.number is not None and move.number.value == 1
    return False


def mark_round(fight: Fight, move: Round) -> None:
    if move.number:
        _mark_numbered(fight, move.number.value)
    else:
        _mark_unnumbered(fight)
    fight.round_posters.add(fight.author)
    if doubts := fight.judge.hearing.doubts:
        for fighter in fight.fighters.values():
            fighter.turn.facts |= doubts


def _mark_numbered(fight: Fight, number: int) -> None:
    another_fight = fight.by_moderator and number == 1 != fight.round
    if fight.round is not None and number <= fight.round and not another_fight:
        return
    if fight.rounds == "marked" and fight.round_is_empty and not fight.numbered:
        fight.round = number  # it only gives a number to the round just begun
    else:
        _begin_round(fight, number, numbered=True)


def _mark_unnumbered(fight: Fight) -> None:
    """A player who says "new round" before posting in this one is only repeating its marker."""
    newcomer = fight.author not in fight.round_posters and not fight.by_moderator
    if fight.rounds == "marked" and (fight.round_is_empty or newcomer):
        return
    present = fight.round or (0 if fight.round_is_empty else 1)
    _begin_round(fight, present + 1, numbered=False)


def _begin_round(fight: Fight, number: int, numbered: bool) -> None:
    _end_round(fight, carry_actions=fight.rounds == "preparation")
    fight.round, fight.rounds, fight.numbered = number, "marked", numbered


def _end_round(fight: Fight, carry_actions: bool = False) -> None:
    for fighter in fight.fighters.values():
        _end_turn(fight, fighter, carry_actions)
    for blow in fight.blows.recent:
        _lapse(fight, blow)
    fight.blows.recent = [blow for blow in fight.blows.recent if not blow.expired]
    fight.called_difficulties, fight.round_posters, fight.round_is_empty = set(), set(), True


def _end_turn(fight: Fight, fighter: Fighter, carry_actions: bool) -> None:
    # One felled in this very post has had no chance to rage up.
    if not any(blow.last_post == fight.post and blow.attacker is None for blow in fight.blows.at[fighter][-2:]):
        collapse(fight, fighter)
    if fight.rounds == "marked":
        regenerate_unrolled(fight, fighter)
    fighter.turn = fighter.turn.next() if carry_actions else Turn()
    fight.blows.cuts.pop(fighter, None)
    fighter.announced.clear()
    age_effects(fighter, fight.round or 0)


def _lapse(fight: Fight, blow: Exchange) -> None:
    """An attack that nobody answered goes ahead, and a wound that nobody posted is counted."""
    blow.lapses += 1
    unposted = blow.wound.taken is None and (blow.wound.worked_out or blow.wound.levels is None)
    if not blow.defense.answered:
        blow.defense.answered, blow.wound.landed_after = True, blow.lapses
        settle(fight, blow)
    elif blow.target and unposted:
        land(fight, blow, blow.target)


def end_the_fight(fight: Fight) -> None:
    _end_round(fight)
    fight.is_over = True


def new_scene(fight: Fight, move: NewScene, posts_to_come: Iterable[Reading]) -> None:
    marked_below = any(isinstance(each, Round) and each.start > move.start for each in fight.reading.moves)
    _end_round(fight)
    fight.round, fight.is_over = None, False
    fight.rounds = "preparation" if marked_below or opens_with_preparation(posts_to_come) else "guessed"
    for fighter in fight.fighters.values():
        fighter.effects = {name: effect for name, effect in fighter.effects.items() if effect.is_standing}
        fighter.initiative, fighter.frenzy = None, sure(None)


def cross_gap(fight: Fight) -> None:
    """Anything may have happened in posts that this copy lacks."""
    fight.after_gap = True
    if fight.rounds == "marked":
        fight.rounds, fight.round = "guessed", None
    fight.last_actors = set()
    for fighter in fight.fighters.values():
        fight.doubt(fighter, "form", "wounds", "points", "frenzy")
        fight.doubt_open_blows(fighter)
        fighter.turn = Turn(facts=fight.judge.guess("round", fighter.name))
        allow_for_any_gift(fight, fighter)
    fight.blows.close()
