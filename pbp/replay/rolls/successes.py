"""Judging a roll's successes: by its faces, by halving, or as posted."""

from pbp.model.move import COMBAT, Figure
from pbp.replay.rolls.difficulty import judge_difficulty
from pbp.replay.rolls.faces import count_faces
from pbp.replay.rolls.pool import Pool
from pbp.replay.rolls.powers import doubt_of_the_unknown, with_harder_and_easier
from pbp.replay.rolls.reckoning import Reckoning, Result
from pbp.replay.rolls.willpower import buys_success, judge_count
from pbp.replay.state.facts import guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.judge import out_by
from pbp.replay.state.record import ZERO, Record, sure
from pbp.replay.state.verdict import OWN_SUM
from pbp.replay.stated import dice_successes
from pbp.replay.wording import in_dice, plural
from pbp.rules.dice import SIDES, halve

# Half of no more than this is too easy to get wrong by two.
_FEW_DICE = 4
_NO_DICE_SHOWN = (
    'This copy does not show the dice. Save the page from a browser that shows them ("Webpage, Complete"), '
    'or type them out: "6 dice, diff 6: 7, 2, 9, 1, 6, 4 = 2 successes".'
)


def judge_successes(
    fight: Fight, fighter: Fighter, pool: Pool, difficulty: Record[int], *, fixed: bool = True, restated: bool = False
) -> Result:
    """A posted difficulty is checked only if it is `fixed`. A roll is `restated` if its action was declared before."""
    roll, diceless = Reckoning(fight, fighter, pool, restated), fight.switches.diceless
    if roll.faces or not diceless:
        traits = [slot.name for slot in pool.slots] or [term.name for term in roll.move.terms]
        difficulty = with_harder_and_easier(fighter, difficulty, roll.move.kind, traits)
        if fixed and (stated := roll.move.difficulty) and stated.value < min(difficulty.every):
            difficulty = difficulty.on(doubt_of_the_unknown(fight, fighter, favours_them=True))
        difficulty = judge_difficulty(fight, roll.move, difficulty, fixed)
    if roll.faces:
        return _with_impossible_face(roll) if max(roll.faces) > SIDES else count_faces(roll, difficulty)
    if diceless and "no-dice-shown" not in roll.move.notes:
        return _by_halving(roll, pool.dice) if pool.dice else _as_posted(roll)
    return _automatic(roll) if _claims_automatic_success(roll) else _without_faces(roll, difficulty)


def _with_impossible_face(roll: Reckoning) -> Result:
    face = next(face for face in roll.move.faces if face.value > SIDES)
    surely_a_face = roll.pool.dice is not None and roll.pool.dice.fits(len(roll.faces))
    roll.judge.differs("dice-count", f"A ten-sided die has no {face.value}.", face, likely=surely_a_face, needs=OWN_SUM)
    return _as_posted(roll, believed=False)


def _by_halving(roll: Reckoning, dice: Record[int]) -> Result:
    move, pool, stated = roll.move, roll.pool, dice_successes(roll.move)
    halved = _halved(dice)
    if stated and move.size and move.pool and not pool.slipped and not _is_half(roll, stated, move.pool.value):
        # What else the pool might have been does not excuse a wrong half of the one that the line gives.
        halved = sure(halve(move.pool.value)) if dice.fits(move.pool.value) else halved
    if pool.slipped and stated and not move.pool and not any(term.figure for term in move.terms):
        halved = halved.also(stated.value)  # the count was all that showed the pool's slip
    shown = move.pool.value if move.pool and dice.fits(move.pool.value) else dice.value
    why = f"{plural(shown, 'die')} {'halves' if shown == 1 else 'halve'} to {halve(shown)}"
    slips = out_by(halved, 2 if shown > _FEW_DICE else 1) | {shown}
    successes = judge_count(roll, halved, "halving", f"{why}, rounding up" if shown % 2 else why, slips)
    return roll.result(successes, halving_working(pool.working, successes.value), stated is None, _halved)


