"""The replies that a fight has had: the page's, the watcher's, and any others in its thread."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from typing import Literal

from parsers.forums.sites import ledger_name
from pbp.model.board import Board
from pbp.replies import coverage
from pbp.replies.ledger import PageReply, ReplyLedger, WatcherReply
from pbp.replies.news import Said
from pbp.replies.outbox import part_key, waiting_items
from pbp.replies.posted import PostedReply, replies_in
from pbp.replies.said import Covered, Present
from pbp.report.scope import in_ranges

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
    seen: bool = False  # it has a record, and the thread has shown it too

    @property
    def reach(self) -> int:
        return max(self.numbers, default=0)

    @property
    def scope(self) -> str:
        return in_ranges(self.numbers) if self.numbers else "deleted posts"


class History:
    def __init__(self, present: Present, board: Board, ledger: ReplyLedger, outbox: Path, keys: Sequence[str]) -> None:
        """`keys` are all that the fight is known by."""
        self.present, self._board, self._ledger = present, board, ledger
        thread = present.audit.thread
        answered = (coverage.answer_key(thread, post) for post in thread.posts)
        answers = ledger.answers_among(map(ledger_name, keys), answered)
        waiting = waiting_items(outbox, (part_key(answer.key, 0) for answer in answers))
        own = [reply for key in keys for reply in ledger.replies(key)]
        ids = {(part.comment or "")[3:] for answer in answers for part in ledger.parts(answer.key)}
        ids |= {reply.post for reply in own if reply.post}
        # The thread's replies, each with its post's number. One that has a record is taken out when that is read.
        self._unclaimed = [(p.number, reply) for p in thread.posts if p.id not in ids for reply in replies_in(p.text)]
        self._claimed: list[tuple[int, PostedReply]] = []
        self._answered = {past.key: past for past in self._answers(answers, waiting)}
        recorded = [*self._answered.values(), *map(self._own, own)]
        self.replies = sorted([*self._unrecorded(), *filter(self._stands, recorded)], key=lambda reply: reply.order)

    def said(self, where: Collection[Whereabouts] = POSTED) -> Said:
        return Said(self.present, [reply.covered for reply in self.replies if reply.where in where])

    def of(self, answer: WatcherReply) -> PastReply:
        return self._answered[answer.key]

    def _answers(self, answers: list[WatcherReply], waiting: Collection[str]) -> Iterator[PastReply]:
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
            past = self._past(answer.key, where, covered, answer.made)
            yield replace(past, seen=bool(self._claim(past))) if where == "thread" else past

    def _own(self, reply: PageReply) -> PastReply:
        """One that was copied from the page counts once the thread shows it, whoever posted it."""
        past = self._past(reply.key, reply.state, Covered.read(reply.covered), reply.made)
        if reply.post and len(past.covered.fingerprints) == 1:  # its post is known by its id
            return replace(past, seen=True)
        number = self._claim(past, whole=reply.state == "copied")
        if number and reply.state != "thread":
            self._ledger.saw(reply, self.present.posts[number].post.id)
        return replace(past, where="thread", seen=True) if number or reply.state == "thread" else past

    def _claim(self, past: PastReply, *, whole: bool = False) -> int | None:
        """The post that it went up in. Two replies can read alike, but each comes after the posts that it covered."""
        later = {each[1].fingerprint: each for each in reversed(self._unclaimed) if each[0] > past.reach}
        parts = [later[part] for part in past.covered.fingerprints if part in later]
        if not parts or (whole and len(parts) < len(past.covered.fingerprints)):
            return None
        self._unclaimed = [each for each in self._unclaimed if each not in parts]
        self._claimed += parts
        return parts[0][0]

    def _unrecorded(self) -> Iterator[PastReply]:
        earlier: list[tuple[int, PostedReply]] = []
        for number, reply in sorted([*self._claimed, *self._unclaimed], key=lambda each: each[0]):
            if (number, reply) in self._claimed:
                earlier.append((number, reply))
            elif self._is_trusted(number, reply, [each for _, each in earlier]):
                covered = self.present.read_back(reply, number, earlier[-1][0] if earlier else 0)
                yield PastReply("", "thread", covered, tuple(p.number for p in covered.posts), (number - 0.5, inf))
                earlier.append((number, reply))

    def _is_trusted(self, number: int, reply: PostedReply, earlier: list[PostedReply]) -> bool:
        """With no moderator named, anyone's is read. A forged one can then hide no slip that it does not quote."""
        board = self._board
        if coverage.is_by(self.present.posts[number].post, (*board.moderators, *board.bots)):
            return not (reply.taken_back and reply in earlier[-1:])  # posted twice over
        return reply.legible and not board.moderators and reply not in earlier

    def _stands(self, past: PastReply) -> bool:
        """False if what went up was another wording of it, whose words then count in its place."""
        if past.seen or past.where not in ("thread", "marked") or len(past.covered.fingerprints) != 1:
            return True
        heading = past.covered.fingerprints[0].partition(" ")[0]
        return not any(
            number > past.reach and reply.heading == heading and reply.legible and self._is_trusted(number, reply, [])
            for number, reply in self._unclaimed
        )

    def _past(self, key: str, where: Whereabouts, covered: Covered, made: float) -> PastReply:
        numbers = tuple(sorted(filter(None, self.present.places(covered.posts))))
        return PastReply(
            key, where, covered, numbers, (max(numbers, default=0), made), datetime.fromtimestamp(made, UTC)
        )
