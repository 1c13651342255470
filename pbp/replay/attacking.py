"""An attack."""

from pbp.model.action import Action
from pbp.model.game import Form
from pbp.replay.arms import weapon_of
from pbp.replay.blows import applies_to
from pbp.replay.counting import judge_successes
from pbp.replay.exchange import Exchange
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.landing import settle
from pbp.replay.pooling import judge_pool
from pbp.replay.record import Record, add_up, sure
from pbp.replay.slots import Slot, abilities, action_slots, gift_dice, gifts_up
from pbp.replay.turns import check_limit, check_order, note_split_taken, take_action
from pbp.rules.damage import attack_difficulties, is_ranged, is_unarmed
from pbp.rules.ruleset import Weapon

_ANY_ABILITY = ("brawl", "melee", "firearms", "archery", "athletics")
_LIKELY = {"~melee": ("melee",), "~shot": ("firearms",), "~thrown": ("athletics",)}


def attack(fight: Fight, fighter: Fighter, action: Action) -> None:
    target = fight.fighter(action.target) if action.target and action.target not in ("?", fighter.name) else None
    exchange = fight.replacing or _announced(fight, fighter, action, target)
    if exchange is None and _only_recalls(fight, fighter, action, target):
        return
    weapon = weapon_of(fight.rules, fighter, action) or (exchange.weapon if exchange else None)
    fight.restating = exchange is not None
    if exchange is None:
        exchange = fight.begin(Exchange(fight.post, fight.round, fighter, target, ambiguous=action.target == "?"))
        exchange.split = take_action(fight, fighter, action)
        check_order(fight, fighter)
        _check_frenzy(fight, fighter, action, weapon)
    elif target and exchange.target is None:
        fight.aim(exchange, target)
    _assume_claws(fight, fighter, action, weapon)
    split = exchange.split

    def recipe(form: Form | None) -> list[Slot]:
        return [*_slots(fight, fighter, action, weapon, form), *([split] if split else [])]

    pool = judge_pool(fight, fighter, action, recipe)
    note_split_taken(fighter, split, pool.slots)
    if pool.dice and pool.dice.always(lambda dice: dice == 0) and split and split.rating and split.rating.value and not pool.slipped and (action.faces or (action.successes and action.successes.value)):
        fight.judge.mistake("split-pool", f"{split.why}, which leaves none. An action with no dice cannot be taken.", expected=0)
        pool.dice = pool.dice.also(len(action.faces) or 1)
    result = judge_successes(fight, fighter, pool, _difficulty(fight, fighter, action, weapon, exchange.target))
    fight.restating = False
    exchange.weapon, exchange.form, exchange.hits = weapon, fighter.form, result.successes
    exchange.declared_only = not (action.faces or pool.action.successes or action.counted)
    exchange.head = (True,) if "head" in action.notes else (False, True) if "maybe-head" in action.notes else (False,)
    exchange.silver = "silver" in action.notes
    exchange.unsure = exchange.unsure or "no-dice-shown" in action.notes and result.successes is None
    fight.step(exchange, "attack", fighter, result.working, result.worked_out)
    settle(fight, exchange)


def _announced(fight: Fight, fighter: Fighter, action: Action, target: Fighter | None) -> Exchange | None:
    """An attack declared in an earlier post, whose figures these are."""
    for exchange in fighter.outgoing:
        open_still = exchange.declared_only and exchange.post < fight.post and exchange.damage is None and exchange.soak is None
        this_round = not exchange.lapses if fight.rounds == "marked" else exchange.post == fighter.last_post and not exchange.answered
        if open_still and this_round and (action.faces or action.successes or action.pool) and target in (None, exchange.target):
            return exchange
    return None


def _only_recalls(fight: Fight, fighter: Fighter, action: Action, target: Fighter | None) -> bool:
    """With no pool and no action to spare, a post is talking about the attack already made."""
    if action.pool or action.terms or action.faces or not fighter.outgoing or "rage-action" in action.notes:
        return False
    last, done = fighter.outgoing[-1], fighter.turn.done
    if last.lapses or target not in (None, last.target):
        return False
    if action.successes:
        return bool(last.hits and last.hits.fits(action.successes.value) and (target is None or last.post < fight.post and done["attack"]))
    return fight.rounds == "marked" and not last.declared_only and done["attack"] >= max(fighter.turn.split, 1) + done["bought"] + done["rage-unexplained"]


