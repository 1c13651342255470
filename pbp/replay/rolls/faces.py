"""Counting the d10s that a post shows."""

from collections.abc import Sequence

from pbp.model.kind import Kind
from pbp.model.move import Damage, Figure, Soak
from pbp.replay.rolls.reckoning import Reckoning, Result
from pbp.replay.rolls.willpower import judge_count
from pbp.replay.state.exchange import Recount
from pbp.replay.state.facts import NONE
from pbp.replay.state.fighter import ShortRoll
from pbp.replay.state.judge import out_by
from pbp.replay.state.record import Record, combine, sure
from pbp.replay.state.verdict import OWN_SUM, THE_WHOLE_MOVE
from pbp.replay.stated import dice_successes
from pbp.replay.wording import in_dice, plural
from pbp.rules.dice import SIDES, count_successes, faces_in_pool, halve, is_botch, is_sorted

# One way to count: whether ones "cancel" or are "ignored", and whether tens are "plain", "double" or "reroll".
Way = tuple[str, str]
# How many dice too many or too few a person may pick up.
_MISCOUNTED_DICE = 3


def count_faces(roll: Reckoning, difficulty: Record[int]) -> Result:
    faces, ways = roll.faces, _ways(roll)
    rerolls = any(tens == "reroll" for _, tens in ways)
    dice = _judge_face_count(roll, rerolls)
    stated = dice_successes(roll.move)
    if dice.value < len(faces):  # what is left is counted first in the way that the player counted the whole
        ways = list(dict.fromkeys(_players_ways(faces, difficulty.value, ways, stated) + ways))
    counted = _count_every_way(faces, dice, difficulty, ways)
    kept = faces_in_pool(faces, dice.value, tens_reroll=rerolls)
    if 0 < len(kept) < len(faces) and is_sorted(faces):
        message = "The spare dice came off the right of a sorted roll, which is not a fair cut. A reroll may be better."
        roll.judge.notice("dice-count", message)
    why = _why_counted(kept, difficulty.value, counted.value, ones_cancel=ways[0][0] == "cancel")
    bought_before = roll.fighter.turn.done.willpower_successes
    successes = judge_count(
        roll, counted, "success-count", why, _miscounts(faces, counted, difficulty.value), difficulty.value
    )
    willpower = "willpower" in roll.move.notes or roll.fighter.turn.done.willpower_successes > bought_before
    _judge_botch(roll, dice, difficulty, willpower)
    rolled = (
        f"{in_dice(roll.pool.working or str(len(faces)))} at difficulty {difficulty.value}: {', '.join(map(str, kept))}"
    )
    return roll.result(
        successes, f"{rolled} = {plural(successes.value)}", stated is None, _recount(faces, difficulty, ways, stated)
    )


def _ways(roll: Reckoning) -> list[Way]:
    """Every accepted way to count this roll, pbp's own first."""
    switches, sheet = roll.switches, roll.fighter.sheet
    ones = {Kind.DAMAGE: switches.ones_on_damage, Kind.SOAK: switches.ones_on_soak}.get(roll.move.kind, ("cancel",))
    tens: tuple[str, ...] = ("plain",)
    if "specialty" in roll.move.notes:
        tens = (*switches.specialty, "plain") if "reroll" in switches.specialty else switches.specialty
    elif sheet and sheet.specialties:  # one that is only on the sheet may or may not apply
        tens = ("plain", *switches.specialty)
    return [(one, ten) for one in ones for ten in tens]


def _count(faces: Sequence[int], size: int, difficulty: int, way: Way) -> int:
    ones, tens = way
    kept = faces_in_pool(faces, size, tens_reroll=tens == "reroll")
    return count_successes(kept, difficulty, ones_cancel=ones == "cancel", tens_double=tens == "double")


def _count_every_way(faces: Sequence[int], dice: Record[int], difficulty: Record[int], ways: list[Way]) -> Record[int]:
    if 1 not in faces and SIDES not in faces:
        ways = ways[:1]  # they all agree
    return combine(lambda size, at, way: _count(faces, size, at, way), dice, difficulty, sure(*ways))


def _miscounts(faces: Sequence[int], counted: Record[int], difficulty: int) -> set[int]:
    """Out by one, or with ones or tens taken another way, or at a difficulty one off, or halved."""
    ways = [(ones, tens) for ones in ("cancel", "ignored") for tens in ("plain", "double")]
    difficulties = (difficulty - 1, difficulty, difficulty + 1, 6)
    return {
        *out_by(counted),
        halve(len(faces)),
        *(_count(faces, len(faces), at, way) for at in difficulties for way in ways),
    }


