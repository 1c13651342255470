"""The results that nobody posted, in few words: the latest one by one, and any before them added up."""

from collections import Counter
from collections.abc import Sequence

from pbp.model.audit import Audit, ExchangeResult
from pbp.model.game import DAMAGE_TYPES
from pbp.report.outline import MESSAGE, Blow, blow_of
from pbp.report.scope import Scope
from pbp.report.secrecy import is_kept_back
from pbp.report.wording import clipped, counted, listed, post_range

WOUNDS = ("takes", "status")  # the kinds of action that say what a blow did
FEWEST, MOST = 2, 8  # are told one by one, however long or short the rest of the reply is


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
    """As many are told singly as fit in `words`."""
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
