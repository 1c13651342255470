"""A soak, the blow that it answers, and damage that comes from no attacker."""

from pbp.model.move import Attack, Damage, Hazard, Injury, Soak
from pbp.replay.blows.harm import damage_types, is_silver
from pbp.replay.blows.open_blows import narrowed, to_soak
from pbp.replay.blows.outcome import damage_successes, settle
from pbp.replay.blows.soak_pool import soak_slots, wound_after
from pbp.replay.rolls.pool import judge_pool
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import but_for
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, sure
from pbp.replay.stated import shows_pool, was_rolled
from pbp.rules.dice import halve


def soak(fight: Fight, fighter: Fighter, move: Soak, corrected: Exchange | None = None) -> Result | None:
    blow = _blow_to_soak(fight, fighter, move, corrected) or _unseen_blow(fight, fighter, move)
    if blow is None:
        return None
    blow.take_back_hearsay(fight.post)
    blow.facts |= fighter.unseen_since(blow.post)
    blow.defense.answered = True
    note_whose_word(fight, fighter, blow)
    _forget_who_struck(fight, fighter, blow)
    if blow.attack.weapon is None and blow.cause in ("", "harm") and (blow.attacker is None or move.cause != "harm"):
        blow.cause = move.cause or blow.cause
    result = _roll(fight, fighter, move, blow) if was_rolled(move) else None
    _undo_collapse(fighter, blow)
    settle(fight, blow)
    return result


def note_whose_word(fight: Fight, fighter: Fighter, blow: Exchange) -> None:
    """A blow that they have already passed over, or whose damage the line gives otherwise, may not be the one meant."""
    blow.wound.by_own_word |= fighter.player in fight.accounts
    faced = move.incoming if isinstance(move := fight.judge.move, Soak) else None
    is_another = faced and blow.damage.successes and not blow.damage.successes.fits(faced.value)
    if fight.is_tangled and (is_another or not blow.is_fresh_for(fighter)):
        blow.facts |= fight.judge.guess("blow")


def _forget_who_struck(fight: Fight, fighter: Fighter, blow: Exchange) -> None:
    """Where a player soaks the one blow aimed at them, and it says what it does, it is all one which enemy dealt it."""
    others = (each for each in _without_a_soak(fight, fighter) if each is not blow and each.is_fresh_for(fighter))
    in_one_post = all(step.post == blow.post for kind, step in blow.steps.items() if kind in (Attack, Damage))
    damage = blow.damage
    if damage.successes and damage.kind and in_one_post and fighter.player in fight.accounts and not any(others):
        blow.facts = but_for(blow.facts, "actor")
        blow.attack.successes = blow.attack.successes and blow.attack.successes.whatever("actor")
        damage.successes = damage.successes.whatever("actor")


def _without_a_soak(fight: Fight, fighter: Fighter) -> list[Exchange]:
    return [blow for blow in fight.blows.at[fighter] if blow.soak.successes is None]


def _blow_to_soak(fight: Fight, fighter: Fighter, move: Soak, corrected: Exchange | None) -> Exchange | None:
    blow = corrected or _blow_by_figures(fight, fighter, move)
    if move.incoming is None:
        return blow
    names_a_cause = move.cause and not corrected
    if blow is None or names_a_cause or blow.surely_missed or blow.lapses:
        return _hazard(fight, fighter, move, move.incoming.value)
    return blow


def _unseen_blow(fight: Fight, fighter: Fighter, move: Soak) -> Exchange | None:
    if not shows_pool(move):
        return None
    if not fight.after_gap:
        fight.judge.loose_end(
            f"I found no damage for {fighter.name} to soak, so I cannot tell what may go in the pool."
        )
    blow = fight.new_blow(None, fighter, move.cause)
    blow.facts |= fight.judge.guess("blow")
    return blow


def _roll(fight: Fight, fighter: Fighter, move: Soak, blow: Exchange) -> Result:
    pool = judge_pool(fight, fighter, move, lambda form: soak_slots(fight, blow, fighter, move, form))
    result = judge_successes(fight, fighter, pool, sure(fight.switches.difficulty))
    blow.soak.successes = result.successes
    armor = [slot.dice for slot in pool.slots if slot.role == "armor"]
    blow.soak.armor_left_out = "armor" in pool.left_out or any(dice and not dice.value for dice in armor)
    blow.facts |= fight.judge.guess("dice", when=result.is_not_shown)
    if move.incoming:
        _take_their_word(fight, blow, move.incoming.value)
    fight.step(blow, Soak, fighter, result.working, result.worked_out)
    return result


