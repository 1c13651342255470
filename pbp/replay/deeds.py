"""One action by one character: what comes before its handler, and what is kept after it."""

from pbp.model.action import Action
from pbp.replay.corrections import Deed, Deeds, conclude, latest_blow, take_back
from pbp.replay.handlers import DEEDS, STEPS
from pbp.replay.rolls.roll import Result
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.stated import COMBAT
from pbp.replay.traits.forms import foresee_shift
from pbp.replay.traits.gifts import foresee_gifts
from pbp.replay.traits.tallies import Tally, judge_tally
from pbp.replay.turns.limits import enter_post

# These may be posted for one who has already fallen.
_SUFFERED = ("soak", "takes", "no-defense", "damage")


def do(fight: Fight, deeds: Deeds, fighter: Fighter, action: Action) -> Result | None:
    _prepare(fight, fighter, action)
    corrected = deeds.corrected_by(fight, fighter, action)
    if corrected:
        take_back(fight, fighter, action, corrected)
    first_report = len(fight.judge.reports)
    result, deed = _judge(fight, fighter, action, corrected)
    fighter.has_acted = True
    deeds.remember(fighter, action, deed, replacing=corrected)
    if corrected:
        conclude(fight, corrected, first_report)
    return result


def _prepare(fight: Fight, fighter: Fighter, action: Action) -> None:
    if fighter.nameless:
        _say_nobody_is_named(fight, action)
    elif fighter.sheet is None and fighter.takes_part:
        _say_there_is_no_sheet(fight, fighter)
    if action.kind not in _SUFFERED:
        fighter.out = fight.is_over = False
    if "by-account" in action.notes:
        _doubt_who_is_playing(fight, fighter)
    enter_post(fight, fighter)
    if action.kind in COMBAT:
        foresee_gifts(fight, fighter)
        foresee_shift(fight, fighter)
    fight.round_posters.add(fight.author)
    fight.round_is_empty = False


def _say_nobody_is_named(fight: Fight, action: Action) -> None:
    if (action.has_figures or action.kind == "takes") and fight.judge.once("nobody named", fight.post):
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


def _judge(fight: Fight, fighter: Fighter, action: Action, corrected: Deed | None) -> tuple[Result | None, Deed]:
    move = fight.judge.move
    if step := STEPS.get(action.kind):
        blow = corrected.blow if corrected else None
        result = step(fight, fighter, action, blow)
        return result, Deed(fight.post, move, blow or latest_blow(fight, fighter, action.kind))
    done, points = fighter.turn.done.copy(), fighter.points.get(action.what)
    result = DEEDS[action.kind](fight, fighter, action)
    return result, Deed(fight.post, move, None, fighter.turn.done - done, points)


def close_tally(fight: Fight, deeds: Deeds, tally: Tally) -> None:
    """At the end of its post."""
    fighter, action, first_report = tally.fighter, tally.move.action, len(fight.judge.reports)
    if tally.opens_the_record:
        fighter.has_tallied = True
        return
    fight.judge.move = tally.move
    judge_tally(fight, tally)
    deed, last = Deed(fight.post, tally.move), next(iter(deeds.like(fighter, action)), None)
    deeds.remember(fighter, action, deed, replacing=last)
    if last and "correction" in action.notes:
        conclude(fight, last, first_report)
