"""A damage roll."""

from pbp.model.game import FUELS, Form
from pbp.model.move import Damage, Gift, Spend
from pbp.replay.blows.damage_pool import carry_dice, carry_slot, damage_slots
from pbp.replay.blows.harm import judge_type
from pbp.replay.blows.holds import squeeze
from pbp.replay.blows.open_blows import any_this_round, to_damage
from pbp.replay.blows.outcome import settle
from pbp.replay.blows.weapons import weapon_facts, weapon_of
from pbp.replay.rolls.pool import Pool, judge_pool
from pbp.replay.rolls.pool_findings import wrong_carry_over
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import NONE, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import named_target
from pbp.replay.wording import plural
from pbp.rules.soak import PASSES_ARMOR

_ANY_CARRY = sure(*range(10))


def deal_damage(fight: Fight, fighter: Fighter, move: Damage, corrected: Exchange | None = None) -> Result | None:
    blow = corrected or _known_blow(fight, fighter, move)
    if blow is None and _shows_damage_pool(move):
        blow = squeeze(fight, fighter, move)
    blow = blow or _unseen_blow(fight, fighter, move)
    if blow is None:
        return None
    rolled = move.successes or "no-dice-shown" in move.notes
    if not rolled and not _shows_damage_pool(move):
        _judge_carry_alone(fight, blow, move)
        return None
    _take_named_weapon(fight, fighter, move, blow)
    hit = _judge_hit(fight, blow)
    pool = _judge_pool(fight, fighter, move, blow, hit)
    result = judge_successes(fight, fighter, pool, sure(fight.switches.difficulty))
    blow.attack.form = blow.attack.form or fighter.form
    if hit:
        judge_type(fight, blow, move)
    fight.step(blow, Damage, fighter, result.working, result.worked_out)
    if result.successes:
        damage = blow.damage
        damage.successes, damage.recount = result.successes, result.recount
        damage.carry = _carry_in(fight, blow, pool) if hit else None
        damage.pool = pool.dice or (sure(len(move.faces)) if move.faces else None)
    blow.facts |= fight.judge.guess("dice", when=result.is_not_shown)
    settle(fight, blow)
    return result


def _shows_damage_pool(move: Damage) -> bool:
    """More of it than the carry-over."""
    return bool(move.pool or move.faces) or any(term.role != "carry" for term in move.terms)


def _known_blow(fight: Fight, fighter: Fighter, move: Damage) -> Exchange | None:
    blows, last = to_damage(fight, fighter, move), fight.blows.last_by(fighter)
    cut = fight.blows.cuts.pop(fighter, None)
    if cut and ("parry" in move.notes or not any_this_round(blows)):
        return fight.begin(cut)
    if last and last.missed and last.post < fight.post and _follows_a_power(fight, fighter, move):
        return None
    if blows:
        return blows[0]
    if last is None or last.lapses or last.wound.taken:
        return None
    reworked_after_the_defense = move.pool and last.defense.successes and last.is_news_to(fighter)
    return last if reworked_after_the_defense else None


def _follows_a_power(fight: Fight, fighter: Fighter, move: Damage) -> bool:
    """Some, such as a spirit's Blast, do damage with no attack roll."""
    before = (each for each in fight.reading.moves if each.start < move.start and each.actor == fighter.name)
    return any(isinstance(each, Gift) or (isinstance(each, Spend) and each.point in FUELS) for each in before)


def _unseen_blow(fight: Fight, fighter: Fighter, move: Damage) -> Exchange | None:
    """Damage for an attack that no post shows, unless it is only talk."""
    under_attack = any_this_round([blow for blow in fight.blows.at[fighter] if blow.is_fresh_for(fighter)])
    if under_attack and not move.faces and not move.target:
        return None  # the defender, working out what is coming
    deals_levels = move.successes and named_target(move) and not any_this_round(fight.blows.by[fighter])
    if not _shows_damage_pool(move) and not deals_levels:
        return None  # talk of damage already posted
    if not fight.after_gap and not fight.in_post(fighter, Gift):  # some powers need no attack
        message = f"I found no attack by {fighter.name} for this damage, so its carry-over is counted as posted."
        fight.judge.loose_end(message)
    blow = fight.new_blow(fighter, fight.target_of(move), "" if move.weapon in fight.rules.weapons else move.weapon)
    blow.attack.form = fighter.form
    blow.facts |= fight.judge.guess("blow")  # a defense against the attack may have lowered it
    return blow


