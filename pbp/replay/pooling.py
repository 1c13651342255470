"""Judging a roll's pool."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pbp.model.action import Action
from pbp.model.game import ATTRIBUTES, FORMS, PHYSICAL, POINTS, Form
from pbp.replay.comparing import Comparison, Slip, compare
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.record import Record, sure
from pbp.replay.slots import Slot, gifts_up, show
from pbp.rules.dice import SIDES, halve
from pbp.rules.pools import form_bonus

Recipe = Callable[[Form | None], list[Slot]]

# These rules' findings give the one wrong rating; the rest give the whole pool.
_ABOUT_A_TERM = ("trait-value", "armor-wear", "carry-over")


@dataclass(slots=True)
class Pool:
    action: Action  # with a last figure that could be either settled as the pool or the successes
    dice: Record[int] | None
    slots: list[Slot]
    slipped: bool = False
    left_out: tuple[str, ...] = ()

    @property
    def working(self) -> str:
        return show(self.slots) or (str(self.dice.value) if self.dice else "")


def judge_pool(fight: Fight, fighter: Fighter, action: Action, recipe: Recipe, total_rule: str = "pool-total", *, earlier: Form | None = None, settled: bool = True) -> Pool:
    """`earlier` is a form that the roll may also have been made in. A recipe that is not `settled` accuses nobody."""
    if action.pool and (announced := fighter.announced.pop(action.kind, None)) and announced.fits(action.pool.value) and not action.terms:
        return Pool(action, announced, [])
    action, found = _compare(fight, fighter, action, recipe, fighter.form, total_rule)
    if found.slips and earlier and earlier != fighter.form:
        then = _compare(fight, fighter, action, recipe, earlier, total_rule)
        action, found = then if len(then[1].slips) < len(found.slips) else (action, found)
    for slip in found.slips:
        slip.unsure = slip.unsure or not settled
    if found.slips and fighter.form_in_doubt and fighter.form and fighter.sheet:
        action, found = _try_other_forms(fight, fighter, recipe, total_rule, action, found)
    fight.judge.action = action
    _learn(fight, fighter, found)
    if fighter.sheet is None and not (action.pool and len(action.terms) > 1 and found.parts not in (None, action.pool.value)):
        for slip in found.slips:  # with no sheet, only a sum can be wrong as a sum
            slip.unsure = slip.unsure or (slip.slot is None and slip.rule in ("pool-total", "damage-pool"))
    if _looks_misread(found):
        found.slips = found.slips[:1]
        fight.judge.suspect_misreading()
        action = fight.judge.action
    corrected = [_report(fight, fighter, action, found, slip, total_rule) for slip in found.slips]
    _list_unknowns(fight, fighter, found)
    stated = action.pool.value if action.pool else len(action.faces) if found.parts is None and action.faces else found.parts
    dice = found.pool
    if dice and any(slip.unsure for slip in found.slips) and action.faces and dice.fits(len(action.faces)):
        dice = dice.following(len(action.faces))
    elif found.slips and stated is not None:
        dice = dice.also(stated) if dice and any(corrected) else sure(stated).doubted("stray-figure" in action.notes)
    elif fight.judge.stands and stated is not None:
        dice = sure(stated)
    pool = Pool(action, dice, found.slots if any(corrected) or not found.slips else [], bool(found.slips), tuple(s.role for s in found.left_out))
    _mark(fight, fighter, pool, found)
    return pool


def _compare(fight: Fight, fighter: Fighter, action: Action, recipe: Recipe, form: Form | None, total_rule: str) -> tuple[Action, Comparison]:
    slots = recipe(form)
    if "willpower" in action.notes and fight.switches.willpower == "three-dice":
        slots.append(Slot("other", "Willpower", sure(3)))
    bonuses = {form_bonus(fight.rules, trait, form) for trait in PHYSICAL}
    if "pool-or-result" in action.notes and action.pool and action.kind != "initiative":
        action = _pool_or_result(fight, action, compare(replace(action, pool=None), slots, None, total_rule, bonuses))
    return action, compare(action, slots, _claim(fight, action), total_rule, bonuses)


def _pool_or_result(fight: Fight, action: Action, found: Comparison) -> Action:
    """ "Dex 4 + Brawl 4 = 4" has skipped a step, and "= 8" has yet to take it."""
    assert action.pool
    value = action.pool.value
    pools = [*(found.pool.every if found.pool else ()), *([found.parts] if found.parts is not None else [])]
    as_result = replace(action, pool=None, successes=action.pool)
    if value in pools and (found.parts is not None or fight.switches.diceless or action.kind != "damage" or value > 4):
        return action
    if not fight.switches.diceless:
        return action if found.parts is not None and len(action.terms) > 1 else as_result
    bonus = "willpower" in action.notes
    if any(halve(pool) + bonus == value or halve(pool) == value for pool in pools):
        return as_result
    if found.parts is not None:
        return as_result if abs(value - halve(found.parts)) < abs(value - found.parts) else action
    return replace(as_result, notes=action.notes | {"stray-figure"})


def _claim(fight: Fight, action: Action) -> Callable[[int], bool] | None:
    if action.pool:
        return action.pool.value.__eq__
    if action.faces:
        earned = sum(face.value == SIDES for face in action.faces) if "specialty" in action.notes else 0
        return range(len(action.faces) - earned, len(action.faces) + 1).__contains__
    result = action.counted or action.successes
    if result and fight.switches.diceless:
        bought = action.counted is None and "willpower" in action.notes
        return lambda pool: result.value in (halve(pool), halve(pool) + bought)
    return None


def _try_other_forms(fight: Fight, fighter: Fighter, recipe: Recipe, total_rule: str, action: Action, found: Comparison) -> tuple[Action, Comparison]:
    """Nobody has said what form this is, so traits that fit another form are taken to show it."""
    rated = any(term.name in PHYSICAL and term.figure for term in action.terms)
    if rated and not _misfits(found):
        return action, found
    for form in dict.fromkeys(f for f in (fighter.hinted_form, "crinos", *FORMS) if f and f != fighter.form):
        other_action, other = _compare(fight, fighter, fight.judge.action, recipe, form, total_rule)
        if not _misfits(other) if rated else not other.slips:
            fight.judge.notice("shift", f"These figures fit {form.title()}, so I have put {fighter.name} in that form. No post says so plainly.")
            fighter.form = form
            return other_action, other
    return action, found


def _looks_misread(found: Comparison) -> bool:
    """Several wrong ratings in one pool are more likely somebody else's pool than several slips."""
    ratings = [slip for slip in found.slips if slip.rule == "trait-value" and slip.slot and slip.slot.role == "trait"]
    return len(ratings) > 1 and not (found.pool and found.pool.fits(found.parts))


