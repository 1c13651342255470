"""Using a Gift, or any other power."""

from string import capwords

from pbp.model.game import POINTS, Form
from pbp.model.move import COMBAT, Gift, GiftHint
from pbp.model.naming import quoted
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.recipes import action_slots, trait_slot
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.effect import Effect
from pbp.replay.state.facts import NONE, from_sheet, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.traits.healing import doubt_whom_it_heals, heal_unposted
from pbp.replay.traits.other_rolls import ANY_DIFFICULTY, plain_roll
from pbp.replay.turns.limits import check_able, forbid
from pbp.replay.turns.points import draw_on, pay
from pbp.replay.turns.states import bestow
from pbp.rules.ruleset import Power
from pbp.rules.spending import gift_costs


def activate(fight: Fight, fighter: Fighter, move: Gift) -> Result | None:
    gift = fight.rules.power(move.gift)
    if gift is None:
        return _activate_unknown(fight, fighter, move)
    if gift.lasts == "always":
        if not gift.initiative:  # so they have it, sheet or no sheet
            fighter.effects.setdefault(gift.key, Effect(gift, certain=False))
        return None
    under_way = _under_way(fight, fighter, move, gift)
    if under_way and not move.has_figures:
        return None
    only_its_roll = gift.key in fighter.declared_powers and move.has_figures and not fight.spends_on(fighter, "gift")
    if not only_its_roll and (under_way is None or _is_rolled_afresh(fight, move, under_way)):
        _begin(fight, fighter, move, gift)
    fighter.declared_powers = {gift.key} if gift.roll and gift.on != "self" and not move.has_figures else set()
    rolls_something = move.has_figures and (not gift.settled or gift.kind != "gift")
    if only_its_roll and (patient := fight.target_of(move)) and patient.unposted_healing:
        patient.health.cancel(patient.unposted_healing[1])
    result = _roll(fight, fighter, move, gift) if gift.roll else None
    result = result or (plain_roll(fight, fighter, move) if rolls_something else None)
    _take_effect(fight, fighter, move, gift, result.successes if result else None)
    return result


def _activate_unknown(fight: Fight, fighter: Fighter, move: Gift) -> Result | None:
    message = f"I have no rule for {quoted(capwords(move.gift))}, so neither its cost nor its effect is checked."
    fight.judge.unchecked(f"{message} A board can add it under [house].", once_for="anyone")
    fight.doubt(fighter, "points")
    fighter.effects[move.gift] = Effect(Power(move.gift, unsettles=tuple(step.kind for step in COMBAT)), certain=True)
    return plain_roll(fight, fighter, move) if move.has_figures else None


def _under_way(fight: Fight, fighter: Fighter, move: Gift, gift: Power) -> Effect | None:
    """The activation that this goes on with. A post that pays for the Gift again starts a new one."""
    earlier = fighter.effects.get(gift.key) if gift.on == "self" else None
    if earlier is None or not earlier.certain:
        return None
    pays_again = earlier.post != fight.post and fight.spends_on(fighter, "gift")
    return None if pays_again and "correction" not in move.notes else earlier


def _is_rolled_afresh(fight: Fight, move: Gift, earlier: Effect) -> bool:
    return earlier.rolled and earlier.post < fight.post and "correction" not in move.notes


def _begin(fight: Fight, fighter: Fighter, move: Gift, gift: Power) -> None:
    _check_may_use(fight, fighter, gift)
    fighter.turn.done.gifts += gift.concentration
    if gift.concentration and "rage-action" in move.notes:
        message = f"{gift.name} needs concentration, so it cannot be used on a Rage action."
        fight.judge.differs("rage-action", message)
        fighter.turn.broken.add("dual-spending")  # that too, but it is one slip
    costs = gift_costs(gift)
    for point, cost in costs.items():
        pay(fight, fighter, point, max(cost - fighter.paid_ahead.pop(point, 0), 0), "gift")
    for point in () if costs or gift.settled else POINTS:  # its cost is not known
        fighter.may_have_paid(point, 1)
    _check_in_time(fight, fighter, gift)
    draw_on(fight, fighter, *costs, *gift.roll)


def _check_may_use(fight: Fight, fighter: Fighter, gift: Power) -> None:
    check_able(fight, fighter)
    if gift.kind != "gift":
        return
    if fighter.sheet and fighter.sheet.gifts and not fighter.has_gift(gift):
        message = f"{fighter.name}'s sheet does not list {gift.name}; counted as posted."
        fight.judge.unchecked(message, on=from_sheet("gift", fighter.name), once_for=fighter.name)
    if fighter.in_frenzy:
        forbid(fight, fighter, "frenzy-action", "A Garou in frenzy cannot use Gifts.", fighter.frenzy.facts)


