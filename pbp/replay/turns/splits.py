"""Splitting an action, and the dice that each part loses."""

from itertools import pairwise

from pbp.model.move import Attack, Defense, Roll, Split
from pbp.replay.state.facts import guess, since
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.state.turn import Turn
from pbp.replay.stated import figure_for
from pbp.replay.turns.limits import forbid
from pbp.rules.pools import split_penalty

# What an action may have lost, where its split is not known.
ANY_PENALTY = (-2, -3, -4, -5, -6)


def split_slot(lost: Record[int] | None, why: str = "", tempting: tuple[int, ...] = ()) -> Slot:
    return Slot("split", "split", lost, "split-pool", why, (), tempting)


def no_dice_left(split: Slot) -> str:
    return f"{split.why}, which leaves none. An action with no dice cannot be taken."


def declare_split(fight: Fight, fighter: Fighter, move: Split) -> None:
    turn, done = fighter.turn, fighter.turn.done
    if "rage-action" in move.notes:
        done.rage_split = 1
        _forbid_splitting_rage(fight, fighter)
        return
    if turn.split and not move.actions:
        return
    if not turn.split and done.actions > done.bought_taken:
        fight.judge.notice("action-count", "This split is declared after a roll that it should have come before.")
        done.split_taken = 1
    if move.actions:
        turn.split = move.actions.value
    else:
        turn.split = max(len(move.plan), len(_standard_actions(fight, fighter)) - done.bought, 2)
    turn.plan, done.split_guessed = move.plan, not move.actions
    _check_may_split(fight, fighter)


def _standard_actions(fight: Fight, fighter: Fighter) -> list[Attack | Defense]:
    """This post's attacks and defenses, but for those called Rage actions."""
    combat: list[Attack | Defense] = [*fight.in_post(fighter, Attack), *fight.in_post(fighter, Defense)]
    return [move for move in combat if "rage-action" not in move.notes]


def _check_may_split(fight: Fight, fighter: Fighter) -> None:
    if fight.switches.split == "banned":
        fight.judge.differs("split-pool", "This board does not allow split actions.")
    elif fighter.frenzy.always(bool):
        forbid(fight, fighter, "frenzy-action", "A Garou in frenzy cannot split an action.")


def _forbid_splitting_rage(fight: Fight, fighter: Fighter) -> None:
    forbid(fight, fighter, "rage-action", "An action bought with Rage cannot be split; only the standard one can.")


def as_split_rage_action(fight: Fight, fighter: Fighter, move: Roll) -> Slot | None:
    """The dice that it loses, if this is a Rage action that the player has split."""
    if "rage-action" not in move.notes:
        return None
    penalty = figure_for(move, "split")
    if not penalty and not fighter.turn.done.rage_split:
        return None
    _forbid_splitting_rage(fight, fighter)
    fighter.turn.facts |= fight.judge.guess("round", fighter.name)
    return split_slot(sure(penalty) if penalty else sure(*ANY_PENALTY, 0))


def take_place_in_split(fight: Fight, fighter: Fighter, move: Roll) -> Slot:
    """The dice that an attack or a defense loses: none, unless it is the next part of a split."""
    turn, done = fighter.turn, fighter.turn.done
    if "rage-action" in move.notes:
        done.bought_taken += 1
        return _unsplit(turn)
    penalty = figure_for(move, "split")
    if not turn.split:
        _infer_split(fight, fighter, move, penalty)
    if not turn.split or done.split_taken >= turn.split:
        return _unsplit(turn)
    done.split_taken += 1
    if move.ordinal and done.split_taken < move.ordinal <= turn.split and done.bought_taken:
        done.split_taken, done.bought_taken = done.split_taken + 1, done.bought_taken - 1  # one was taken for Rage's
    return _rung(fight, fighter, move, penalty) if fight.switches.split == "ladder" else split_slot(None)


def share_of_a_split(fight: Fight, fighter: Fighter, move: Roll) -> Slot:
    """For getting up or breaking free, which a declared split may or may not be counting."""
    turn = fighter.turn
    if turn.done.split_taken >= turn.split and figure_for(move, "split") is None:
        return _unsplit(turn)
    turn.facts |= fight.judge.guess("round", fighter.name)
    slot = take_place_in_split(fight, fighter, move)
    slot.rating = slot.rating and slot.rating.also(0)
    return slot


