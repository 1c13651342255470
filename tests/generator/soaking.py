"""From damage successes to the health track."""

from tests.generator.rolls import Roll, changed, throw
from tests.generator.tables import ARMORS, SOAK_GIFTS


def soak(scene, target, damage, harm, *, silver=False, fire=False, settled=True):
    """`settled` is false where a late defence has changed the damage that was posted."""
    silver = silver and target.breed is not None
    least = int(silver and scene.rolled)
    if not damage and not least:
        return
    stamina = _stamina_counts(scene, target, harm, silver)
    armor = [("armor", target.armor)] if target.armor and not fire else []
    gifts = [(gift, dice) for gift, dice in target.active_gifts.items() if gift in SOAK_GIFTS and dice]
    gifts = sorted((gift for gift in gifts if gift[0] == "Luna's Armor" or not silver), key=lambda gift: -gift[1])
    hide = [("Armored Hide", 3)] if "Armored Hide" in target.powers else []
    terms = [target.term("Willpower" if target.is_spirit else "Stamina")] * stamina
    terms += target.power_term("Fortitude") + hide + armor + gifts[:1]
    difficulty = 8 if hide and harm == "aggravated" else 6
    posted = _wrong_terms(scene, target, terms, silver, fire, gifts)
    roll = throw(scene, Roll(target, "soak", "soak", terms, difficulty), posted) if terms or posted else None
    levels = max(least, damage - (roll.result if roll else 0))
    stated = max(least, damage - (roll.successes + roll.willpower if roll else 0))
    if target.kind == "vampire" and harm == "bashing":
        levels, stated = levels // 2, stated // 2
    if settled and scene.slips("damage-taken"):
        stated += -1 if stated > 1 else 1
    taken = target.suffers(harm)
    if roll:
        roll.sequel = ("takes" if stated else "takes nothing", {"n": stated, "harm": taken})
        scene.show(roll)
    else:
        scene.say(target, "no soak", n=stated, harm=taken)
    levels = scene.believed(stated, levels)
    if not scene.rolled and "armor" in dict(scene.believed(posted or terms, terms)) and levels > target.armor:
        target.armor -= 1
    target.take(levels, harm)


def _stamina_counts(scene, target, harm, silver):
    if silver:
        return scene.rolled and target.breed != "metis" and (target.in_breed_form or target.form == "homid")
    if not target.breed:
        return harm in target.soaks
    if harm == "bashing" or target.breed == "metis" or not target.in_breed_form:
        return True
    return scene.rolled and (harm == "lethal" or scene.readings.breed_soaks_aggravated)


def _wrong_terms(scene, target, terms, silver, fire, gifts):
    labels = dict(terms)
    disputed = (scene.rolled and target.breed and not silver) or target.kind in ("spirit", "fomor", "animal")
    if "Stamina" not in labels and not disputed and scene.slips("soak-silver" if silver else "soak-form"):
        return [target.term("Stamina"), *terms]
    if fire and target.armor and scene.slips("soak-armor"):
        return [*terms, ("armor", target.armor)]
    if len(gifts) > 1 and scene.slips("soak-stacking"):
        return [*terms, gifts[1]]
    known_wear = "armor" in labels and not target.wear_unposted
    if known_wear and (worn := ARMORS[target.armor_name] - target.armor) and scene.slips("armor-wear"):
        return changed(terms, "armor", worn)
    return None
