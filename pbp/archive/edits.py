"""`edited-post` notices: before and after. Each states a fact, and none is a charge of cheating."""

import re
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise, takewhile

from pbp.archive.record import StoredPost
from pbp.model.audit import Audit, AuditedPost
from pbp.model.finding import Finding
from pbp.model.thread import Post
from pbp.report.wording import clipped

Read = Callable[[Post], AuditedPost]  # a post, audited by itself

RULE = "edited-post"
NUMBER = re.compile(r"\d+|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b")
FIGURED = ("mechanics", "unread", "sheet", "ruling")
LONGEST = 240  # characters of an excerpt, so that a reply has room for both
LEAD_IN = 12  # words shown before the first that differs


def edit_notices(entry: StoredPost, number: int, read: Read) -> Iterator[Finding]:
    """One notice for each edit that changed the post's figures. An edit to its story gets none."""
    if not entry.earlier:
        return
    readings = [read(replace(entry.post, text=version.text)) for version in entry.versions]
    for before, after in pairwise(readings):
        if _figures(before) != _figures(after):
            yield _changed(number, _mechanics(before), _mechanics(after), entry.post.text)


def gone_notice(post: Post, number: int, read: Read, *, what: str) -> Finding:
    before = _excerpt(_mechanics(read(post)) or [post.text])
    return Finding(number, "notice", RULE, f"{what} Before: {before}. After: nothing.")


def with_notices(audit: Audit, notices: Iterable[Finding], compared: Set[int]) -> Audit:
    """A bare edit mark gives way to a before and after, or to nothing in a post `compared` across its edit."""
    added = list(notices)
    explained = {notice.post for notice in added if notice.quote} | compared
    kept = (f for f in audit.findings if not (f.rule == RULE and f.post in explained))
    return replace(audit, findings=tuple(sorted([*kept, *added], key=lambda finding: finding.post)))


def _mechanics(post: AuditedPost) -> list[str]:
    return [post.post.text[line.start : line.end].strip() for line in post.lines if line.zone in FIGURED]


def _figures(post: AuditedPost) -> tuple[list[str], list[tuple[str, str | None]]]:
    numbers = NUMBER.findall(" ".join(_mechanics(post)).casefold())
    return numbers, [(action.kind, (action.target or "").casefold()) for action in post.actions]


def _changed(number: int, before: list[str], after: list[str], text: str) -> Finding:
    changes = [op for op in SequenceMatcher(None, before, after, autojunk=False).get_opcodes() if op[0] != "equal"]
    was = [line for _, start, end, _, _ in changes for line in before[start:end]] if changes else before
    now = [line for _, _, _, start, end in changes for line in after[start:end]] if changes else after
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(_words(was), _words(now), strict=False))
    skip = max(0, len(list(alike)) - LEAD_IN)
    message = f"The figures have changed since this post was archived. Before: {_excerpt(was, skip)}."
    message += f" After: {_excerpt(now, skip)}."
    quote = next((line for line in now if line in text), "")
    start = text.find(quote)
    return Finding(number, "notice", RULE, message, quote=quote, span=(start, start + len(quote)) if quote else None)


def _words(lines: list[str]) -> list[str]:
    return " / ".join(lines).split()


def _excerpt(lines: list[str], skip: int = 0) -> str:
    words = " ".join(_words(lines)[skip:])
    return f'"{"..." * bool(skip)}{clipped(words, LONGEST)}"' if words else "nothing"
