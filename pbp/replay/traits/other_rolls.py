"""Fetishes, and rolls that no other rule covers."""

from pbp.model.game import ATTRIBUTES, Form
from pbp.model.move import COMBAT, Fetish, Move, OtherRoll, Roll, Spend
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.powers import power_slots
from pbp.replay.rolls.recipes import trait_slot, wounds_slot
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.facts import from_sheet, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import has_term, rating_for
from pbp.replay.traits.frenzy import leave_frenzy
from pbp.replay.turns.limits import forbid
from pbp.replay.turns.points import draw_on
from pbp.replay.turns.splits import share_of_a_split, split_slot
from pbp.replay.turns.states import DOWN, release
from pbp.rules.dice import SIDES
from pbp.rules.ruleset import Readings

# Where the post gives none, and the Storyteller could have set any.
ANY_DIFFICULTY = sure(6).on(guess("difficulty"))
_FETISH_DIFFICULTY = sure(7).on(guess("difficulty"))
_ROLLED_ALONE = {"gnosis": "gnosis", "willpower": "willpower", "sideways": "gnosis"}
_EITHER = (False, True)
_NO_PURPOSE = 'I cannot tell what this roll is for. A word before it, such as "Claw at NAME:" or "Soak:", would do.'


def plain_roll(fight: Fight, fighter: Fighter, move: Roll) -> Result:
    """Any traits may be rolled, so only their ratings and the arithmetic are checked."""
    attempt = move.attempt if isinstance(move, OtherRoll) else ""
    traits = [term.name for term in move.terms if term.role in ("trait", "point")]
    if not traits and attempt in _ROLLED_ALONE:
        traits = [_ROLLED_ALONE[attempt]]
    if attempt == "sideways" and fighter.in_frenzy:
        forbid(fight, fighter, "frenzy-action", "A Garou in frenzy cannot step sideways.", fighter.frenzy.facts)
    # It may be only a pool worked out ahead of the attacks, which go on to take their own penalties.
    ahead = isinstance(move, OtherRoll) and move.terms and not (move.faces or move.successes)

    def recipe(form: Form | None) -> list[Slot]:
        slots = [trait_slot(fighter, move, form, trait) for trait in traits] or [Slot("other", "pool", None)]
        slots += power_slots(fighter, move.kind, form, *traits)
        if ahead:
            return [
                *slots,
                split_slot(None if has_term(move, "split") else ZERO),
                wounds_slot(fighter, _EITHER),
            ]
        return [*slots, *split, wounds_slot(fighter, _wounds_apply(traits))]

    split = [share_of_a_split(fight, fighter, move)] if attempt == DOWN else []
    draw_on(fight, fighter, *traits)
    result = judge_successes(fight, fighter, judge_pool(fight, fighter, move, recipe), ANY_DIFFICULTY, fixed=False)
    if traits == ["willpower"]:
        leave_frenzy(fight, fighter, result.successes)
    elif attempt == DOWN:
        if result.successes and result.successes.ever(bool):
            release(fight, fighter, DOWN)
    elif not traits and isinstance(move, OtherRoll) and not ahead:
        _leave_unplaced(fight, fighter, move)
    return result


def as_the_rest_of_a_pool(fight: Fight, move: Move) -> Move:
    """A roll whose kind is a guess is none of its own, if it has just the dice that their last one lacked."""
    fighter = fight.fighters.get(move.actor or "")
    if fighter and isinstance(move, COMBAT) and "kind" in move.guessed and _makes_up_for_the_last(fighter, move):
        return OtherRoll.like(move, successes=None)
    return move


def _makes_up_for_the_last(fighter: Fighter, move: Roll) -> bool:
    short = fighter.short_roll
    return short is not None and short.post >= fighter.last_post and short.missing == len(move.faces)


def _leave_unplaced(fight: Fight, fighter: Fighter, move: Roll) -> None:
    """A roll with no stated purpose. If it has just the dice that their last one lacked, the two are one pool."""
    short = fighter.short_roll if _makes_up_for_the_last(fighter, move) else None
    fighter.short_roll = None
    if short:
        short.hearing.put_right = f"The rest are rolled in post {fight.post}."
        fight.judge.unchecked(
            f"These look like the dice that post {short.post} lacked. I have not added the two parts up."
        )
    elif "no-dice-shown" not in move.notes:
        fight.judge.loose_end(_NO_PURPOSE)
    fight.doubt_open_blows(fighter)


def _wounds_apply(traits: list[str]) -> Readings[bool]:
    """Surely to an Attribute and an Ability, and surely not to a roll with no Attribute."""
    if traits and traits[0] not in ATTRIBUTES:
        return (False,)
    return (True,) if len(traits) == 2 else _EITHER


def use_fetish(fight: Fight, fighter: Fighter, move: Fetish) -> Result | None:
    if any(spend.point == "gnosis" and spend.purpose in ("fetish", None) for spend in fight.in_post(fighter, Spend)):
        return _by_spending(fight, fighter, move)
    if not move.has_figures and not fight.switches.diceless:
        return None
    draw_on(fight, fighter, "gnosis")
    pool = judge_pool(fight, fighter, move, lambda form: [trait_slot(fighter, move, form, "gnosis")])
    return judge_successes(fight, fighter, pool, _FETISH_DIFFICULTY, fixed=False)


def _by_spending(fight: Fight, fighter: Fighter, move: Fetish) -> Result | None:
    gnosis = fighter.permanent("gnosis") or rating_for(move, "gnosis")
    if gnosis is None:
        return None
    if stated := move.successes or move.pool:
        why = f"Gnosis spent on a fetish or talen counts as permanent Gnosis in successes: {gnosis}"
        rating = sure(gnosis).on(from_sheet("rating", fighter.name))
        fight.judge.check(stated, rating, "fetish", f"{why}, not {stated.value}.", f"{why}.", slips=range(SIDES + 1))
    return Result(move, None, sure(gnosis))
