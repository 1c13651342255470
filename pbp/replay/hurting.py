"""Damage, soak, and the levels that a post says were taken."""

from dataclasses import replace

from pbp.model.action import Action
from pbp.model.game import Form
from pbp.replay.arms import weapon_of
from pbp.replay.blows import carry_slot, damage_slots, damage_types, is_silver, soak_slots
from pbp.replay.counting import judge_successes, plural
from pbp.replay.exchange import Exchange, PostedDamage
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.landing import damage_successes, levels_through, settle
from pbp.replay.pairing import to_damage, to_soak, to_take
from pbp.replay.pooling import judge_pool
from pbp.replay.record import add_up, record, sure
from pbp.replay.slots import Slot


def deal_damage(fight: Fight, fighter: Fighter, action: Action) -> None:
    exchange = fight.replacing or _blow_for_damage(fight, fighter, action)
    if exchange is None:
        return
    if not any(term.role != "carry" for term in action.terms) and not (action.pool or action.faces or action.successes):
        _judge_carry_alone(fight, exchange, action)
        return
    named = next((term.name for term in action.terms if term.role == "weapon"), action.what)
    weapon = weapon_of(fight.rules, fighter, action, named) if named else None
    if weapon and (exchange.weapon is None or not exchange.weapon.settled or (weapon.settled and weapon.name != exchange.weapon.name)):
        exchange.weapon = weapon
    exchange.silver |= "silver" in action.notes
    void = _judge_hit(fight, exchange)

    def recipe(form: Form | None) -> list[Slot]:
        slots = damage_slots(fight, exchange, action, form)
        return [replace(slot, rating=sure(*range(10))) if void and slot.role == "carry" else slot for slot in slots]

    pool = judge_pool(fight, fighter, action, recipe, "parry" if exchange.is_parry else "damage-pool", earlier=exchange.form)
    result = judge_successes(fight, fighter, pool, sure(fight.switches.difficulty))
    exchange.form = exchange.form or fighter.form
    _judge_type(fight, exchange, action)
    fight.step(exchange, "damage", fighter, result.working, result.worked_out)
    if result.successes:
        carry = next((slot.rating for slot in pool.slots if slot.role == "carry"), sure(0) if "carry" in pool.left_out else carry_slot(fight, exchange).rating)
        exchange.damage = PostedDamage(result.successes, pool.dice, None if void else carry, result.recount)
    else:
        exchange.unsure = exchange.unsure or "no-dice-shown" in action.notes
    settle(fight, exchange)


def _blow_for_damage(fight: Fight, fighter: Fighter, action: Action) -> Exchange | None:
    blows = to_damage(fight, fighter, action)
    parry, fighter.parry = fighter.parry, None
    if parry and not parry.lapses and ("parry" in action.notes or not any(not blow.lapses for blow in blows)):
        return fight.begin(parry)
    if blows:
        return blows[0]
    last = fighter.outgoing[-1] if fighter.outgoing else None
    if last and last.defense and last.taken is None and not last.lapses and last.last_post > fighter.last_post and action.pool:
        return last  # worked again, now that the defense is in
    if any(not blow.lapses and blow.last_post >= fighter.last_post for blow in fighter.incoming) and not action.faces and not action.target:
        return None  # the defender, working out what is coming
    if not (action.pool or action.faces or any(term.role != "carry" for term in action.terms)):
        if not (action.successes and action.target and action.target != "?") or any(not blow.lapses for blow in fighter.outgoing):
            return None  # talk of damage already posted
    if not fight.after_gap:
        fight.judge.unchecked(f"I found no attack by {fighter.name} for this damage, so its carry-over is counted as posted.")
    target = fight.fighter(action.target) if action.target and action.target != "?" else None
    return fight.begin(Exchange(fight.post, fight.round, fighter, target, form=fighter.form, cause=action.what if action.what not in fight.rules.weapons else ""))


def _judge_carry_alone(fight: Fight, exchange: Exchange, action: Action) -> None:
    slot = carry_slot(fight, exchange)
    figure = action.terms[0].figure if action.terms else None
    if figure and slot.rating and exchange.hits:
        message = f"Carry-over is {slot.rating.value}, not {figure.value}: {slot.why}."
        if not slot.rating.fits(figure.value):
            exchange.hits = exchange.hits.also(figure.value + 1 + (exchange.defense.value if exchange.defense else 0))
        fight.judge.check(figure, slot.rating, "carry-over", message, f"{slot.why}.")


