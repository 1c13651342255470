"""Judging a roll's difficulty, faces and successes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pbp.model.action import Action, Figure
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.pooling import Pool
from pbp.replay.record import Record, combine, record, sure
from pbp.replay.willpower import buys_success
from pbp.rules.dice import SIDES, count_successes, faces_in_pool, halve, is_botch, is_sorted, with_willpower

_COMBAT = ("attack", "defense", "damage", "soak")


@dataclass(slots=True)
class Result:
    successes: Record[int] | None
    working: str
    recount: Callable[[Record[int]], Record[int]] | None = None
    worked_out: bool = False


def plural(count: int, word: str = "success") -> str:
    return f"{count} {word}" if count == 1 else f"{count} " + {"success": "successes", "die": "dice"}.get(word, word + "s")


def judge_successes(fight: Fight, fighter: Fighter, pool: Pool, difficulty: Record[int], fixed: bool = True) -> Result:
    """`fixed` says that the rules set this roll's difficulty, so that a posted one is checked."""
    action = pool.action
    if action.faces or not fight.switches.diceless:
        difficulty = _judge_difficulty(fight, action, difficulty, fixed)
    if action.faces:
        result = _by_faces(fight, fighter, pool, difficulty)
    elif fight.switches.diceless and "no-dice-shown" not in action.notes:
        result = _by_halving(fight, fighter, pool)
    else:
        result = _without_faces(fight, fighter, pool, difficulty)
    fight.resolved = (action, pool.dice.value if pool.dice else None, result.successes.value if result.successes else None)
    return result


def _judge_difficulty(fight: Fight, action: Action, expected: Record[int], fixed: bool) -> Record[int]:
    stated, judge = action.difficulty, fight.judge
    if stated is None:
        return expected
    if (not fixed or "bot-answer" in action.notes and stated.start == stated.end) and 2 <= stated.value <= SIDES:
        return sure(stated.value)
    if stated.value in fight.called_difficulties and not expected.fits(stated.value):
        judge.unchecked(f"A moderator named difficulty {stated.value}; counted as posted.", stated)
        return sure(stated.value)
    if "difficulty-or-pool" in action.notes and not expected.fits(stated.value):
        return record((*expected.readings, stated.value))
    if expected.fits(stated.value) or not 2 <= stated.value <= SIDES or not (stated.value > min(expected.every) or "excuse" in action.notes):
        return judge.check(stated, expected, "difficulty", f"The difficulty is {expected.value}, not {stated.value}.", reveals=())
    if "excuse" in action.notes:
        judge.unchecked(f"Difficulty {stated.value} is for a reason that I have no rule for; counted as posted.", stated)
    else:
        judge.notice("difficulty", f"The usual difficulty is {expected.value}, and no reason is given for {stated.value}. Counted as posted.", stated, expected.value)
    return sure(stated.value)


def _by_halving(fight: Fight, fighter: Fighter, pool: Pool) -> Result:
    action = pool.action
    stated = action.counted or action.successes
    if pool.dice is None:
        return _as_posted(fight, fighter, pool, "")
    halved = pool.dice.map(halve)
    if pool.slipped and stated and not action.pool and not any(term.figure for term in action.terms):
        halved = halved.also(stated.value)
    shown = action.pool.value if action.pool and pool.dice.fits(action.pool.value) else pool.dice.value
    why = f"{plural(shown, 'die')} halve{'s' * (shown == 1)} to {halve(shown)}" + (", rounding up" if shown % 2 else "")
    successes = _judge_count(fight, fighter, pool, halved, "halving", why, ())
    working = f"{pool.working} dice, {plural(successes.value)}" if "=" in pool.working else f"{pool.working}, {plural(successes.value)}"
    return Result(successes, working, lambda dice: dice.map(halve), worked_out=stated is None)


