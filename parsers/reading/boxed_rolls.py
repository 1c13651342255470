"""A roll in a quote that nobody wrote earlier may be the player's own, boxed for looks."""

import re

from parsers.reading.text.patterns import ROLL
from pbp.model.move import Caveat, Move
from pbp.model.thread import Post

_MECHANICS = rf"(?i){ROLL}|(?:spend|take|heal)(?:s|ing)? \d"
_CAVEAT = (
    "A quote holds mechanics that no earlier post has. "
    "Quotes are not read: if it is this post's own, post it outside the quote."
)


class BoxedRolls:
    """Is shown each post of a thread in turn."""

    def __init__(self) -> None:
        self._written: set[str] = set()  # every line so far
        self._squeezed: set[str] = set()  # the same with no spaces or signs, worked out only for a reworded quote
        self._not_squeezed: list[str] = []

    def caveats_on(self, post: Post) -> list[Move]:
        quoted = (line for quote in post.quotes for line in quote.splitlines())
        boxed = any(self._is_new_mechanics(line) for line in quoted)
        lines = post.text.splitlines()
        self._written.update(lines)
        self._not_squeezed += lines
        return [Caveat(message=_CAVEAT)] if boxed else []

    def _is_new_mechanics(self, line: str) -> bool:
        if line in self._written or not re.search(_MECHANICS, line):
            return False
        self._squeezed.update(map(_squeeze, self._not_squeezed))
        self._not_squeezed.clear()
        squeezed = _squeeze(line)
        return squeezed not in self._squeezed and not any(squeezed in earlier for earlier in self._squeezed)


def _squeeze(line: str) -> str:
    return re.sub(r"\W+", "", line.casefold())
