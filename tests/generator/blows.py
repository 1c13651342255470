"""An attack, its defence and its damage."""

from tests.generator.actions import action_roll, declare
from tests.generator.rolls import Roll, changed, recount, throw, total
from tests.generator.scene import HaltError, UnplayableError
from tests.generator.soaking import soak
from tests.generator.tables import BITE, CLAW, CLAW_GIFTS, NATURAL, Readings
from tests.generator.vitality import rage_up

ATTACKS = {"Brawl": "natural attack", "Melee": "armed attack", "Firearms": "shot", "Willpower": "spirit attack"}


def strike(scene, attacker, target):
    """One attack with the next action in hand. False if none could be made."""
    weapon = _choose_weapon(scene, attacker)
    if not weapon:
        return False
    difficulty = 6 if scene.readings.flat_difficulty else weapon.difficulty
    standard = weapon.difficulty == 6 and "Razor Claws" not in attacker.active_gifts  # one edition lowers it
    facts = {"target": target.name, "weapon": weapon.name, "verb": weapon.verb, "standard": standard}
    roll = action_roll(attacker, "attack", ATTACKS[weapon.ability], weapon.ability, difficulty, **facts)
    if not roll:
        return False
    attacker.turn.attacks += 1
    attacker.has_attacked = True
    if scene.rolled and total(roll.terms) > difficulty and scene.slips("auto-success"):
        scene.say(attacker, "automatic success", pool=total(roll.terms), **facts)
        raise HaltError
    if _needs_no_numbers(scene, attacker, target, weapon) and scene.maybe(0.15):
        scene.say(attacker, "declared attack", **facts)
        scene.say(target, "no defence")
        armor, attacker.turn.bare = target.armor, True
        with scene.unposted():
            _land(scene, attacker, target, weapon, throw(scene, roll).result)
        target.wear_unposted |= target.armor < armor
    else:
        scene.show(throw(scene, roll))
        if roll.result:
            _answer(scene, attacker, target, weapon, roll.result)
    for fighter in (target, attacker):
        rage_up(scene, fighter)
    return True


def blast(scene, spirit, target):
    """A Charm that takes the spirit's action, and needs no attack roll."""
    spirit.spend("Essence")
    spirit.turn.slots = []
    scene.note(spirit, f"uses Blast on {target.name}")
    scene.note(spirit, "spends 1 Essence")
    _land(scene, spirit, target, spirit.natural[0], 1)
    rage_up(scene, target)


def _choose_weapon(scene, fighter):
    natural = fighter.natural or NATURAL[fighter.form or "homid"]
    carried = fighter.weapon if fighter.has_hands else None
    if not fighter.frenzy:
        return carried if carried and scene.maybe(0.65) else scene.chance.choice(natural)
    if carried and fighter.turn.slots and fighter.can_act and scene.slips("frenzy-action"):
        return carried
    return scene.chance.choice([weapon for weapon in natural if weapon in (BITE, CLAW)] or [None])


def _needs_no_numbers(scene, attacker, target, weapon):
    """The auditor works a bare declaration out by the first readings."""
    unarmed = weapon.natural or attacker.is_spirit
    simple = attacker.turn.actions == 1 and unarmed and not (scene.slipped and scene.slip.post is None)
    known = scene.has_sheets and scene.readings == Readings() and not attacker.disputed and not target.disputed
    return not scene.rolled and known and simple


def _answer(scene, attacker, target, weapon, successes):
    if scene.maybe(0.35):
        _damage_ahead(scene, attacker, target, weapon, successes)
        return
    net = successes - _defend(scene, attacker, target, weapon, successes)
    if net > 0:
        _land(scene, attacker, target, weapon, net)
    elif attacker.condition == "active" and scene.slips("missed-attack"):
        _land_in_error(scene, attacker, target, weapon, "damage")


def _damage_ahead(scene, attacker, target, weapon, successes):
    """Damage is posted with the attack, and a defence then lowers its carry-over or voids it."""
    clean = not scene.slipped
    roll, harm = _damage(scene, attacker, target, weapon, successes - 1)
    if clean and scene.slipped:
        scene.say(target, "no defence")
        stopped = 0
    else:
        stopped = _defend(scene, attacker, target, weapon, successes)
    if stopped < successes:
        levels = recount(scene, roll, max(0, roll.pool - stopped)) if stopped else roll.result
        soak(scene, target, levels, harm, silver=weapon.silver, settled=not stopped)


