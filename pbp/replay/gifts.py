"""Activating a Gift or a fetish."""

from pbp.model.action import Action
from pbp.model.game import POINTS, Form
from pbp.replay.counting import judge_successes
from pbp.replay.fight import Fight
from pbp.replay.fighter import ActiveGift, Fighter
from pbp.replay.pooling import judge_pool
from pbp.replay.record import Record, record, sure
from pbp.replay.rolling import plain_roll
from pbp.replay.slots import Slot, action_slots, trait_slot
from pbp.replay.spending import draw_on, pay
from pbp.replay.turns import check_able, check_limit
from pbp.rules.health import heal
from pbp.rules.ruleset import Gift


def activate(fight: Fight, fighter: Fighter, action: Action) -> None:
    gift = fight.rules.gifts.get(action.what)
    if gift is None:
        fight.judge.unchecked(f"I have no rule for {action.what.title()}, so neither its cost nor its effect is checked. A board can add it under [house].")
        fighter.doubt("points")
        fighter.gifts[action.what] = ActiveGift(Gift(action.what, unsettles=("attack", "defense", "damage", "soak")))
        if action.has_figures:
            plain_roll(fight, fighter, action)
        return
    earlier = fighter.gifts.get(action.what)
    paid = any(spend.purpose == "gift" for spend in fight.in_post(fighter, "spend"))
    under_way = earlier is not None and earlier.certain and (earlier.post == fight.post or not paid or "correction" in action.notes)
    if gift.lasts == "always" or (under_way and not action.has_figures):
        return
    if not under_way or (earlier and earlier.rolled and earlier.post < fight.post and "correction" not in action.notes):
        _begin(fight, fighter, action, gift)
    successes = _roll(fight, fighter, action, gift) if gift.roll else None
    fighter.gifts.pop(action.what, None)
    if successes and successes.always(lambda count: count == 0):
        return
    if gift.heals_per_success and successes:
        _heal(fight, fighter, action, successes.map(gift.heals_per_success.__mul__))
    if gift.lasts != "instant" or gift.unsettles:
        rounds = {"turn": 0, "instant": 1, "turn-a-success": max(successes.every) if successes else None}.get(gift.lasts)
        last_round = None if rounds is None else (fight.round or 0) + rounds
        certain = gift.lasts != "next-hit" and (rounds is None or fight.rounds == "marked")
        fighter.gifts[action.what] = ActiveGift(gift, successes, certain, last_round, fight.post, action.has_figures)


def _begin(fight: Fight, fighter: Fighter, action: Action, gift: Gift) -> None:
    judge = fight.judge
    check_able(fight, fighter)
    fighter.turn.done["gift"] += gift.concentration
    if fighter.sheet and fighter.sheet.gifts and not fighter.has_gift(gift):
        judge.unchecked(f"{fighter.name}'s sheet does not list {gift.name}; counted as posted.")
    if not fighter.frenzy.ever(lambda frenzy: frenzy is None):
        check_limit(fight, fighter, "frenzy-action", lambda _: True, "A Garou in frenzy cannot use Gifts.", unsure=fighter.frenzy.unsure)
    rushed = gift.concentration and "rage-action" in action.notes
    if rushed:
        judge.mistake("rage-action", f"{gift.name} needs concentration, so it cannot be used on a Rage action.", reveals=())
    costs = [point for point in POINTS if getattr(gift, point)]
    for point in costs:
        pay(fight, fighter, point, max(getattr(gift, point) - fighter.paid_ahead.pop(point, 0), 0), "gift")
    blow = fighter.outgoing[-1] if fighter.outgoing else None
    if blow and blow.damage and not blow.lapses and fight.rounds == "marked" and (any(gift.damage) or "strength" in gift.doubles):
        judge.notice("action-count", f"{gift.name} is declared after a roll that it would have changed.")
    draw_on(fight, fighter, *{*costs, *gift.roll}, excused=rushed)


def _roll(fight: Fight, fighter: Fighter, action: Action, gift: Gift) -> Record[int] | None:
    def recipe(form: Form | None) -> list[Slot]:
        if len(gift.roll) == 1:
            return [trait_slot(fighter, action, form, *gift.roll)]
        slots = action_slots(fight, fighter, action, form, gift.roll[:1], gift.roll[1:])
        if gift.roll[0] == "stamina" and gift.soak_per_success:
            ratings = [fighter.rating("stamina", form if way == "form" else "homid") for way in fight.switches.gift_stamina]
            slots[0].rating = record(r.value for r in ratings if r).doubted(fighter.sheet is None) if all(ratings) else slots[0].rating
        return slots

    pool = judge_pool(fight, fighter, action, recipe, settled=gift.settled)
    return judge_successes(fight, fighter, pool, sure(*gift.difficulty) if gift.difficulty else sure(6).doubted(), fixed=False).successes


def _heal(fight: Fight, fighter: Fighter, action: Action, levels: Record[int]) -> None:
    if action.target and action.target not in ("?", fighter.name):
        fight.fighter(action.target).health.enter(lambda health: health.flat_map(lambda t: [heal(t, n, aggravated=True) for n in levels.every]))
        return
    fight.judge.unchecked("I cannot tell whom this heals.")
    for other in fight.fighters.values():
        if other is not fighter and other.health.now.value.filled:
            other.doubt("health")


def hint_at_gift(fight: Fight, fighter: Fighter, action: Action) -> None:
    gift = fight.rules.gifts.get(action.what)
    if gift and action.what not in fighter.gifts and gift.lasts not in ("always", "instant") and (fighter.sheet is None or fighter.has_gift(gift)):
        fighter.gifts[action.what] = ActiveGift(gift, None, certain=False)
        for point in POINTS:
            if (cost := getattr(gift, point)) and (left := fighter.points.get(point)):
                fighter.points[point] = left.also(*(max(points - cost, 0) for points in left.every))


def use_fetish(fight: Fight, fighter: Fighter, action: Action) -> None:
    spent = any(spend.what == "gnosis" and spend.purpose in ("fetish", None) for spend in fight.in_post(fighter, "spend"))
    if not spent:
        if action.has_figures or fight.switches.diceless:
            draw_on(fight, fighter, "gnosis")
            pool = judge_pool(fight, fighter, action, lambda form: [trait_slot(fighter, action, form, "gnosis")])
            judge_successes(fight, fighter, pool, sure(7).doubted(), fixed=False)
        return
    gnosis = fighter.permanent("gnosis") or next((t.figure.value for t in action.terms if t.name == "gnosis" and t.figure), None)
    stated = action.successes or action.pool
    if stated and gnosis is not None:
        why = f"Gnosis spent on a fetish or talen counts as permanent Gnosis in successes: {gnosis}"
        fight.judge.check(stated, sure(gnosis), "fetish", f"{why}, not {stated.value}.", f"{why}.")
    fight.resolved = (action, None, gnosis)
