"""The combat log: one HTML file that needs nothing else. It is made to be shared, so hidden characters stay hidden."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from pathlib import Path

from pbp.model.audit import Audit, ExchangeResult, Standing
from pbp.model.finding import Finding
from pbp.model.thread import Post
from pbp.report.environment import environment
from pbp.report.html.chart import Chart, chart, opening, scale
from pbp.report.html.posts import LoggedPassage, passages
from pbp.report.html.wounds import with_settled_wounds
from pbp.report.secrecy import SECRET, for_public
from pbp.report.standings import waiting_for
from pbp.report.summary import Summary, summary_of
from pbp.report.wording import counted, post_range
from pbp.rules.catalogue import all_rules


@dataclass(frozen=True, slots=True)
class LoggedPost:
    post: Post
    voided: bool
    passages: list[LoggedPassage]
    findings: list[Finding]  # those that belong to no one line
    exchanges: list[ExchangeResult]  # those that end here
    changes: list[Standing]


@dataclass(frozen=True, slots=True)
class LoggedRound:
    number: int | None
    posts: list[LoggedPost]


@dataclass(frozen=True, slots=True)
class LoggedFighter:
    who: int  # their place in the cast
    opening: Standing
    standing: Standing
    chart: Chart | None  # None where their wounds are secret
    dealt: int
    taken: int


@dataclass(frozen=True, slots=True)
class Log:
    title: str
    facts: list[str]
    verdict: Summary
    cast: dict[str, int]
    fighters: list[LoggedFighter]
    rounds: list[LoggedRound]
    bells: list[tuple[int, int]]  # each round of the whole fight, and the post that opens it
    findings: list[Finding]
    waiting: list[str]


def render_log(
    audit: Audit,
    templates: Path | None = None,
    *,
    index: str | None = None,
    back: str | None = None,
    save: str | None = None,
) -> str:
    """`index` is the address of a page of all fights. On the page, `back` is the fight's and `save` the file's."""
    public = _public(with_settled_wounds(audit))
    log = _log(public, summary_of(audit, public))
    return render_page("html/log.html", templates, log=log, audit=public, index=index, back=back, save=save)


def render_page(name: str, templates: Path | None, **context: object) -> str:
    helpers = {"digest": _digest, "day": day, "web_link": web_link, "counted": counted, "rule_title": title_of_rule}
    return environment(templates).get_template(name, globals=helpers).render(**context)


def day(time: datetime) -> str:
    return f"{time.day} {time:%b %Y}"


def title_of_rule(id: str) -> str:
    """A fight ruled by another release may name a rule that this one lacks."""
    return all_rules()[id].title if id in all_rules() else id


def web_link(url: str | None) -> bool:
    """A saved page or an export could give any address, `javascript:` included."""
    return url is not None and url.lower().startswith(("https://", "http://"))


def _digest(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _public(audit: Audit) -> Audit:
    """What a reply may say, with as much of the marked-up posts put back as tells nothing more."""
    if not audit.hidden:
        return audit
    public = for_public(audit)
    told = {standing.name for standing in public.standings if standing.health != SECRET}
    posts = (
        replace(
            post,
            actions=(),
            marks=tuple(replace(mark, working="") for mark in post.marks),
            lines=tuple(replace(line, reading="") for line in post.lines),
            changes=changes,
        )
        for post, changes in zip(audit.posts, _settled_changes(audit, told), strict=True)
    )
    return replace(public, posts=tuple(posts), sheets=tuple(sheet for sheet in audit.sheets if sheet.name in told))


def _settled_changes(audit: Audit, told: set[str]) -> Iterator[tuple[Standing, ...]]:
    """By post. A wound that pbp works out from secret figures is on the record until the posted ones replace it."""
    provisional = {
        (blow.target, number)
        for blow in audit.exchanges
        if blow.attacker and blow.attacker not in told
        for number in range(blow.post, blow.last_post)
    }
    held: dict[str, Standing] = {}
    shown: dict[str, Standing] = {}
    for post in audit.posts:
        held |= {standing.name: standing for standing in post.changes if standing.name in told}
        due = [held.pop(name) for name in sorted(held) if (name, post.post.number) not in provisional]
        yield tuple(standing for standing in due if standing != shown.get(standing.name))
        shown |= {standing.name: standing for standing in due}


def _log(audit: Audit, verdict: Summary) -> Log:
    cast = {standing.name: who for who, standing in enumerate(audit.standings)}
    height = scale(audit)
    return Log(
        title=audit.thread.title or "Untitled fight",
        facts=_facts(audit),
        verdict=verdict,
        cast=cast,
        fighters=[_fighter(audit, standing, who, height) for who, standing in enumerate(audit.standings)],
        rounds=_rounds(audit, cast),
        bells=sorted({post.round: post.post.number for post in reversed(audit.posts) if post.round}.items()),
        findings=sorted((f for f in audit.findings if f.post >= audit.since), key=lambda finding: finding.post),
        waiting=[waiting_for(waiting, audit.rules) for waiting in audit.waiting],
    )


def _facts(audit: Audit) -> list[str]:
    times = [post.posted for post in audit.thread.posts if post.posted]
    facts = [" to ".join(dict.fromkeys(map(day, (times[0], times[-1]))))] if times else []
    facts.append(counted(len(audit.posts), "post") if audit.since == 1 else post_range(audit.since, len(audit.posts)))
    facts += [counted(audit.round, "round")] if audit.round else []
    facts += ["ended by a ruling"] if audit.is_over else []
    return [*facts, f"{audit.rules} rules{', detected from the thread' if audit.detected else ''}"]


def _fighter(audit: Audit, standing: Standing, who: int, height: int) -> LoggedFighter:
    name = standing.name
    if standing.health == SECRET:
        return LoggedFighter(who, Standing(name, boxes=0, health=SECRET), standing, None, 0, 0)
    passed = [s for post in audit.posts if post.post.number < audit.since for s in post.changes if s.name == name]
    landed = [exchange for exchange in audit.exchanges if exchange.outcome == "landed"]
    return LoggedFighter(
        who=who,
        opening=passed[-1] if passed else opening(audit, standing),
        standing=standing,
        chart=chart(audit, standing, height),
        dealt=sum(exchange.levels for exchange in landed if exchange.attacker == name),
        taken=sum(exchange.levels for exchange in landed if exchange.target == name),
    )


def _rounds(audit: Audit, cast: dict[str, int]) -> list[LoggedRound]:
    findings: dict[int, list[Finding]] = defaultdict(list)
    exchanges: dict[int, list[ExchangeResult]] = defaultdict(list)
    for finding in audit.findings:
        findings[finding.post].append(finding)
    for exchange in audit.exchanges:
        exchanges[exchange.last_post].append(exchange)
    shown = []
    current = None
    for post in audit.posts:
        current, number = post.round or current, post.post.number
        if number >= audit.since:
            changes = [standing for standing in post.changes if standing.name in cast]
            words, loose = passages(post, findings[number])
            shown.append((current, LoggedPost(post.post, post.voided, words, loose, exchanges[number], changes)))
    return [
        LoggedRound(number, [post for _, post in group]) for number, group in groupby(shown, key=lambda pair: pair[0])
    ]
