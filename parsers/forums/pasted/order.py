"""Pasted headings whose dates are out of order. A player can type a heading, but not move the posts around it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from pbp.model.thread import Post


def with_misplaced(posts: Sequence[Post]) -> list[Post]:
    """A heading is trusted if every longest run in order has it. So of two that could be swapped, neither is."""
    # To the minute, which is all that a browser shows. What has no time, such as "3 hours ago", is the latest.
    times = [post.posted.timestamp() // 60 if post.posted else inf for post in posts]
    ending, starting = _runs(times), _runs(-time for time in reversed(times))[::-1]
    longest = max(ending)
    steps = [end if end + start - 1 == longest else None for end, start in zip(ending, starting, strict=True)]
    rivals = Counter(steps)
    pairs = zip(posts, steps, strict=True)
    return [post if step and rivals[step] == 1 else replace(post, misplaced=True) for post, step in pairs]


def _runs(times: Iterable[float]) -> list[int]:
    """For each time, the length of the longest run in order that ends with it."""
    ends: list[float] = []
    lengths = []
    for time in times:
        place = bisect_right(ends, time)
        ends[place : place + 1] = [time]
        lengths.append(place + 1)
    return lengths