def _players_ways(faces: Sequence[int], difficulty: int, ways: list[Way], stated: Figure | None) -> list[Way]:
    return [way for way in ways if stated and _count(faces, len(faces), difficulty, way) == stated.value]


def _recount(faces: Sequence[int], difficulty: Record[int], ways: list[Way], stated: Figure | None) -> Recount:
    """Another pool is counted in the way that the player counted this one."""

    def recount(dice: Record[int]) -> Record[int]:
        theirs = _players_ways(faces, difficulty.value, ways, stated)
        return _count_every_way(faces, dice, difficulty, theirs or ways[:1])

    return recount


def _why_counted(faces: Sequence[int], difficulty: int, successes: int, ones_cancel: bool) -> str:
    hits, ones = count_successes(faces, difficulty, ones_cancel=False), faces.count(1)
    why = f"At difficulty {difficulty}, {plural(hits, 'die')} {'succeeds' if hits == 1 else 'succeed'}"
    if not (ones_cancel and ones and hits):
        return why
    cancel = "the 1 cancels one" if ones == 1 else f"the {ones} ones cancel"
    return f"{why} and {cancel}, leaving {successes}"


def _judge_face_count(roll: Reckoning, rerolls: bool) -> Record[int]:
    """As many faces as dice. Returns the pool to count them by."""
    move, judge, dice, shown = roll.move, roll.judge, roll.pool.dice, len(roll.faces)
    if dice is None:
        return sure(shown)
    span = Figure(shown, move.faces[0].start, move.faces[-1].end)
    earned = roll.faces.count(SIDES) if rerolls else 0
    if dice.ever(lambda size: size <= shown <= size + earned):
        judge.mark(span, "right", "dice-count", f"{plural(shown, 'face')}, one for each die.")
        return dice
    size = move.pool.value if move.pool else dice.value
    fate = "The extra ones are dropped from the right." if shown > size else "They stand as rolled."
    message = f"The pool is {plural(size, 'die')}, but {plural(shown, 'face')} {'is' if shown == 1 else 'are'} shown."
    # Nobody picks up twice the dice that they need, or half. Bare faces that are far out are likelier another roll's.
    most = 1 if roll.fight.is_tangled and not (move.pool or move.terms) else _MISCOUNTED_DICE
    likely = abs(shown - size) <= min(most, max(min(shown, size) - 1, 1))
    facts = NONE if move.pool else dice.facts
    # A pool that the line does not give is the sheet's, and so hangs on whose roll this is.
    needs = OWN_SUM if move.pool or (move.terms and all(term.figure for term in move.terms)) else THE_WHOLE_MOVE
    if judge.differs("dice-count", f"{message} {fate}", span, on=facts, expected=size, likely=likely, needs=needs):
        if shown < size:
            roll.fighter.short_roll = ShortRoll(roll.fight.post, size - shown, judge.hearing)
        return dice.also(shown)
    return judge.as_posted(shown, likely)


def _judge_botch(roll: Reckoning, dice: Record[int], difficulty: Record[int], willpower: bool) -> None:
    faces, judge = roll.faces, roll.judge
    claimed, denied = "botch" in roll.move.notes, "no-botch" in roll.move.notes
    spared = _never_botches(roll, willpower)
    if not claimed and (spared or 1 not in faces):
        return

    def botches(size: int, at: int, rule: str) -> bool:
        return not spared and is_botch(faces[:size], at, rule)

    botched = combine(botches, dice.also(len(faces)), difficulty, sure(*roll.switches.botch))
    if claimed and not denied and not botched.fits(True):
        why = f"{spared} never botches" if spared else "a botch needs a 1 and no success at all"
        judge.differs("botch", f"This is not a botch: {why}.", on=botched.facts, needs=OWN_SUM)
    elif denied and not claimed and not botched.fits(False):
        message = "This is a botch, not a plain failure: no die succeeded, and there is a 1."
        judge.differs("botch", message, on=botched.facts, needs=OWN_SUM)
    elif botched.value and not claimed and not denied:
        judge.notice("botch", "No die succeeded and there is a 1, so this is a botch.")


def _never_botches(roll: Reckoning, willpower: bool) -> str:
    """What to call this roll, if it is of a kind that cannot botch."""
    if isinstance(roll.move, Damage | Soak):
        return roll.move.kind
    return "a roll with Willpower" if willpower and roll.switches.willpower == "safe" else ""
