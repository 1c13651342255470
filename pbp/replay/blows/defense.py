"""A dodge, a block, a parry and its cut, or no defense."""

from pbp.model.game import Form
from pbp.model.move import Attack, Defense, NoDefense, Roll
from pbp.replay.blows.harm import damage_types, is_beasts
from pbp.replay.blows.open_blows import to_defend
from pbp.replay.blows.outcome import settle
from pbp.replay.blows.weapons import weapon_of
from pbp.replay.rolls.difficulty import abort_difficulty, check_abort
from pbp.replay.rolls.pool import judge_split_pool
from pbp.replay.rolls.recipes import abilities, action_slots, creature_slots
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import but_for
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, add_up, combine, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import names, shows_pool, was_rolled
from pbp.replay.turns.actions import take_action
from pbp.replay.turns.limits import forbid
from pbp.replay.turns.splits import ANY_PENALTY, split_slot
from pbp.rules.damage import block_stops, is_unarmed
from pbp.rules.pools import parry_bonus
from pbp.rules.ruleset import Weapon

# The blade may be named this many letters before the parry itself.
_LEAD_IN = 20


def defense_slots(fight: Fight, fighter: Fighter, move: Roll, way: str, form: Form | None) -> list[Slot]:
    if own := creature_slots(fighter, move, "defense"):
        return own
    usual = {"block": ("brawl",), "parry": ("melee",)}.get(way, fight.switches.dodge_ability)
    slots = action_slots(fight, fighter, move, form, ("dexterity",), abilities(fight.rules, *usual))
    slots[1].optional = [term.name for term in move.terms if term.role == "trait"] == ["dexterity"]
    return slots


def defend(fight: Fight, fighter: Fighter, move: Defense, corrected: Exchange | None = None) -> Result | None:
    blows = [corrected] if corrected else to_defend(fight, fighter, move)
    if "abort" in move.notes and not corrected:
        _give_up_the_attack(fight, fighter, move)
    if not blows:
        return _defend_against_nothing(fight, fighter, move)
    blow, way = _meant(blows, move), _way(move)
    blow.take_back_hearsay(fight.post)
    blow.facts |= fighter.unseen_since(blow.post)
    if blow.defense.answered and blow.wound.worked_out and blow.wound.health_entry is not None:
        fighter.health.cancel(blow.wound.health_entry)  # it has not landed after all
    blow.defense.split = _split_for(fight, fighter, move, blow)
    result = _roll(fight, fighter, move, blow.defense.split)
    fight.step(blow, Defense, fighter, f"{way}: {result.working}", result.worked_out)
    if result.successes is None:
        blow.facts |= fight.judge.guess("dice", when=was_rolled(move))
        return result
    successes = result.successes
    if _is_the_only_one_open(fight, blow):
        # Whoever defends, it is against this blow, and so shows whom that was aimed at.
        successes = successes.whatever("actor")
        blow.facts = blow.facts if "actor" in move.guessed else but_for(blow.facts, "target")
    blow.defense.successes = _block(fight, fighter, blow, successes) if way == "block" else successes
    blow.defense.answered = True
    if len(blows) > len(fight.in_post(fighter, Defense)) and not move.ordinal:
        _leave_open_which(blows, result.successes)
    settle(fight, blow)
    if way == "parry":
        _riposte(fight, fighter, move, blow)
    return result


def _is_the_only_one_open(fight: Fight, blow: Exchange) -> bool:
    others = (each for each in fight.blows.recent if each is not blow and each.attacker is not blow.target)
    return not any(each.attacker and not each.defense.answered and not each.expired for each in others)


def _give_up_the_attack(fight: Fight, fighter: Fighter, move: Defense) -> None:
    """The defense takes the place of an attack that was only declared."""
    check_abort(fight, fighter, move)
    blow = fight.blows.last_by(fighter)
    if blow and blow.attack.declared_only and not (blow.defense.answered or blow.lapses or blow.damage.successes):
        blow.attack.successes, blow.defense.answered, blow.attack.declared_only = ZERO, True, False
        fighter.turn.done.attacks = max(fighter.turn.done.attacks - 1, 0)
        fight.step(blow, Attack, fighter, "given up for a defense")
        settle(fight, blow)


def decline(fight: Fight, fighter: Fighter, move: NoDefense) -> None:
    for blow in to_defend(fight, fighter, move):
        if not blow.defense.answered:
            blow.defense.answered, blow.last_post = True, fight.post
            settle(fight, blow)


def _defend_against_nothing(fight: Fight, fighter: Fighter, move: Defense) -> Result | None:
    if not shows_pool(move):
        return None  # held for later, or talk of one already made
    result = _roll(fight, fighter, move, take_action(fight, fighter, move))
    if not fight.after_gap:
        fight.judge.loose_end(f"I found no attack on {fighter.name} for this to answer.")
    # It may be for an attack that is still to be posted, or one that pbp has aimed at somebody else.
    successes = result.successes.every if result.successes else ()
    fighter.turn.early_defenses += successes
    for blow in fight.blows.recent:
        has_gone_on = blow.defense.successes or blow.damage.successes
        if blow.attacker is not fighter and not blow.lapses and not has_gone_on:
            blow.defense.others += successes
    for blow in fight.blows.at[fighter][-1:]:  # or it replaces one in this post that they thought better of
        blow.facts |= fight.judge.guess("blow", when=blow.last_post == fight.post)
    return result