def _judge_carry_alone(fight: Fight, blow: Exchange, move: Damage) -> None:
    slot, figure = carry_slot(fight, blow, move), move.terms[0].figure if move.terms else None
    hits = blow.attack.successes
    if figure is None or slot.rating is None or hits is None:
        return
    if not slot.rating.fits(figure.value):
        blow.attack.successes = hits.also(figure.value + 1 + (blow.defense.successes or ZERO).value)
    message = wrong_carry_over(slot, slot.rating.value, figure.value)
    fight.judge.check(figure, slot.rating, "carry-over", message, f"{slot.why}.", slips=range(hits.value + 2))


def _take_named_weapon(fight: Fight, fighter: Fighter, move: Damage, blow: Exchange) -> None:
    """The damage line may name the weapon better than the attack did."""
    attack = blow.attack
    if "silver" in move.notes and (attack.silver_facts or not attack.silver):
        attack.silver, attack.silver_facts = True, fight.judge.hearing.guess_at("weapon")
    name = next((term.name for term in move.terms if term.role == "weapon"), move.weapon)
    named = weapon_of(fight.rules, fighter, move, name) if name else None
    if named is None:
        blow.cause = name if name in PASSES_ARMOR and attack.weapon is None else blow.cause
        return
    if attack.weapon is None or not attack.weapon.settled or (named.settled and named.name != attack.weapon.name):
        attack.weapon, attack.weapon_facts = named, weapon_facts(fight, fighter, named)
        blow.cause = named.cause


def _judge_hit(fight: Fight, blow: Exchange) -> bool:
    """False if there was no hit to roll damage for."""
    net = blow.net if blow.missed else None
    hits, defense = blow.attack.successes, blow.defense.successes
    if net is None or net.ever(bool) or hits is None:
        return True
    if blow.is_parry:
        rule = "parry"
        message = "A parry does damage only when a lethal weapon beats an unarmed attack, and this one does not."
    else:
        stopped = f"less a defense of {defense.value} leaves none" if defense else "is a miss"
        rule, message = "missed-attack", f"There is no damage to roll: {plural(hits.value)} {stopped}."
    # It may be for another attack, which pbp has missed.
    another = fight.judge.guess("blow") if blow.lapses else fight.if_tangled("blow")
    if not fight.judge.differs(rule, message, on=net.facts | another):
        blow.attack.successes = sure(1).on(NONE if fight.judge.stands else fight.judge.guess("blow"))
        blow.defense.successes = None
    return False


def _judge_pool(fight: Fight, fighter: Fighter, move: Damage, blow: Exchange, hit: bool) -> Pool:
    def recipe(form: Form | None) -> list[Slot]:
        slots = damage_slots(fight, blow, fighter, move, form)
        for slot in slots:
            if slot.role == "carry" and not hit:
                slot.rating = _ANY_CARRY  # the miss is the slip, and has been reported
        return slots

    rule = "parry" if blow.is_parry else "damage-pool"
    # After a miss, nothing shows which attack the damage was meant for.
    unsettled = guess("blow", when=not hit)
    return judge_pool(fight, fighter, move, recipe, rule, earlier=blow.attack.form, unsettled=unsettled)


def _carry_in(fight: Fight, blow: Exchange, pool: Pool) -> Record[int] | None:
    for slot in pool.slots:
        if slot.role == "carry":
            return slot.rating
    return ZERO if "carry" in pool.left_out else carry_dice(fight, blow)
