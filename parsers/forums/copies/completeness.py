"""Working out what a merged thread still lacks, and where the gaps fall."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from parsers.forums.copies.places import counted, with_gaps
from pbp.model.thread import Post, Thread

UNSEEN = " hidden from the account that read the thread"
UNSHOWN = " that Reddit counts and the saved page does not show"


def with_unseen(thread: Thread) -> Thread:
    """A comment whose author has blocked the reader is still in the fight, so it is a gap."""
    if not (unseen := sum(post.unseen for post in thread.posts)):
        return thread
    missing = (*(lack for lack in thread.missing if not lack.endswith(UNSEEN)), counted(unseen, "comment") + UNSEEN)
    posts = with_gaps(thread.posts, (post.after_gap or post.unseen for post in thread.posts))
    return replace(thread, posts=tuple(posts), missing=missing)


def seen_together(one: Post, other: Post) -> bool:
    """Whether the thread was of one length when both were seen, or nothing says otherwise."""
    return not (one.totals and other.totals) or (one.totals[0] <= other.totals[1] and other.totals[0] <= one.totals[1])


def with_missing_pages(thread: Thread, copies: Sequence[Thread]) -> Thread:
    """`thread` was merged from `copies`. A post deleted between them is kept, but must not hide that one is missing."""
    gone = _deleted_since(thread, copies)
    live = _judged(replace(thread, posts=tuple(post for post in thread.posts if post.number not in gone)))
    gaps = {post.number for post in live.posts if post.after_gap}
    return replace(live, posts=tuple(with_gaps(thread.posts, (post.number in gaps for post in thread.posts))))


def _deleted_since(thread: Thread, copies: Sequence[Thread]) -> set[int]:
    """The numbers of the posts that a later copy passes over."""
    numbers = {post.id: post.number for post in thread.posts if post.id}
    gone: set[int] = set()
    for copy in copies:
        shown = [(numbers[post.id], post.after_gap) for post in copy.posts if post.id in numbers]
        opens = bool(copy.posts) and copy.posts[0].page == 1
        for (before, _), (number, after_gap) in pairwise([(0, False)] * opens + shown):
            gone.update(() if after_gap else range(before + 1, number))
        gone.difference_update(number for number, _ in shown)
    return gone


def _judged(thread: Thread) -> Thread:
    """The forum's count of posts decides. Page numbers only name what is missing, unless there is no count."""
    posts, total = thread.posts, thread.total
    if total is not None and len(posts) >= total:
        return _with_slides(thread, surplus=len(posts) > total)
    sizes = Counter(post.page for post in posts if post.page)
    if sum(sizes.values()) < len(posts):
        return _without_page_numbers(thread)
    last = max(thread.pages or 0, *sizes, 0)
    absent = [(low + 1, high - 1) for low, high in pairwise([0, *sorted(sizes), last + 1]) if high > low + 1]
    missing = [f"page {low} of {last}" if low == high else f"pages {low}-{high} of {last}" for low, high in absent]
    full = thread.page_size or max(sizes.values(), default=0)
    short = {page for page, size in sizes.items() if size < full and page < last}
    missing += [f"the end of page {page} of {last}" for page in sorted(short)]
    if total is not None and not missing:
        missing = [_shortfall(thread)]
    pages = [0, *(post.page or 0 for post in posts)]
    gaps = (page > before + 1 or (page != before and before in short) for before, page in pairwise(pages))
    return replace(thread, posts=tuple(with_gaps(posts, gaps)), missing=tuple(missing))


def _with_slides(thread: Thread, *, surplus: bool) -> Thread:
    """A deletion moves every later post up, so one can slip between two pages that were saved at different times.

    The count then looks right, since the deleted post is still held. But the total has fallen, or is exceeded.
    """

    def slid(before: Post, post: Post) -> bool:
        fell = (post.totals or ()) < (before.totals or ())
        return not seen_together(before, post) and (fell or surplus)

    gaps = [False, *(slid(before, post) for before, post in pairwise(thread.posts))]
    places = (post for post, gap in zip(thread.posts, gaps, strict=True) if gap)
    missing = (f"any post that a deletion moved off page {post.page or '?'}" for post in places)
    return replace(thread, posts=tuple(with_gaps(thread.posts, gaps)), missing=tuple(dict.fromkeys(missing)))


def _without_page_numbers(thread: Thread) -> Thread:
    """Posts are missing and could be anywhere, so each run of posts from one page may follow a gap."""
    if thread.total is None:
        return thread
    pages = [0, *(post.page for post in thread.posts)]
    starts = (page != before and page != 1 for before, page in pairwise(pages))
    gaps = (post.after_gap or start for post, start in zip(thread.posts, starts, strict=True))
    return replace(thread, posts=tuple(with_gaps(thread.posts, gaps)), missing=(_shortfall(thread),))


def _shortfall(thread: Thread) -> str:
    total = thread.total or 0
    return f"{total - len(thread.posts):,} of the thread's {total:,} posts"
