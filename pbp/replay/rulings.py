"""Which posts a moderator's rulings are about."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pbp.model.action import Reading
from pbp.model.board import Ruling
from pbp.model.thread import Post, Thread


def is_moderator(post: Post, moderators: Iterable[str]) -> bool:
    names = {post.author.casefold(), (post.login or "").casefold().lstrip("@")}
    return not post.guest and any(name.casefold().lstrip("@").removeprefix("u/") in names for name in moderators if name)


@dataclass(slots=True)
class Rulings:
    """The rulings in force, by the number of the post that each is about."""

    thread: Thread
    in_force: dict[tuple[str, int, int | None], Ruling] = field(default_factory=dict)

    def has(self, kind: str, post: int) -> bool:
        return (kind, post, None) in self.in_force

    def number_of(self, ruling: Ruling) -> int | str:
        """The post's number, or why the ruling cannot be applied."""
        if ruling.post.isdecimal():
            if not self.thread.complete:
                return "Posts are missing from this copy, so their numbers cannot be trusted. Name the post by its link."
            return int(ruling.post) if 1 <= int(ruling.post) <= len(self.thread.posts) else f"There is no post {ruling.post}."
        words = set(re.split(r"[/?#=&]+|post-", ruling.post.partition("//")[2].partition("/")[2]))
        linked = [post for post in self.thread.posts if post.url == ruling.post] or [
            post for post in self.thread.posts if post.id and re.sub(r"^t\d_", "", post.id) in words
        ]
        return linked[-1].number if linked else "That link is not to a post in this copy of the thread."

    def add(self, ruling: Ruling) -> bool:
        """True if it changes anything."""
        number = self.number_of(ruling)
        if isinstance(number, str):
            return False
        key = (ruling.kind, number, ruling.line)
        earlier = self.in_force.get(key)
        self.in_force.pop(({"stands": "void", "void": "stands"}.get(ruling.kind, ""), number, None), None)
        self.in_force[key] = ruling
        return earlier is None or _words(earlier.text) != _words(ruling.text)


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", text or "")


def posted_rulings(thread: Thread, readings: Sequence[Reading], moderators: Iterable[str]) -> Rulings:
    rulings = Rulings(thread)
    for reading in readings:
        for action in reading.actions:
            if action.ruling and is_moderator(reading.post, moderators):
                rulings.add(action.ruling)
    return rulings
