"""An attack."""

from pbp.model.game import Form
from pbp.model.move import Attack
from pbp.replay.blows.attack_pool import at_the_head, attack_difficulty, attack_slots
from pbp.replay.blows.holds import resist, resisting
from pbp.replay.blows.outcome import settle
from pbp.replay.blows.weapons import weapon_facts, weapon_of
from pbp.replay.rolls.difficulty import check_abort
from pbp.replay.rolls.pool import Pool, judge_split_pool
from pbp.replay.rolls.reckoning import Result
from pbp.replay.rolls.successes import judge_successes
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import NONE
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import record
from pbp.replay.state.slot import Slot
from pbp.replay.stated import dice_successes, names, shows_pool
from pbp.replay.turns.actions import take_action
from pbp.replay.turns.limits import forbid
from pbp.replay.turns.order import check_order
from pbp.replay.turns.states import note_attack
from pbp.rules.ruleset import Weapon
from pbp.rules.soak import PASSES_ARMOR


def attack(fight: Fight, fighter: Fighter, move: Attack, corrected: Exchange | None = None) -> Result | None:
    if held := resisting(fight, fighter, move):
        return resist(fight, fighter, move, held)
    target = None if move.target == fighter.name else fight.target_of(move)
    earlier = corrected or _announced(fight, fighter, move, target)
    if earlier is None and _only_recalls(fight, fighter, move, target):
        recalled = fight.blows.by[fighter][-1]
        recalled.facts |= fight.judge.guess("blow", when=recalled.missed)  # or it is a second try, with as many
        return None
    weapon = weapon_of(fight.rules, fighter, move, move.weapon) or (earlier.attack.weapon if earlier else None)
    blow = earlier or _declare(fight, fighter, move, target, weapon)
    if target and blow.target is None:
        fight.aim(blow, target)
    _assume_claws(fight, fighter, move, weapon)
    pool = _judge_pool(fight, fighter, move, weapon, blow.attack.split)
    difficulty = attack_difficulty(fight, fighter, move, weapon, blow.target)
    if weapon is None and move.difficulty:
        fighter.difficulties[move.weapon] = move.difficulty.value
    elif weapon is None and move.weapon in fighter.difficulties:
        difficulty = record((fighter.difficulties[move.weapon], *difficulty.readings), (), difficulty.facts)
    result = judge_successes(fight, fighter, pool, difficulty, restated=earlier is not None)
    blow.attack.weapon, blow.attack.form, blow.attack.successes = weapon, fighter.form, result.successes
    blow.cause = weapon.cause if weapon else move.weapon if move.weapon in PASSES_ARMOR else ""
    blow.attack.head, blow.attack.silver = at_the_head(move), "silver" in move.notes
    blow.attack.silver_facts = fight.judge.hearing.guess_at("weapon") if blow.attack.silver else NONE
    blow.attack.declared_only = not (move.faces or dice_successes(pool.move))
    blow.attack.weapon_facts = weapon_facts(fight, fighter, weapon)
    blow.attack.is_armed = move.weapon == "~melee" or names(move, "melee")
    blow.facts |= fight.judge.guess("dice", when=result.is_not_shown)
    fight.step(blow, Attack, fighter, result.working, result.worked_out)
    settle(fight, blow)
    return result


def _announced(fight: Fight, fighter: Fighter, move: Attack, target: Fighter | None) -> Exchange | None:
    """An attack declared in an earlier post, whose figures these are."""
    if not (move.faces or move.successes or move.pool):
        return None
    declared = [
        blow for blow in fight.blows.by[fighter] if blow.attack.declared_only and _awaits_figures(fight, fighter, blow)
    ]
    at_this_target = [blow for blow in declared if target in (None, blow.target)]
    return next(iter(at_this_target or [blow for blow in declared if blow.target is None]), None)


def _awaits_figures(fight: Fight, fighter: Fighter, blow: Exchange) -> bool:
    if blow.post == fight.post or blow.damage.successes or blow.soak.successes:
        return False
    if fight.rounds == "marked":
        return not blow.lapses
    return blow.post == fighter.last_post and not blow.defense.answered


def _only_recalls(fight: Fight, fighter: Fighter, move: Attack, target: Fighter | None) -> bool:
    """With no pool and no action to spare, a post is talking about the attack already made."""
    last, turn = fight.blows.last_by(fighter), fighter.turn
    if shows_pool(move) or "rage-action" in move.notes or (move.ordinal or 0) > max(turn.done.attacks, 1):
        return False
    if last is None or last.lapses or target not in (None, last.target):
        return False
    if move.successes:
        same_count = last.attack.successes is not None and last.attack.successes.fits(move.successes.value)
        made_in_an_earlier_post = last.post < fight.post and turn.done.attacks > 0
        return same_count and (target is None or made_in_an_earlier_post)
    return (
        fight.rounds == "marked"
        and not last.attack.declared_only
        and turn.done.attacks >= turn.allowance + fighter.granted_actions
    )


def _declare(fight: Fight, fighter: Fighter, move: Attack, target: Fighter | None, weapon: Weapon | None) -> Exchange:
    blow = fight.new_blow(fighter, target)
    blow.defense.others = target.turn.early_defenses if target else ()
    blow.attack.ambiguous = move.target == "?"
    blow.attack.split = take_action(fight, fighter, move)
    check_order(fight, fighter)
    check_abort(fight, fighter, move)
    note_attack(fight, fighter, target)
    if weapon and weapon.pack:
        _check_numbers(fight, fighter, weapon)
    if fighter.in_frenzy and (names(move, "melee", "firearms", "archery") or (weapon and not weapon.in_frenzy)):
        message = "A Garou in frenzy can only bite, claw or run."
        forbid(fight, fighter, "frenzy-action", message, fighter.frenzy.facts | fight.judge.hearing.guess_at("weapon"))
    return blow


def _check_numbers(fight: Fight, fighter: Fighter, tactic: Weapon) -> None:
    foes = fight.foes_of(fighter)
    pack = sum(each not in foes and bool(each.takes_part or each.sheet) for each in fight.fighters.values())
    if pack < tactic.pack and fight.has_sheets and fight.judge.once("pack", tactic.name):
        fight.judge.notice("action-count", f"This pack tactic takes {tactic.pack} of the pack, and I count {pack}.")


def _assume_claws(fight: Fight, fighter: Fighter, move: Attack, weapon: Weapon | None) -> None:
    """With no figures to show the form, claws or teeth say that it is not the Homid that was assumed."""
    assumed_homid = fighter.form == "homid" and fighter.form_in_doubt
    if weapon and weapon.in_frenzy and assumed_homid and not move.has_figures:
        fighter.form = fighter.hinted_form or "crinos"
        message = f"Homid has no {weapon.name.lower()}, so I have put {fighter.name} in {fighter.form.title()}."
        fight.judge.notice("shift", f"{message} No post says so plainly.")
        fight.blows.by[fighter][-1].facts |= fight.judge.guess("form", fighter.name)


def _judge_pool(fight: Fight, fighter: Fighter, move: Attack, weapon: Weapon | None, split: Slot | None) -> Pool:
    def recipe(form: Form | None) -> list[Slot]:
        return attack_slots(fight, fighter, move, weapon, form) + ([split] if split else [])

    return judge_split_pool(fight, fighter, move, recipe, split)
