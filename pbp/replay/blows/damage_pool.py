"""The damage pool that the rules give for one blow."""

from pbp.model.game import Form
from pbp.model.move import Roll
from pbp.replay.blows.harm import is_beasts
from pbp.replay.rolls.powers import power_slots
from pbp.replay.rolls.recipes import creature_slots, trait_slot, wounds_slot
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import ZERO, Record, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import names
from pbp.replay.wording import plural
from pbp.rules.damage import is_ranged, is_unarmed, weapon_dice
from pbp.rules.pools import carry_over

_AUTOMATIC_FIRE = ("burst", "auto", "full auto", "automatic fire", "autofire")


def damage_slots(fight: Fight, blow: Exchange, attacker: Fighter, move: Roll, form: Form | None) -> list[Slot]:
    if own := creature_slots(attacker, move, "damage"):
        return [*own, carry_slot(fight, blow, move)]
    slots = [*_strength_and_weapon(fight, attacker, blow, move, form), *_gift_slots(blow)]
    if all(blow.attack.head) and fight.switches.called_shot_damage:
        slots.append(Slot("other", "called shot", sure(1)))
    if burst := next((term.name for term in move.terms if term.name in _AUTOMATIC_FIRE), None):
        why = "The extra dice of automatic fire belong in the attack roll only"
        slots.append(Slot("weapon", "automatic fire", ZERO, "damage-pool", why, others=(burst,)))
    return [*slots, carry_slot(fight, blow, move), wounds_slot(attacker, fight.switches.wounds_on_damage)]


def _strength_and_weapon(fight: Fight, attacker: Fighter, blow: Exchange, move: Roll, form: Form | None) -> list[Slot]:
    weapon, strength = blow.attack.weapon, trait_slot(attacker, move, form, "strength")
    if blow.is_parry:
        strength.allow(sure(*fight.switches.parry_strength), "parry")
        strength.why = "On this board a parry's damage has no Strength in it" if strength.barred else strength.why
    if weapon and is_ranged(weapon):
        strength.bar("damage-pool", "Guns and bows roll their own dice, with no Strength", blow.attack.weapon_facts)
        return [strength, _weapon_slot(attacker, blow, form)]
    as_posted = move.has_figures and attacker.sheet is None and weapon and is_beasts(weapon, attacker)
    rest = [
        Slot("weapon", "weapon", None) if as_posted else _weapon_slot(attacker, blow, form),
        *power_slots(attacker, "damage", form, "strength", weapon=weapon),
    ]
    may_be_a_gun = weapon is None and move.terms and not names(move, "strength")
    return rest if may_be_a_gun else [strength, *rest]


def _weapon_slot(attacker: Fighter, blow: Exchange, form: Form | None) -> Slot:
    if (weapon := blow.attack.weapon) is None:
        return Slot("weapon", "weapon", None)
    name, armed = weapon.name.lower(), not is_unarmed(weapon)
    may_differ = not weapon.settled or (armed and attacker.sheet is None) or is_beasts(weapon, attacker)
    dice = sure(*weapon_dice(weapon, form)).on(blow.attack.weapon_facts | guess("weapon", when=may_differ))
    sheet_words = tuple([word for own in attacker.weapons for word in own.name.split()])
    rule = "trait-value" if armed and name.strip('"').split()[-1] in sheet_words else "damage-pool"
    why = f"{attacker.name}'s {name} {'rolls' if is_ranged(weapon) else 'adds'} {plural(dice.value, 'die')}"
    return Slot("weapon", name, dice, rule, why, sheet_words)


def _gift_slots(blow: Exchange) -> list[Slot]:
    slots = []
    for effect in blow.attack.weapon_effects:
        gift = effect.power
        if any(gift.damage):
            dice, why = effect.dice(sure(*gift.damage)), f"{gift.name} adds {plural(gift.damage[0], 'die')}"
            slots.append(Slot("gift", gift.name.lower(), dice, "damage-pool", why, optional=True))
    return slots


def carry_dice(fight: Fight, blow: Exchange) -> Record[int] | None:
    """What the attack's successes add to its damage. None until it is rolled."""
    if blow.attack.parry_bonus:
        return blow.attack.parry_bonus
    net, firearm = blow.net, blow.attack.weapon is not None and blow.attack.weapon.kind == "firearm"
    if net and blow.post == fight.post and blow.defense.successes is None:
        # Nobody can have defended yet, so it does not matter whom it is aimed at.
        net = net.whatever("target")
    dice = net.map(lambda successes: carry_over(fight.switches, successes, firearm)) if net else None
    return dice.flat_map(lambda each: (each, 0)) if dice and may_not_carry(blow) else dice


def may_not_carry(blow: Exchange) -> bool:
    """The books do not say whether a clinch or a spirit's blow carries over."""
    creature = blow.attacker.creature if blow.attacker else None
    return bool((blow.attack.weapon and blow.attack.weapon.harmless) or (creature and creature.damages_with))


def carry_slot(fight: Fight, blow: Exchange, move: Roll) -> Slot:
    """It may be left out while the defense is still to come."""
    rule = "parry" if blow.is_parry else "carry-over"
    dice, why = carry_dice(fight, blow), _why_carried(fight, blow)
    claimed = max((term.figure.value for term in move.terms if term.role == "carry" and term.figure), default=0)
    if dice and blow.defense.successes is None and claimed > max(dice.every):
        dice = dice.whatever("target")  # a defense that pbp has missed could only have lowered it
    return Slot("carry", "carry", dice, rule, why, optional=not blow.defense.answered)


def _why_carried(fight: Fight, blow: Exchange) -> str:
    if blow.attack.parry_bonus:
        return f"The parry adds {plural(blow.attack.parry_bonus.value, 'die')}"
    hits, defense = blow.attack.successes, blow.defense.successes
    if hits is None:
        return ""
    why = plural(hits.value)
    if defense and defense.value:
        why += f" less a defense of {defense.value} leaves {max(hits.value - defense.value, 0)}"
    usual = fight.switches.carry_over == "beyond-first"
    return f"{why}, and the first is the hit" if usual else f"{why}, under this board's rule"
