"""How many attacks and defenses a character has in a round."""

import re

from pbp.model.move import Attack, Defense, Round, Spend, Split, Tally
from pbp.replay.state.facts import NONE, Facts, from_sheet, guess
from pbp.replay.state.fight import MOVES_A_POST, Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import shows_pool
from pbp.replay.turns.limits import check_able, check_limit
from pbp.replay.turns.splits import as_split_rage_action, split_slot, take_place_in_split
from pbp.replay.turns.states import FULL_DEFENSE
from pbp.replay.wording import plural

_MORE_ACTIONS = re.compile(r"(?i)\b(?:rage|split|r\d)\b")


def take_action(fight: Fight, fighter: Fighter, move: Attack | Defense) -> Slot:
    """Count an attack or a defense, and give the dice that it loses to a split."""
    check_able(fight, fighter)
    if isinstance(move, Defense) and FULL_DEFENSE in fighter.effects:
        return _on_full_defense(fighter)
    if forbidden := as_split_rage_action(fight, fighter, move):
        return forbidden
    split = take_place_in_split(fight, fighter, move)
    if isinstance(move, Attack):
        fighter.turn.done.attacks += 1
    else:
        fighter.turn.done.defenses += 1
    _check_count(fight, fighter, move)
    return split


def _on_full_defense(fighter: Fighter) -> Slot:
    """Any number of defenses, each with a die less than the last. Only some editions have it."""
    earlier = fighter.turn.done.defenses
    fighter.turn.done.defenses += 1
    why = f"On full defense, defense number {earlier + 1} loses {plural(earlier, 'die')}"
    return split_slot(sure(-earlier).on(guess("round", fighter.name, earlier)), why, tempting=(0,))


def _check_count(fight: Fight, fighter: Fighter, move: Attack | Defense) -> None:
    turn, done = fighter.turn, fighter.turn.done
    paid_below = _rage_spent_below(fight, fighter)
    if done.bought_taken and not done.extra_actions + paid_below + turn.spare + fighter.granted_actions:
        _allow_unpaid(fight, fighter)
    allowed = turn.allowance + done.unpaid + paid_below + fighter.granted_actions
    at_most = allowed + turn.spare
    if done.actions <= at_most:
        return
    if fight.is_tangled and fight.by_moderator and fight.is_the_storytellers(fighter):
        return  # how often an enemy acts is theirs to say
    message = f"{fighter.name} has {plural(allowed, 'action')} this round, and this is"
    summed = any(term.role != "carry" for term in move.terms)
    worked_in_full = summed or move.faces or (move.pool and move.successes)
    if isinstance(move, Attack) and done.attacks > at_most and worked_in_full:
        message += f" attack number {done.attacks}. More take a split or Rage."
        check_limit(
            fight,
            fighter,
            "action-count",
            lambda _: True,
            message,
            stated=done.attacks,
            expected=allowed,
            on=_doubt_of_the_count(fight, fighter, move, at_most),
        )
    elif fight.rounds != "preparation" and "action-count" not in turn.broken:
        _remark(fight, f"{message} number {done.actions}, counting defenses.")


def _remark(fight: Fight, message: str) -> None:
    """In a tangled fight it is likelier that pbp has missed a marker, a spend or a split."""
    if fight.is_tangled:
        fight.judge.loose_end(message)
    else:
        fight.judge.notice("action-count", message)


def _doubt_of_the_count(fight: Fight, fighter: Fighter, move: Attack | Defense, at_most: int) -> Facts:
    """The count hangs on every marker, spend and split. One attack may also have been read as two."""
    others = [each for each in fight.in_post(fighter, Attack) if each.start != move.start]
    in_halves = any(not shows_pool(each) and (each.successes or each.difficulty or each.guessed) for each in others)
    several_over = any(not each.ordinal for each in fight.later(fighter, Attack))
    may_have_missed_a_move = fight.is_tangled and not _shows_every_attack(fight, fighter, at_most)
    in_doubt = may_have_missed_a_move or in_halves or several_over or _hints_at_more_actions(fight)
    doubt = fight.judge.guess("round", fighter.name, in_doubt)
    doubt |= from_sheet("rating", fighter.name) if fighter.granted_actions else NONE
    return doubt | (fighter.unknown_kind if fight.by_moderator else NONE)


def _shows_every_attack(fight: Fight, fighter: Fighter, at_most: int) -> bool:
    """This one post has too many, each worked in full, and is neither guessed at nor too long to look through."""
    worked = sum(shows_pool(each) and each.successes is not None for each in fight.in_post(fighter, Attack))
    return worked > at_most and not fight.has_guesses and len(fight.reading.moves) <= MOVES_A_POST


def _hints_at_more_actions(fight: Fight) -> bool:
    """The post speaks of Rage, a split or a new round, in words that were not read as any."""
    is_read = any(isinstance(each, Spend | Split | Round | Tally) for each in fight.reading.moves)
    return not is_read and _MORE_ACTIONS.search(fight.reading.post.text) is not None


def _rage_spent_below(fight: Fight, fighter: Fighter) -> int:
    spends = fight.later(fighter, Spend)
    return sum(spend.points.value for spend in spends if spend.point == "rage" and spend.purpose in ("action", None))


def _allow_unpaid(fight: Fight, fighter: Fighter) -> None:
    if not fighter.turn.done.unpaid:
        _remark(fight, "This is called a Rage action, but I saw no Rage spent for it.")
        fight.doubt(fighter, "points")
    fighter.turn.done.unpaid += 1
