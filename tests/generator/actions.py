"""A round's actions: declaring splits and Rage, and paying for each attack or defence."""

from tests.generator.fighter import Slot
from tests.generator.rolls import Roll, total
from tests.generator.tables import half


def declare(scene, fighter):
    """Once a round, before the first attack or defence."""
    turn = fighter.turn
    if turn.slots is not None:
        return
    turn.slots = [Slot()]
    if fighter.is_calm and not fighter.penalty > 1 and scene.maybe(0.25):
        turn.actions = ways = scene.chance.choice((2, 2, 3))
        turn.slots = [Slot(ways + place, place) for place in range(ways)]
        scene.say(fighter, "split", n=ways)
    if bought := _rage_for_actions(scene, fighter):
        fighter.spend("Rage", bought)
        turn.actions += bought
        turn.slots += [Slot(bought=True) for _ in range(bought)]
        scene.say(fighter, "rage for one" if bought == 1 else "rage for more", n=bought)
    if "Extra Speed" in fighter.powers or _blood_for_an_action(scene, fighter):
        turn.actions += 1
        turn.slots.append(Slot(bought=True))


def _blood_for_an_action(scene, fighter):
    """A die of Celerity is traded for it."""
    if "Celerity" not in fighter.powers or not fighter.may_spend("Blood") or scene.maybe(0.4):
        return False
    fighter.spend("Blood")
    fighter.turn.used.add("Celerity")
    scene.note(fighter, "uses Celerity")
    scene.note(fighter, "spends 1 Blood")
    return True


def _rage_for_actions(scene, fighter):
    left = fighter.points.get("Rage", 0)
    if not left:
        return 0
    if not fighter.may_spend("Rage"):
        return int("Rage" not in fighter.turn.used and scene.slips("dual-spending"))
    limit = half(fighter.ratings["Rage"])
    if left > limit and scene.slips("rage-limit"):
        return limit + 1
    return scene.chance.randint(1, min(left, limit)) if scene.maybe(0.35) else 0


def action_roll(fighter, kind, label, ability, difficulty, **facts):
    """The roll for the next action in hand, or None if there is none or it has no dice left."""
    slots = fighter.turn.slots
    if not slots:
        return None
    slot = slots[0]
    terms = fighter.pool("Dexterity", ability) + [("split", -slot.penalty)] * bool(slot.penalty)
    if total(terms) < 1:
        slots[:] = [other for other in slots[1:] if other.bought and not other.penalty]
        return None
    del slots[0]
    facts |= {"place": slot.place, "bought": slot.bought and bool(fighter.breed)}
    return Roll(fighter, kind, label, terms, difficulty, facts)
