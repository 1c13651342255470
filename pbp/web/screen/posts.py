"""A fight's posts, a page at a time, and whom a draft of the next can be by."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pbp.model.audit import Audit, AuditedPost
from pbp.model.finding import Finding
from pbp.model.kind import Kind
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, account_name, accounts_of
from pbp.report.outline import Blow, blow_of
from pbp.web.decisions.rulings import KeptRuling
from pbp.web.screen.marks import MarkedLine, marked_lines

POSTS_A_PAGE = 50


@dataclass(frozen=True, slots=True)
class ShownPost:
    post: Post  # as its player wrote it
    audited: AuditedPost
    lines: list[MarkedLine]
    findings: list[Finding]
    rulings: list[KeptRuling]
    blows: list[Blow]  # those that it settles, or leaves open


def page_of(number: int) -> int:
    return (number - 1) // POSTS_A_PAGE + 1


def shown_posts(audit: Audit, posts: Sequence[AuditedPost], rulings: Sequence[KeptRuling] = ()) -> list[ShownPost]:
    shown = []
    for audited in posts:
        post = audit.thread.posts[audited.post.number - 1]
        findings = [finding for finding in audit.findings if finding.post == post.number]
        kept = [ruling for ruling in reversed(rulings) if ruling.post == post.number]
        blows = [blow_of(e) for e in audit.exchanges if e.last_post == post.number and e.steps]
        shown.append(ShownPost(post, audited, marked_lines(audited, findings), findings, kept, blows))
    return shown


def voices(audit: Audit, on_file: Sequence[Sheet]) -> list[tuple[str, str]]:
    """Whom a draft can be by, each with an account: the fight's characters, the board's others, then anyone else."""
    authors = {account: each.author for each in audit.thread.posts if not each.deleted for account in accounts_of(each)}
    moved = Counter(
        (action.actor, each.author)
        for each, audited in zip(audit.thread.posts, audit.posts, strict=True)
        for action in audited.actions
        if action.kind not in (Kind.WOUND, Kind.SOAK)  # an attacker may post those
    )
    sheets = (*on_file, *audit.sheets)
    players = {name: author for (name, author), _ in reversed(moved.most_common())}
    players |= {each.name: authors.get(account_name(each.player), each.player) for each in sheets if each.player}
    names = dict.fromkeys((*audit.called("*"), *sorted(each.name for each in on_file if each.player)))
    cast = [(name, players.get(name, name)) for name in names]
    others = (author for author in dict.fromkeys(authors.values()) if author not in dict(cast).values())
    return [
        *((name if name == author else f"{name} ({author})", author) for name, author in cast),
        *((each, each) for each in others),
    ]
