"""What an answer rested on, so that a change to the thread costs a new audit only of the answers that it touches."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pbp.watch.coverage import digest, facts_of, fingerprints
from pbp.watch.fight import WatchedFight


class Basis(NamedTuple):
    """An older record lacks the last, or the last two."""

    so_far: str  # a digest of every post up to the one answered
    own: str = ""  # of the posts that it covers and their mistakes
    ruled: str = ""  # of the rulings, sheets and board, and for a reply that waits, of what has been said meanwhile

    @classmethod
    def read(cls, stored: str | None) -> "Basis":
        return cls(*(stored or "").split(":"))

    def __str__(self) -> str:
        return ":".join(self)


class Bases:
    """Of one reading of a thread. All of them together take one audit."""

    def __init__(self, fight: WatchedFight) -> None:
        self._fight = fight
        self._so_far = fingerprints(fight.thread.posts, fight.board)
        kept = fight.record and (fight.record.rulings, fight.record.sheets, fight.record.board)
        self._ruled = repr((kept, fight.sheets, replace(fight.board, bots=())))

    def of(self, since: int, last: int, meanwhile: Iterable[object] = ()) -> Basis:
        posts, slips = self._fight.thread.posts[since - 1 : last], self._fight.present.slips
        facts = [
            (
                facts_of(post, self._fight.board),
                [(slip.rule, slip.character, slip.stated, slip.expected) for slip in slips[post.number].values()],
            )
            for post in posts
        ]
        return Basis(self._so_far[last], digest(json.dumps(facts)), digest(f"{self._ruled}{list(meanwhile)}"))