def _judge_hit(fight: Fight, exchange: Exchange) -> bool:
    """True if there was no hit to roll damage for."""
    net = exchange.net
    if net is None or net.ever(bool) or exchange.hits is None:
        return False
    if exchange.is_parry:
        rule, message = "parry", "A parry does damage only when a lethal weapon beats an unarmed attack, and this one does not."
    else:
        stopped = f" less a defense of {exchange.defense.value} leaves none" if exchange.defense else " is a miss"
        rule, message = "missed-attack", f"There is no damage to roll: {plural(exchange.hits.value)}{stopped}."
    if not fight.judge.mistake(rule, message, unsure=net.unsure, reveals=()):
        exchange.hits, exchange.defense = sure(1), None
    return True


def _judge_type(fight: Fight, exchange: Exchange, action: Action) -> None:
    stated, kinds = action.damage_type, damage_types(fight, exchange)
    if stated is None:
        return
    harmless_name = exchange.target is not None and exchange.target.mortal and stated != "bashing" and kinds.value != "bashing"
    perhaps_mortal = exchange.target is not None and exchange.target.nature is None and stated == "lethal" and kinds.fits("aggravated")
    if perhaps_mortal:
        exchange.damage_type = sure("lethal", "aggravated")
    elif kinds.fits(stated) or (kinds.unsure and exchange.weapon is None):
        exchange.damage_type = kinds.following(stated)
    elif harmless_name and (kinds.fits("aggravated") or action.kind == "takes" or (exchange.weapon and exchange.weapon.silver)):
        exchange.damage_type = kinds.also(stated)
    else:
        source = "Silver" if is_silver(exchange) else f"This {exchange.weapon_name or 'blow'}"
        corrected = fight.judge.mistake("damage-type", f"{source} does {kinds.value} damage, not {stated}.", unsure=kinds.unsure, reveals=())
        exchange.damage_type = kinds.also(stated) if corrected else sure(stated)


def hazard(fight: Fight, fighter: Fighter, action: Action) -> Exchange | None:
    """Damage with no attacker, unless the post is only going over a blow already struck."""
    assert action.incoming
    for blow in to_soak(fight, fighter, action):
        if (not blow.lapses or not action.what) and blow.last_post >= fighter.last_post and (not action.what or blow.cause == action.what) and not blow.surely_missed:
            if blow.damage is None and damage_successes(fight, blow) is None:
                blow.damage = PostedDamage(sure(action.incoming.value))
            return blow
    exchange = fight.begin(Exchange(fight.post, fight.round, None, fighter, cause=action.what, answered=True))
    exchange.silver = "silver" in action.notes
    exchange.damage = PostedDamage(sure(action.incoming.value))
    exchange.damage_type = sure(action.damage_type) if action.damage_type else None
    fight.step(exchange, "damage", fighter, f"{action.incoming.value} {action.damage_type or 'levels'} to soak")
    settle(fight, exchange)
    return exchange


def soak(fight: Fight, fighter: Fighter, action: Action) -> None:
    blows = [fight.replacing] if fight.replacing else to_soak(fight, fighter, action)
    unexplained = not blows or (action.what and not fight.replacing) or blows[0].surely_missed or blows[0].lapses
    exchange = hazard(fight, fighter, action) if action.incoming and unexplained else blows[0] if blows else None
    bare = not (action.pool or action.terms or action.faces)
    if exchange is None:
        if bare:
            return
        if not fight.after_gap:
            fight.judge.unchecked(f"I found no damage for {fighter.name} to soak, so I cannot tell what may go in the pool.")
        exchange = fight.begin(Exchange(fight.post, fight.round, None, fighter, cause=action.what, unsure=True))
    exchange.answered = True
    if exchange.attacker is None and exchange.cause in ("", "harm"):
        exchange.cause = action.what or exchange.cause
    if action.has_figures or "no-dice-shown" in action.notes:
        _judge_soak(fight, fighter, action, exchange)
    if fighter.collapse is not None and exchange.health_entry is not None and exchange.health_entry < fighter.collapse:
        fighter.health.cancel(fighter.collapse)  # they are only now catching up with the blow that felled them
        fighter.collapse = None
    settle(fight, exchange)


def _judge_soak(fight: Fight, fighter: Fighter, action: Action, exchange: Exchange) -> None:
    blow = exchange
    pool = judge_pool(fight, fighter, action, lambda form: soak_slots(fight, blow, fighter, action, form))
    result = judge_successes(fight, fighter, pool, sure(fight.switches.difficulty))
    exchange.soak = result.successes
    exchange.armor_left_out = any(slot.role == "armor" and slot.dice and not slot.dice.value for slot in pool.slots) or "armor" in pool.left_out
    exchange.unsure = exchange.unsure or (result.successes is None and "no-dice-shown" in action.notes)
    if action.incoming and exchange.damage is None and damage_successes(fight, exchange) is None:
        exchange.damage = PostedDamage(sure(action.incoming.value))
    fight.step(exchange, "soak", fighter, result.working, result.worked_out)


