"""Which posts need an answer, and what an answer is filed under. Pure."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence

from parsers.forums.sites import SITES
from pbp.model.audit import Audit, AuditedPost
from pbp.model.board import Board
from pbp.model.thread import DELETED, Post, Thread, is_moderator
from pbp.replies.ledger import WatcherReply


def mechanics(audit: Audit, board: Board) -> list[Post]:
    """The posts that call for a reply: those with a roll, a figure or a ruling in them."""
    faulted = {finding.post for finding in audit.findings if finding.level == "mistake"}
    return [
        each.post
        for each in audit.posts
        if not (each.voided or each.post.deleted or is_only_a_reply(each, board))
        and (
            each.actions
            or each.post.number in faulted
            or any(line.zone in ("mechanics", "unread", "ruling") for line in each.lines)
        )
    ]


def is_only_a_reply(each: AuditedPost, board: Board) -> bool:
    """A post of the bot's, or one of pbp's replies with no figures beside it. The rulings under it are its own."""
    zones = {line.zone for line in each.lines}
    return is_by(each.post, board.bots) or ("reply" in zones and zones.isdisjoint(("mechanics", "unread")))


def settled(thread: Thread, before: float) -> int:
    """How many posts, from the first, are old enough that their authors have stopped fixing them."""
    young = (post.number for post in thread.posts if post.posted and post.posted.timestamp() > before)
    return next(young, len(thread.posts) + 1) - 1


def answer_key(thread: Thread, post: Post) -> str:
    """A post's full name, where it has one, is the same in its scene as in the whole thread."""
    full_name = SITES[thread.site].full_name
    return full_name(post) if full_name else f"{thread.key}#{post.id}"


def vanished_place(answer: WatcherReply, thread: Thread) -> float:
    """An answered post that has vanished lies half-way between its neighbours."""
    posted = answer.posted or answer.made
    earlier = (post.number for post in thread.posts if post.posted and post.posted.timestamp() <= posted)
    return max(earlier, default=0) + 0.5


def summons(text: str, account: str) -> bool:
    return bool(re.search(rf"(?<![\w/])/?u/{re.escape(account)}[\s,:]+audit\b", text, re.IGNORECASE))


def is_by(post: Post, accounts: Iterable[str]) -> bool:
    """As the replay tells a moderator's post, so that "u/name" and "@name" mean the same here."""
    return is_moderator(post, accounts)


def fingerprints(posts: Sequence[Post], board: Board) -> list[str]:
    """Of the first 0, 1, 2... posts. Each is the digest of a JSON list of their facts, as replies' records hold it."""
    running = hashlib.sha256(b"[")
    prints = [digest("[]")]
    for place, post in enumerate(posts):
        running.update(f"{', ' if place else ''}{json.dumps(facts_of(post, board))}".encode())
        closed = running.copy()
        closed.update(b"]")
        prints.append(closed.hexdigest())
    return prints


def facts_of(post: Post, board: Board) -> tuple[object, ...]:
    """These change when a post is edited, deleted or loses its account, but not when the bot edits itself."""
    return post.id, post.author == DELETED, "" if is_by(post, board.bots) else post.text


def digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()
