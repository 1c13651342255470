"""The damage pool, kind of damage and soak pool that the rules give for one blow."""

from pbp.model.action import Action
from pbp.model.game import DAMAGE_TYPES, DamageType, Form
from pbp.replay.counting import plural
from pbp.replay.exchange import Exchange
from pbp.replay.fight import Fight
from pbp.replay.fighter import ActiveGift, Fighter
from pbp.replay.record import Record, combine, record, sure
from pbp.replay.slots import Slot, gift_dice, gifts_up, trait_gifts, trait_slot, wounds_slot
from pbp.rules import damage, soak
from pbp.rules.pools import carry_over
from pbp.rules.ruleset import Weapon

UNSTATED = Action("roll", 0, 0)


def applies_to(active: ActiveGift, weapon: Weapon | None) -> bool:
    return not active.gift.weapons or weapon is None or weapon.name.lower() in active.gift.weapons


def _attackers_gifts(exchange: Exchange) -> list[ActiveGift]:
    return [active for active in exchange.gifts if applies_to(active, exchange.weapon)]


def is_silver(exchange: Exchange) -> bool:
    """Silver is only special against a shifter."""
    silver = exchange.silver or bool(exchange.weapon and exchange.weapon.silver) or any(a.gift.silver and a.certain for a in _attackers_gifts(exchange))
    return silver and (exchange.target is None or exchange.target.nature in ("garou", None))


def _plain_types(fight: Fight, exchange: Exchange) -> Record[DamageType]:
    weapon, attacker = exchange.weapon, exchange.attacker
    if weapon is None or attacker is None:
        return sure("aggravated") if exchange.cause == "fire" else record(DAMAGE_TYPES[1:] + DAMAGE_TYPES[:1], (), True)
    forms: list[Form | None] = [exchange.form]
    if attacker.nature in ("garou", None) and (exchange.form is None or (attacker.form_in_doubt and exchange.form == "homid" and attacker.sheet is None)):
        forms.append("crinos")
    kinds = [kind for form in forms for head in exchange.head for kind in damage.damage_types(fight.switches, weapon, form, head)]
    for active in _attackers_gifts(exchange):
        if active.gift.damage_type:
            kinds = [active.gift.damage_type] if active.certain else [*kinds, active.gift.damage_type]
    beast = weapon.in_frenzy and attacker.nature != "garou"
    if beast:
        kinds += DAMAGE_TYPES
    return record(kinds, (), not weapon.settled and weapon.kind != "firearm")


def damage_types(fight: Fight, exchange: Exchange) -> Record[DamageType]:
    """What the damage may be called. A mortal takes aggravated as lethal, and either name will do."""
    if exchange.damage_type:
        return exchange.damage_type
    kinds, target = _plain_types(fight, exchange), exchange.target
    if is_silver(exchange):
        return sure("aggravated") if target and target.nature else record(("aggravated", *kinds.readings))
    if target and target.nature in ("mortal", None) and kinds.fits("aggravated"):
        return record((*kinds.readings, "lethal"), (), kinds.unsure)
    return kinds


def carry_slot(fight: Fight, exchange: Exchange) -> Slot:
    net = exchange.net
    if exchange.parry_bonus:
        return Slot("carry", "carry", exchange.parry_bonus, "parry", why=f"The parry adds {plural(exchange.parry_bonus.value, 'die')}")
    if net is None or exchange.hits is None:
        return Slot("carry", "carry", None, "carry-over")
    firearm = bool(exchange.weapon and exchange.weapon.kind == "firearm")
    carry = net.map(lambda successes: carry_over(fight.switches, successes, firearm))
    why = plural(exchange.hits.value)
    if exchange.defense and exchange.defense.value:
        why += f" less a defense of {exchange.defense.value} leaves {net.value}"
    why += ", and the first is the hit" if fight.switches.carry_over == "beyond-first" else ", under this board's rule"
    return Slot("carry", "carry", carry, "carry-over", why=why)


def damage_slots(fight: Fight, exchange: Exchange, action: Action, form: Form | None) -> list[Slot]:
    fighter, weapon = exchange.attacker, exchange.weapon
    assert fighter
    strength = trait_slot(fighter, action, form, "strength")
    slots = [strength]
    if weapon is None:
        stated = any(term.name == "strength" for term in action.terms)
        slots = [*slots, Slot("weapon", "weapon", None)] if stated or not action.terms else [Slot("weapon", "weapon", None)]
    else:
        dice = sure(*damage.weapon_dice(weapon, form)).doubted(not weapon.settled or (fighter.sheet is None and not damage.is_unarmed(weapon)) or (weapon.in_frenzy and fighter.nature != "garou"))
        words = tuple(word for own in (fighter.sheet.weapons if fighter.sheet else ()) for word in own.name.lower().split())
        name, adds = weapon.name.lower(), "rolls" if damage.is_ranged(weapon) else "adds"
        on_sheet = not damage.is_unarmed(weapon) and name.split()[-1] in words
        why = f"{fighter.name}'s {name} {adds} {plural(dice.value, 'die')}"
        slots.append(Slot("weapon", name, dice, "trait-value" if on_sheet else "damage-pool", why=why, others=words))
        if damage.is_ranged(weapon):
            strength.allowed, strength.barred_by, strength.why = sure(False), "damage-pool", "Guns and bows roll their own dice, with no Strength"
    if not (weapon and damage.is_ranged(weapon)):
        slots += trait_gifts(fighter, "strength", form)
    for active in _attackers_gifts(exchange):
        if any(active.gift.damage):
            why = f"{active.gift.name} adds {plural(active.gift.damage[0], 'die')}"
            slots.append(Slot("gift", active.gift.name.lower(), gift_dice(active, sure(*active.gift.damage)), "damage-pool", why=why, optional=True))
    if all(exchange.head) and fight.switches.called_shot_damage:
        slots.append(Slot("other", "called shot", sure(1)))
    if any(term.name in ("burst", "auto", "full auto", "automatic fire", "autofire") for term in action.terms):
        name = next(term.name for term in action.terms if term.role == "other")
        slots.append(Slot("weapon", "automatic fire", sure(0), "damage-pool", why="Automatic fire adds dice to the attack, not to the damage", others=(name,)))
    carry = carry_slot(fight, exchange)
    carry.optional = not exchange.answered
    return [*slots, carry, wounds_slot(fight, fighter, fight.switches.wounds_on_damage)]


