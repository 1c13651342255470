"""Initiative, shifting, Gifts, fetishes and blood."""

from tests.generator.fighter import PHYSICAL
from tests.generator.rolls import Roll, throw, total
from tests.generator.tables import BREED_FORMS, CLAW_GIFTS, FORMS, SOAK_GIFTS, half
from tests.generator.vitality import mend

COSTS = {"Razor Claws": "Rage", "Toxic Claws": "Rage", "Resist Pain": "Willpower"}


def initiative(scene, fighter):
    terms = [fighter.term(trait) for trait in (("Willpower",) if fighter.is_spirit else ("Wits", "Dexterity"))]
    if "Spirit of the Fray" in fighter.gifts and fighter.is_calm:
        terms.append(("Spirit of the Fray", 10))
        gnosis = int(fighter.may_spend("Gnosis") and scene.maybe(0.4))
        if 0 < fighter.points["Gnosis"] < 3 and scene.slips("overspend"):
            gnosis = fighter.points["Gnosis"] + 1
        if gnosis:
            fighter.spend("Gnosis", gnosis)
            scene.say(fighter, "fray", n=gnosis)
            terms.append(("Gnosis", 10 * gnosis))
    terms += fighter.wound_term()
    die = scene.chance.randint(1, 10) if scene.rolled or scene.maybe(0.3) else 0
    right = total(terms) + die
    if right < 1:
        return right
    stated = right + 2 * scene.slips("initiative")
    scene.write(fighter.account, scene.voices[fighter.account].initiative(scene.chance, fighter, terms, die, stated))
    return scene.believed(stated, right)


def shift(scene, fighter):
    if not fighter.breed or not fighter.is_calm:
        return
    form = scene.chance.choice([form for form in (*FORMS, "crinos", "crinos") if form != fighter.form])
    if form == BREED_FORMS[fighter.breed]:
        scene.say(fighter, "free shift", form=form.title())
    elif fighter.may_spend("Rage") and scene.maybe(0.55):
        fighter.spend("Rage")
        scene.say(fighter, "rage shift", form=form.title())
    elif not _shift_by_roll(scene, fighter, form):
        return
    fighter.form = form


def _shift_by_roll(scene, fighter, form):
    terms = fighter.pool("Stamina", "Primal-Urge")
    if fighter.turn.slots is not None or total(terms) < 1:
        return False
    roll = throw(scene, Roll(fighter, "shift", "shift roll", terms, FORMS[fighter.form][3]))
    steps = abs(list(FORMS).index(form) - list(FORMS).index(fighter.form))
    if roll.result < steps and not (roll.result and scene.slips("shift")):
        return False
    roll.sequel = ("now in", {"form": form.title()})
    scene.show(roll)
    fighter.turn.slots = []
    return True


def use_gift(scene, fighter, choices=(*SOAK_GIFTS, *COSTS)):
    ready = [gift for gift in choices if gift in fighter.gifts and gift not in fighter.active_gifts]
    if not ready or not fighter.is_calm or fighter.turn.slots is not None:
        return
    gift = scene.chance.choice(ready)
    point = COSTS.get(gift, "Gnosis")
    if not fighter.may_spend(point) or (gift in CLAW_GIFTS and fighter.form not in ("crinos", "hispo")):
        return
    if gift in COSTS:
        scene.say(fighter, "gift", gift=gift, point=point)
        fighter.active_gifts[gift] = 1
    elif total(terms := fighter.pool("Stamina", SOAK_GIFTS[gift])) > 0:
        roll = throw(scene, Roll(fighter, "gift", "gift roll", terms, 7, {"gift": gift}))
        scene.show(roll)
        fighter.active_gifts[gift] = roll.result
    else:
        return
    fighter.spend(point)
    if gift in ("Luna's Armor", *CLAW_GIFTS):  # each takes the whole turn
        fighter.turn.slots = []


def use_blood(scene, fighter):
    """To heal a level, or else to raise an Attribute for the scene."""
    if not fighter.can_act or not fighter.may_spend("Blood") or scene.maybe(0.5):
        return
    fighter.spend("Blood")
    scene.note(fighter, "spends 1 Blood")
    if not mend(scene, fighter):
        trait = scene.chance.choice(PHYSICAL)
        fighter.bonuses[trait], fighter.disputed = fighter.bonuses.get(trait, 0) + 1, True


def use_fetish(scene, fighter):
    if not fighter.breed or not fighter.is_calm:
        return
    gnosis, used = fighter.ratings["Gnosis"], fighter.turn.used
    if fighter.may_spend("Gnosis") and scene.maybe(0.5):
        fighter.spend("Gnosis")
        scene.say(fighter, "talen", n=half(gnosis) if scene.slips("fetish") else gnosis)
    elif "Rage" not in used or ("Gnosis" not in used and scene.slips("dual-spending")):
        used.add("Gnosis")
        scene.show(throw(scene, Roll(fighter, "fetish", "fetish roll", [fighter.term("Gnosis")], 7)))
