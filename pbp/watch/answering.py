"""Deciding what to say in one fight. Each answer covers the posts after the answer before it, up to its own."""

from bisect import bisect_left
from collections.abc import Sequence

from parsers.forums.reddit_live_client import Thing
from pbp.model.audit import Audit
from pbp.model.thread import Post
from pbp.report.doubts import unconfirmed_names
from pbp.report.render import reply_parts
from pbp.report.unhidden import hidden_warnings
from pbp.report.wording import listed
from pbp.watch import coverage
from pbp.watch.basis import Bases, Basis
from pbp.watch.courier import WITHDRAWN, Courier, part_key
from pbp.watch.fight import Fight
from pbp.watch.ledger import Answer, Part
from pbp.watch.outbox import waiting_texts

CURRENT = 3  # the latest answers, whose standings players still go by


class Answering:
    def __init__(self, fight: Fight, courier: Courier) -> None:
        self.fight = fight
        self._courier = courier
        self._desk = courier.desk
        self._ledger = courier.desk.ledger
        self._posts = {coverage.answer_key(fight.thread, post): post for post in fight.thread.posts}
        self._bases = Bases(fight)

    def is_answered(self, post: Post) -> bool:
        return self._ledger.answer(coverage.answer_key(self.fight.thread, post)) is not None

    def due(self, reply: str, settled: int) -> Post | None:
        """The newest of the first `settled` posts that has mechanics and no answer, if an answer is wanted."""
        since = int(max(self._ends(), default=0)) + 1
        if reply == "never" or since > settled:
            return None
        audit = self.fight.audit(since, settled)
        fresh = [post for post in coverage.mechanics(audit, self.fight.board) if post.number >= since]
        return (
            self.fight.thread.posts[fresh[-1].number - 1] if fresh and (reply == "always" or audit.mistakes) else None
        )

    def answer(self, post: Post, *, summoned: bool = False) -> None:
        self._deliver(self._answer_to(post, summoned, self._desk.now()), self._ends(), current=True)

    def revise(self) -> None:
        """Finish the answers that were cut short, and correct those whose posts have changed."""
        answers, ends = self._ledger.answers(self.fight.name), self._ends()
        for later, answer in zip(reversed(range(len(answers))), answers, strict=True):
            self._deliver(answer, ends, current=later < CURRENT)

    def adopt_comments(self, own_comments: Sequence[Thing], account: str) -> None:
        """Take the bot's replies into a ledger that has lost them."""
        replies = {c["parent_id"]: c for c in reversed(own_comments) if coverage.is_reply(c["body"])}
        own = {f"t1_{comment['id']}" for comment in own_comments}
        for key, first in replies.items():
            post = self._posts.get(key)
            if post is None or key in own or self._ledger.answer(key):
                continue
            parts: list[Part] = []
            parent = key
            while reply := replies.get(parent):  # each part of a long reply is under the one before
                name, digest = f"t1_{reply['id']}", coverage.digest(reply["body"])
                parts.append(Part(key, len(parts), "sent", digest, parent, name, reply["created_utc"]))
                parent = name
            answer = self._answer_to(post, coverage.summons(post.text, account), first["created_utc"])
            self._adopt(answer, parts, "on Reddit")

    def adopt_outbox(self) -> None:
        """The same for replies that are waiting in the outbox."""
        waiting = waiting_texts(self._desk.settings.outbox, (part_key(key, 0) for key in self._posts))
        for key, post in self._posts.items():
            if (text := waiting.get(part_key(key, 0))) is not None and not self._ledger.answer(key):
                part = Part(key, 0, "outbox", coverage.digest(text))
                self._adopt(self._answer_to(post, False, self._desk.now()), [part], "in the outbox")

    def _adopt(self, answer: Answer, parts: Sequence[Part], where: str) -> None:
        self._ledger.record(answer, *parts)
        number = self._posts[answer.key].number
        self._desk.events.tell(
            answer.title, f"found an earlier reply to post {number} {where}; it will not be repeated"
        )

    def _answer_to(self, post: Post, summoned: bool, made: float) -> Answer:
        fight, posted = self.fight, post.posted.timestamp() if post.posted else None
        url = post.url if fight.thread.site == "reddit" else fight.thread.url
        key = coverage.answer_key(fight.thread, post)
        return Answer(key, fight.name, fight.title, post.id or "", posted, url, summoned, made)

    def _place(self, answer: Answer) -> float:
        post = self._posts.get(answer.key)
        return post.number if post else coverage.vanished_place(answer, self.fight.thread)

    def _ends(self) -> list[float]:
        """Where each answer so far ends, whoever gave it, in order."""
        here = [post.number for key, post in self._posts.items() if self._ledger.answer(key)]
        vanished = [self._place(a) for a in self._ledger.answers(self.fight.name) if a.key not in self._posts]
        return sorted([*here, *vanished, *coverage.answered_by_hand(self.fight.thread, self.fight.board)])

    def _start(self, place: float, ends: Sequence[float]) -> int:
        """The first post after the answer before `place`, not counting that answer's own comments."""
        earlier = bisect_left(ends, place)
        before, posts = int(ends[earlier - 1]) if earlier else 0, self.fight.thread.posts
        theirs = (at for at in range(before, len(posts)) if not coverage.is_by(posts[at], self.fight.board.bots))
        return next(theirs, before) + 1

    def _deliver(self, answer: Answer, ends: Sequence[float], *, current: bool) -> None:
        place, was = self._place(answer), Basis.read(answer.seen)
        last = int(place)
        unchanged = was.so_far == self._bases.so_far[last]
        # In a copy with gaps, a post that is not there may only be missing.
        if (unchanged and was.own) or (place != last and not self.fight.thread.complete):
            return
        since = 1 if answer.summoned else self._start(place, ends)
        basis = self._bases.of(since, last)
        untouched = unchanged or (basis.own == was.own and not current)
        if untouched or self._say(answer, since, last):
            self._ledger.finish(answer, str(basis))

    def _say(self, answer: Answer, since: int, last: int) -> bool:
        scope = f"posts {since}-{last}" if since < last else f"post {last}" if since == last else "a deleted post"
        audit = self._audit(answer, since, last)
        texts, doubt = (self._texts(audit), _doubt(audit)) if audit else ([WITHDRAWN], "")
        return self._courier.deliver(answer, texts, f"the reply to {scope}", doubt)

    def _audit(self, answer: Answer, since: int, last: int) -> Audit | None:
        """None if nothing is left to answer."""
        if since > last:
            return None
        audit = self.fight.audit(since, last)
        fresh = any(post.number >= since for post in coverage.mechanics(audit, self.fight.board))
        return audit if answer.summoned or fresh else None

    def _texts(self, audit: Audit) -> list[str]:
        for warning in hidden_warnings([audit], self.fight.board.hidden):
            self._desk.events.tell_once(f"{self.fight.name} {warning}", self.fight.title, f"CHECK: {warning}")
        return reply_parts(audit, self._courier.format, templates=self._desk.settings.templates)


def _doubt(audit: Audit) -> str:
    """Why a moderator should see the reply before the players do, if there is a reason."""
    names = unconfirmed_names(audit)
    return f"held because the wounds of {listed(names)} are unsure: 'pbp audit' shows why" if names else ""
