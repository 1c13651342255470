"""A whole fight in BBCode or Markdown: its posts, quoted, and then the audit as a public reply gives it."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from pbp.model.audit import Audit, AuditedPost
from pbp.report.environment import environment
from pbp.report.html.log import day, web_link
from pbp.report.html.posts import passages
from pbp.report.outline import escaped
from pbp.report.reply import FORUMS, parts_for
from pbp.report.wording import listed

TEMPLATES = {"bbcode": "bbcode/fight.txt", "markdown": "markdown/fight.md"}


@dataclass(frozen=True, slots=True)
class QuotedPost:
    number: int
    author: str
    day: str
    note: str
    opens_round: int | None
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Transcript:
    title: str
    incomplete: str
    posts: tuple[QuotedPost, ...]


def transcript(audit: Audit, title: str, format: str, templates: Path | None = None, *, full: bool = False) -> str:
    forum = FORUMS[format]
    (reply,) = parts_for(audit, replace(forum, limit=sys.maxsize), templates, full=full)
    openers = {post.round: post.post.number for post in reversed(audit.posts)}
    posts = tuple(_quoted(post, openers[post.round] == post.post.number) for post in audit.posts)
    fight = escaped(Transcript(title, listed(audit.thread.missing), posts), forum.escape)
    links = {p.number: quote(p.url or "", safe=":/?=&%#") for p in audit.thread.posts if web_link(p.url)}
    template = environment(templates).get_template(TEMPLATES[format])
    return template.render(fight=fight, links=links, audit=reply.rstrip())


def _quoted(audited: AuditedPost, first_of_round: bool) -> QuotedPost:
    post = audited.post
    lines = (line for passage in passages(audited, ())[0] for line in passage.lines)
    return QuotedPost(
        number=post.number,
        author=post.author,
        day=day(post.posted) if post.posted else "",
        note="deleted" if post.deleted else "not counted" if audited.voided else "edited" if post.edited else "",
        opens_round=audited.round if first_of_round else None,
        lines=tuple("".join(f"(struck: {r.text})" if r.struck else r.text for r in line.runs) for line in lines),
    )
