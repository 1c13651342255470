"""Splitting an action, and the dice that each part loses."""

from itertools import pairwise

from pbp.model.action import Action
from pbp.replay.state.facts import guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.state.turn import Turn
from pbp.replay.stated import amount_of, figure_for
from pbp.replay.turns.limits import forbid
from pbp.rules.pools import split_penalty

# What an action may have lost, where its split is not known.
ANY_PENALTY = (-2, -3, -4, -5, -6)


def split_slot(lost: Record[int] | None, why: str = "", tempting: tuple[int, ...] = ()) -> Slot:
    return Slot("split", "split", lost, "split-pool", why, (), tempting)


def no_dice_left(split: Slot) -> str:
    return f"{split.why}, which leaves none. An action with no dice cannot be taken."


def declare_split(fight: Fight, fighter: Fighter, action: Action) -> None:
    turn, done = fighter.turn, fighter.turn.done
    if "rage-action" in action.notes:
        done.rage_split = 1
        _forbid_splitting_rage(fight, fighter)
        return
    if turn.split and not action.amount:
        return
    if not turn.split and done.actions > done.bought_taken:
        fight.judge.notice("action-count", "This split is declared after a roll that it should have come before.")
        done.split_taken = 1
    if action.amount:
        turn.split = action.amount.value
    else:
        turn.split = max(len(action.plan), len(_standard_actions(fight, fighter)) - done.bought, 2)
    turn.plan, done.split_guessed = action.plan, not action.amount
    _check_may_split(fight, fighter)


def _standard_actions(fight: Fight, fighter: Fighter) -> list[Action]:
    """This post's attacks and defenses, but for those called Rage actions."""
    combat = (*fight.in_post(fighter, "attack"), *fight.in_post(fighter, "defense"))
    return [action for action in combat if "rage-action" not in action.notes]


def _check_may_split(fight: Fight, fighter: Fighter) -> None:
    if fight.switches.split == "banned":
        fight.judge.differs("split-pool", "This board does not allow split actions.")
    elif fighter.frenzy.always(bool):
        forbid(fight, fighter, "frenzy-action", "A Garou in frenzy cannot split an action.")


def _forbid_splitting_rage(fight: Fight, fighter: Fighter) -> None:
    forbid(fight, fighter, "rage-action", "An action bought with Rage cannot be split; only the standard one can.")


def as_split_rage_action(fight: Fight, fighter: Fighter, action: Action) -> Slot | None:
    """The dice that it loses, if this is a Rage action that the player has split."""
    if "rage-action" not in action.notes:
        return None
    penalty = figure_for(action, "split")
    if not penalty and not fighter.turn.done.rage_split:
        return None
    _forbid_splitting_rage(fight, fighter)
    fighter.turn.facts |= fight.judge.guess("round", fighter.name)
    return split_slot(sure(penalty) if penalty else sure(*ANY_PENALTY, 0))


def take_place_in_split(fight: Fight, fighter: Fighter, action: Action) -> Slot:
    """The dice that an attack or a defense loses: none, unless it is the next part of a split."""
    turn, done = fighter.turn, fighter.turn.done
    if "rage-action" in action.notes:
        done.bought_taken += 1
        return _unsplit(turn)
    penalty = figure_for(action, "split")
    if not turn.split:
        _infer_split(fight, fighter, action, penalty)
    if not turn.split or done.split_taken >= turn.split:
        return _unsplit(turn)
    done.split_taken += 1
    if action.ordinal and done.split_taken < action.ordinal <= turn.split and done.bought_taken:
        done.split_taken, done.bought_taken = done.split_taken + 1, done.bought_taken - 1  # one was taken for Rage's
    return _rung(turn, action, penalty) if fight.switches.split == "ladder" else split_slot(None)


def share_of_a_split(fight: Fight, fighter: Fighter, action: Action) -> Slot:
    """For getting up or breaking free, which a declared split may or may not be counting."""
    turn = fighter.turn
    if turn.done.split_taken >= turn.split and figure_for(action, "split") is None:
        return _unsplit(turn)
    turn.facts |= fight.judge.guess("round", fighter.name)
    slot = take_place_in_split(fight, fighter, action)
    slot.rating = slot.rating and slot.rating.also(0)
    return slot


def _infer_split(fight: Fight, fighter: Fighter, action: Action, penalty: int | None) -> None:
    """A split that shows only in its penalty, or is declared further down the post."""
    turn, done = fighter.turn, fighter.turn.done
    combat = _standard_actions(fight, fighter)
    says_so, alone = bool(penalty) or "split" in action.notes, len(combat) < 2
    goes_on = (action.ordinal or 0) > 1 or penalty == -split_penalty(turn.carried_split, turn.carried_taken + 1)
    finishes_the_last = turn.carried_split and (goes_on or (alone and action.ordinal != 1))
    if says_so and finishes_the_last:
        turn.split, done.split_taken, done.split_guessed = turn.carried_split, turn.carried_taken, 1
    elif says_so or (not alone and _shows_a_split(action, combat, turn)):
        below = [each for each in fight.later(fighter, "split") if each.amount and "rage-action" not in each.notes]
        by_penalty = -(penalty or 0) - (action.ordinal or 1) + 1
        turn.split = amount_of(below[0]) if below else max(len(combat) - done.bought, by_penalty, 2)
        done.split_guessed = alone and not below
        turn.facts |= fight.judge.guess("round", fighter.name, not says_so and not below)
        _check_may_split(fight, fighter)


def _shows_a_split(action: Action, combat: list[Action], turn: Turn) -> bool:
    """By an unlabelled penalty of the right size, or by like pools that step down one die at a time."""
    if any(term.role == "bare" and term.figure and term.figure.value == -len(combat) for term in action.terms):
        return True
    pools = [each.pool.value for each in combat if each.pool and each.what == combat[0].what and not each.terms]
    return len(pools) == len(combat) > 1 + turn.done.bought and all(a - b == 1 for a, b in pairwise(pools))


def _unsplit(turn: Turn) -> Slot:
    lost = sure(0, -split_penalty(turn.carried_split, turn.carried_taken + 1)) if turn.carried_split else ZERO
    return split_slot(lost.on(turn.facts), "This action is not part of a split, so it loses no dice")


def _rung(turn: Turn, action: Action, penalty: int | None) -> Slot:
    places = _places(turn, action)
    lost = [-split_penalty(turn.split, place) for place in places]
    says_so = penalty or action.ordinal or "split" in action.notes
    if turn.done.bought > turn.done.bought_taken and not says_so:
        lost.append(0)  # it may be the action that Rage bought
    larger_than_guessed = bool(turn.done.split_guessed) and penalty is not None and penalty < lost[0]
    why = f"Action {places[0]} of a split into {turn.split} loses {-lost[0]} dice"
    tempting = (0, *range(-turn.split - places[0] - 1, -1))
    return split_slot(record(lost, (), turn.facts | guess("round", when=larger_than_guessed)), why, tempting)


def _places(turn: Turn, action: Action) -> list[int]:
    """Which of the split's actions this may be, the likeliest first."""
    place = turn.done.split_taken
    if action.ordinal and place <= action.ordinal <= turn.split:
        place = action.ordinal
    if len(turn.plan) > 1 and turn.plan.count(action.kind) == 1 and action.kind in turn.plan[: turn.split]:
        return [place, turn.plan.index(action.kind) + 1]
    if action.kind == "defense" and not turn.plan:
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
