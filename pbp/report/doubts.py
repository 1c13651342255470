"""An audit without the results that rest on a doubt, so that the short reply cannot announce them."""

from collections.abc import Mapping
from dataclasses import replace

from pbp.model.audit import Audit, ExchangeResult, Standing

UNCONFIRMED = "Storyteller to confirm"  # the `health` of wounds that are in doubt


def without_doubts(audit: Audit) -> Audit:
    """Every finding and exchange keeps its place."""
    unsure = {standing.name for standing in audit.standings if standing.unsure}
    history = _history(audit)
    asked = {(finding.character, finding.post) for finding in audit.findings if finding.question}

    def in_doubt(blow: ExchangeResult) -> bool:
        if blow.outcome == "waiting":
            return False
        posts = {blow.post, blow.last_post, *(step.post for step in blow.steps)}
        if any((name, post) in asked for name in (blow.attacker, blow.target) for post in posts):
            return True
        # A pool that pbp worked out has its owner's wound penalty in it.
        pools = [(step.character, step.post) for step in blow.steps if step.worked_out and step.kind == "attack"]
        return any(_was_unsure(name, post, history, unsure) for name, post in [*pools, (blow.target, blow.last_post)])

    return replace(
        audit,
        exchanges=tuple(replace(blow, outcome="unsure") if in_doubt(blow) else blow for blow in audit.exchanges),
        standings=tuple(_unconfirmed(each) if each.unsure else each for each in audit.standings),
        waiting=tuple(
            replace(each, pool=None) if each.character in unsure else each
            for each in audit.waiting
            if not (each.character in unsure and each.for_ == "raging-up")  # it would say that they are down
        ),
    )


def unconfirmed_names(audit: Audit) -> list[str]:
    """Those whose health a reply would give, if it were sure."""
    return [standing.name for standing in audit.standings if standing.unsure and standing.name not in audit.hidden]


def _history(audit: Audit) -> dict[str | None, list[tuple[int, bool]]]:
    """For each character, the posts that changed their standing, and whether it was then unsure."""
    history: dict[str | None, list[tuple[int, bool]]] = {}
    for audited in audit.posts:
        for standing in audited.changes:
            history.setdefault(standing.name, []).append((audited.post.number, standing.unsure))
    return history


def _was_unsure(
    name: str | None, post: int, history: Mapping[str | None, list[tuple[int, bool]]], unsure_now: set[str]
) -> bool:
    then = (unsure for number, unsure in reversed(history.get(name, ())) if number <= post)
    return next(then, name in unsure_now)


def _unconfirmed(standing: Standing) -> Standing:
    # Armour wears by the levels that get through. `unsure` goes, since nothing that is left is in doubt.
    unhurt = replace(standing, bashing=0, lethal=0, aggravated=0, boxes=0, condition="active", recovery="")
    return replace(unhurt, health=UNCONFIRMED, armor=None, unsure=False)