def _infer_split(fight: Fight, fighter: Fighter, move: Roll, penalty: int | None) -> None:
    """A split that shows only in its penalty, or is declared further down the post."""
    turn, done = fighter.turn, fighter.turn.done
    combat = _standard_actions(fight, fighter)
    says_so, alone = bool(penalty) or "split" in move.notes, len(combat) < 2
    goes_on = (move.ordinal or 0) > 1 or penalty == -split_penalty(turn.carried_split, turn.carried_taken + 1)
    finishes_the_last = turn.carried_split and (goes_on or (alone and move.ordinal != 1))
    if says_so and finishes_the_last:
        turn.split, done.split_taken, done.split_guessed = turn.carried_split, turn.carried_taken, 1
    elif says_so or (not alone and _shows_a_split(move, combat, turn)):
        below = [
            each.actions for each in fight.later(fighter, Split) if each.actions and "rage-action" not in each.notes
        ]
        by_penalty = -(penalty or 0) - (move.ordinal or 1) + 1
        turn.split = below[0].value if below else max(len(combat) - done.bought, by_penalty, 2)
        done.split_guessed = alone and not below
        turn.facts |= fight.judge.guess("round", fighter.name, not says_so and not below)
        _check_may_split(fight, fighter)


def _shows_a_split(move: Roll, combat: list[Attack | Defense], turn: Turn) -> bool:
    """By an unlabelled penalty of the right size, or by like pools that step down one die at a time."""
    if any(term.role == "bare" and term.figure and term.figure.value == -len(combat) for term in move.terms):
        return True
    ways = {each.weapon if isinstance(each, Attack) else each.way for each in combat}
    pools = [each.pool.value for each in combat if each.pool and not each.terms and len(ways) == 1]
    return len(pools) == len(combat) > 1 + turn.done.bought and all(a - b == 1 for a, b in pairwise(pools))


def _unsplit(turn: Turn) -> Slot:
    lost = sure(0, -split_penalty(turn.carried_split, turn.carried_taken + 1)) if turn.carried_split else ZERO
    return split_slot(lost.on(turn.facts), "This action is not part of a split, so it loses no dice")


def _rung(fight: Fight, fighter: Fighter, move: Roll, penalty: int | None) -> Slot:
    turn = fighter.turn
    places = _places(turn, move)
    lost = [-split_penalty(turn.split, place) for place in places]
    says_so = penalty or move.ordinal or "split" in move.notes
    if turn.done.bought > turn.done.bought_taken and not says_so:
        lost.append(0)  # it may be the action that Rage bought
    larger_than_guessed = bool(turn.done.split_guessed) and penalty is not None and penalty < lost[0]
    why = f"Action {places[0]} of a split into {turn.split} loses {-lost[0]} dice"
    tempting = (0, *range(-turn.split - places[0] - 1, -1))
    begins_here = fight.in_post(fighter, Split) and not turn.before_this_post.actions
    facts = since(fight.post, turn.facts) if begins_here else turn.facts
    return split_slot(record(lost, (), facts | guess("round", when=larger_than_guessed)), why, tempting)


def _places(turn: Turn, move: Roll) -> list[int]:
    """Which of the split's actions this may be, the likeliest first."""
    place = turn.done.split_taken
    if move.ordinal and place <= move.ordinal <= turn.split:
        place = move.ordinal
    if len(turn.plan) > 1 and turn.plan.count(move.kind) == 1 and move.kind in turn.plan[: turn.split]:
        return [place, turn.plan.index(move.kind) + 1]
    if isinstance(move, Defense) and not turn.plan:
        return [place, turn.split]  # a defense is often kept for last
    return [place]


def note_split_taken(fighter: Fighter, offered: Slot | None, used: list[Slot]) -> None:
    """An action that could have been either, and lost no dice, was the one bought with Rage."""
    if offered is None or not offered.loses_dice:
        return
    lost = next((slot.rating for slot in used if slot.role == "split"), None)
    if lost and lost.readings == (0,):
        fighter.turn.done.split_taken -= 1
        fighter.turn.done.bought_taken += 1
