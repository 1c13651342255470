"""The replies that a fight has had: the page's, the watcher's, and any others in its thread."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from typing import Literal

from pbp.model.board import Board
from pbp.report.scope import in_ranges
from pbp.watch import coverage
from pbp.watch.ledger import Answer, Ledger, Reply
from pbp.watch.news import Said
from pbp.watch.outbox import part_key, waiting_items
from pbp.watch.posted_replies import PostedReply, replies_in
from pbp.watch.said import Covered, Present

# "comment" is the bot's own, which it can edit, and "marked" is posted by the moderator's word alone.
Whereabouts = Literal["thread", "marked", "comment", "outbox", "copied"]
POSTED: tuple[Whereabouts, ...] = ("thread", "marked", "comment")


@dataclass(frozen=True, slots=True)
class PastReply:
    key: str  # in the record of replies; empty for one that is known only from the thread
    where: Whereabouts
    covered: Covered
    numbers: tuple[int, ...]  # of the posts that it covered, as they are now
    order: tuple[float, float]
    made: datetime | None = None

    @property
    def reach(self) -> int:
        return max(self.numbers, default=0)

    @property
    def scope(self) -> str:
        return in_ranges(self.numbers) if self.numbers else "deleted posts"


class History:
    def __init__(self, present: Present, board: Board, ledger: Ledger, outbox: Path, keys: Sequence[str]) -> None:
        """`keys` are all that the fight is known by."""
        self.present, self._board, self._ledger = present, board, ledger
        thread = present.audit.thread
        answered = (coverage.answer_key(thread, post) for post in thread.posts)
        answers = ledger.answers_among(map(coverage.ledger_name, keys), answered)
        waiting = waiting_items(outbox, (part_key(answer.key, 0) for answer in answers))
        own = [reply for key in keys for reply in ledger.replies(key)]
        ids = {(part.comment or "")[3:] for answer in answers for part in ledger.parts(answer.key)}
        self._posted = list(self._in_thread(ids | {reply.post for reply in own if reply.post}))
        self._shown = {reply.fingerprint: number for number, reply in reversed(self._posted)}
        recorded = [*self._answers(answers, waiting), *map(self._own, own)]
        self.replies = sorted(self._with_unrecorded(recorded), key=lambda reply: reply.order)

    def said(self, where: Collection[Whereabouts] = POSTED) -> Said:
        return Said(self.present, [reply.covered for reply in self.replies if reply.where in where])

    def _in_thread(self, skipped: set[str]) -> Iterator[tuple[int, PostedReply]]:
        for post in self.present.audit.thread.posts:
            if post.id not in skipped:
                yield from ((post.number, reply) for reply in replies_in(post.text))

    def _answers(self, answers: list[Answer], waiting: Collection[str]) -> Iterator[PastReply]:
        thread, start = self.present.audit.thread, 1
        places = {post.id: post.number for post in thread.posts}
        for answer in answers:
            last = places.get(answer.post) or int(coverage.vanished_place(answer, thread))
            if stored := self._ledger.covered(answer.key):
                covered = Covered.read(stored)
            else:  # the first release kept only the post that it answered
                covered = self.present.presumed(range(start, last + 1), datetime.fromtimestamp(answer.made, UTC))
            start = last + 1
            where: Whereabouts = "outbox" if part_key(answer.key, 0) in waiting else "thread"
            if any(part.comment or part.state == "sending" for part in self._ledger.parts(answer.key)):
                where = "comment"
            yield self._past(answer.key, where, covered, answer.made)

    def _own(self, reply: Reply) -> PastReply:
        """One that was copied from the page counts once the thread shows it, whoever posted it."""
        covered = Covered.read(reply.covered)
        if reply.state != "thread" and covered.fingerprints and set(covered.fingerprints) <= set(self._shown):
            self._ledger.saw(reply, self.present.posts[self._shown[covered.fingerprints[0]]].post.id)
            return self._past(reply.key, "thread", covered, reply.made)
        return self._past(reply.key, reply.state, covered, reply.made)

    def _with_unrecorded(self, recorded: list[PastReply]) -> list[PastReply]:
        known = {each for reply in recorded if reply.where in POSTED for each in reply.covered.fingerprints}
        found, headings, previous = [], set(), 0
        for number, reply in self._posted:
            if reply.fingerprint not in known and self._is_trusted(number, reply):
                covered = self.present.read_back(reply, number, previous)
                numbers = tuple(post.number for post in covered.posts)
                found.append(PastReply("", "thread", covered, numbers, (number - 0.5, inf)))
                if reply.legible:
                    known.add(reply.fingerprint)
                    headings.add(reply.heading)
            previous = number

        def was_reworded(reply: PastReply) -> bool:
            """What went up was another wording of it, so the thread's words count in its place."""
            unseen = [each for each in reply.covered.fingerprints if each not in self._shown]
            return len(unseen) == len(reply.covered.fingerprints) == 1 and unseen[0].split()[0] in headings

        return [*found, *(r for r in recorded if r.where in ("comment", "outbox") or not was_reworded(r))]

    def _is_trusted(self, number: int, reply: PostedReply) -> bool:
        """With no moderator named, anyone's is read. A forged one can then hide no slip that it does not quote."""
        board = self._board
        listed = coverage.is_by(self.present.posts[number].post, (*board.moderators, *board.bots))
        return listed or (reply.legible and not board.moderators)

    def _past(self, key: str, where: Whereabouts, covered: Covered, made: float) -> PastReply:
        numbers = tuple(sorted(filter(None, self.present.places(covered.posts))))
        return PastReply(
            key, where, covered, numbers, (max(numbers, default=0), made), datetime.fromtimestamp(made, UTC)
        )
