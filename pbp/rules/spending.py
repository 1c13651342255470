"""What Gifts cost, the limits on Rage, and what a Rage roll brings on."""

from pbp.model.game import Frenzy
from pbp.rules.dice import halve
from pbp.rules.ruleset import Power, Switches

MOST_RAGE = 10


def gift_costs(gift: Power) -> dict[str, int]:
    costs = {"rage": gift.rage, "gnosis": gift.gnosis, "willpower": gift.willpower, "essence": gift.essence}
    return {point: cost for point, cost in costs.items() if cost}


def rage_limit(switches: Switches, rage: int, dexterity: int, wits: int) -> int:
    """How many extra actions Rage may buy in a round."""
    limit = {
        "half": halve(rage),
        "half-down": rage // 2,
        "dexterity": dexterity,
        "lower-of-dexterity-and-wits": min(dexterity, wits),
    }[switches.rage_actions]
    return min(limit, dexterity, wits) if switches.rage_trait_cap else limit


def frenzy_from(switches: Switches, successes: int) -> Frenzy | None:
    if successes >= switches.thrall_successes:
        return "thrall"
    return "berserk" if successes >= switches.frenzy_successes else None