def _check_in_time(fight: Fight, fighter: Fighter, gift: Power) -> None:
    blow = fight.blows.last_by(fighter)
    damage_is_rolled = blow and blow.damage.successes and not blow.lapses
    adds_damage = any(gift.damage) or "strength" in gift.doubles
    if fight.rounds == "marked" and damage_is_rolled and adds_damage:
        fight.judge.notice("action-count", f"{gift.name} is declared after a roll that it would have changed.")


def _roll(fight: Fight, fighter: Fighter, move: Gift, gift: Power) -> Result:
    def recipe(form: Form | None) -> list[Slot]:
        if len(gift.roll) == 1:
            return [trait_slot(fighter, move, form, *gift.roll)]
        slots = action_slots(fight, fighter, move, form, gift.roll[:1], gift.roll[1:])
        if gift.roll[0] == "stamina" and gift.soak_per_success:
            slots[0].rating = _stamina_for_a_soak_gift(fight, fighter, form) or slots[0].rating
        return slots

    pool = judge_pool(fight, fighter, move, recipe, unsettled=guess("gift", when=not gift.settled))
    difficulty = sure(*gift.difficulty) if gift.difficulty else ANY_DIFFICULTY
    return judge_successes(fight, fighter, pool, difficulty, fixed=False)


def _stamina_for_a_soak_gift(fight: Fight, fighter: Fighter, form: Form | None) -> Record[int] | None:
    ratings = [fighter.rating("stamina", form if way == "form" else "homid") for way in fight.switches.gift_stamina]
    if not all(ratings):
        return None
    return sure(*[rating.value for rating in ratings if rating]).on(
        NONE.union(*(rating.facts for rating in ratings if rating))
    )


def _take_effect(fight: Fight, fighter: Fighter, move: Gift, gift: Power, successes: Record[int] | None) -> None:
    if gift.on == "self":
        fighter.effects.pop(gift.key, None)
    if successes and successes.surely(0):
        return
    heals = gift.heals or gift.heals_per_success
    target = fight.target_of(move) if (gift.on == "target" or heals) and move.target != fighter.name else None
    if heals:
        levels = successes.map(gift.heals_per_success.__mul__) if successes and not gift.heals else sure(gift.heals)
        # A talen may be swallowed, but no Gift heals its own user.
        _heal(fight, fighter, target or (None if gift.kind == "gift" else fighter), levels)
    has_worked = bool(successes and successes.always(bool)) or not gift.roll
    for bearer in [fighter] if gift.on == "self" else [target] if target else fight.foes_of(fighter):
        effect = bestow(fight, bearer, gift, bearer is fighter or (bearer is target and has_worked), successes)
        effect.rolled = move.has_figures and successes is not None


def _heal(fight: Fight, fighter: Fighter, patient: Fighter | None, levels: Record[int]) -> None:
    if patient:
        heal_unposted(fight, patient, levels, aggravated=True)
        return
    fight.judge.unchecked("I cannot tell whom this heals.")
    doubt_whom_it_heals(fight, fighter)


def hint_at_gift(fight: Fight, fighter: Fighter, move: GiftHint) -> None:
    """The story suggests that it is up, and so perhaps paid for."""
    gift = fight.rules.power(move.gift)
    if gift is None or gift.key in fighter.effects or not _can_be_up(gift):
        return
    if fighter.sheet is None or fighter.has_gift(gift):
        fighter.effects[gift.key] = Effect(gift, certain=False)
        for point, cost in gift_costs(gift).items():
            fighter.may_have_paid(point, cost)


def foresee_gifts(fight: Fight, fighter: Fighter) -> None:
    """A Gift declared under the rolls may already be in them."""
    for below in fight.later(fighter, Gift):
        if (gift := fight.rules.power(below.gift)) and gift.on == "self":
            fighter.effects.setdefault(gift.key, Effect(gift, certain=False))


def allow_for_any_gift(fight: Fight, fighter: Fighter) -> None:
    """Any that they know may have been activated unseen."""
    for name, gift in fight.rules.gifts.items():
        if name not in fighter.effects and _can_be_up(gift) and fighter.has_gift(gift):
            fighter.effects[name] = Effect(gift, certain=False)


def _can_be_up(gift: Power) -> bool:
    return gift.on == "self" and gift.lasts not in ("always", "instant")
