"""What blows came to, in few words: the one behind a corrected slip, and those whose result nobody posted."""

from collections import Counter
from collections.abc import Sequence

from pbp.model.audit import Audit, ExchangeResult
from pbp.model.finding import Finding
from pbp.model.game import DAMAGE_TYPES
from pbp.model.kind import Kind
from pbp.report.outline import MESSAGE, Blow, blow_of
from pbp.report.scope import Scope
from pbp.report.secrecy import is_kept_back
from pbp.report.wording import clipped, counted, listed, post_range

WOUNDS = (Kind.WOUND, Kind.TALLY)  # the kinds of action that say what a blow did
FEWEST, MOST = 2, 8  # are told one by one, however long or short the rest of the reply is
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
        in_order = action.kind == Kind.ATTACK or (action.kind == Kind.DAMAGE and _one_target(blows, audit))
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


def unposted(audit: Audit, public: Audit, scope: Scope) -> list[int]:
    """The places of the settled blows in `scope` whose result no post gives. `public` is `audit` less secrets."""
    said = Counter((a.actor, post.post.number) for post in audit.posts for a in post.actions if a.kind in WOUNDS)
    landed = Counter((blow.target, blow.last_post) for blow in audit.exchanges if blow.outcome == "landed")

    def is_news(blow: ExchangeResult) -> bool:
        worked_out, ending = any(step.worked_out for step in blow.steps), (blow.target, blow.last_post)
        if blow.outcome == "missed":
            return worked_out
        wounds = bool(blow.attacker and (blow.levels or is_kept_back(blow)))
        return blow.outcome == "landed" and said[ending] < landed[ending] and (worked_out or wounds)

    return [place for place, blow in enumerate(public.exchanges) if scope.has(audit.exchanges[place]) and is_news(blow)]


def results(blows: Sequence[ExchangeResult], words: int) -> tuple[Blow, ...]:
    """The latest are told singly, as many as fit in `words`, and any before them are added up."""
    blows = sorted(blows, key=lambda blow: blow.last_post)
    told = tuple(map(_single, blows[-MOST:]))
    while True:
        earlier = blows[: len(blows) - len(told)]
        lines = (*_summed(earlier), *told)
        if len(told) <= FEWEST or sum(len(f"{line.where} {line.result}".split()) for line in lines) <= words:
            return lines
        told = told[1:]


def _single(blow: ExchangeResult) -> Blow:
    told = blow_of(blow)
    return Blow(told.where, told.result, ())


def _summed(blows: Sequence[ExchangeResult]) -> tuple[Blow, ...]:
    if len(blows) < 2:
        return tuple(map(_single, blows))
    taken: dict[str, Counter[str]] = {}
    for blow in blows:
        if blow.outcome == "landed" and blow.levels:
            taken.setdefault(blow.target or "The target", Counter())[blow.damage_type or "damage"] += blow.levels
    totals = "; ".join(f"{name} takes {_levels(levels)}" for name, levels in taken.items())
    kept_back = any(blow.outcome == "landed" and is_kept_back(blow) for blow in blows)
    said = [f"{totals}."] if totals else [] if kept_back else ["Nobody is hurt."]
    said += ["The Storyteller has the other figures." if totals else "The Storyteller has the figures."] * kept_back
    posts = post_range(min(blow.post for blow in blows), blows[-1].last_post).capitalize()
    return (Blow(f"{posts}, {counted(len(blows), 'blow')} added up", clipped(" ".join(said), 3 * MESSAGE), ()),)


def _levels(levels: Counter[str]) -> str:
    return listed([f"{levels[kind]} {kind}" for kind in (*reversed(DAMAGE_TYPES), "damage") if levels[kind]])
