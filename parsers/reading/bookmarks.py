"""The last few threads that were read, so that an answer, a draft or a new post does not cost reading them again.

A post is read in the light of those before it and never of those after, so what is kept is just what a fresh reading
would give.
"""

from collections import deque
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from pbp.model.move import Reading
from pbp.model.thread import Post

Reader = TypeVar("Reader")
_KEPT = 4


class Bookmark(NamedTuple, Generic[Reader]):
    setting: object  # all that bears on the readings, besides the posts
    readings: tuple[Reading, ...]
    reader: Reader  # as it stood before the last post, which is the likeliest to change


class Bookmarks(Generic[Reader]):
    def __init__(self) -> None:
        self._kept: deque[Bookmark[Reader]] = deque(maxlen=_KEPT)

    def keep(self, bookmark: Bookmark[Reader]) -> None:
        self._kept.appendleft(bookmark)

    def forget(self) -> None:
        self._kept.clear()

    def find(self, setting: object, posts: Sequence[Post]) -> tuple[Sequence[Reading], Reader | None]:
        """The readings of as many of the first posts as are known, and the reader to go on with if any are left."""
        best: tuple[Sequence[Reading], Reader | None] = (), None
        for bookmark in [each for each in tuple(self._kept) if each.setting == setting]:
            pairs = zip(bookmark.readings, posts, strict=False)
            alike = next((at for at, (old, post) in enumerate(pairs) if old.post != post), len(bookmark.readings))
            if alike >= len(posts):
                return bookmark.readings[: len(posts)], None
            if alike >= len(bookmark.readings) - 1 > len(best[0]):
                best = bookmark.readings[:-1], bookmark.reader
        return best
