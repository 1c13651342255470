"""Working a blow out as far as the posts allow, and putting its wound on the track."""

from pbp.model.action import Action
from pbp.replay.blows import UNSTATED, armor_counts, carry_slot, damage_slots, damage_types, is_silver, soak_slots
from pbp.replay.counting import plural
from pbp.replay.exchange import Exchange
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.record import Record, add_up, combine, sure
from pbp.replay.slots import Slot, show
from pbp.rules.dice import halve
from pbp.rules.health import Track, hurt
from pbp.rules.soak import levels_taken, worn_armor


def pool_of(slots: list[Slot]) -> Record[int] | None:
    parts = [slot.dice for slot in slots]
    return add_up(part for part in parts if part).map(lambda dice: max(dice, 0)) if all(parts) else None


def settle(fight: Fight, exchange: Exchange) -> None:
    target = exchange.target
    if target is None or not exchange.answered:
        return
    fight.touched[target.name] = target
    levels = exchange.taken or levels_through(fight, exchange)
    exchange.levels = levels.also(*exchange.stale_levels) if levels else None
    exchange.worked_out = exchange.taken is None and (exchange.soak is None or (exchange.damage is None and fight.switches.diceless))
    land(fight, exchange)


def levels_through(fight: Fight, exchange: Exchange) -> Record[int] | None:
    """None while a roll is still to come."""
    assert exchange.target
    harmless = exchange.weapon is not None and exchange.weapon.harmless and exchange.damage is None
    if harmless or (exchange.surely_missed and exchange.soak is None):
        exchange.steps = {kind: step for kind, step in exchange.steps.items() if kind in ("attack", "defense") or not step.worked_out}
        return sure(0)
    damage = damage_successes(fight, exchange)
    if damage is None:
        return sure(0) if exchange.missed else None
    soak = exchange.soak or _automatic_soak(fight, exchange, exchange.target, damage)
    if soak is None:
        return sure(0) if exchange.missed else None
    silver = is_silver(exchange) and exchange.target.nature == "garou"
    through = combine(lambda damage, soak: levels_taken(fight.switches, damage, soak, silver), damage, soak)
    if exchange.net is None:
        return through
    levels = combine(lambda net, levels: levels if net else 0, exchange.net, through)
    return levels.also(*through.every) if exchange.soak and exchange.damage else levels


def damage_successes(fight: Fight, exchange: Exchange) -> Record[int] | None:
    posted, attacker = exchange.damage, exchange.attacker
    if posted is None:
        pool = pool_of(slots := damage_slots(fight, exchange, UNSTATED, exchange.form)) if attacker and fight.switches.diceless else None
        if pool is None or attacker is None:
            return None
        fight.step(exchange, "damage", attacker, f"{show(slots)} dice, {plural(halve(pool.value))}", True)
        return pool.map(halve)
    carry = carry_slot(fight, exchange).rating if attacker else None
    if not (attacker and carry and posted.carry and posted.pool and posted.recount) or carry.readings == posted.carry.readings:
        return posted.successes
    # A defense posted since has changed the carry-over.
    pool = combine(lambda dice, then, now: max(dice - then + now, 0), posted.pool, posted.carry, carry)
    successes = posted.recount(pool).also(*posted.successes.every).doubted(carry.value > posted.carry.value and not fight.switches.diceless)
    if not exchange.missed:
        fight.step(exchange, "damage", attacker, f"with a carry-over of {carry.value}, {plural(pool.value, 'die')} and {plural(successes.value)}", True)
    return successes


def _automatic_soak(fight: Fight, exchange: Exchange, target: Fighter, damage: Record[int]) -> Record[int] | None:
    """Halving needs no roll, and neither does a pool of nothing."""
    slots = soak_slots(fight, exchange, target, Action("soak", 0, 0), target.form)
    pool = pool_of(slots)
    if damage.always(lambda successes: successes == 0):
        return sure(0)
    if pool is None or not (fight.switches.diceless or pool.always(lambda dice: dice == 0)):
        return None
    working = f"{show(slots)}{' dice' * ('=' in show(slots))}, {plural(halve(pool.value))}" if pool.value else "nothing can soak it"
    fight.step(exchange, "soak", target, working, True)
    return pool.map(halve).doubted(target.form_in_doubt and target.hinted_form is not None)


def land(fight: Fight, exchange: Exchange) -> None:
    target, levels = exchange.target, exchange.levels
    assert target
    if levels is None:
        unknowable = exchange.lapses or exchange.unsure or exchange.soak or (fight.switches.diceless and exchange.answered)
        levels = sure(0).doubted(bool(unknowable))
    elif exchange.worked_out and exchange.lapses <= exchange.landed_after:
        levels = levels.also(0)  # their player may post before seeing it worked out
    kinds, mortal = damage_types(fight, exchange), target.mortal
    kinds = Record(kinds.readings, kinds.posted)

    def wound(health: Record[Track]) -> Record[Track]:
        return combine(lambda track, count, kind: hurt(track, count, kind, mortal), health, levels, kinds)

    exchange.health_entry = target.health.enter(wound, exchange.health_entry)
    in_soak = sure(False) if exchange.armor_left_out else armor_counts(fight, exchange)
    if fight.switches.armor_wear != ("never",) and target.armor.before(0).value:
        wear = sure(*fight.switches.armor_wear)
        exchange.armor_entry = target.armor.enter(lambda dice: combine(worn_armor, dice, levels, in_soak, wear), exchange.armor_entry)
    stamina = target.rating("stamina", target.form)
    if fight.switches.stun and stamina and exchange.levels:
        target.turn.done["stunned"] = exchange.levels.value > stamina.value + (0 if mortal else 2)