def _blows(fight: Fight, exchange: Exchange) -> Record[soak.Blow]:
    silver = is_silver(exchange)
    blunt = sure(*(kind == "bashing" for kind in _plain_types(fight, exchange).readings)) if silver else sure(False)
    return combine(lambda kind, blunt: soak.Blow(kind, silver, blunt, exchange.cause), damage_types(fight, exchange), blunt)


def armor_counts(fight: Fight, exchange: Exchange) -> Record[bool]:
    if exchange.ignores_armor or exchange.post in fight.ignoring_armor or any(a.gift.ignores_armor for a in _attackers_gifts(exchange)):
        return sure(False)
    return sure(*soak.armor_soaks(fight.switches, soak.Blow("lethal", is_silver(exchange), cause=exchange.cause)))


def soak_slots(fight: Fight, exchange: Exchange, fighter: Fighter, action: Action, form: Form | None) -> list[Slot]:
    blows, silver, switches = _blows(fight, exchange), is_silver(exchange), fight.switches
    stamina = trait_slot(fighter, action, form, "stamina")
    stamina.optional, stamina.barred_by = True, "soak-silver" if silver else "soak-form"
    if fighter.mortal or fighter.nature == "garou":
        breeds = (None,) if fighter.mortal else fighter.breeds
        stamina.allowed = blows.flat_map(lambda blow: [ok for breed in breeds for ok in soak.stamina_soaks(switches, blow, breed, form)])
        if stamina.allowed.always(bool) or (stamina.allowed.unsure and all(stamina.allowed.every)):
            stamina.allowed = None
        elif not stamina.allowed.ever(bool):
            who = "A mortal" if fighter.mortal else "A metis" if silver and fighter.breeds == ("metis",) else f"In {(form or '').title()}, {fighter.name}"
            stamina.why = f"{who} cannot soak {'silver' if silver else f'{blows.value.damage_type} damage'} with Stamina"
    unlisted = [Slot("other", "", None)] if fighter.sheet is None and any(term.role == "bare" for term in action.terms) else []
    return [stamina, *unlisted, *trait_gifts(fighter, "stamina", form), _armor_slot(fight, exchange, fighter), *_gift_slots(fight, fighter, blows.value), wounds_slot(fight, fighter, (False,))]


def _armor_slot(fight: Fight, exchange: Exchange, fighter: Fighter) -> Slot:
    dice, new = fighter.armor.before(exchange.armor_entry), fighter.armor.before(0).value
    counts = armor_counts(fight, exchange)
    why = f"{fighter.name}'s armor has worn to {dice.value}" if dice.value < new else f"{fighter.name}'s armor is {dice.value}"
    if not counts.ever(bool):
        why = f"Armor does not soak {exchange.cause}" if exchange.cause else "This attack passes armor"
    words = tuple(fighter.sheet.armor.name.lower().split()) if fighter.sheet and fighter.sheet.armor else ()
    slot = Slot("armor", "armor", dice, why=why, others=words, optional=True, tempting=tuple(range(min(dice.every) + 1, new + 1)))
    slot.allowed, slot.barred_by = None if counts.always(bool) else counts, "soak-silver" if is_silver(exchange) and not exchange.cause and fight.switches.armor_soaks_silver == (False,) else "soak-armor"
    if fighter.sheet is None or fighter.sheet.armor is None:
        posted = fight.judge.action
        stated = posted.kind == "soak" and (any(term.role in ("armor", "bare") for term in posted.terms) or not any(term.name == "stamina" for term in posted.terms))
        slot.rating = None if fighter.sheet is None and stated else sure(0).doubted(fighter.nature == "other")
    return slot


def _gift_slots(fight: Fight, fighter: Fighter, blow: soak.Blow) -> list[Slot]:
    slots = []
    for active in gifts_up(fighter):
        gift = active.gift
        if gift.soak or gift.soak_per_success:
            rolled = active.successes if gift.soak_per_success else sure(0)
            dice = gift_dice(active, rolled.map(lambda n, g=gift: n * g.soak_per_success + g.soak)) if rolled else None  # type: ignore[misc]
            allowed = sure(*soak.gift_soaks(fight.switches, blow, gift))
            why = f"{gift.name} gives {plural(dice.value, 'die')}" if dice and allowed.value else f"{gift.name} does not soak silver"
            slots.append(Slot("gift", gift.name.lower(), dice, "soak-stacking", None if allowed.always(bool) else allowed, "soak-silver", why, optional=True))
    usable = [slot for slot in slots if slot.allowed is None or slot.allowed.ever(bool)]
    if len(usable) > 1 and not fight.switches.soak_gifts_stack:
        named = [slot for slot in usable if any(term.name == slot.name for term in fight.judge.action.terms)]
        best = max(named if len(named) == 1 else usable, key=lambda slot: slot.rating.value if slot.rating else 0)
        for slot in usable:
            if slot is not best:
                slot.allowed, slot.barred_by, slot.why = sure(False), "soak-stacking", "Soak Gifts do not stack, and only the best one counts"
    return slots