def _land(scene, attacker, target, weapon, net, label="damage"):
    roll, harm = _damage(scene, attacker, target, weapon, net - 1, label)
    soak(scene, target, roll.result, harm, silver=weapon.silver)


def _land_in_error(scene, attacker, target, weapon, label):
    roll, harm = _damage(scene, attacker, target, weapon, 0, label)
    if scene.slip.followed:
        soak(scene, target, roll.result, harm, silver=weapon.silver)


def _defend(scene, attacker, target, weapon, successes):
    """The successes that come off the attack."""
    roll = None
    if target.is_calm and target.turn.slots != [] and scene.maybe(0.55):
        declare(scene, target)
        label, ability = _choose_defence(scene, attacker, target, weapon)
        difficulty = 5 if scene.readings.easy_defence else 6
        held = target.weapon.name if target.weapon else None
        roll = action_roll(target, "defence", label, ability, difficulty, target=attacker.name, weapon=held)
    if not roll:
        scene.say(target, "no defence")
        return 0
    throw(scene, roll)
    if roll.label == "block" and not _can_block(attacker, target, weapon):
        if roll.result < successes or not scene.slips("block"):
            raise UnplayableError
        roll.sequel, roll.result = ("stopped", {}), scene.believed(roll.result, 0)
    scene.show(roll)
    if roll.label == "parry" and weapon.natural:
        _riposte(scene, target, attacker, roll.result, successes)
    return roll.result


def _choose_defence(scene, attacker, target, weapon):
    choices = [("dodge", "Athletics" if scene.readings.athletic_dodge else "Dodge")] * 2
    if not weapon.ranged and target.has_hands:
        if _can_block(attacker, target, weapon):
            choices.append(("block", "Brawl"))
        elif scene.awaits("block") and weapon.harm != "bashing" and not target.active_gifts:  # a Gift might be armour
            return "block", "Brawl"
        if target.weapon and not target.weapon.ranged:
            choices += [("parry", "Melee")] * 2
    return scene.chance.choice(choices)


def _can_block(attacker, target, weapon):
    return target.armor > 0 or (weapon.harm == "bashing" and attacker.form != "crinos")


def _riposte(scene, parrier, attacker, parried, successes):
    if parried > successes:
        extra = parried if scene.readings.parry_adds_all else parried - successes
        _land(scene, parrier, attacker, parrier.weapon, extra + 1, "parry damage")
    elif parried == successes and scene.slips("parry"):
        _land_in_error(scene, parrier, attacker, parrier.weapon, "parry damage")


def _damage(scene, attacker, target, weapon, extra, label="damage"):
    """Post a damage roll. Gives the roll, and the type of harm that the players take it for."""
    terms = _damage_terms(scene, attacker, weapon)
    if extra:
        terms.append(("carry-over" if label == "damage" else "parry successes", extra))
    if scene.readings.wounds_weaken_damage and attacker.penalty < 3 and total(terms) - extra > attacker.penalty:
        terms += attacker.wound_term()
    harm = weapon.harm
    if harm == "bashing" and attacker.form == "crinos" and not scene.readings.crinos_fists_bash:
        harm = "lethal"
    if weapon.ranged and target.kind == "vampire":
        harm = "bashing"
    roll = Roll(attacker, "damage", label, terms, facts={"target": target.name}, harm=harm)
    if weapon.harm == "lethal" and target.breed and scene.slips("damage-type"):
        roll.harm = "aggravated"
    posted = None
    if extra and label == "damage" and scene.slips("carry-over"):
        posted = changed(terms, "carry-over", 1)
    elif weapon.ranged and scene.slips("damage-pool"):
        posted = [attacker.term("Strength"), *terms]
    scene.show(throw(scene, roll, posted))
    return roll, scene.believed(roll.harm, harm)


def _damage_terms(scene, attacker, weapon):
    if attacker.is_spirit:
        return [attacker.term("Rage")]
    dice = weapon.dice
    dice += weapon is CLAW and scene.readings.claws_add_two and bool(attacker.breed)
    dice += weapon is BITE and attacker.form == "hispo"
    terms = [] if weapon.ranged else [attacker.term("Strength"), *attacker.power_term("Potence")]
    if dice:
        terms.append(("claws" if weapon is CLAW else weapon.name, dice))
    if weapon is CLAW:
        terms += [(gift, 1) for gift in CLAW_GIFTS if gift in attacker.active_gifts]
    return terms
