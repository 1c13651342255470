"""Laying copies of one thread side by side, post against post."""

import heapq
from collections.abc import Sequence
from functools import reduce

from parsers.forums.copies.matches import Pairs, long_before, match
from parsers.forums.copies.preference import preferred
from parsers.forums.copies.signatures import cut_alike
from parsers.forums.dates import aware
from pbp.model.thread import Post

Aligned = tuple[int | None, int | None]  # one post's place in the old copy and in the new


def side_by_side(old: Sequence[Post], new: Sequence[Post], *, as_new: bool = False) -> list[Aligned]:
    """Every post of either copy, once, in the thread's order. With `as_new`, none is taken for an old one."""
    pairs = {} if as_new else match(old, new)
    ahead = _unpaired_before(len(new), pairs)
    partner = {o: n for n, o in pairs.items()}
    rows: list[Aligned] = []
    passed: list[int] = []
    for place in range(len(old)):
        if place in partner:
            rows += [*_in_order(old, new, passed, ahead[partner[place]]), (place, partner[place])]
            passed = []
        else:
            passed.append(place)
    return rows + _in_order(old, new, passed, ahead[len(new)])


def unite(copies: Sequence[Sequence[Post]]) -> list[Post]:
    """Every post once, in order. `copies` go from oldest to newest."""
    return list(reduce(_united, copies))


def _united(old: Sequence[Post], new: Sequence[Post]) -> Sequence[Post]:
    # Each page of a long thread is compared only with the posts near it in time.
    start = next((at for at in range(len(old), 0, -1) if new and long_before(old[at - 1], new[0])), 0)
    near, new = cut_alike(old[start:], new)
    olds: dict[int | None, Post] = dict(enumerate(near))
    rows = side_by_side(near, new)
    posts = (olds[o] if n is None else new[n] if o is None else preferred(olds[o], new[n]) for o, n in rows)
    return [*old[:start], *posts]


def _unpaired_before(length: int, pairs: Pairs) -> dict[int, list[int]]:
    """For each paired place in the new copy, and for its end, the unpaired places just before it."""
    ahead: dict[int, list[int]] = {}
    run: list[int] = []
    for place in range(length):
        if place in pairs:
            ahead[place], run = run, []
        else:
            run.append(place)
    return ahead | {length: run}


def _in_order(old: Sequence[Post], new: Sequence[Post], olds: list[int], news: list[int]) -> list[Aligned]:
    """Posts that only one copy has, by time or by id. With neither, the new copy's come last."""
    first: dict[Aligned, Post] = {(place, None): old[place] for place in olds}
    second: dict[Aligned, Post] = {(None, place): new[place] for place in news}
    posts = first | second
    times = {row: aware(post.posted).timestamp() for row, post in posts.items() if post.posted}
    ids = {row: float(post.id) for row, post in posts.items() if post.id and post.id.isdecimal()}
    for order in (times, ids):
        if len(order) == len(posts):
            return list(heapq.merge(first, second, key=order.__getitem__))
    return list(posts)
