"""Frenzy, raging up, healing and tallies."""

from tests.generator.rolls import Roll, throw
from tests.generator.tables import HARMS

FRENZY, THRALL = 4, 6


def rage_roll(scene, fighter):
    if not fighter.breed or not fighter.is_calm or "Gnosis" in fighter.turn.used:
        return
    fighter.turn.used.add("Rage")
    roll = throw(scene, Roll(fighter, "rage", "rage roll", [fighter.term("Rage")], scene.chance.randint(4, 7)))
    frenzy = _frenzy(roll.result)
    if frenzy == "berserk" and scene.slips("frenzy"):
        roll.sequel, frenzy = ("no frenzy", {}), scene.believed(None, frenzy)
        scene.show(roll)
        fighter.frenzy = frenzy
        return
    roll.sequel = (frenzy or "no frenzy", {})
    scene.show(roll)
    fighter.frenzy = frenzy
    if frenzy and fighter.points["Willpower"] and (scene.maybe(0.3) if frenzy == "berserk" else scene.slips("frenzy")):
        fighter.spend("Willpower")
        scene.say(fighter, "choke")
        if frenzy == "berserk" or scene.slip.followed:
            fighter.frenzy, fighter.turn.reeling = None, True


def _frenzy(successes):
    return "thrall" if successes >= THRALL else "berserk" if successes >= FRENZY else None


def calm_down(scene, fighter):
    if fighter.frenzy == "berserk" and fighter.can_act:
        scene.announce(f"What set {fighter.name} off is over now.")
        roll = throw(scene, Roll(fighter, "calm", "calm", [fighter.term("Willpower")], fighter.ratings["Rage"]))
        scene.show(roll)
        if roll.result:
            fighter.frenzy = None


def rage_up(scene, fighter):
    """Called at once after every blow, since it cannot be done later."""
    if fighter.condition != "critical" or fighter.turn.fallen:
        return
    roll = throw(scene, Roll(fighter, "rage", "raging up", [fighter.term("Rage")], 8))
    if not roll.result or scene.maybe(0.2):
        fighter.turn.fallen = True
        return
    levels = min(roll.result, fighter.boxes)
    stated = levels + (levels < fighter.boxes and scene.slips("raging-up"))
    roll.sequel = ("heals levels" if stated > 1 else "heals a level", {"n": stated})
    scene.show(roll)
    fighter.heal(scene.believed(stated, levels))
    fighter.turn.used.add("Rage")
    fighter.turn.reeling = True
    if frenzy := _frenzy(roll.result):
        fighter.frenzy = "thrall" if fighter.frenzy == "thrall" else frenzy
        scene.say(fighter, frenzy)


def regenerate(scene, fighter):
    if not fighter.breed or not fighter.is_calm or not fighter.filled:
        return
    harm = next(harm for harm in HARMS if fighter.wounds[harm])
    allowed = harm != "aggravated" and (fighter.breed == "metis" or not fighter.in_breed_form)
    roll = throw(scene, Roll(fighter, "healing", "healing", [fighter.term("Stamina")], 8))
    right = stated = int(allowed and roll.result > 0)
    if roll.result > right and fighter.wounds[harm] > right and scene.slips("healing"):
        stated += 1
    elif not allowed:
        return
    if stated:
        roll.sequel = ("heals", {"n": stated, "harm": harm})
    scene.show(roll)
    fighter.wounds[harm] -= scene.believed(stated, right)


def mend(scene, fighter):
    """Heal a level with no roll. False if there is none that can be healed so."""
    harm = next((harm for harm in HARMS[:2] if fighter.wounds[harm]), None)
    if harm:
        fighter.wounds[harm] -= 1
        scene.note(fighter, f"heals 1 {harm}")
    return bool(harm)


def tally(scene, fighter):
    if fighter.condition != "active":
        return
    wounds, points = dict(fighter.wounds), dict(fighter.points)
    hurt = [harm for harm in HARMS if wounds[harm] > 1]
    can_slip = fighter.has_attacked and (hurt or "Willpower" in points)  # before any action, a tally sets the record
    if can_slip and scene.slips("status"):
        if hurt:
            wounds[hurt[0]] -= 1
        else:
            points["Willpower"] += 1  # one too few could be a spend that went unread
        fighter.wounds, fighter.points = scene.believed((wounds, points), (fighter.wounds, fighter.points))
    taken = [f"{levels} {harm}" for harm, levels in wounds.items() if levels]
    if points.keys() & {"Essence", "Blood"}:
        parts = [f"{point} {left} of {fighter.ratings[point]}" for point, left in points.items()]
        scene.note(fighter, f"has: {', '.join(parts + taken)}")
        return
    shape = scene.chance.choice(("{point} {left}/{full}", "{point}: {left}/{full}", "{left}/{full} {point}"))
    parts = [shape.format(point=point, left=left, full=fighter.ratings[point]) for point, left in points.items()]
    parts += taken or ["no damage"]
    scene.say(fighter, "tally", tally=", ".join(parts))
