"""Who does what, round by round."""

from tests.generator.actions import declare
from tests.generator.blows import blast, strike
from tests.generator.fighter import Slot, Turn
from tests.generator.powers import initiative, shift, use_blood, use_fetish, use_gift
from tests.generator.soaking import soak
from tests.generator.tables import SOAK_GIFTS
from tests.generator.vitality import calm_down, mend, rage_roll, rage_up, regenerate, tally

MARKERS = ("Round {}", "Round {}.", "ROUND {}", "--- Round {} ---", "Round {}. Go ahead, everyone.", "New round.")
BEFORE_ACTING = ((shift, 0.25), (use_gift, 0.3), (rage_roll, 0.12), (use_fetish, 0.06))


def play_rounds(scene, rounds):
    _set_the_scene(scene)
    for fighter in scene.cast * 2:
        fighter.turn = Turn()
        if scene.maybe(0.5):
            use_gift(scene, fighter, SOAK_GIFTS)
    order = list(scene.cast)
    for number in range(1, rounds + 1):
        if not any(_foes(scene, fighter) for fighter in _standing(scene)):
            return
        _open_round(scene, number)
        if scene.maybe(0.5 if number == 1 else 0.15):
            order = sorted(_standing(scene), key=lambda fighter: -initiative(scene, fighter))
        _play_round(scene, order)


def _set_the_scene(scene):
    """Without sheets, only this tells who plays whom."""
    forms = [(one.account, f"{one.name} is in {one.form.title()}.") for one in scene.cast if one.breed]
    if scene.has_sheets:
        scene.announce(" ".join(form for _, form in forms))
    else:
        for account, form in forms:
            scene.write(account, form)


def _standing(scene):
    return [fighter for fighter in scene.cast if fighter.condition == "active"]


def _open_round(scene, number):
    scene.post_is_open = False
    if scene.has_markers:
        scene.announce(scene.chance.choice(MARKERS[:-1] if number == 1 else MARKERS).format(number))
    for fighter in scene.cast:
        fighter.turn = Turn(fallen=fighter.condition == "critical")
        if fighter.condition == "critical" and scene.has_markers:  # a guessed round's end kills nobody
            fighter.succumb()


def _play_round(scene, order):
    if scene.maybe(0.12):
        _burn(scene, scene.chance.choice(_standing(scene)))
    for fighter in order:
        for step, odds in BEFORE_ACTING:
            if scene.maybe(odds) and (step is not rage_roll or fighter.turn.slots is None):
                step(scene, fighter)
        use_blood(scene, fighter)
        _blast(scene, fighter)
        _attack(scene, fighter, bought=False)
    for fighter in order:
        _attack(scene, fighter, bought=True)
        _overreach(scene, fighter)
    for fighter in order:
        if "Regeneration" in fighter.powers and fighter.can_act:
            mend(scene, fighter)
        for step, odds in ((regenerate, 0.6), (tally, 0.3), (calm_down, 0.25)):
            if scene.maybe(odds):
                step(scene, fighter)


def _burn(scene, fighter):
    levels = scene.chance.randint(2, 5)
    scene.announce(f"The fire spreads. {fighter.name} has to soak {levels} aggravated fire damage.")
    soak(scene, fighter, levels, "aggravated", fire=True)
    rage_up(scene, fighter)


def _foes(scene, fighter):
    others = [other for other in _standing(scene) if other is not fighter]
    return [other for other in others if not fighter.side or other.side != fighter.side]


def _foe(scene, fighter):
    return scene.chance.choice(_foes(scene, fighter) or [None])


def _blast(scene, fighter):
    able = "Blast" in fighter.powers and fighter.turn.slots is None and fighter.points["Essence"] > 1
    if able and scene.maybe(0.5) and (target := _foe(scene, fighter)):
        blast(scene, fighter, target)


def _attack(scene, fighter, *, bought):
    """Use the standard action and its splits, or else the actions bought with Rage."""
    while fighter.can_act and (target := _foe(scene, fighter)):
        declare(scene, fighter)
        slots = fighter.turn.slots
        if not slots or slots[0].bought != bought:
            return
        if not bought and slots[0].place and scene.maybe(0.3):
            return  # held for a defence
        last_rage_action = bought and fighter.breed and len(slots) == 1
        if last_rage_action and fighter.is_calm and not fighter.penalty and scene.slips("rage-action"):
            scene.say(fighter, "split the rage action")
            slots[:] = [Slot(2, bought=True), Slot(3, bought=True)]
        if not strike(scene, fighter, target):
            return


def _overreach(scene, fighter):
    """An attack that the character has no right to make."""
    turn, target = fighter.turn, _foe(scene, fighter)
    if not target or fighter.condition != "active" or fighter.frenzy or fighter.penalty > 2 or fighter.disputed:
        return
    spent_all = fighter.can_act and turn.attacks == turn.actions and not turn.bare
    unspent = turn.reeling and turn.slots is None
    if (spent_all and turn.actions == 1 and scene.slips("action-count")) or (unspent and scene.slips("cannot-act")):
        turn.slots = [Slot()]
        strike(scene, fighter, target)
