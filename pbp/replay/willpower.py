"""A success bought with Willpower."""

from pbp.model.action import Action
from pbp.replay.fight import Fight
from pbp.replay.fighter import Fighter
from pbp.replay.record import Record
from pbp.replay.spending import pay
from pbp.replay.turns import check_limit


def buys_success(fight: Fight, fighter: Fighter, action: Action, natural: Record[int] | None) -> bool | None:
    """None if no Willpower is put on this roll, and False if it is but may not be."""
    done = fighter.turn.done
    if "willpower" not in action.notes and not _uses_one_set_aside(fighter, action, natural):
        return None
    if done["willpower-set-aside"]:
        done["willpower-set-aside"] -= 1
    elif not (fight.restating or "correction" in action.notes) or not done["willpower-successes"]:
        if not pay(fight, fighter, "willpower", 1, "success"):
            return False
    else:
        return True
    if action.kind in fight.switches.willpower_barred:
        where = "a Gift's activation" if action.kind == "gift" else action.kind
        return not fight.judge.mistake("willpower-target", f"Willpower cannot add a success to {where}. The point stays spent.", reveals=())
    done["willpower-successes"] += 1
    most = fight.switches.willpower_per_round
    message = f"Willpower may buy only {'one success' if most == 1 else f'{most} successes'} a round. This one is left out, and the point stays spent."
    return not check_limit(fight, fighter, "willpower-once", lambda counts: counts["willpower-successes"] > most, message, repeats=True)


def _uses_one_set_aside(fighter: Fighter, action: Action, natural: Record[int] | None) -> bool:
    """Willpower spent on a line of its own goes to the roll that shows one success more than its dice."""
    if not fighter.turn.done["willpower-set-aside"]:
        return False
    stated = action.successes
    if "plus-one" in action.notes or (stated is None and action.kind in ("attack", "defense") and natural is not None):
        return True
    return bool(stated and natural and not natural.fits(stated.value) and natural.fits(stated.value - 1))
