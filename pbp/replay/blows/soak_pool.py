"""The soak pool that the rules give against one blow."""

from pbp.model.game import Form
from pbp.model.move import Roll, Soak, Wound
from pbp.replay.blows.harm import damage_types, is_silver, types_but_for_silver
from pbp.replay.rolls.powers import power_slots
from pbp.replay.rolls.recipes import trait_slot, wounds_slot
from pbp.replay.state.effect import Effect
from pbp.replay.state.exchange import Exchange
from pbp.replay.state.facts import NONE, from_sheet, guess
from pbp.replay.state.fight import Fight
from pbp.replay.state.fighter import Fighter
from pbp.replay.state.record import NO, ZERO, Record, add_up, combine, sure
from pbp.replay.state.slot import Slot
from pbp.replay.stated import has_term, names, rating_for
from pbp.replay.wording import plural
from pbp.rules.ruleset import Creature
from pbp.rules.soak import Harm, armor_soaks, creature_soaks, gift_soaks, lets_stamina_soak, stamina_soaks


def soak_slots(fight: Fight, blow: Exchange, fighter: Fighter, move: Roll, form: Form | None) -> list[Slot]:
    harm = _harm(fight, blow, fighter, move)
    unlisted = fighter.sheet is None and has_term(move, "bare")
    if fighter.sheet and "soak" in fighter.sheet.stats and not (move.terms or fighter.sheet_lists("stamina")):
        return [Slot("other", "soak", sure(fighter.sheet.stats["soak"]).on(from_sheet("rating", fighter.name)))]
    body = _stamina_slot(fight, fighter, move, form, harm)
    powers = power_slots(fighter, "soak", form, body.name)
    for slot in powers:
        if slot.part_of and body.allowed:
            slot.allow(body.allowed, body.barred_by)
    return [
        body,
        *([Slot("other", "", None)] if unlisted else []),
        *powers,
        _armor_slot(fight, blow, fighter),
        *_gift_slots(fight, fighter, harm),
        wounds_slot(fighter, (False,)),
    ]


def wound_after(fight: Fight, fighter: Fighter) -> Wound | None:
    """What the post says gets through this soak."""
    return next((each for each in fight.later(fighter, Wound, Soak)[:1] if isinstance(each, Wound)), None)


def _harm(fight: Fight, blow: Exchange, fighter: Fighter, move: Roll) -> Record[Harm]:
    silver = is_silver(blow)
    blunt = sure(*[kind == "bashing" for kind in types_but_for_silver(fight, blow).readings]) if silver else NO
    kinds = damage_types(fight, blow).on(blow.facts | blow.attack.silver_facts)
    wound = wound_after(fight, fighter) if isinstance(move, Soak) else None
    own_word = (move.damage_type or (wound and wound.damage_type)) if isinstance(move, Soak) else None
    if own_word and not silver and kinds.every == (own_word,):
        kinds = sure(own_word)  # whichever blow it is, the post itself says what it soaks
    return combine(lambda kind, blunt: Harm(kind, silver, blunt, blow.cause), kinds, blunt)


def _stamina_slot(fight: Fight, fighter: Fighter, move: Roll, form: Form | None, harm: Record[Harm]) -> Slot:
    creature, has_a_body = fighter.creature, fighter.sheet_lists("stamina") or names(move, "stamina")
    slot = trait_slot(fighter, move, form, "stamina" if has_a_body or creature is None else creature.soaks_with)
    slot.optional = True
    if any(lets_stamina_soak(effect.power, each) for effect in fighter.effects.values() for each in harm.every):
        return slot
    if creature:
        return _as_a_creature(fighter, creature, slot, harm)
    if fighter.nature not in ("garou", "mortal"):
        return slot  # other creatures soak as their posts say
    breeds = (None,) if fighter.mortal else fighter.breeds

    def allowed_in(form: Form | None) -> Record[bool]:
        return harm.flat_map(
            lambda each: [ok for breed in breeds for ok in stamina_soaks(fight.switches, each, breed, form)]
        )

    if (allowed := allowed_in(form)).fits(False):
        may_be_shifted = allowed_in(fighter.hinted_form).fits(True) and not _rules_out_the_hint(fighter, move)
        allowed = allowed.on(fighter.form_facts if may_be_shifted else NONE)
        left_out = bool(move.terms) and all(term.role in ("gift", "armor") for term in move.terms)
        slot.allow(NO if left_out else allowed, "soak-silver" if harm.value.silver else "soak-form")
    if slot.barred:
        slot.why = _why_no_stamina(fighter, form, harm.value)
    return slot


def _rules_out_the_hint(fighter: Fighter, move: Roll) -> bool:
    """The Stamina that it rates is not that of the form which they may have taken."""
    stated, hinted = rating_for(move, "stamina"), fighter.rating("stamina", fighter.hinted_form)
    return stated is not None and hinted is not None and not hinted.fits(stated)


