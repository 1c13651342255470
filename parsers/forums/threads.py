"""One Thread from the copies that were read from its files, of whatever site."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from parsers.forums.copies.merge import Copy, merge_all, same_key
from parsers.forums.pasted.posts import closed_spoilers
from parsers.forums.pasted.quotes import without_pasted_quotes
from pbp.model.errors import PbpError
from pbp.model.thread import Thread

if TYPE_CHECKING:
    from parsers.forums.reddit.thread import RedditCopy


def thread_of(copies: Sequence[Copy | RedditCopy]) -> Thread:
    """One thread from files that have been read."""
    _check_one_thread(copies)
    reddit = [copy for copy in copies if not isinstance(copy, Copy)]
    pages = sorted((copy for copy in copies if isinstance(copy, Copy) and not _is_pasted(copy)), key=lambda c: c.age)
    pasted = [copy.thread for copy in copies if isinstance(copy, Copy) and _is_pasted(copy)]
    if any(map(_first_time, pasted)):  # what has no time, such as "3 hours ago", is the latest
        pasted.sort(key=lambda thread: (_first_time(thread) or float("inf"), len(thread.posts)))
    thread = _from_reddit(reddit) if reddit else merge_all([*(copy.thread for copy in pages), *pasted])
    missing = thread.missing + closed_spoilers(thread.posts)
    return replace(thread, posts=without_pasted_quotes(thread.posts), missing=missing)


def _from_reddit(copies: Sequence[RedditCopy]) -> Thread:
    from parsers.forums.reddit.thread import reddit_thread

    return reddit_thread(sorted(copies, key=_reddit_age))


def _is_pasted(copy: Copy | RedditCopy) -> bool:
    return isinstance(copy, Copy) and copy.thread.site == "text"


def _identity(copy: Copy | RedditCopy) -> str | None:
    if isinstance(copy, Copy):
        return copy.thread.key or copy.thread.title
    return f"reddit:{copy.post_id}"


def _check_one_thread(copies: Sequence[Copy | RedditCopy]) -> None:
    saved = [copy for copy in copies if not _is_pasted(copy)]
    pasted = [copy for copy in copies if isinstance(copy, Copy) and _is_pasted(copy)]
    for alike in (saved, [copy for copy in pasted if copy.thread.title]):
        if other := next((copy for copy in alike if not same_key(_identity(copy), _identity(alike[0]))), None):
            if other.name == alike[0].name:
                raise PbpError(
                    f"{other.name} holds different threads. Keep one thread's part of it, "
                    "or give it to 'pbp archive add', which stores each."
                )
            raise PbpError(
                f"{alike[0].name} and {other.name} are from different threads. "
                "Audit one thread at a time, or give a fight's second thread to --with."
            )
    # Only its times can show where pasted text belongs among a board's pages.
    for copy in pasted if saved else ():
        if not isinstance(saved[0], Copy) or not all(post.posted for post in copy.thread.posts):
            raise PbpError(
                f"{copy.name} is plain text that cannot be placed among the posts of {saved[0].name}. "
                "Leave it out, or give it to --sheets if it holds character sheets."
            )


def _first_time(thread: Thread) -> float | None:
    return next((post.posted.timestamp() for post in thread.posts if post.posted), None)


def _reddit_age(copy: RedditCopy) -> tuple[float, ...]:
    """Greater for a copy that was made later. Of two alike, JSON beats a page."""
    latest = max((post.posted.timestamp() for post in copy.comments if post.posted), default=0)
    return copy.count or 0, latest, sum(post.edited or post.deleted for post in copy.comments), not copy.from_page