def _check_frenzy(fight: Fight, fighter: Fighter, action: Action, weapon: Weapon | None) -> None:
    armed = any(term.name in ("melee", "firearms", "archery") for term in action.terms)
    if not fighter.frenzy.ever(lambda frenzy: frenzy is None) and (armed or (weapon and not weapon.in_frenzy)):
        message = "A Garou in frenzy can only bite, claw or run."
        check_limit(fight, fighter, "frenzy-action", lambda _: True, message, unsure=fighter.frenzy.unsure)


def _assume_claws(fight: Fight, fighter: Fighter, action: Action, weapon: Weapon | None) -> None:
    if weapon and weapon.in_frenzy and fighter.form == "homid" and fighter.form_in_doubt and not action.has_figures:
        fighter.form = fighter.hinted_form or "crinos"
        fight.judge.notice("shift", f"Homid has no {weapon.name.lower()}, so I have put {fighter.name} in {fighter.form.title()}. No post says so plainly.")
        fighter.outgoing[-1].unsure = True


def _slots(fight: Fight, fighter: Fighter, action: Action, weapon: Weapon | None, form: Form | None) -> list[Slot]:
    usual = weapon.ability if weapon else (*_LIKELY.get(action.what, ()), *_ANY_ABILITY)
    if weapon and weapon.kind == "bow":
        usual = (*usual, "firearms")
    if weapon and any(term.name == "athletics" for term in action.terms) and fight.reading.post.text[action.start : action.end].lower().count("throw"):
        usual = (*usual, "athletics")
    attribute = weapon.attribute if weapon else ("dexterity",)
    slots = action_slots(fight, fighter, action, form, attribute, abilities(fight, *usual))
    ability_named = any(term.role == "trait" and term.name not in attribute for term in action.terms)
    slots[1].optional = not ability_named and any(term.name in attribute for term in action.terms)
    if weapon is None and not ability_named and not action.has_figures and slots[1].rating:
        slots[1].rating = slots[1].rating.doubted()
    if "automatic-fire" in action.notes and not any(term.role == "other" for term in action.terms):
        slots.append(Slot("other", "automatic fire", sure(3, 10, 0)))
    return slots


def abort_difficulty(fight: Fight, fighter: Fighter, action: Action) -> Record[int]:
    if "abort" not in action.notes:
        return sure(0)
    way, harder = fight.switches.changing_action, fight.switches.abort_difficulty
    if way in ("willpower", "willpower-roll"):
        return sure(0)
    paid = fighter.turn.done["willpower-for-abort"] and way == "either"
    return sure(0) if paid else sure(harder, 0) if fighter.turn.done["willpower-set-aside"] and way == "either" else sure(harder)


def _difficulty(fight: Fight, fighter: Fighter, action: Action, weapon: Weapon | None, target: Fighter | None) -> Record[int]:
    switches = fight.switches
    base = sure(*attack_difficulties(switches, weapon)).doubted(not weapon.settled) if weapon else sure(switches.difficulty, 5, 7, 4)
    if weapon and is_ranged(weapon) and switches.range:
        base = sure(*base.readings, 4, 8)
    changes = [base, abort_difficulty(fight, fighter, action)]
    if weapon and not is_unarmed(weapon) and weapon.kind in ("melee", "firearm"):
        ratings = [fighter.rating(name, fighter.form) for name in abilities(fight, *weapon.ability) if name != "archery"]
        if not any(rating and rating.value for rating in ratings):
            changes.append(sure(switches.unskilled_difficulty) if fighter.sheet else sure(0, switches.unskilled_difficulty))
    if "head" in action.notes:
        changes.append(sure(switches.head_shot_difficulty))
    elif "maybe-head" in action.notes:
        changes.append(sure(0, switches.head_shot_difficulty))
    if "automatic-fire" in action.notes:
        changes.append(sure(0, 1, 2))
    changes += [gift_dice(active, sure(*active.gift.attack_difficulty)) for active in gifts_up(fighter) if applies_to(active, weapon) and any(active.gift.attack_difficulty)]
    changes += [sure(active.gift.difficulty_to_be_hit, 0) for active in (gifts_up(target) if target else ()) if active.gift.difficulty_to_be_hit]
    return add_up(changes).map(lambda difficulty: min(max(difficulty, 2), 10))
