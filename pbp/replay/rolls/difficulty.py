"""Judging a posted difficulty."""

from pbp.model.move import CalledDifficulty, Defense, Figure, Roll
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, record, sure
from pbp.rules.dice import EASIEST, SIDES


def call_difficulty(fight: Fight, move: CalledDifficulty) -> None:
    """One that a moderator names is accepted for the rest of the round."""
    if fight.by_moderator:
        fight.called_difficulties.add(move.difficulty.value)


def judge_difficulty(fight: Fight, move: Roll, expected: Record[int], fixed: bool) -> Record[int]:
    """The difficulty to count the roll at. `fixed` says that the rules set it, so that a posted one is checked."""
    stated = move.difficulty
    if stated is None:
        return expected
    possible = EASIEST <= stated.value <= SIDES
    set_by_a_bot = "bot-answer" in move.notes and stated.start == stated.end
    if possible and (set_by_a_bot or not fixed):
        return sure(stated.value)
    if not expected.fits(stated.value) and (accepted := _accept_unusual(fight, move, stated, expected, possible)):
        return accepted
    message = f"The difficulty is {expected.value}, not {stated.value}."
    return fight.judge.check(stated, expected, "difficulty", message, slips=range(SIDES + 2))


def _accept_unusual(
    fight: Fight, move: Roll, stated: Figure, expected: Record[int], possible: bool
) -> Record[int] | None:
    """None for a difficulty that is impossible, or lower than the rules' for no reason."""
    judge, value = fight.judge, stated.value
    if value in fight.called_difficulties:
        judge.unchecked(f"A moderator named difficulty {value}; counted as posted.", stated)
    elif "difficulty-or-pool" in move.notes:
        return record((*expected.readings, value))
    elif possible and "excuse" in move.notes:
        judge.unchecked(f"Difficulty {value} is for a reason that I have no rule for; counted as posted.", stated)
    elif possible and value > min(expected.every):
        message = f"The usual difficulty is {expected.value}, and no reason is given for {value}. Counted as posted."
        judge.notice("difficulty", message, stated, expected.value)
    else:
        return None
    return sure(value)


def abort_difficulty(fight: Fight, fighter: Fighter, move: Roll) -> Record[int]:
    """What changing a declared action adds."""
    way, harder, done = fight.switches.changing_action, fight.switches.abort_difficulty, fighter.turn.done
    if "abort" not in move.notes or way in ("willpower", "willpower-roll") or fighter.is_spared("abort"):
        return ZERO
    if way == "either" and done.willpower_for_abort:
        return ZERO
    return sure(harder, 0) if way == "either" and done.willpower_set_aside else sure(harder)


def check_abort(fight: Fight, fighter: Fighter, move: Roll) -> None:
    """Where the post does not show what the change of action cost."""
    way, done, stated = fight.switches.changing_action, fighter.turn.done, move.difficulty
    paid = done.willpower_for_abort or done.willpower_set_aside or fight.spent_later(fighter, "willpower")
    if "abort" not in move.notes or paid or fighter.is_spared("abort"):
        return
    usual = fight.switches.defense_difficulty
    if way == "willpower":
        fight.judge.notice("difficulty", "Changing a declared action costs a Willpower point, and none is shown.")
        fighter.may_have_paid("willpower", 1)
    elif way != "willpower-roll" and isinstance(move, Defense) and stated and stated.value == max(usual) > min(usual):
        harder = f"{stated.value + fight.switches.abort_difficulty} where defenses are at {stated.value}"
        fight.judge.notice("difficulty", f"With no Willpower spent, an aborted defense is at {harder}.", stated)
