"""One move by one character: what comes before its handler, and what is kept after it."""

from pbp.model.move import COMBAT, Damage, Move, NoDefense, Soak, Spend, Wound
from pbp.replay.corrections import Deed, Deeds, conclude, latest_blow, take_back
from pbp.replay.handlers import STEPS, handle
from pbp.replay.rolls.reckoning import Result
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.traits.forms import foresee_shift
from pbp.replay.traits.gifts import foresee_gifts
from pbp.replay.traits.tallies import PendingTally, judge_tally
from pbp.replay.turns.limits import enter_post

# These may be posted for one who has already fallen.
_SUFFERED = (Soak, Wound, NoDefense, Damage)


def do(fight: Fight, deeds: Deeds, fighter: Fighter, move: Move) -> Result | None:
    _prepare(fight, fighter, move)
    corrected = deeds.corrected_by(fight, fighter, move)
    if corrected:
        take_back(fight, fighter, move, corrected)
    first_report = len(fight.judge.reports)
    result, deed = _judge(fight, fighter, move, corrected)
    fighter.has_acted = True
    deeds.remember(fighter, move, deed, replacing=corrected)
    if corrected:
        conclude(fight, corrected, first_report)
    return result


def _prepare(fight: Fight, fighter: Fighter, move: Move) -> None:
    if fighter.nameless:
        _say_nobody_is_named(fight, move)
    elif fighter.sheet is None and fighter.takes_part:
        _say_there_is_no_sheet(fight, fighter)
    if not isinstance(move, _SUFFERED):
        fighter.out = fight.is_over = False
    if "by-account" in move.notes:
        _doubt_who_is_playing(fight, fighter)
    enter_post(fight, fighter)
    if isinstance(move, COMBAT):
        foresee_gifts(fight, fighter)
        foresee_shift(fight, fighter)
    fight.round_posters.add(fight.author)
    fight.round_is_empty = False


def _say_nobody_is_named(fight: Fight, move: Move) -> None:
    if (move.has_figures or isinstance(move, Wound)) and fight.judge.once("nobody named", fight.post):
        fight.judge.loose_end("I cannot tell whose move this is, so only its sums are checked.")


def _say_there_is_no_sheet(fight: Fight, fighter: Fighter) -> None:
    """A player's missing sheet is worth naming only where others have theirs."""
    if not fight.has_sheets:
        whom = "anyone"
    else:
        whom = "the Storyteller's characters" if fight.is_the_storytellers(fighter) else fighter.name
    if fight.judge.once("no sheet", whom):
        fight.judge.unchecked(f"I have no sheet for {whom}, so only the sums are checked, and traits are as posted.")


def _doubt_who_is_playing(fight: Fight, account: Fighter) -> None:
    """An account that names no character may be playing any that has no sheet and has yet to act."""
    sheetless = [each for each in fight.fighters.values() if each.sheet is None]
    idle = [each for each in sheetless if not each.has_acted]
    if idle and sheetless != [account]:
        fight.doubt(account, "wounds", "frenzy")
        for each in idle:
            fight.doubt_open_blows(each)


def _judge(fight: Fight, fighter: Fighter, move: Move, corrected: Deed | None) -> tuple[Result | None, Deed]:
    hearing = fight.judge.hearing
    if isinstance(move, STEPS):
        blow = corrected.blow if corrected else None
        result = handle(fight, fighter, move, blow)
        return result, Deed(fight.post, hearing, blow or latest_blow(fight, fighter, type(move)))
    done, points = fighter.turn.done.copy(), fighter.points.get(move.point) if isinstance(move, Spend) else None
    result = handle(fight, fighter, move)
    return result, Deed(fight.post, hearing, None, fighter.turn.done - done, points)


def close_tally(fight: Fight, deeds: Deeds, tally: PendingTally) -> None:
    """At the end of its post."""
    fighter, move, first_report = tally.fighter, tally.move, len(fight.judge.reports)
    if tally.opens_the_record:
        fighter.has_tallied = True
        return
    fight.judge.hearing = tally.hearing
    judge_tally(fight, tally)
    deed, last = Deed(fight.post, tally.hearing), next(iter(deeds.like(fighter, move)), None)
    deeds.remember(fighter, move, deed, replacing=last)
    if last and "correction" in move.notes:
        conclude(fight, last, first_report)