def _as_a_creature(fighter: Fighter, creature: Creature, slot: Slot, harm: Record[Harm]) -> Slot:
    """A stat line that gives no powers may not be meant to follow the books."""
    allowed = harm.flat_map(lambda each: creature_soaks(creature, each.damage_type))
    by_the_books = any(effect.is_standing for effect in fighter.effects.values())
    slot.allow(allowed.on(guess("rating", fighter.name, not (by_the_books or allowed.fits(True)))), "soak-form")
    if slot.barred:
        slot.why = f"A {creature.name} cannot soak {harm.value.damage_type} damage with {slot.label}"
    return slot


def _why_no_stamina(fighter: Fighter, form: Form | None, harm: Harm) -> str:
    if fighter.mortal:
        who = "A mortal"
    elif harm.silver and fighter.breed == "metis":
        who = "A metis"
    else:
        who = f"In {(form or '').title()}, {fighter.name}"
    return f"{who} cannot soak {'silver' if harm.silver else f'{harm.damage_type} damage'} with Stamina"


def armor_counts(fight: Fight, blow: Exchange) -> Record[bool]:
    ruled_out = blow.attack.ignores_armor or blow.post in fight.ignoring_armor
    if ruled_out or any(effect.power.ignores_armor for effect in blow.attack.weapon_effects):
        return NO
    return sure(*armor_soaks(fight.switches, Harm("lethal", is_silver(blow), cause=blow.cause)))


def _armor_slot(fight: Fight, blow: Exchange, fighter: Fighter) -> Slot:
    dice, new = fighter.armor.before(blow.wound.armor_entry), fighter.armor.opening.value
    worn = fighter.sheet.armor if fighter.sheet else None
    why = f"{fighter.name}'s armor {'has worn to' if dice.value < new else 'is'} {dice.value}"
    before_wear = tuple(range(min(dice.every) + 1, new + 1))
    slot = Slot("armor", "armor", dice, why=why, tempting=before_wear, optional=True)
    if worn:
        slot.others = tuple(worn.name.lower().split())
    else:
        slot.rating = _armor_not_on_a_sheet(fight, fighter)
    silver_passes = fight.switches.armor_soaks_silver == (False,) and not blow.cause and is_silver(blow)
    counts = armor_counts(fight, blow)
    slot.allow(
        counts.on(blow.facts | blow.attack.weapon_facts) if counts.fits(False) else counts,
        "soak-silver" if silver_passes else "soak-armor",
    )
    if slot.barred:
        slot.why = f"Armor does not soak {blow.cause}" if blow.cause else "This attack passes armor"
    return slot


def _armor_not_on_a_sheet(fight: Fight, fighter: Fighter) -> Record[int] | None:
    """With no sheet at all, a posted soak may hold any armour, unless its parts show that it holds none."""
    posted = fight.judge.roll
    may_hold_armor = has_term(posted, "armor", "bare") or not names(posted, "stamina")
    if fighter.sheet is None and isinstance(posted, Soak) and may_hold_armor:
        return None
    # The Storyteller's stat line for an enemy is seldom the whole sheet.
    given_some = fight.by_moderator and fight.is_the_storytellers(fighter) and isinstance(posted, Soak)
    return ZERO.on(guess("rating", fighter.name, (fighter.nature == "other" and not fighter.creature) or given_some))


def _gift_slots(fight: Fight, fighter: Fighter, harm: Record[Harm]) -> list[Slot]:
    slots = [_gift_slot(fight, effect, harm) for effect in fighter.effects.values() if effect.soaks]
    usable = [slot for slot in slots if not slot.barred and fighter.effects[slot.name].power.kind == "gift"]
    if len(usable) > 1 and not fight.switches.soak_gifts_stack:
        named = [slot for slot in usable if names(fight.judge.roll, slot.name)]
        best = named[0] if len(named) == 1 else max(usable, key=lambda slot: (slot.rating or ZERO).value)
        for slot in usable:
            if slot is not best:
                slot.bar("soak-stacking", "Soak Gifts do not stack, and only the best one counts")
    return slots


def _gift_slot(fight: Fight, effect: Effect, harm: Record[Harm]) -> Slot:
    gift = effect.power
    rolled = effect.successes if gift.soak_per_success else ZERO
    own = effect.times(gift.soak)
    dice = effect.dice(add_up([own, rolled.map(gift.soak_per_success.__mul__)])) if rolled else None
    rule = "soak-stacking" if gift.kind == "gift" else "trait-value"
    slot = Slot("gift", gift.key, dice, rule, others=effect.labels, optional=True)
    soaks = sure(*gift_soaks(fight.switches, harm.value, gift))
    slot.allow(soaks.on(harm.facts) if soaks.fits(False) else soaks, "soak-silver")
    if slot.allowed and not slot.allowed.value:
        slot.why = f"{gift.name} does not soak silver"
    elif dice:
        slot.why = f"{gift.name} gives {plural(dice.value, 'die')}"
    return slot
