"""Making one thread out of several: copies of the same thread, or a fight and its dice thread."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TypeVar

from parsers.forums.copies.alignment import unite
from parsers.forums.copies.completeness import UNSEEN, with_missing_pages, with_unseen
from parsers.forums.copies.places import in_order, numbered, with_gaps
from parsers.forums.copies.preference import best_by_id
from pbp.model.errors import PbpError
from pbp.model.thread import Post, Thread

T = TypeVar("T")

_ELSEWHERE = " in the second thread"
_LACKING_PAGES = re.compile(r"([\d,]+) of the thread's [\d,]+ pages")


@dataclass(frozen=True, slots=True)
class Copy:
    """As much of a thread as one file holds."""

    name: str
    thread: Thread
    age: tuple[float, ...] = ()  # greater for a copy that was made later


def merge_threads(older: Thread, newer: Thread) -> Thread:
    """Every post of two copies of one thread. What is missing is worked out again."""
    seconds = [(copy, asides) for copy in (older, newer) if (asides := [post for post in copy.posts if post.aside])]
    merged = merge_all([_without_asides(older), _without_asides(newer)])
    if not seconds:
        return merged
    elsewhere = tuple(lack for lack in seconds[-1][0].missing if lack.endswith(_ELSEWHERE))
    return _with_asides(merged, unite([asides for _, asides in seconds]), elsewhere)


def merge_all(copies: Sequence[Thread]) -> Thread:
    """One thread from any number of copies of it, oldest first."""
    forums = [_counted(copy) for copy in copies if copy.site != "text"]
    key = max((copy.key for copy in reversed(forums or copies) if copy.key), key=len, default=None)
    if any(copy.site != forums[0].site or (copy.key and not same_key(copy.key, key)) for copy in forums):
        raise PbpError("These are different threads. Audit one at a time, or give a fight's second thread to --with.")
    pasted = [copy.posts for copy in copies if copy.site == "text"]
    merged = Thread(
        posts=numbered(unite([_by_id(forums), *pasted] if forums else pasted)),
        title=_latest(copy.title for copy in forums or copies),
        url=_latest(copy.url for copy in copies),
        site=(forums or copies)[-1].site,
        key=key,
        missing=(forums or copies)[-1].missing,
        total=_latest(copy.total for copy in copies),
        pages=_pages(forums or copies),
        page_size=_latest(copy.page_size for copy in copies),
    )
    if merged.site == "proboards":
        return with_missing_pages(merged, forums)
    return _with_missing_comments(merged, forums) if forums else _with_missing_pastes(merged, copies)


def same_key(one: str | None, other: str | None) -> bool:
    """A page saved without its scripts may know its thread's number and not its forum: "proboards::42"."""
    parts = zip_longest((one or "").split(":"), (other or "").split(":"))
    return one == other or all(a == b or (n == 1 and "" in (a, b)) for n, (a, b) in enumerate(parts))


def interleave(main: Thread, other: Thread) -> Thread:
    """`main` with the posts of a second thread of the same fight among its own, by time."""
    if main.key and main.key == other.key:
        raise PbpError("The thread given to --with is the fight's own. Give the dice or OOC thread, or leave it out.")
    for thread, which in ((main, "the fight's thread"), (other, "the thread given to --with")):
        if not any(post.posted for post in thread.posts):
            raise PbpError(f"The posts of {which} have no times, so the two cannot be merged. Use saved pages of both.")
    asides = [replace(post, aside=True) for post in other.posts]
    return _with_asides(main, asides, tuple(lack + _ELSEWHERE for lack in other.missing))


def _with_asides(main: Thread, asides: Sequence[Post], missing: tuple[str, ...]) -> Thread:
    posts = [post for _, post in heapq.merge(_timed(main.posts), _timed(asides), key=lambda timed: timed[0])]
    return replace(main, posts=numbered(posts), missing=main.missing + missing)


def _without_asides(thread: Thread) -> Thread:
    missing = tuple(lack for lack in thread.missing if not lack.endswith(_ELSEWHERE))
    return replace(thread, posts=tuple(post for post in thread.posts if not post.aside), missing=missing)


def _timed(posts: Sequence[Post]) -> Iterator[tuple[float, Post]]:
    """Each post with a time that never runs backwards, so that a thread keeps its own order."""
    time = float("-inf")
    for post in posts:
        time = max(time, post.posted.timestamp()) if post.posted else time
        yield time, post


def _latest(values: Iterable[T | None]) -> T | None:
    return next((value for value in reversed(list(values)) if value is not None), None)


def _counted(copy: Thread) -> Thread:
    """Each post of a page remembers how long its thread was, which later shows whether posts have slid."""
    if copy.site != "proboards" or not copy.total:
        return copy
    totals = copy.total, copy.total
    return replace(copy, posts=tuple(post if post.totals else replace(post, totals=totals) for post in copy.posts))


def _pages(copies: Sequence[Thread]) -> int | None:
    if copies[-1].total is not None:
        return copies[-1].pages
    return max((copy.pages for copy in copies if copy.pages), default=None)


def _by_id(copies: Sequence[Thread]) -> list[Post]:
    if copies[0].site == "reddit" and len(copies) == 1:
        return list(copies[0].posts)
    if not all(post.id for copy in copies for post in copy.posts):  # a copy has had pasted text merged into it
        return unite([copy.posts for copy in copies])
    united = best_by_id(post for copy in copies for post in copy.posts)
    if copies[0].site == "proboards":  # its ids rise with time; Reddit's mean nothing
        return sorted(united.values(), key=lambda post: (len(post.id or ""), post.id or ""))
    return in_order(list(united.values()))


def _with_missing_comments(merged: Thread, copies: Sequence[Thread]) -> Thread:
    """An older whole copy cannot vouch for what a newer one left unloaded, unless Reddit's count agrees."""
    if copies[-1].complete or (merged.total and len(merged.posts) >= merged.total):
        merged = replace(_whole(merged), missing=tuple(lack for lack in merged.missing if lack.endswith(UNSEEN)))
    return with_unseen(merged)


def _with_missing_pastes(merged: Thread, copies: Sequence[Thread]) -> Thread:
    """A paste does not say which page it is, so each page's first post follows a gap until all have been seen."""
    lacking = (merged.pages or 0) - max(map(_pages_run_together, copies)) - _gaps(merged)
    if lacking <= 0:
        return _whole(merged)
    return replace(merged, missing=(f"{lacking:,} of the thread's {merged.pages:,} pages",))


def _pages_run_together(copy: Thread) -> int:
    """The pages that were once the whole thread, and so lost their gaps."""
    lacking = sum(int(found[1].replace(",", "")) for found in map(_LACKING_PAGES.fullmatch, copy.missing) if found)
    return max((copy.pages or 0) - lacking - _gaps(copy), 0) if lacking or not _gaps(copy) else 0


def _gaps(thread: Thread) -> int:
    return sum(post.after_gap for post in thread.posts)


def _whole(thread: Thread) -> Thread:
    return replace(thread, posts=tuple(with_gaps(thread.posts, [False] * len(thread.posts))), missing=())
