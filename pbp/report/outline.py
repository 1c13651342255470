"""What a report says, in words, before any format lays it out. A board's templates read these fields."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from pbp.model.audit import Audit, ExchangeResult, Step
from pbp.model.finding import Choice, Finding, Level
from pbp.report.scope import Scope, in_ranges
from pbp.report.secrecy import SECRET, is_kept_back
from pbp.report.standings import Row, columns, next_move, rows, standings_title, waiting_for, wounds
from pbp.report.summary import Summary
from pbp.report.wording import clipped, listed, post_range, sentence

T = TypeVar("T")
# Short enough that any one finding fits a reply, however much of it needs escaping.
NAME, QUOTE, MESSAGE, WORKING = 100, 200, 600, 300


@dataclass(frozen=True, slots=True)
class Point:
    """One finding."""

    where: str  # "Post 4, Isolde Varga"
    rule: str
    quote: str
    message: str
    working: str
    question: str = ""  # what the moderator could settle
    choices: tuple[Choice, ...] = ()
    consequence: str = ""  # of a slip, for the wound


@dataclass(frozen=True, slots=True)
class Blow:
    """One exchange."""

    where: str  # "Posts 4-5"
    result: str
    steps: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    scope: str  # "posts 1-6 (diceless rules)"
    incomplete: str
    verdict: str
    summary: str  # the verdict as the players are told it
    tone: str  # "mistakes", "unsure" or "clean"
    standings_title: str
    has_armor: bool
    columns: tuple[str, ...]  # the fields of a Row that a forum's table shows after the name
    mistakes: tuple[Point, ...]
    notices: tuple[Point, ...]
    unchecked: tuple[Point, ...]
    worked_out: tuple[Blow, ...]
    working: tuple[Blow, ...]
    standings: tuple[Row, ...]
    wounds: tuple[str, ...]
    waiting: tuple[str, ...]
    move: str
    full: bool = True  # False in the short reply
    results: tuple[Blow, ...] = ()  # the short reply's, in place of `worked_out`
    part: str = ""  # "part 2 of 3", when the reply is split


def outline_of(audit: Audit, verdict: Summary, scope: Scope | None = None) -> Outline:
    thread, scope = audit.thread, scope or Scope.of(audit)
    exchanges = [exchange for exchange in audit.exchanges if scope.has(exchange) and exchange.steps]
    return Outline(
        title=clipped(thread.title or "", NAME),
        scope=scope_of(audit, scope),
        incomplete=_incomplete(thread.missing),
        verdict=str(verdict),
        summary=verdict.for_players(),
        tone="mistakes" if verdict.mistakes else "clean" if verdict.all_clear and thread.complete else "unsure",
        standings_title=standings_title(audit),
        has_armor=any(standing.armor for standing in audit.standings),
        columns=columns(audit),
        mistakes=_points(audit, scope, "mistake"),
        notices=_points(audit, scope, "notice"),
        unchecked=_points(audit, scope, "unchecked"),
        worked_out=tuple(blow_of(e) for e in exchanges if any(step.worked_out for step in e.steps)),
        working=tuple(blow_of(e) for e in exchanges if not any(step.worked_out for step in e.steps)),
        standings=rows(audit),
        wounds=wounds(audit),
        waiting=tuple(waiting_for(waiting, audit.rules) for waiting in audit.waiting),
        move=next_move(audit),
    )


def scope_of(audit: Audit, scope: Scope) -> str:
    last = audit.thread.posts[-1].number if audit.thread.posts else audit.since
    detected = ", detected from the thread" if audit.detected else ""
    posts = in_ranges(scope.posts) if scope.posts else f"nothing after post {last}"
    return f"{posts} ({audit.rules} rules{detected})"


def escaped(value: T, escape: Callable[[str], str]) -> T:
    """A copy with every string escaped. Templates get only this, so a board's own cannot forget to."""
    copy: Any = value
    if isinstance(value, str):
        copy = escape(value)
    elif isinstance(value, tuple):
        copy = tuple(escaped(item, escape) for item in value)
    elif is_dataclass(value) and not isinstance(value, type):
        copy = replace(value, **{field.name: escaped(getattr(value, field.name), escape) for field in fields(value)})
    return copy  # type: ignore[no-any-return]


def _incomplete(missing: tuple[str, ...]) -> str:
    if not missing:
        return ""
    return f"This copy of the thread lacks {clipped(listed(missing), QUOTE)}, so the results may change."


def _points(audit: Audit, scope: Scope, level: Level) -> tuple[Point, ...]:
    authors = {post.number: post.author for post in audit.thread.posts}
    return tuple(_point(finding, authors) for finding in scope.findings(audit) if finding.level == level)


def _point(finding: Finding, authors: dict[int, str]) -> Point:
    who = clipped(finding.character or authors.get(finding.post) or "", NAME)
    return Point(
        where=f"Post {finding.post}, {who}" if who else f"Post {finding.post}",
        rule=finding.rule,
        quote=clipped(finding.quote, QUOTE),
        message=clipped(finding.message, MESSAGE),
        working="" if finding.working.rstrip(".") in finding.message else clipped(finding.working, WORKING),
        question=clipped(finding.question.text, MESSAGE) if finding.question else "",
        choices=finding.question.choices if finding.question else (),
    )


def blow_of(exchange: ExchangeResult) -> Blow:
    return Blow(
        where=post_range(exchange.post, exchange.last_post).capitalize(),
        result=clipped(_result(exchange), WORKING),
        steps=tuple(clipped(_step(step), WORKING) for step in exchange.steps),
    )


def _step(step: Step) -> str:
    if step.kind == SECRET:
        return step.working
    # A defence's working names its sort ("dodge: ..."), which says more than "defense".
    label, colon, rest = step.working.partition(": ")
    if not (colon and label.isalpha()):
        label, rest = step.kind, step.working
    return f"{label.capitalize()}: {rest}"


def _result(exchange: ExchangeResult) -> str:
    target = exchange.target or "the target"
    if exchange.attacker:
        blow = f"{exchange.attacker}'s {exchange.weapon or 'attack'}"
    else:
        blow = sentence(exchange.weapon or "the damage").rstrip(".")
    match exchange.outcome:
        case "waiting":
            return f"{blow} against {target} is not settled yet."
        case "unsure":
            return f"{blow} against {target} could not be settled."
        case "missed":
            return f"{blow} misses {target}."
    if is_kept_back(exchange):
        return f"{blow} hits {target}."
    if not exchange.levels:
        return f"{blow} hits {target}, who takes no damage."
    return f"{blow} hits {target}, who takes {exchange.levels} {exchange.damage_type or 'damage'}."
