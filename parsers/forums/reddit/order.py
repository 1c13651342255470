"""The order of play in a tree of comments."""

import heapq
from collections import defaultdict
from collections.abc import Sequence

from pbp.model.thread import Post


def in_order(posts: Sequence[Post]) -> list[Post]:
    """By time, but no comment before its parent. Reddit's ids say nothing of order, so ties keep the order given."""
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
