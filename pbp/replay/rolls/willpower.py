"""A roll's posted successes, with the one that Willpower may add."""

from pbp.model.kind import Kind
from pbp.model.move import COMBAT, Attack, Defense, Figure
from pbp.replay.rolls.powers import with_added_successes
from pbp.replay.rolls.reckoning import Reckoning
from pbp.replay.state.judge import out_by
from pbp.replay.state.record import Record, sure
from pbp.replay.state.verdict import OWN_SUM, THE_WHOLE_MOVE
from pbp.replay.stated import has_term, names
from pbp.replay.turns.limits import check_limit
from pbp.replay.turns.points import pay
from pbp.replay.turns.spends import willpower_limit
from pbp.rules.dice import with_willpower


def judge_count(
    roll: Reckoning, natural: Record[int], rule: str, why: str, slips: set[int], difficulty: int = 0
) -> Record[int]:
    """`natural` is what the dice give, `why` says how, and `slips` are what a miscount would give."""
    move, judge = roll.move, roll.judge
    first, last = move.counted, move.successes
    bought = buys_success(roll, natural)
    if bought and last and not roll.restated and natural.fits(last.value - 1) and not natural.fits(last.value):
        del roll.fighter.unshown_spends["willpower"][-1:]
    if first:
        natural = _check(roll, first, natural, rule, why, slips)
    natural = with_added_successes(roll.fight, roll.fighter, move.kind, natural)
    total = natural if bought is None else _with_willpower(roll, natural, difficulty, bought)
    if last is None:
        return total
    if any(term.late for term in move.terms):
        return sure(last.value) if judge.stands else total.also(last.value)
    if bought and not first and _is_before_willpower(roll, last, natural, total):
        judge.mark(last, "right", rule, f"{why}, before Willpower.")
        return _plus_one(roll, natural.following(last.value), difficulty).also(last.value)
    if first and bought is None and "plus-one" in move.notes:
        judge.unchecked("One success is added with no reason given; counted as posted.", last)
        return sure(last.value)
    if bought:
        why, slips = f"{why}, and Willpower makes it {total.value}", slips | {count + 1 for count in slips}
    return _check(roll, last, total, rule, why, slips | out_by(total))


def _check(roll: Reckoning, stated: Figure, expected: Record[int], rule: str, why: str, slips: set[int]) -> Record[int]:
    message = f"{why}, not {stated.value}."
    needs = OWN_SUM if _is_all_on_the_line(roll) else THE_WHOLE_MOVE
    judged = roll.judge.check(stated, expected, rule, message, f"{why}.", slips=slips, needs=needs)
    shows_its_dice = bool(roll.move.pool or roll.faces) and not roll.pool.slipped
    roll.judge.hearing.borne_out = shows_its_dice and expected.fits(stated.value) and not roll.judge.hearing.broken
    # A count made on a wrong pool says nothing of which reading the player follows.
    return expected if roll.pool.slipped and expected.fits(stated.value) and not roll.judge.stands else judged


def _is_all_on_the_line(roll: Reckoning) -> bool:
    """The Storyteller may have a difficulty in mind that they do not post."""
    move = roll.move
    if move.faces:
        return bool(move.difficulty) or not roll.fight.by_moderator
    return bool(move.pool) or (bool(move.terms) and all(term.figure for term in move.terms))


def _plus_one(roll: Reckoning, natural: Record[int], difficulty: int) -> Record[int]:
    return natural.map(lambda count: with_willpower(roll.faces, difficulty, count, roll.switches.willpower))


def _with_willpower(roll: Reckoning, natural: Record[int], difficulty: int, allowed: bool) -> Record[int]:
    """A success that is not allowed counts only in the record as posted."""
    more = _plus_one(roll, natural, difficulty)
    total = more if allowed else natural.also(*more.every)
    if "willpower-once" in roll.fighter.turn.broken:
        return total.also(*(count + 2 for count in natural.every))
    return total


def _is_before_willpower(roll: Reckoning, stated: Figure, natural: Record[int], total: Record[int]) -> bool:
    """The only count posted may be the dice's own, but a bare failure cannot be."""
    if total.fits(stated.value) or not natural.fits(stated.value):
        return False
    return stated.value != 0 or "willpower-late" in roll.move.notes


def buys_success(roll: Reckoning, natural: Record[int] | None) -> bool | None:
    """None if no Willpower is put on this roll, and False if it is but may not be."""
    done, notes = roll.fighter.turn.done, roll.move.notes
    creature = roll.fighter.creature
    if (_is_its_pool(roll) or (creature and creature.buys_nothing)) and not _shows_one_more(roll, natural):
        notes -= {"willpower"}  # the word is the pool's
    if "willpower" not in notes and not (done.willpower_set_aside and _shows_one_more(roll, natural)):
        return None
    if done.willpower_set_aside:
        done.willpower_set_aside -= 1
    elif done.willpower_successes and (roll.restated or "correction" in notes):
        return True  # paid for the first time round
    elif not pay(roll.fight, roll.fighter, "willpower", 1, "success"):
        return False
    return _is_allowed(roll)


def _is_its_pool(roll: Reckoning) -> bool:
    """As a spirit's is."""
    return isinstance(roll.move, COMBAT) and names(roll.move, "willpower") and not has_term(roll.move, "trait", "bare")


def _shows_one_more(roll: Reckoning, natural: Record[int] | None) -> bool:
    """Willpower spent on a line of its own goes to the roll that shows one success more than its dice."""
    stated = roll.move.successes
    if "plus-one" in roll.move.notes:
        return True
    if natural is None:
        return False
    if stated is None:
        return isinstance(roll.move, Attack | Defense)
    return natural.fits(stated.value - 1) and not natural.fits(stated.value)


def _is_allowed(roll: Reckoning) -> bool:
    kind, most = roll.move.kind, roll.switches.willpower_per_round
    if kind in roll.switches.willpower_barred:
        where = "a Gift's activation" if kind is Kind.GIFT else kind
        message = f"Willpower cannot add a success to {where}. The point stays spent."
        return not roll.judge.differs("willpower-target", message)
    roll.fighter.turn.done.willpower_successes += 1
    message = f"{willpower_limit(roll.fight)}. This one is left out, and the point stays spent."
    return not check_limit(
        roll.fight,
        roll.fighter,
        "willpower-once",
        lambda counts: counts.willpower_successes > most,
        message,
        repeats=True,
    )
