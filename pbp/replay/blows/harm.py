"""What kind of harm a blow does: bashing, lethal or aggravated, and whether it is silver."""

from pbp.model.game import DAMAGE_TYPES, DamageType, Form
from pbp.model.move import Damage, Wound
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import NONE, Facts, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import Record, record, sure
from pbp.rules import damage
from pbp.rules.ruleset import Weapon

_AGGRAVATED: Record[DamageType] = sure("aggravated")
_UNKNOWN: Record[DamageType] = record(("lethal", "aggravated", "bashing"), (), guess("weapon"))


def is_silver(blow: Exchange) -> bool:
    """Silver is only special against a shifter."""
    if blow.target and blow.target.nature not in ("garou", None):
        return False
    if blow.attack.silver or (blow.attack.weapon and blow.attack.weapon.silver):
        return True
    return any(effect.power.silver and effect.certain for effect in blow.attack.weapon_effects)


def is_beasts(weapon: Weapon, attacker: Fighter) -> bool:
    """Claws or teeth that are not known to be a Garou's, so that the rules do not say what they do."""
    return weapon.in_frenzy and attacker.nature != "garou" and not (attacker.creature and is_listed(weapon, attacker))


def is_listed(weapon: Weapon | None, attacker: Fighter) -> bool:
    return any(own.weapon is weapon for own in attacker.weapons)


def types_but_for_silver(fight: Fight, blow: Exchange) -> Record[DamageType]:
    weapon, attacker = blow.attack.weapon, blow.attacker
    if attacker and attacker.creature and (own := attacker.creature.damage_type) and not is_listed(weapon, attacker):
        return sure(own, *DAMAGE_TYPES)
    if weapon is None or attacker is None:
        return _AGGRAVATED if blow.cause == "fire" else _UNKNOWN
    kinds: list[DamageType] = []
    for form in _possible_forms(attacker, blow.attack.form):
        for head in blow.attack.head:
            kinds += damage.damage_types(fight.switches, weapon, form, head)
    for effect in blow.attack.weapon_effects:
        if effect.power.damage_type:
            is_sure = effect.certain and effect.power.settled
            kinds = [effect.power.damage_type] if is_sure else [*kinds, effect.power.damage_type]
    if is_beasts(weapon, attacker):
        kinds += DAMAGE_TYPES
    if weapon.kind == "firearm" and not weapon.cause and (target := blow.target) and not all(blow.attack.head):
        kinds = [target.creature.bullets, *kinds] if target.creature else kinds
        kinds += [creature.bullets for creature in fight.may_be(target)]
    may_differ = not weapon.settled and weapon.kind != "firearm"
    return sure(*kinds).on(blow.attack.weapon_facts | guess("weapon", when=may_differ))


def _possible_forms(attacker: Fighter, form: Form | None) -> tuple[Form | None, ...]:
    assumed_homid = form == "homid" and attacker.form_in_doubt and attacker.sheet is None
    may_be_crinos = (form is None or assumed_homid) and attacker.nature in ("garou", None)
    return (form, "crinos") if may_be_crinos else (form,)


def damage_types(fight: Fight, blow: Exchange) -> Record[DamageType]:
    """What the damage may be called. A mortal takes aggravated as lethal, and either name will do."""
    kinds, effects = blow.damage.kind or _by_the_rules(fight, blow), blow.target.effects if blow.target else {}
    if blow.cause and any(blow.cause in effect.power.takes_as_bashing for effect in effects.values()):
        return record(("bashing", *kinds.readings), kinds.posted, kinds.facts)
    return kinds


def _by_the_rules(fight: Fight, blow: Exchange) -> Record[DamageType]:
    kinds, target = types_but_for_silver(fight, blow), blow.target
    if is_silver(blow):
        silver = _AGGRAVATED if target and target.nature else record(("aggravated", *kinds.readings))
        return silver.on(blow.attack.silver_facts)
    if target and target.nature in ("mortal", None) and kinds.fits("aggravated"):
        return record((*kinds.readings, "lethal"), (), kinds.facts)
    return kinds


def judge_type(fight: Fight, blow: Exchange, move: Damage | Wound) -> None:
    if move.damage_type:
        blow.damage.kind = _judged_type(fight, blow, move, move.damage_type)


def _judged_type(fight: Fight, blow: Exchange, move: Damage | Wound, stated: DamageType) -> Record[DamageType]:
    kinds = damage_types(fight, blow)
    may_be_mortal = blow.target is not None and blow.target.nature is None
    if may_be_mortal and stated == "lethal" and kinds.fits("aggravated"):
        return sure("lethal", "aggravated")
    if kinds.fits(stated) or (kinds.unsure and blow.attack.weapon is None):
        return kinds.following(stated)
    if _is_all_one_to_a_mortal(blow, move, kinds):
        return kinds.also(stated)
    source = "Silver" if is_silver(blow) else f"This {blow.weapon_name or 'blow'}"
    message = f"{source} does {kinds.value} damage, not {stated}."
    of_another_blow = fight.judge.guess("blow", when=isinstance(move, Wound) and (fight.is_tangled or blow.only_holds))
    facts = kinds.facts | blow.facts | of_another_blow | _doubt_of_what_was_shot(fight, blow, stated)
    corrected = fight.judge.differs("damage-type", message, on=facts)
    return kinds.also(stated) if corrected else sure(stated)


def _doubt_of_what_was_shot(fight: Fight, blow: Exchange, stated: DamageType) -> Facts:
    """Bullets only bruise some creatures, and a player may know this one for such."""
    weapon, target = blow.attack.weapon, blow.target
    is_a_shot = weapon is not None and weapon.kind == "firearm" and stated == "bashing"
    return (
        target.unknown_kind if is_a_shot and target and fight.moderators and fight.is_the_storytellers(target) else NONE
    )


def _is_all_one_to_a_mortal(blow: Exchange, move: Damage | Wound, kinds: Record[DamageType]) -> bool:
    if blow.target is None or not blow.target.mortal or "bashing" in (move.damage_type, kinds.value):
        return False
    silver_weapon = blow.attack.weapon is not None and blow.attack.weapon.silver
    return kinds.fits("aggravated") or silver_weapon or isinstance(move, Wound)
