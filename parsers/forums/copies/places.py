"""Putting posts in their places in a thread."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pbp.model.errors import PbpError
from pbp.model.thread import MAX_POSTS, Post


def check_count(posts: int) -> None:
    if posts > MAX_POSTS:
        raise PbpError(f"This thread is over the limit of {MAX_POSTS:,} posts. Audit one fight's posts at a time.")


def numbered(posts: Sequence[Post]) -> tuple[Post, ...]:
    check_count(len(posts))
    return tuple(post if post.number == n else replace(post, number=n) for n, post in enumerate(posts, 1))


def with_gaps(posts: Sequence[Post], gaps: Iterable[bool]) -> list[Post]:
    pairs = zip(posts, gaps, strict=True)
    return [post if post.after_gap == gap else replace(post, after_gap=gap) for post, gap in pairs]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def in_order(posts: Sequence[Post]) -> list[Post]:
    """The order of play in a tree of comments: by time, but no comment before its parent.

    Reddit's ids say nothing of order, so ties keep the order given.
    """
    present = {post.id for post in posts}
    replies: dict[str | None, list[tuple[float, int]]] = defaultdict(list)
    for place, post in enumerate(posts):
        time = post.posted.timestamp() if post.posted else 0.0
        opening = post.parent is None
        replies[post.parent if post.parent in present else None].append((float("-inf") if opening else time, place))
    ready = sorted(replies.pop(None, []))
    ordered = []
    while ready:
        ordered.append(posts[heapq.heappop(ready)[1]])
        for reply in replies.pop(ordered[-1].id, []):
            heapq.heappush(ready, reply)
    # What is left answers itself in a ring, which only a damaged file can say.
    return ordered + [posts[place] for _, place in sorted(reply for ring in replies.values() for reply in ring)]
