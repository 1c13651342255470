"""An Audit as plain data. Keys may be added here, but none may change its meaning: see docs/api.md."""

from datetime import UTC, datetime
from typing import Any

from pbp.model.audit import Audit, AuditedAction, AuditedPost, Standing, Waiting
from pbp.model.finding import Finding, Question
from pbp.report.summary import summary_of

SCHEMA = 1
Json = dict[str, Any]


def as_json(audit: Audit, *, explain: bool = False) -> Json:
    thread, verdict = audit.thread, summary_of(audit)
    return {
        "schema": SCHEMA,
        "rules": audit.rules,
        "rules_detected": audit.detected,
        "since": audit.since,
        "thread": {
            "title": thread.title,
            "url": thread.url,
            "complete": thread.complete,
            "missing": list(thread.missing),
        },
        "summary": {
            "checked": verdict.checked,
            "mistakes": verdict.mistakes,
            "notices": verdict.notices,
            "unchecked": verdict.unchecked,
        },
        "posts": [_post(post, explain) for post in audit.posts if post.post.number >= audit.since],
        "findings": [_finding(finding) for finding in audit.findings if finding.post >= audit.since],
        "characters": {standing.name: _character(standing) for standing in (*audit.standings, *audit.onlookers)},
        "waiting": [_waiting(waiting) for waiting in audit.waiting],
        "round": audit.round,
        "to_act": list(audit.to_act),
        "over": audit.is_over,
    }


def _post(audited: AuditedPost, explain: bool) -> Json:
    post = audited.post
    data: Json = {
        "number": post.number,
        "id": post.id,
        "author": post.author,
        "posted": _moment(post.posted),
        "edited": post.edited,
        "url": post.url,
        "text": post.text,
        "actions": [_action(action) for action in audited.actions],
    }
    if explain:
        data["lines"] = [
            {"text": post.text[line.start : line.end], "zone": line.zone, "reading": line.reading or None}
            for line in audited.lines
        ]
    return data


def _moment(moment: datetime | None) -> str | None:
    """In UTC, if it has a zone."""
    if moment is None:
        return None
    if moment.tzinfo is not None:
        moment = moment.astimezone(UTC)
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def _action(action: AuditedAction) -> Json:
    return {
        "kind": action.kind,
        "actor": action.actor,
        "target": action.target,
        "quote": action.quote,
        "stated": {
            "pool": action.pool,
            "difficulty": action.difficulty,
            "dice": None if action.dice is None else list(action.dice),
            "successes": action.successes,
        },
        "resolved": {"pool": action.resolved_pool, "successes": action.resolved_successes},
    }


def _finding(finding: Finding) -> Json:
    return {
        "post": finding.post,
        "level": finding.level,
        "rule": finding.rule,
        "character": finding.character,
        "stated": finding.stated,
        "expected": finding.expected,
        "message": finding.message,
        "quote": finding.quote,
        "working": finding.working or None,
        "question": _question(finding.question) if finding.question else None,
    }


def _question(question: Question) -> Json:
    return {"text": question.text, "choices": [{"label": c.label, "ruling": c.ruling} for c in question.choices]}


def _character(standing: Standing) -> Json:
    keys = ("form", "bashing", "lethal", "aggravated", "armor", "rage", "gnosis", "willpower", "condition", "frenzy")
    data = {key: getattr(standing, key) for key in (*keys, "unsure", "boxes", "essence", "blood")}
    return {**data, "states": list(standing.states)}


def _waiting(waiting: Waiting) -> Json:
    return {"character": waiting.character, "for": waiting.for_, "pool": waiting.pool, "difficulty": waiting.difficulty}