def _take_their_word(fight: Fight, blow: Exchange, levels: int) -> None:
    """For the damage, if nothing else says what it is."""
    if blow.damage.successes is None and damage_successes(fight, blow) is None:
        blow.damage.successes = fight.judge.as_posted(levels)


def _undo_collapse(fighter: Fighter, blow: Exchange) -> None:
    """They have not let the moment to rage up go, if they are only now catching up with the blow that felled them."""
    if fighter.collapse_entry is None or blow.wound.health_entry is None:
        return
    if blow.wound.health_entry < fighter.collapse_entry:
        fighter.health.cancel(fighter.collapse_entry)
        fighter.collapse_entry = None


def face_hazard(fight: Fight, fighter: Fighter, move: Hazard) -> None:
    _hazard(fight, fighter, move, move.incoming.value)


def _hazard(fight: Fight, fighter: Fighter, move: Injury, levels: int) -> Exchange:
    """Damage with no attacker, unless the post is only going over a blow already struck."""
    for blow in to_soak(fight, fighter, move):
        same_cause = not move.cause or (blow.cause == move.cause and not blow.lapses)
        if same_cause and blow.is_fresh_for(fighter) and not blow.surely_missed:
            _take_their_word(fight, blow, levels)
            return blow
    blow = unopposed_blow(fight, fighter, move, levels)
    blow.attack.silver = "silver" in move.notes
    fight.step(blow, Damage, fighter, f"{levels} {move.damage_type or 'levels'} to soak")
    settle(fight, blow)
    return blow


def unopposed_blow(fight: Fight, fighter: Fighter, move: Injury, levels: int) -> Exchange:
    """One with no attacker and no defense, whose damage is as the post says."""
    blow = fight.new_blow(None, fighter, move.cause)
    blow.defense.answered, blow.damage.successes = True, fight.judge.as_posted(levels)
    blow.damage.kind = sure(move.damage_type) if move.damage_type else None
    return blow


def pass_armor(fight: Fight, post: int) -> None:
    """A ruling after the soak takes the armor back out, and that is nobody's mistake."""
    fight.ignoring_armor.add(post)
    for blow in fight.blows.recent:
        if blow.post != post:
            continue
        if blow.soak.successes and fight.switches.diceless:
            blow.wound.stale_levels = blow.wound.levels.every if blow.wound.levels else ()
            blow.soak.successes = blow.wound.taken = None
        elif blow.soak.successes:
            blow.facts |= fight.judge.guess("dice")
        settle(fight, blow)


def _blow_by_figures(fight: Fight, fighter: Fighter, soak: Soak) -> Exchange | None:
    """Where the figures leave blows that differ, it is the first of them, and that is a guess."""
    blows = to_soak(fight, fighter, soak)
    owed = sum(not blow.expired for blow in _without_a_soak(fight, fighter))
    if len(fight.later(fighter, Soak)) >= owed > 0:  # then pbp has missed a blow
        for blow in blows:
            blow.facts |= fight.judge.guess("blow")
    if len(blows) < 2:
        return next(iter(blows), None)
    wound, soaked = wound_after(fight, fighter), _soaked(fight, soak)
    kind = soak.damage_type or (wound.damage_type if wound else None)

    def leaves_the_wound(blow: Exchange) -> bool:
        damage = damage_successes(fight, blow) if blow.damage.successes or blow.defense.answered else None
        if damage is None or soaked is None or wound is None:
            return False
        return damage.map(lambda levels: max(levels - soaked, 0)).fits(wound.levels.value)

    blows = narrowed(
        blows,
        lambda blow: wound and blow.attacker and blow.attacker.name == wound.attacker,
        lambda blow: kind and damage_types(fight, blow).fits(kind),
        leaves_the_wound,
    )
    if _which_matters(fight, fighter, blows):
        by_several = len({blow.attacker for blow in blows}) > 1
        for blow in blows:
            blow.facts |= fight.judge.guess("target" if by_several else "blow")
    return blows[0]


def _soaked(fight: Fight, soak: Soak) -> int | None:
    if soak.successes:
        return soak.successes.value
    return halve(soak.size) if soak.size and fight.switches.diceless else None


def _which_matters(fight: Fight, fighter: Fighter, blows: list[Exchange]) -> bool:
    """A post that soaks each of them does so in order. One that leaves some out may mean any."""
    harms = {(damage_types(fight, blow).value, is_silver(blow)) for blow in blows}
    if len(fight.later(fighter, Soak)) + 1 >= len(blows):
        return False
    damage = {(blow.damage.successes or ZERO).value for blow in blows}
    return len(harms) > 1 or (len(damage) > 1 and not fight.switches.diceless)