def _is_half(roll: Reckoning, stated: Figure, size: int) -> bool:
    """With or without a success for Willpower."""
    may_buy_one = "willpower" in roll.move.notes or roll.fighter.turn.done.willpower_set_aside > 0
    return stated.value - halve(size) in (0, may_buy_one)


def _halved(dice: Record[int]) -> Record[int]:
    return dice.map(halve)


def halving_working(pool: str, successes: int) -> str:
    return f"{in_dice(pool)}, {plural(successes)}" if "=" in pool else f"{pool}, {plural(successes)}"


def _claims_automatic_success(roll: Reckoning) -> bool:
    notes = roll.move.notes
    rolled_combat = isinstance(roll.move, COMBAT) and not roll.switches.diceless
    return rolled_combat and "auto-success" in notes and "willpower" not in notes


def _automatic(roll: Reckoning) -> Result:
    if not roll.switches.auto_success:
        message = "There is no automatic success in combat, however large the pool: it has to be rolled."
        roll.judge.differs("auto-success", message)
    stated = dice_successes(roll.move)
    return roll.result(sure(stated.value if stated else 1), "an automatic success")


def _without_faces(roll: Reckoning, difficulty: Record[int]) -> Result:
    dice, stated = roll.pool.dice, dice_successes(roll.move)
    to_roll = f"{in_dice(roll.pool.working)} at difficulty {difficulty.value}" if dice else ""
    if stated is None:
        return _not_yet_rolled(roll, to_roll)
    if dice and _is_too_many(roll, stated, dice):
        message = f"{plural(dice.value, 'die')} cannot give {plural(stated.value)}."
        roll.judge.differs("success-count", message, stated, on=dice.facts, likely=stated.value > SIDES)
        return _as_posted(roll, to_roll, believed=False)
    if not (dice and dice.surely(0)):
        message = "No faces are shown, so successes like these cannot be recounted; counted as posted."
        roll.judge.unchecked(message, stated, once_for=roll.fight.author)
    result = _as_posted(roll, to_roll)
    if dice and dice.value == 0 and roll.pool.slipped:
        return result._replace(successes=ZERO.also(stated.value))  # no die of it should have been rolled
    if dice and dice.fits(0) and roll.pool.slipped and result.successes:
        result = result._replace(successes=result.successes.also(0))
    return result._replace(recount=lambda _: (result.successes or ZERO).on(guess("dice")))


def _is_too_many(roll: Reckoning, stated: Figure, dice: Record[int]) -> bool:
    """More than every die and a point of Willpower could give."""
    return "specialty" not in roll.move.notes and dice.always(lambda size: stated.value > size + 1)


def _not_yet_rolled(roll: Reckoning, to_roll: str) -> Result:
    if "no-dice-shown" in roll.move.notes:
        roll.judge.unchecked(_NO_DICE_SHOWN, rule="unread")
    if dice := roll.pool.dice:
        if dice.surely(0):
            return roll.result(ZERO, "no dice")
        roll.fighter.announced[roll.move.kind] = dice
    return _as_posted(roll, to_roll)


def _as_posted(roll: Reckoning, working: str = "", believed: bool = True) -> Result:
    final, stated = roll.move.successes, roll.move.successes or roll.move.counted
    if stated is None:
        return roll.result(None, f"to roll: {working}" if working else "not rolled", bool(working))
    bought, successes = buys_success(roll, None), sure(stated.value)
    if bought and not final:
        successes = sure(stated.value + 1)
    elif bought is False and final:
        successes = sure(max(stated.value - 1, 0)).also(stated.value)
    roll.judge.mark(stated, "unchecked", "missing-fact", "Counted as posted.")
    count = f"{plural(successes.value)} as posted"
    return roll.result(
        successes.on(roll.judge.guess("dice", when=not believed)), f"{working}, {count}" if working else count
    )
