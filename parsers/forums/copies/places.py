"""Putting posts in their places in a thread."""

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
