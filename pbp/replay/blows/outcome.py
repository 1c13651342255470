"""Working a blow out as far as the posts allow, and putting its wound on the track."""

from pbp.model.game import DamageType
from pbp.model.move import Damage, Soak
from pbp.replay.blows.damage_pool import carry_dice, damage_slots, may_not_carry
from pbp.replay.blows.harm import damage_types, is_silver
from pbp.replay.blows.soak_pool import armor_counts, soak_slots
from pbp.replay.rolls.successes import halving_working
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import NONE, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import NO, ZERO, Record, combine, sure
from pbp.replay.state.slot import pool_of, show
from pbp.replay.stated import UNSTATED
from pbp.replay.turns.states import leave_state
from pbp.replay.wording import in_dice, plural
from pbp.rules.dice import halve
from pbp.rules.health import Track, hurt, stuns
from pbp.rules.soak import levels_taken, worn_armor


def settle(fight: Fight, blow: Exchange) -> None:
    """Called after every change to a blow."""
    target = blow.target
    if target is None:
        return
    leave_state(fight, blow, target)
    if not blow.defense.answered:
        return
    fight.touched[target.name] = target
    wound = blow.wound
    levels = wound.taken or levels_through(fight, blow, target)
    wound.levels = levels.also(*wound.stale_levels) if levels else None
    by_halving = blow.damage.successes is None and fight.switches.diceless
    wound.worked_out = wound.taken is None and (blow.soak.successes is None or by_halving)
    land(fight, blow, target)


def levels_through(fight: Fight, blow: Exchange, target: Fighter) -> Record[int] | None:
    """None while a roll is still to come."""
    if blow.only_holds or (blow.soak.successes is None and blow.surely_missed):
        blow.drop_worked_out_damage()
        return ZERO
    damage = damage_successes(fight, blow)
    soak = (blow.soak.successes or _automatic_soak(fight, blow, target, damage)) if damage else None
    if damage is None or soak is None:
        return ZERO.on(blow.net.facts) if blow.missed and blow.net else None
    silver = target.nature == "garou" and is_silver(blow)
    through = combine(lambda damage, soak: levels_taken(fight.switches, damage, soak, silver), damage, soak)
    creatures = [target.creature] if target.creature else fight.may_be(target)
    if any(each.halves_bashing for each in creatures) and (kinds := damage_types(fight, blow)).fits("bashing"):
        # The Storyteller need not spare their own, so the whole passes too.
        halved = target.creature and kinds.value == "bashing"
        through = through.flat_map(lambda levels: (levels // 2, levels) if halved else (levels, levels // 2))
    if (net := blow.net) is None:
        return through.on(blow.facts)
    levels = combine(lambda net, levels: levels if net else 0, net, through)
    return levels.also(*through.every) if blow.soak.successes and blow.damage.successes else levels


def damage_successes(fight: Fight, blow: Exchange) -> Record[int] | None:
    posted = blow.damage.successes
    if blow.attacker is None:
        return posted
    if posted:
        return _after_a_late_defense(fight, blow, blow.attacker, posted)
    return _automatic_damage(fight, blow, blow.attacker) if fight.switches.diceless else None


def _automatic_damage(fight: Fight, blow: Exchange, attacker: Fighter) -> Record[int] | None:
    slots = damage_slots(fight, blow, attacker, UNSTATED, blow.attack.form)
    if (pool := pool_of(slots)) is None:
        return None
    fight.step(blow, Damage, attacker, f"{in_dice(show(slots))}, {plural(halve(pool.value))}", True)
    return pool.map(halve)


def _after_a_late_defense(fight: Fight, blow: Exchange, attacker: Fighter, posted: Record[int]) -> Record[int]:
    """Posted damage, counted again if its carry-over has changed since."""
    damage = blow.damage
    then, now = damage.carry, carry_dice(fight, blow)
    if then is None or now is None or now.every == then.every:
        return posted
    if blow.is_parry or (may_not_carry(blow) and then.value in now.readings):
        return posted
    if damage.pool is None or damage.recount is None:
        return posted.on(guess("dice", when=then.value != now.value))
    pool = combine(lambda dice, then, now: max(dice - then + now, 0), damage.pool, then, now)
    dice_to_come = now.value > then.value and not fight.switches.diceless
    successes = damage.recount(pool).also(*posted.every).on(posted.facts | guess("dice", when=dice_to_come))
    if not blow.missed:
        working = f"with a carry-over of {now.value}, {plural(pool.value, 'die')} and {plural(successes.value)}"
        fight.step(blow, Damage, attacker, working, True)
    return successes


def _automatic_soak(fight: Fight, blow: Exchange, target: Fighter, damage: Record[int]) -> Record[int] | None:
    """Halving needs no roll, and neither does a pool of nothing."""
    if damage.surely(0):
        return ZERO
    slots = soak_slots(fight, blow, target, UNSTATED, target.form)
    pool = pool_of(slots)
    if pool is None or not (fight.switches.diceless or pool.surely(0)):
        return None
    working = halving_working(show(slots), halve(pool.value)) if pool.value else "nothing can soak it"
    fight.step(blow, Soak, target, working, True)
    return pool.map(halve).on(target.form_facts)


def land(fight: Fight, blow: Exchange, target: Fighter) -> None:
    """Enter the wound, or revise the blow's earlier entry."""
    wound, levels, kinds = blow.wound, _levels_to_enter(fight, blow), damage_types(fight, blow)
    # Doubt about the kind is not doubt about the boxes, unless nothing at all is known of the blow.
    is_unseen = blow.attacker is None and blow.damage.kind is None and target.sheet and levels.value
    kinds = Record(kinds.readings, kinds.posted, blow.facts if is_unseen else NONE)

    def wounded(track: Track, count: int, kind: DamageType) -> Track:
        return hurt(track, count, kind, target.mortal)

    wound.health_entry = target.health.enter(lambda health: combine(wounded, health, levels, kinds), wound.health_entry)
    target.foreseen_wounds.discard(wound.health_entry)
    if blow.damage.successes is None and _may_be_unseen(blow):
        target.foreseen_wounds.add(wound.health_entry)
    if target.armor.opening.value and fight.switches.armor_wear != ("never",):
        _wear_armor(fight, blow, target, levels)
    if fight.switches.stun and wound.levels and (stamina := target.rating("stamina", target.form)):
        target.turn.stunned = stuns(wound.levels.value, stamina.value, target.mortal)


def _levels_to_enter(fight: Fight, blow: Exchange) -> Record[int]:
    if blow.wound.levels is None:
        overdue = blow.lapses or blow.soak.successes or (fight.switches.diceless and blow.defense.answered)
        return ZERO.on(blow.facts | guess("dice", when=overdue))
    return blow.wound.levels.also(0) if blow.wound.hearsay_in or _may_be_unseen(blow) else blow.wound.levels


def _may_be_unseen(blow: Exchange) -> bool:
    """The target's player may post before seeing the wound worked out."""
    return blow.wound.worked_out and blow.lapses <= blow.wound.landed_after


def _wear_armor(fight: Fight, blow: Exchange, target: Fighter, levels: Record[int]) -> None:
    in_soak, wear = NO if blow.soak.armor_left_out else armor_counts(fight, blow), sure(*fight.switches.armor_wear)
    blow.wound.armor_entry = target.armor.enter(
        lambda dice: combine(worn_armor, dice, levels, in_soak, wear), blow.wound.armor_entry
    )
