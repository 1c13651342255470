"""The pool that the rules give, as labelled parts."""

from dataclasses import dataclass

from pbp.model.action import Action, Role
from pbp.model.game import ATTRIBUTES, POINTS, Form
from pbp.replay.fight import Fight
from pbp.replay.fighter import ActiveGift, Fighter
from pbp.replay.record import Record, combine, record, sure
from pbp.rules.pools import wound_penalty


@dataclass(slots=True)
class Slot:
    """One part of a pool. `rating` is None where nothing says what it should be."""

    role: Role
    name: str
    rating: Record[int] | None
    rule: str = "trait-value"  # broken by a wrong figure
    allowed: Record[bool] | None = None  # whether it may be in this pool at all
    barred_by: str = ""
    why: str = ""  # what to tell a player who gets it wrong
    others: tuple[str, ...] = ()  # traits that may be rolled in its place
    optional: bool = False  # leaving it out harms only the player
    tempting: tuple[int, ...] = ()  # figures that would show this very slip

    @property
    def dice(self) -> Record[int] | None:
        if self.allowed is None or self.rating is None:
            return sure(0) if self.allowed and self.allowed.always(lambda allowed: not allowed) else self.rating
        return combine(lambda allowed, rating: rating if allowed else 0, self.allowed, self.rating)

    @property
    def label(self) -> str:
        if self.role in ("trait", "point", "gift"):
            return "-".join(part[:1].upper() + part[1:] for part in self.name.split("-"))
        return {"carry": "carry-over", "armor": "armor", "die": "d10"}.get(self.role, self.name or self.role)


def trait_slot(fighter: Fighter, action: Action, form: Form | None, *traits: str) -> Slot:
    """The first trait is the usual one. A post that names another of them is followed."""
    named = next((term.name for term in action.terms if term.name in traits and term.role in ("trait", "point")), None)
    name = named or traits[0]
    rating = fighter.rating(name, form)
    if named is None and len(traits) > 1:
        known = [each for trait in traits if (each := fighter.rating(trait, form))]
        rating = record((v for each in known for v in each.readings), (), any(each.unsure for each in known)) if known else None
    stated = any(term.name == name and term.figure and term.figure.value for term in action.terms)
    if rating is None and fighter.sheet and name not in ATTRIBUTES and name not in POINTS and not stated:
        rating = sure(0).doubted(fighter.nature == "other")
    where = f" in {form.title()}" if form and name in ("strength", "dexterity", "stamina") else ""
    why = f"{fighter.name}'s {name.title()}{where} is {rating.value}" if rating else ""
    return Slot("point" if name in POINTS else "trait", name, rating, why=why, others=traits)


def abilities(fight: Fight, *usual: str) -> tuple[str, ...]:
    """An action's Abilities, and the secondary ones that may replace them."""
    return (*usual, *(name for name, replaced in fight.rules.secondary.items() if set(replaced) & set(usual) and name not in usual))


def gifts_up(fighter: Fighter) -> list[ActiveGift]:
    return list(fighter.gifts.values())


def gift_dice(active: ActiveGift, dice: Record[int]) -> Record[int]:
    """A Gift that may not be up adds its dice or none."""
    return (dice if active.certain else record((0, *dice.readings), dice.posted, dice.unsure)).doubted(not active.gift.settled)


def trait_gifts(fighter: Fighter, trait: str, form: Form | None) -> list[Slot]:
    slots = []
    for active in gifts_up(fighter):
        gift, dice = active.gift, None
        if trait in gift.doubles:  # whether before or after the form's bonus is not known
            both = [each.value for each in (fighter.rating(trait, form), fighter.rating(trait, "homid")) if each]
            dice = sure(*both) if both else sure(0).doubted()
        elif trait in gift.traits:
            dice = sure(gift.traits[trait])
        if dice:
            slots.append(Slot("gift", gift.name.lower(), gift_dice(active, dice), "pool-total", optional=True))
    return slots


def wounds_slot(fight: Fight, fighter: Fighter, applies: tuple[bool, ...] = (True,), rule: str = "wound-penalty") -> Slot:
    health = fighter.health.now
    if fighter.turn.unhealed:
        health = health.also(*fighter.turn.unhealed.every)
    numb = [active.certain for active in gifts_up(fighter) if active.gift.lifts_wounds]
    lifted = sure(True) if any(numb) else fighter.frenzy.map(bool)
    if numb and not any(numb):
        lifted = sure(*lifted.readings, True)
    penalty = combine(lambda track, lifted, applies: 0 if lifted or not applies else -wound_penalty(fight.switches, track.filled), health, lifted, sure(*applies))
    if lifted.always(bool) or not any(applies):
        penalty = sure(0)
    if any(applies) and not health.ever(lambda track: track.condition == "active"):
        penalty = penalty.also(0, *(-each for each in fight.switches.wound_penalties))  # acting at all is the slip
    filled = health.value.filled
    if not any(applies):
        why = "Wounds take nothing off this roll"
    elif lifted.value:
        why = f"{fighter.name} feels no wounds just now, so nothing comes off"
    else:
        why = f"{fighter.name} has {filled} health box{'' if filled == 1 else 'es'} filled, for a penalty of {wound_penalty(fight.switches, filled)}"
    worst = tuple(-each for each in set(fight.switches.wound_penalties))
    return Slot("wounds", "wounds", penalty, rule, why=why, tempting=(0, *worst))


def action_slots(fight: Fight, fighter: Fighter, action: Action, form: Form | None, attribute: tuple[str, ...], ability: tuple[str, ...]) -> list[Slot]:
    """An Attribute + Ability pool, with its wound penalty."""
    first = trait_slot(fighter, action, form, *attribute)
    slots = [first, trait_slot(fighter, action, form, *ability), *trait_gifts(fighter, first.name, form), wounds_slot(fight, fighter)]
    if fight.switches.armor_dexterity_penalty and first.name == "dexterity" and fighter.sheet and fighter.sheet.armor:
        name = fighter.sheet.armor.name.lower()
        row = fight.rules.armor.get(fight.rules.vocabulary.armor.get(name, name))
        penalty = sure(-row.dexterity_penalty) if row else sure(0).doubted()
        slots.append(Slot("armor", "armor", penalty, "pool-total", why="Armor takes dice off Dexterity pools", tempting=(0,)))
    return slots


def show(slots: list[Slot]) -> str:
    """ "Dexterity 4 + Brawl 3 - 1 wounds = 6 dice"."""
    parts, total = [], 0
    for slot in slots:
        dice = slot.dice
        if dice is None:
            return ""
        total += dice.value
        if dice.value < 0:
            parts.append(f"- {-dice.value} {slot.label}")
        elif dice.value:
            parts.append(f"+ {slot.label} {dice.value}")
    return f"{' '.join(parts).removeprefix('+ ')} = {max(total, 0)}" if len(parts) > 1 else "".join(parts).removeprefix("+ ") or "0"