def _meant(blows: list[Exchange], move: Defense) -> Exchange:
    """A "second dodge" answers the second attack, unless it is counting the actions of a split."""
    if move.ordinal and move.ordinal <= len(blows) and "split" not in move.notes:
        return blows[move.ordinal - 1]
    return blows[0]


def _way(move: Defense) -> str:
    if move.way:
        return move.way
    if names(move, "brawl"):
        return "block"
    return "parry" if names(move, "melee") else "dodge"


def _split_for(fight: Fight, fighter: Fighter, move: Defense, blow: Exchange) -> Slot:
    if blow.defense.split:  # this defense has been counted once already
        return blow.defense.split
    if blow.lapses:  # it belongs to last round, whose count is closed
        return split_slot(sure(0, *ANY_PENALTY))
    return take_action(fight, fighter, move)


def _roll(fight: Fight, fighter: Fighter, move: Defense, split: Slot) -> Result:
    way = _way(move)
    if fighter.frenzy.always(bool):
        _check_in_frenzy(fight, fighter, way)
    pool = judge_split_pool(
        fight, fighter, move, lambda form: [*defense_slots(fight, fighter, move, way, form), split], split
    )
    difficulty = add_up([sure(*fight.switches.defense_difficulty), abort_difficulty(fight, fighter, move)])
    return judge_successes(fight, fighter, pool, difficulty)


def _check_in_frenzy(fight: Fight, fighter: Fighter, way: str) -> None:
    rule = "A Garou in frenzy can only bite, claw or run"
    if way == "parry":
        forbid(fight, fighter, "frenzy-action", f"{rule}, and uses no weapon.")
    else:
        fight.judge.notice("frenzy-action", f"{rule}. Whether that allows a {way} is the Storyteller's call.")


def _leave_open_which(blows: list[Exchange], successes: Record[int]) -> None:
    """With more attacks than defenses, this one may have been meant for any of them."""
    blows[0].defense.others = (0,)
    for other in blows[1:]:
        other.defense.others = successes.every


def _block(fight: Fight, fighter: Fighter, blow: Exchange, successes: Record[int]) -> Record[int]:
    """What the block takes off the attack."""
    armored, kinds = fighter.armor.now.map(bool), damage_types(fight, blow)
    if any(effect.soaks for effect in fighter.effects.values()):
        armored = sure(*armored.readings, True)
    if combine(lambda kind, armor: block_stops(fight.switches, kind, armor), kinds, armored).fits(True):
        if _is_likely_edged(blow) and not block_stops(fight.switches, kinds.value, armored.fits(True)):
            message = "Without armor a block stops only bashing, and this attack may do worse."
            fight.judge.differs("block", message, on=fight.judge.guess("blow"))
        return successes
    message = f"Without armor a block stops only bashing, so it takes nothing off this {kinds.value} attack."
    proved = fight.judge.differs("block", message, on=armored.facts | kinds.facts | blow.facts)
    return ZERO.also(*successes.every) if proved else successes


def _is_likely_edged(blow: Exchange) -> bool:
    """A beast's claws or a weapon that no rule gives. A blow with no weapon named may well be a punch."""
    weapon, attacker = blow.attack.weapon, blow.attacker
    return is_beasts(weapon, attacker) if weapon and attacker else blow.attack.is_armed


def _riposte(fight: Fight, fighter: Fighter, move: Defense, parried: Exchange) -> None:
    """A cut that cannot be worked out is kept aside, in case the player rolls damage for it."""
    hits, parry = parried.attack.successes, parried.defense.successes
    if hits is None or parry is None or parried.attacker is None:
        return
    blade = _blade(fight, fighter, move)
    may_be_unarmed = parried.attack.weapon is None or is_unarmed(parried.attack.weapon)
    may_cut = may_be_unarmed and (blade is None or blade.damage_type != "bashing")
    cut = Exchange(fight.post, fight.round, fighter, parried.attacker)
    cut.attack.weapon, cut.attack.form, cut.defense.answered, cut.facts = blade, fighter.form, True, parried.facts
    cut.attack.successes = combine(lambda parry, hits: int(may_cut and parry > hits), parry, hits)
    cut.attack.parry_bonus = combine(parry_bonus, sure(*fight.switches.parry_bonus), parry, hits)
    if cut.attack.successes.ever(bool) and blade and parried.attack.weapon:
        fight.blows.cuts.pop(fighter, None)
        fight.begin(cut)
        fight.step(cut, Attack, fighter, f"the parry beats the attack, {parry.value} to {hits.value}", True)
        settle(fight, cut)
    else:
        fight.blows.cuts[fighter] = cut


def _blade(fight: Fight, fighter: Fighter, move: Defense) -> Weapon | None:
    text = fight.reading.post.text[max(move.start - _LEAD_IN, 0) : move.end].lower()
    blades = [own for own in fighter.weapons if own.weapon.kind == "melee"]
    named = [own for own in blades if own.name.split()[-1] in text] or blades
    return named[0].weapon if len(named) == 1 else weapon_of(fight.rules, fighter, move, "")