def _misfits(found: Comparison) -> bool:
    return any(slip.rule == "trait-value" and slip.slot and slip.slot.name in PHYSICAL for slip in found.slips)


def _learn(fight: Fight, fighter: Fighter, found: Comparison) -> None:
    """Ratings that no sheet gives are taken from the posts."""
    for slot, term in found.matched:
        if slot.role in ("trait", "point") and term.figure and not (fighter.sheet and slot.name in fighter.sheet.traits):
            fighter.stated[slot.name, None if slot.name in POINTS else fighter.form] = term.figure.value
            if fighter.sheet and term.figure.value and fight.judge.once(fighter.name, slot.name):
                fight.judge.unchecked(f"{fighter.name}'s sheet does not list {slot.label}; counted as posted.", term.figure)


def _report(fight: Fight, fighter: Fighter, action: Action, found: Comparison, slip: Slip, total_rule: str) -> bool:
    slot, term, judge = slip.slot, slip.term, fight.judge
    figure = slip.figure or (term.figure if term else None) or action.pool
    rule = total_rule if total_rule == "initiative" and slip.rule != "trait-value" else slip.rule
    right = found.pool.value if found.pool else None
    posted = action.pool.value if action.pool else found.parts if found.parts is not None else len(action.faces) or None
    size = "total" if total_rule == "initiative" else "pool"
    tail = f"the {size} is {right}" + (f", not {posted}." if posted not in (None, right) else ".") if right is not None else ""
    stated, expected = posted, right
    if rule in _ABOUT_A_TERM and slot and slot.rating:
        stated, expected = term.figure.value if term and term.figure else 0 if rule == "carry-over" else None, slot.rating.value
        message = _about_a_term(rule, slot, stated)
    elif rule == "pool-traits" and term:
        names = " + ".join(s.label for s in found.slots if s.role in ("trait", "point"))
        message, stated, expected = f"This roll takes {names}; {term.name.title()} has no place in it.", None, None
    elif term and term.late:
        message = f"The penalty comes off the pool before halving, not off the successes: {tail}"
    elif slot and slot.why:
        message = f"{slot.why}: {tail}" if tail else f"{slot.why}."
        if rule == "split-pool" and right == 0:
            message = f"{slot.why}, which leaves none. An action with no dice cannot be taken."
    else:
        message = tail[:1].upper() + tail[1:]
    key = (rule, slot.name if slot else "", term.figure.value if term and term.figure else 0)
    first = fighter.slips.get(key) if slot else None
    if first is not None and (first == fight.post or rule == "trait-value") and rule in ("trait-value", "wound-penalty", "pool-traits", "armor-wear"):
        judge.notice(rule, f"{message} This is the same slip as in post {first}.", figure, expected)
        return not judge.stands
    unsettled = any(action.kind in active.gift.unsettles for each in fight.fighters.values() for active in gifts_up(each))
    figure = None if rule == "pool-traits" else figure
    corrected = judge.mistake(rule, message, figure, stated=stated, expected=expected, unsure=slip.unsure or unsettled, working=show(found.slots))
    if corrected:
        fighter.slips[key] = fight.post
    return corrected


