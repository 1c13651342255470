"""What an answer rested on, so that a change to the thread costs a new audit only of the answers that it touches."""

import json
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from pbp.watch.coverage import digest, facts_of, fingerprints
from pbp.watch.fight import Fight


class Basis(NamedTuple):
    so_far: str  # a digest of every post up to the one answered
    own: str = ""  # of the posts that it covers and their mistakes; an older record has none

    @classmethod
    def read(cls, stored: str | None) -> "Basis":
        return cls(*(stored or "").split(":"))

    def __str__(self) -> str:
        return ":".join(self)


class Bases:
    """Of one reading of a thread. All of them together take one audit."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.so_far = fingerprints(fight.thread.posts, fight.board)

    def of(self, since: int, last: int) -> Basis:
        posts = self._fight.thread.posts[since - 1 : last]
        facts = [(facts_of(post, self._fight.board), self._mistakes[post.number]) for post in posts]
        return Basis(self.so_far[last], digest(json.dumps(facts)))

    @cached_property
    def _mistakes(self) -> dict[int, list[tuple[object, ...]]]:
        mistakes: dict[int, list[tuple[object, ...]]] = defaultdict(list)
        for slip in self._fight.audit(1, len(self._fight.thread.posts)).mistakes:
            mistakes[slip.post].append((slip.rule, slip.character, slip.stated, slip.expected))
        return mistakes