def _by_faces(fight: Fight, fighter: Fighter, pool: Pool, difficulty: Record[int]) -> Result:
    action, judge = pool.action, fight.judge
    faces = tuple(face.value for face in action.faces)
    if impossible := next((face for face in action.faces if face.value > SIDES), None):
        judge.mistake("dice-count", f"A ten-sided die has no {impossible.value}.", impossible, unsure=not (pool.dice and pool.dice.fits(len(faces))), reveals=())
        return _as_posted(fight, fighter, pool, "", unsure=True)
    specialty = _specialty(fight, fighter, action)
    ones = {"damage": fight.switches.ones_on_damage, "soak": fight.switches.ones_on_soak}.get(action.kind, ("cancel",))
    dice = _judge_face_count(fight, pool, faces, "reroll" in specialty)

    def count(size: int, at: int, one: str, tens: str) -> int:
        kept = faces_in_pool(faces, size, tens_reroll=tens == "reroll")
        return count_successes(kept, at, ones_cancel=one == "cancel", tens_double=tens == "double")

    counted = combine(count, dice, difficulty, sure(*ones), sure(*specialty))
    kept = faces_in_pool(faces, dice.value, tens_reroll="reroll" in specialty)
    if len(kept) < len(faces) and is_sorted(faces) and kept:
        judge.notice("dice-count", "The spare dice came off the right of a sorted roll, which is not a fair cut. A reroll may be better.")
    why = _why_counted(kept, difficulty.value, counted.value, ones[0] == "cancel")
    bought = fighter.turn.done["willpower-successes"]
    successes = _judge_count(fight, fighter, pool, counted, "success-count", why, faces, difficulty.value)
    _judge_botch(fight, action, faces, dice, difficulty, "willpower" in action.notes or fighter.turn.done["willpower-successes"] > bought)
    stated = action.counted or action.successes
    ways = [(o, t) for o in ones for t in specialty if stated and count(len(faces), difficulty.value, o, t) == stated.value] or [(ones[0], specialty[0])]
    working = f"{pool.working or len(faces)} dice at difficulty {difficulty.value}: {', '.join(map(str, kept))} = {plural(successes.value)}"
    return Result(successes, working, lambda smaller: combine(lambda size, at, way: count(size, at, *way), smaller, difficulty, sure(*ways)), stated is None)


def _why_counted(faces: Sequence[int], difficulty: int, successes: int, ones_cancel: bool) -> str:
    hits, ones = sum(face >= difficulty for face in faces), faces.count(1) if ones_cancel else 0
    cancelled = f" and {'the 1 cancels one' if ones == 1 else f'the {ones} ones cancel'}, leaving {successes}" if ones and hits else ""
    return f"At difficulty {difficulty}, {plural(hits, 'die')} succeed{'s' * (hits == 1)}{cancelled}"


def _specialty(fight: Fight, fighter: Fighter, action: Action) -> tuple[str, ...]:
    """A specialty that is only on the sheet may or may not apply."""
    if "specialty" in action.notes:
        return (*fight.switches.specialty, *(("plain",) if "reroll" in fight.switches.specialty else ()))
    return ("plain", *fight.switches.specialty) if fighter.sheet and fighter.sheet.specialties else ("plain",)


def _judge_face_count(fight: Fight, pool: Pool, faces: tuple[int, ...], rerolls: bool) -> Record[int]:
    action, dice = pool.action, pool.dice
    span = Figure(len(faces), action.faces[0].start, action.faces[-1].end)
    if dice is None:
        return sure(len(faces))
    earned = faces.count(SIDES) if rerolls else 0
    if dice.ever(lambda size: size <= len(faces) <= size + earned):
        fight.judge.mark(span, "right", "dice-count", f"{plural(len(faces), 'face')}, one for each die.")
        return dice
    size = action.pool.value if action.pool else dice.value
    if len(faces) < size and action.spare:
        fight.judge.suspect_misreading()  # the other faces may be among those numbers
    fate = "The extra ones are dropped from the right." if len(faces) > size else "They stand as rolled."
    message = f"The pool is {plural(size, 'die')}, but {plural(len(faces), 'face')} {'is' if len(faces) == 1 else 'are'} shown. {fate}"
    corrected = fight.judge.mistake("dice-count", message, span, expected=size, unsure=dice.unsure and not action.pool, reveals=() if action.pool else None)
    return dice.also(len(faces)) if corrected else sure(len(faces)).doubted("stray-figure" in action.notes)


def _judge_count(fight: Fight, fighter: Fighter, pool: Pool, natural: Record[int], rule: str, why: str, faces: Sequence[int], difficulty: int = 0) -> Record[int]:
    """The successes that the dice give, then the one that Willpower adds."""
    action, judge = pool.action, fight.judge
    first, last = action.counted, action.successes
    reveals = () if action.pool and not pool.slipped else None
    bought = buys_success(fight, fighter, action, natural)

    def add_one(count: int) -> int:
        return with_willpower(faces, difficulty, count, fight.switches.willpower)

    if first:
        natural = judge.check(first, natural, rule, f"{why}, not {first.value}.", f"{why}.", reveals)
    total = natural if bought is None else natural.map(add_one) if bought else natural.also(*natural.map(add_one).every)
    if bought is not None and "willpower-once" in fighter.turn.broken:
        total = total.also(*(count + 2 for count in natural.every))
    if last is None or any(term.late for term in action.terms):
        return (sure(last.value) if judge.stands else total.also(last.value)) if last else total
    if bought and not first and not total.fits(last.value) and natural.fits(last.value) and (last.value or "willpower-late" in action.notes):
        judge.mark(last, "right", rule, f"{why}, before Willpower.")
        return natural.following(last.value).map(add_one).also(last.value)
    if bought:
        why += f", and Willpower makes it {total.value}"
    if first and bought is None and "plus-one" in action.notes:
        judge.unchecked("One success is added with no reason given; counted as posted.", last)
        return sure(last.value)
    return judge.check(last, total, rule, f"{why}, not {last.value}.", f"{why}.", reveals)


