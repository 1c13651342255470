"""When the combat log shows a wound. The replay enters one as soon as it can work it out, and revises it later."""

from collections import Counter, defaultdict
from dataclasses import replace

from pbp.model.audit import Audit, Standing
from pbp.model.game import DAMAGE_TYPES
from pbp.report.html.chart import opening, with_essence
from pbp.report.wording import counted


def with_settled_wounds(audit: Audit) -> Audit:
    """Each wound is among the changes of the post that settles it, and of none before."""
    unsettled = {(blow.target, post) for blow in audit.exchanges for post in range(blow.post, blow.last_post)}
    landed: dict[tuple[str | None, int], Counter[str | None]] = defaultdict(Counter)
    for blow in audit.exchanges:
        landed[blow.target, blow.last_post][blow.damage_type] += blow.levels
    states = [*(state for post in audit.posts for state in post.changes), *audit.standings]
    health = {(state.boxes, _filled(state)): state.health for state in states if state.essence is None}
    shown: dict[str, Standing] = {}
    due: dict[str, Standing] = {}  # as the replay has them, where that is not yet shown
    posts = []
    for post in audit.posts:
        due |= {state.name: state for state in post.changes}
        changes = []
        for name, state in list(due.items()):
            now = state
            if (name, post.post.number) in unsettled:
                now = _held_back(state, shown.get(name) or opening(audit, state), landed[name, post.post.number])
            if now is state:
                del due[name]
            elif state.essence is not None:
                now = with_essence(now)
            else:
                now = replace(now, health=health.get((now.boxes, _filled(now))) or _in_levels(now))
            if now != shown.get(name):
                shown[name] = now
                changes.append(now)
        posts.append(replace(post, changes=tuple(changes)))
    return replace(audit, posts=tuple(posts))


def _held_back(state: Standing, before: Standing, landed: Counter[str | None]) -> Standing:
    """No worse than it was, with the blows that were settled just now."""
    bashing, lethal, aggravated = (getattr(before, kind) + landed[kind] for kind in DAMAGE_TYPES)
    # A full track still worsens: its wounds grow graver, and then its owner's condition does.
    is_no_worse = (
        _filled(state) <= bashing + lethal + aggravated and state.lethal + state.aggravated <= lethal + aggravated
    )
    if is_no_worse and (landed.total() or state.condition in ("active", before.condition)):
        return state
    held = replace(
        state, bashing=bashing, lethal=lethal, aggravated=aggravated, unsure=before.unsure, recovery=before.recovery
    )
    is_down = _filled(held) >= held.boxes and before.condition == "active"
    return replace(held, condition="incapacitated" if is_down else before.condition)


def _filled(state: Standing) -> int:
    return state.bashing + state.lethal + state.aggravated


def _in_levels(state: Standing) -> str:
    return f"{counted(_filled(state), 'level')} lost" if _filled(state) else "Unhurt"
