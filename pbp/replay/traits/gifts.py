"""Activating a Gift."""

from string import capwords

from pbp.model.action import Action
from pbp.model.game import Form
from pbp.model.naming import quoted
from pbp.replay.rolls.counting import judge_successes
from pbp.replay.rolls.pooling import judge_pool
from pbp.replay.rolls.recipes import action_slots, trait_slot
from pbp.replay.rolls.roll import Result
from pbp.replay.state.facts import NONE, from_sheet, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import ActiveGift, Fighter
from pbp.replay.state.record import Record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import COMBAT
from pbp.replay.traits.other_rolls import ANY_DIFFICULTY, plain_roll
from pbp.replay.turns.limits import check_able, forbid
from pbp.replay.turns.points import draw_on, pay
from pbp.rules.health import heal
from pbp.rules.ruleset import Gift
from pbp.rules.spending import gift_costs


def activate(fight: Fight, fighter: Fighter, action: Action) -> Result | None:
    gift = fight.rules.gifts.get(action.what)
    if gift is None:
        return _activate_unknown(fight, fighter, action)
    under_way = _under_way(fight, fighter, action)
    if gift.lasts == "always" or (under_way and not action.has_figures):
        return None
    if under_way is None or _is_rolled_afresh(fight, action, under_way):
        _begin(fight, fighter, action, gift)
    result = _roll(fight, fighter, action, gift) if gift.roll else None
    _take_effect(fight, fighter, action, gift, result.successes if result else None)
    return result


def _activate_unknown(fight: Fight, fighter: Fighter, action: Action) -> Result | None:
    message = f"I have no rule for {quoted(capwords(action.what))}, so neither its cost nor its effect is checked."
    fight.judge.unchecked(f"{message} A board can add it under [house].")
    fight.doubt(fighter, "points")
    fighter.gifts[action.what] = ActiveGift(Gift(action.what, unsettles=COMBAT), certain=True)
    return plain_roll(fight, fighter, action) if action.has_figures else None


def _under_way(fight: Fight, fighter: Fighter, action: Action) -> ActiveGift | None:
    """The activation that this goes on with. A post that pays for the Gift again starts a new one."""
    earlier = fighter.gifts.get(action.what)
    if earlier is None or not earlier.certain:
        return None
    pays_again = earlier.post != fight.post and fight.spends_on(fighter, "gift")
    return None if pays_again and "correction" not in action.notes else earlier


def _is_rolled_afresh(fight: Fight, action: Action, earlier: ActiveGift) -> bool:
    return earlier.rolled and earlier.post < fight.post and "correction" not in action.notes


def _begin(fight: Fight, fighter: Fighter, action: Action, gift: Gift) -> None:
    _check_may_use(fight, fighter, gift)
    fighter.turn.done.gifts += gift.concentration
    if gift.concentration and "rage-action" in action.notes:
        message = f"{gift.name} needs concentration, so it cannot be used on a Rage action."
        fight.judge.differs("rage-action", message)
        fighter.turn.broken.add("dual-spending")  # that too, but it is one slip
    costs = gift_costs(gift)
    for point, cost in costs.items():
        pay(fight, fighter, point, max(cost - fighter.paid_ahead.pop(point, 0), 0), "gift")
    _check_in_time(fight, fighter, gift)
    draw_on(fight, fighter, *costs, *gift.roll)


def _check_may_use(fight: Fight, fighter: Fighter, gift: Gift) -> None:
    check_able(fight, fighter)
    if fighter.sheet and fighter.sheet.gifts and not fighter.has_gift(gift):
        message = f"{fighter.name}'s sheet does not list {gift.name}; counted as posted."
        fight.judge.unchecked(message, on=from_sheet("gift", fighter.name))
    if fighter.in_frenzy:
        forbid(fight, fighter, "frenzy-action", "A Garou in frenzy cannot use Gifts.", fighter.frenzy.facts)


def _check_in_time(fight: Fight, fighter: Fighter, gift: Gift) -> None:
    blow = fighter.last_blow
    damage_is_rolled = blow and blow.damage and not blow.lapses
    adds_damage = any(gift.damage) or "strength" in gift.doubles
    if fight.rounds == "marked" and damage_is_rolled and adds_damage:
        fight.judge.notice("action-count", f"{gift.name} is declared after a roll that it would have changed.")


