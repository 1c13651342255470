"""Which blow a slip belongs to, and what the blow comes to once the slip is corrected."""

from pbp.model.audit import Audit, ExchangeResult
from pbp.model.finding import Finding
from pbp.report.secrecy import is_kept_back

# The rules whose slips are corrected, and so can change a wound. A forbidden choice stands as posted, and the message
# of `damage-taken` gives the wound itself.
CORRECTED = {
    *("trait-value", "pool-traits", "pool-total", "wound-penalty", "split-pool", "halving", "dice-count"),
    *("difficulty", "success-count", "missed-attack", "carry-over", "damage-pool", "damage-type", "block", "parry"),
    *("soak-form", "soak-silver", "soak-armor", "soak-stacking", "willpower-once", "willpower-target"),
}


def blow_behind(slip: Finding, audit: Audit) -> int | None:
    """Its place among the audit's exchanges, or None unless only one can be meant."""
    if slip.rule not in CORRECTED or not slip.quote:
        return None
    post = next((audited for audited in audit.posts if audited.post.number == slip.post), None)
    own = [action for action in (post.actions if post else ()) if action.actor == slip.character]
    quoted = [action for action in own if action.quote and (action.quote in slip.quote or slip.quote in action.quote)]
    places = set()
    for action in quoted:
        alike = [each for each in own if each.kind == action.kind]
        blows = [
            place
            for place, blow in enumerate(audit.exchanges)
            if any((s.post, s.character, s.kind) == (slip.post, slip.character, action.kind) for s in blow.steps)
        ]
        if len(blows) != len(alike):
            return None
        # A post's attacks open blows in the order written. Its other rolls may answer blows in any order.
        in_order = action.kind == "attack" or (action.kind == "damage" and _one_target(blows, audit))
        places |= {b for each, b in zip(alike, blows, strict=True) if each is action} if in_order else set(blows)
    return places.pop() if len(places) == 1 else None


def consequence(blow: ExchangeResult) -> str:
    if blow.outcome == "missed":
        return "Result: the blow misses."
    if blow.outcome != "landed" or not blow.target or is_kept_back(blow):
        return ""
    wound = f"{blow.levels} {blow.damage_type or 'damage'}" if blow.levels else "no damage"
    return f"Result: {blow.target} takes {wound}."


def _one_target(places: list[int], audit: Audit) -> bool:
    return len({(audit.exchanges[place].target, audit.exchanges[place].weapon) for place in places}) == 1
