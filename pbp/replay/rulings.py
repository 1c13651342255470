"""Which posts a moderator's rulings are about."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from pbp.model.action import Reading
from pbp.model.audit import Audit
from pbp.model.board import Ruling
from pbp.model.thread import Thread, is_moderator


@dataclass(slots=True)
class Rulings:
    """The rulings in force, by the number of the post that each is about."""

    thread: Thread
    in_force: dict[tuple[str, int, int | None], Ruling] = field(default_factory=dict)
    made_in: int = 0  # the post of the latest; past the end for one made outside the thread

    def has(self, kind: str, post: int) -> bool:
        return (kind, post, None) in self.in_force

    def number_of(self, ruling: Ruling, on_this_copy: bool = False) -> int | str:
        """The post's number, or why the ruling cannot be applied. One made `on_this_copy` counts posts as it does."""
        if ruling.post.isdecimal():
            if not self.thread.complete and not on_this_copy:
                return "Posts are missing from this copy, so their numbers cannot be trusted. Name the post by its link."
            return int(ruling.post) if 1 <= int(ruling.post) <= len(self.thread.posts) else f"There is no post {ruling.post}."
        words = set(re.split(r"[/?#=&]+|post-", ruling.post.partition("//")[2].partition("/")[2]))
        linked = [post for post in self.thread.posts if post.url == ruling.post] or [
            post for post in self.thread.posts if post.id and re.sub(r"^t\d_", "", post.id) in words
        ]
        return linked[-1].number if linked else "That link is not to a post in this copy of the thread."

    def add(self, ruling: Ruling, made_in: int | None = None) -> bool:
        """True if it changes anything."""
        number = self.number_of(ruling, on_this_copy=made_in is None)
        if isinstance(number, str):
            return False
        self.made_in = max(self.made_in, made_in or len(self.thread.posts) + 1)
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
                rulings.add(action.ruling, reading.post.number)
    return rulings


def without_hindsight(ruled: Audit, unruled: Audit, rulings: Rulings) -> Audit:
    """A post is judged on what was known when it was written, so a later ruling never makes it a mistake."""
    known = {(finding.post, finding.rule) for finding in unruled.mistakes}
    retyped = {post for kind, post, _ in rulings.in_force if kind == "retype"}
    armor_ruled_first = any(kind == "ignores-armor" for kind, _, _ in rulings.in_force) and rulings.made_in <= len(ruled.posts)
    findings = []
    for finding in ruled.findings:
        earlier = finding.post < rulings.made_in and finding.post not in retyped
        if finding.level == "mistake" and earlier and (finding.post, finding.rule) not in known and not (armor_ruled_first and finding.rule == "soak-armor"):
            finding = replace(finding, level="notice", message=f"{finding.message} That is so only since a later ruling.")
        findings.append(finding)
    return replace(ruled, findings=tuple(findings))