def _roll(fight: Fight, fighter: Fighter, action: Action, gift: Gift) -> Result:
    def recipe(form: Form | None) -> list[Slot]:
        if len(gift.roll) == 1:
            return [trait_slot(fighter, action, form, *gift.roll)]
        slots = action_slots(fight, fighter, action, form, gift.roll[:1], gift.roll[1:])
        if gift.roll[0] == "stamina" and gift.soak_per_success:
            slots[0].rating = _stamina_for_a_soak_gift(fight, fighter, form) or slots[0].rating
        return slots

    pool = judge_pool(fight, fighter, action, recipe, unsettled=guess("gift", when=not gift.settled))
    difficulty = sure(*gift.difficulty) if gift.difficulty else ANY_DIFFICULTY
    return judge_successes(fight, fighter, pool, difficulty, fixed=False)


def _stamina_for_a_soak_gift(fight: Fight, fighter: Fighter, form: Form | None) -> Record[int] | None:
    ratings = [fighter.rating("stamina", form if way == "form" else "homid") for way in fight.switches.gift_stamina]
    if not all(ratings):
        return None
    return sure(*[rating.value for rating in ratings if rating]).on(
        NONE.union(*(rating.facts for rating in ratings if rating))
    )


def _take_effect(fight: Fight, fighter: Fighter, action: Action, gift: Gift, successes: Record[int] | None) -> None:
    fighter.gifts.pop(action.what, None)
    if successes and successes.surely(0):
        return
    if successes and gift.heals_per_success:
        _heal(fight, fighter, action, successes.map(lambda count: count * gift.heals_per_success))
    if gift.lasts == "instant" and not gift.unsettles:
        return
    rounds = _more_rounds(gift, successes)
    end_is_seen = gift.lasts != "next-hit" and (rounds is None or fight.rounds == "marked")
    active = fighter.gifts[action.what] = ActiveGift(gift, end_is_seen, successes)
    active.last_round = None if rounds is None else (fight.round or 0) + rounds
    active.post, active.rolled = fight.post, action.has_figures and successes is not None


def _more_rounds(gift: Gift, successes: Record[int] | None) -> int | None:
    """How long it may last after this one. None if it is not counted in rounds."""
    if gift.lasts == "turn-a-success":
        return max(successes.every) if successes else None
    return {"turn": 0, "instant": 1}.get(gift.lasts)


def _heal(fight: Fight, fighter: Fighter, action: Action, levels: Record[int]) -> None:
    if action.target != fighter.name and (patient := fight.target_of(action)):
        patient.health.enter(
            lambda now: now.flat_map(lambda track: [heal(track, count, aggravated=True) for count in levels.every])
        )
        return
    fight.judge.unchecked("I cannot tell whom this heals.")
    for other in fight.fighters.values():
        if other is not fighter and other.health.now.value.filled:
            fight.doubt(other, "wounds")


def hint_at_gift(fight: Fight, fighter: Fighter, action: Action) -> None:
    """The story suggests that it is up, and so perhaps paid for."""
    gift = fight.rules.gifts.get(action.what)
    if gift is None or action.what in fighter.gifts or not _can_be_up(gift):
        return
    if fighter.sheet is None or fighter.has_gift(gift):
        fighter.gifts[action.what] = ActiveGift(gift, certain=False)
        for point, cost in gift_costs(gift).items():
            fighter.may_have_paid(point, cost)


def foresee_gifts(fight: Fight, fighter: Fighter) -> None:
    """A Gift declared under the rolls may already be in them."""
    for below in fight.later(fighter, "gift"):
        if gift := fight.rules.gifts.get(below.what):
            fighter.gifts.setdefault(below.what, ActiveGift(gift, certain=False))


def allow_for_any_gift(fight: Fight, fighter: Fighter) -> None:
    """Any that they know may have been activated unseen."""
    for name, gift in fight.rules.gifts.items():
        if name not in fighter.gifts and _can_be_up(gift) and fighter.has_gift(gift):
            fighter.gifts[name] = ActiveGift(gift, certain=False)


def _can_be_up(gift: Gift) -> bool:
    return gift.lasts not in ("always", "instant")


def age_gifts(fighter: Fighter, round_ending: int) -> None:
    for name, active in list(fighter.gifts.items()):
        if active.last_round is not None and active.last_round <= round_ending:
            del fighter.gifts[name]
        elif active.last_round == round_ending + 1:
            active.certain = False  # whether the round of its activation counts is not said