def _about_a_term(rule: str, slot: Slot, stated: int | None) -> str:
    assert slot.rating
    instead = "" if stated is None else f", not {stated}"
    if rule == "carry-over":
        return f"Carry-over is {slot.rating.value}{instead}: {slot.why}."
    return f"{slot.why or f'{slot.label.capitalize()} is {slot.rating.value}'}{instead}."


def _list_unknowns(fight: Fight, fighter: Fighter, found: Comparison) -> None:
    for term in found.unknown:
        if term.figure and term.figure.value:
            known = term.role == "gift" and term.name in fight.rules.gifts
            what = f"I have not seen {term.name.title()} activated" if known else f'"{term.figure.value:+d} {term.name or term.role}" is a modifier that I have no rule for here'
            fight.judge.unchecked(f"{what}; counted as posted.", term.figure)
    for slot in found.left_out:
        if slot.role != "trait" or slot.name in ATTRIBUTES:
            rule = "carry-over" if slot.role == "carry" else "pool-total"
            fight.judge.notice(rule, f"{fighter.name} could have added {slot.label} here; counted as posted, without it.")


def _mark(fight: Fight, fighter: Fighter, pool: Pool, found: Comparison) -> None:
    """A figure is marked right only where something was there to check it against."""
    working = pool.working
    wrong = {id(slip.term) for slip in found.slips}
    for slot, term in found.matched:
        on_sheet = fighter.sheet is not None and (slot.role not in ("trait", "point") or slot.name in fighter.sheet.traits)
        if id(term) not in wrong:
            checked = (on_sheet or slot.role in ("carry", "wounds", "split", "weapon")) and slot.role != "other" and bool(slot.why or on_sheet)
            fight.judge.mark(term.figure, "right" if checked else "unchecked", slot.rule, f"{slot.why}." if slot.why else working)
    checked = found.parts is not None or (fighter.sheet is not None and bool(show(found.slots)))
    fight.judge.mark(pool.action.pool, "right" if checked else "unchecked", "pool-total", working)
    if not checked and pool.action.pool and fighter.sheet:
        fight.judge.unchecked("I cannot tell what makes up this pool; counted as posted. Its parts would let me check it.", pool.action.pool)