def pass_armor(fight: Fight, post: int) -> None:
    """A ruling after the soak takes the armor back out, and that is nobody's mistake."""
    fight.ignoring_armor.add(post)
    for blow in (blow for blow in fight.recent if blow.post == post):
        if blow.soak and not fight.switches.diceless:
            blow.unsure = True
        elif blow.soak:
            blow.stale_levels, blow.soak, blow.taken = blow.levels.every if blow.levels else (), None, None
        settle(fight, blow)


def take_levels(fight: Fight, fighter: Fighter, action: Action) -> None:
    assert action.amount
    ruled = "ruled" in action.notes
    blows = [] if ruled else [fight.replacing] if fight.replacing else to_take(fight, fighter, action)
    blows = [blow for blow in blows if blow.soak or ((not action.what or blow.cause == action.what) and blow.last_post >= fighter.last_post)]
    if not blows:
        _take_unexplained(fight, fighter, action)
        return
    own = fighter.sheet is None or fight.by_moderator or fight.reading.post.author.casefold() == (fighter.sheet.player or fight.reading.post.author).casefold()
    if blows[0].soak is None and blows[0].attacker and blows[0].damage and blows[0].last_post == fight.post and blows[0].damage.successes.fits(action.amount.value) and not blows[0].answered:
        return  # the attacker's word for the damage before soak
    if not own and not blows[0].answered:
        return
    for blow in blows:
        blow.answered = blow.answered or blow is blows[0]
    expected = [levels_through(fight, blow) if blow.answered else None for blow in blows]
    exchange = next((blow for blow, levels in zip(blows, expected, strict=True) if levels and levels.fits(action.amount.value)), blows[0])
    known = [levels for levels in expected if levels]
    if len(known) > 1 and exchange is blows[0] and add_up(known).fits(action.amount.value) and not known[0].fits(action.amount.value):
        for blow, levels in zip(blows, expected, strict=True):  # one figure for several blows
            blow.taken = levels
            settle(fight, blow)
        return
    _judge_levels(fight, fighter, action, exchange)
    settle(fight, exchange)


def _judge_levels(fight: Fight, fighter: Fighter, action: Action, exchange: Exchange) -> None:
    assert action.amount
    stated, levels = action.amount, levels_through(fight, exchange)
    if stated.value:
        _judge_type(fight, exchange, action)
    exchange.last_post = fight.post
    if levels is None:
        if fighter.sheet or exchange.soak:
            fight.judge.unchecked("I do not have both the damage and the soak for this wound; counted as posted.", stated)
        exchange.taken = sure(stated.value)
        return
    damage = damage_successes(fight, exchange)
    why = "The attack missed" if exchange.missed else "This blow does no damage"
    if damage and not exchange.missed:
        soaked = exchange.soak.value if exchange.soak else damage.value - levels.value
        why = f"{damage.value} damage less {soaked} soaked is {max(damage.value - soaked, 0)}"
        if levels.value > max(damage.value - soaked, 0):
            why += f", but silver always does at least {levels.value}"
    names = tuple(each.name for each in (fighter, exchange.attacker) if each)
    message = f"{why}: {fighter.name} takes {levels.value}, not {stated.value}."
    judged = fight.judge.check(stated, levels, "damage-taken", message, f"{why}.", reveals=() if exchange.soak and exchange.damage else names)
    exchange.taken = record(judged.readings, [stated.value], judged.unsure)


def _take_unexplained(fight: Fight, fighter: Fighter, action: Action) -> None:
    """A wound with no blow behind it: a ruling, the Storyteller's word, or a repeat of one just posted."""
    assert action.amount
    levels, ruled = action.amount.value, "ruled" in action.notes
    latest = [blow.taken for blow in fighter.incoming[-3:] if blow.taken and blow.lapses < 2 and blow.last_post >= fighter.last_post]
    repeated = any(taken.fits(levels) for taken in latest) or (latest and add_up(latest).fits(levels)) or fighter.health.now.ever(lambda track: track.filled == levels)
    if not levels or (repeated and not ruled and not action.what):
        return
    exchange = fight.begin(Exchange(fight.post, fight.round, None, fighter, cause=action.what, answered=True))
    exchange.damage_type = sure(action.damage_type) if action.damage_type else None
    exchange.armor_left_out = exchange.ignores_armor = ruled
    exchange.damage = PostedDamage(sure(levels))
    owed_soak = not ruled and fight.by_moderator and bool(action.what)
    if not owed_soak:
        exchange.taken = sure(levels).doubted(not fight.by_moderator and bool(latest))
        if not ruled and not fight.after_gap:
            fight.judge.unchecked("I found no blow behind this wound; counted as posted.", action.amount)
    fight.step(exchange, "damage", fighter, f"{levels} {action.damage_type or 'levels'}" + (", by ruling" if ruled else ""))
    settle(fight, exchange)