def _judge_botch(fight: Fight, action: Action, faces: tuple[int, ...], dice: Record[int], difficulty: Record[int], willpower: bool) -> None:
    saved = action.kind in ("damage", "soak") or (willpower and fight.switches.willpower == "safe")
    botched = combine(lambda size, at, rule: not saved and is_botch(faces[:size], at, rule), dice.also(len(faces)), difficulty, sure(*fight.switches.botch))
    denied = "no-botch" in action.notes and "botch" not in action.notes
    if "botch" in action.notes and "no-botch" not in action.notes and not botched.fits(True):
        why = f"{action.kind if action.kind in ('damage', 'soak') else 'a roll with Willpower'} never botches" if saved else "a botch needs a 1 and no success at all"
        fight.judge.mistake("botch", f"This is not a botch: {why}.", unsure=botched.unsure, reveals=())
    elif denied and not botched.fits(False):
        fight.judge.mistake("botch", "This is a botch, not a plain failure: no die succeeded, and there is a 1.", unsure=botched.unsure, reveals=())
    elif botched.value and "botch" not in action.notes and not denied:
        fight.judge.notice("botch", "No die succeeded and there is a 1, so this is a botch.")


def _without_faces(fight: Fight, fighter: Fighter, pool: Pool, difficulty: Record[int]) -> Result:
    action, judge = pool.action, fight.judge
    stated = action.counted or action.successes
    to_roll = f"{pool.working} dice at difficulty {difficulty.value}" if pool.dice else ""
    if "auto-success" in action.notes and "willpower" not in action.notes and not fight.switches.diceless and action.kind in _COMBAT:
        if not fight.switches.auto_success:
            judge.mistake("auto-success", "There is no automatic success in combat, however large the pool: it has to be rolled.", reveals=())
        return Result(sure(stated.value if stated else 1), "an automatic success")
    if "no-dice-shown" in action.notes and not stated:
        judge.unchecked('This copy does not show the dice. Save the page from a browser that shows them ("Webpage, Complete"), or type them out: "6 dice, diff 6: 7, 2, 9, 1, 6, 4 = 2 successes".', rule="unread")
    elif stated and pool.dice and pool.dice.always(lambda size: stated.value > size + 1) and "specialty" not in action.notes:
        judge.mistake("success-count", f"{plural(pool.dice.value, 'die')} cannot give {plural(stated.value)}.", stated, unsure=stated.value <= SIDES)
        return _as_posted(fight, fighter, pool, to_roll, unsure=True)
    elif stated and not (pool.dice and pool.dice.always(lambda size: size == 0)):
        judge.unchecked("No faces are shown, so these successes cannot be recounted; counted as posted.", stated)
    if stated is None and pool.dice:
        if pool.dice.always(lambda size: size == 0):
            return Result(sure(0), "no dice")
        fighter.announced[action.kind] = pool.dice
    result = _as_posted(fight, fighter, pool, to_roll)
    result.recount = lambda _: (result.successes or sure(0)).doubted()
    return result


def _as_posted(fight: Fight, fighter: Fighter, pool: Pool, working: str, unsure: bool = False) -> Result:
    action = pool.action
    stated = action.successes or action.counted
    if stated is None:
        return Result(None, f"to roll: {working}" if working else "not rolled", worked_out=bool(working))
    bought = buys_success(fight, fighter, action, None)
    successes = sure(stated.value + (bool(bought) and action.successes is None))
    if bought is False:
        successes = sure(max(stated.value - (action.successes is not None), 0)).also(stated.value)
    fight.judge.mark(stated, "unchecked", "missing-fact", "Counted as posted.")
    return Result(successes.doubted(unsure), ", ".join(filter(None, (working, f"{plural(successes.value)} as posted"))))
