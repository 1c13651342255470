"""A dodge, block or parry, or none."""

from pbp.model.action import Action
from pbp.model.game import Form
from pbp.replay.arms import carried_weapons, weapon_of
from pbp.replay.attacking import abort_difficulty
from pbp.replay.blows import damage_types
from pbp.replay.counting import judge_successes
from pbp.replay.exchange import Exchange
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.landing import settle
from pbp.replay.pairing import to_defend
from pbp.replay.pooling import judge_pool
from pbp.replay.record import Record, add_up, combine, sure
from pbp.replay.slots import Slot, abilities, action_slots
from pbp.replay.turns import check_limit, note_split_taken, take_action
from pbp.rules.damage import block_stops, is_unarmed
from pbp.rules.pools import parry_bonus


def defense_slots(fight: Fight, fighter: Fighter, action: Action, way: str, form: Form | None) -> list[Slot]:
    usual = {"block": ("brawl",), "parry": ("melee",)}.get(way, fight.switches.dodge_ability)
    slots = action_slots(fight, fighter, action, form, ("dexterity",), abilities(fight, *usual))
    slots[1].optional = [term.name for term in action.terms if term.role == "trait"] == ["dexterity"]
    return slots


def defend(fight: Fight, fighter: Fighter, action: Action) -> None:
    blows = [fight.replacing] if fight.replacing else to_defend(fight, fighter, action)
    exchange = blows[action.ordinal - 1] if action.ordinal and len(blows) >= action.ordinal > 1 and "split" not in action.notes else blows[0] if blows else None
    bare = not (action.pool or action.terms or action.faces)
    if exchange is None and bare:
        return  # held for later, or talk of one already made
    named = {term.name for term in action.terms}
    way = action.what or ("block" if "brawl" in named else "parry" if "melee" in named else "dodge")
    again = exchange is not None and "defense" in exchange.steps
    if exchange and exchange.answered and exchange.worked_out and exchange.health_entry is not None:
        fighter.health.cancel(exchange.health_entry)  # the blow has not landed after all
    if exchange and again:
        split = exchange.defense_split
    elif exchange and exchange.lapses:  # it belongs to last round, whose count is closed
        split = Slot("split", "split", sure(0, *range(-2, -7, -1)), "split-pool")
    else:
        split = take_action(fight, fighter, action)
    _check_frenzy(fight, fighter, way)
    pool = judge_pool(fight, fighter, action, lambda form: [*defense_slots(fight, fighter, action, way, form), *([split] if split else [])])
    note_split_taken(fighter, split, pool.slots)
    difficulty = add_up([sure(*fight.switches.defense_difficulty), abort_difficulty(fight, fighter, action)])
    result = judge_successes(fight, fighter, pool, difficulty)
    if exchange is None:
        if not fight.after_gap:
            fight.judge.unchecked(f"I found no attack on {fighter.name} for this to answer.")
        return
    exchange.defense_split = split
    fight.step(exchange, "defense", fighter, f"{way}: {result.working}", result.worked_out)
    if result.successes is None:
        exchange.unsure = exchange.unsure or action.has_figures or "no-dice-shown" in action.notes
        return
    exchange.defense = _block(fight, fighter, exchange, result.successes) if way == "block" else result.successes
    exchange.answered = True
    if len(blows) > len(fight.in_post(fighter, "defense")) and not action.ordinal:
        exchange.other_defenses = (0,)
        for other in blows[1:]:
            other.other_defenses = result.successes.every
    settle(fight, exchange)
    if way == "parry":
        _riposte(fight, fighter, action, exchange)


def _check_frenzy(fight: Fight, fighter: Fighter, way: str) -> None:
    if fighter.frenzy.always(bool) and way == "parry":
        check_limit(fight, fighter, "frenzy-action", lambda _: True, "A Garou in frenzy can only bite, claw or run, and uses no weapon.")
    elif fighter.frenzy.always(bool):
        fight.judge.notice("frenzy-action", f"A Garou in frenzy can only bite, claw or run. Whether that allows a {way} is the Storyteller's call.")


def _block(fight: Fight, fighter: Fighter, exchange: Exchange, successes: Record[int]) -> Record[int]:
    armored = fighter.armor.now.map(bool)
    if any(active.gift.soak_per_success or active.gift.soak for active in fighter.gifts.values()):
        armored = sure(*armored.readings, True)
    kinds = damage_types(fight, exchange)
    stops = combine(lambda kind, armor: block_stops(fight.switches, kind, armor), kinds, armored)
    if stops.ever(bool):
        return successes
    message = f"Without armor a block stops only bashing, so it takes nothing off this {kinds.value} attack."
    return sure(0).also(*successes.every) if fight.judge.mistake("block", message, unsure=armored.unsure) else successes


def _riposte(fight: Fight, fighter: Fighter, action: Action, parried: Exchange) -> None:
    """A blade that beats an unarmed attack cuts the attacker."""
    if parried.hits is None or parried.defense is None or parried.attacker is None:
        return
    text = fight.reading.post.text[max(action.start - 20, 0) : action.end].lower()
    blades = [(own, weapon) for own, weapon in carried_weapons(fight.rules, fighter) if weapon.kind == "melee"]
    named = [weapon for own, weapon in blades if own.name.lower().split()[-1] in text] or [weapon for _, weapon in blades]
    weapon = named[0] if len(named) == 1 else weapon_of(fight.rules, fighter, action, "")
    unarmed = parried.weapon is None or is_unarmed(parried.weapon)
    cuts = unarmed and (weapon is None or weapon.damage_type != "bashing")
    beats = combine(lambda parry, hits: int(cuts and parry > hits), parried.defense, parried.hits)
    riposte = Exchange(fight.post, fight.round, fighter, parried.attacker, weapon, fighter.form, is_parry=True, hits=beats, answered=True)
    riposte.parry_bonus = combine(parry_bonus, sure(*fight.switches.parry_bonus), parried.defense, parried.hits)
    riposte.unsure = parried.unsure
    if beats.ever(bool) and weapon and parried.weapon:
        fight.step(fight.begin(riposte), "attack", fighter, f"the parry beats the attack, {parried.defense.value} to {parried.hits.value}", True)
        settle(fight, riposte)
    else:
        fighter.parry = riposte


def decline(fight: Fight, fighter: Fighter, action: Action) -> None:
    for exchange in to_defend(fight, fighter, action):
        if not exchange.answered:
            exchange.answered, exchange.last_post = True, fight.post
            settle(fight, exchange)
