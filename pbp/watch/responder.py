"""Deciding what to say in one fight. Each answer holds what was unsaid up to its own post."""

from bisect import bisect_left
from collections.abc import Sequence

from parsers.forums.reddit.client import Thing
from parsers.forums.sites import SITES, thread_key
from pbp.model.audit import Audit
from pbp.model.thread import Post
from pbp.replies import coverage
from pbp.replies.history import POSTED, History, PastReply
from pbp.replies.ledger import Part, WatcherReply
from pbp.replies.news import News, Said, news_of
from pbp.replies.outbox import part_key, waiting_items
from pbp.replies.posted import is_reply
from pbp.replies.said import Covered
from pbp.report.doubts import unconfirmed_names
from pbp.report.scope import in_ranges
from pbp.report.unhidden import hidden_warnings
from pbp.report.wording import listed, post_range
from pbp.watch.courier import HELD, WITHDRAWN, Courier
from pbp.watch.fight import Bases, Basis, WatchedFight

CURRENT = 3  # the latest answers, whose standings players still go by


class Responder:
    def __init__(self, fight: WatchedFight, courier: Courier) -> None:
        self.fight = fight
        self._courier = courier
        self._station = courier.station
        self._ledger = courier.station.ledger
        self._posts = {coverage.answer_key(fight.thread, post): post for post in fight.thread.posts}
        self._bases = Bases(fight)

    def is_answered(self, post: Post) -> bool:
        return self._ledger.answer(coverage.answer_key(self.fight.thread, post)) is not None

    def due(self, reply: str, settled: int) -> Post | None:
        """The post to answer among the first `settled`, if an answer is wanted: the newest that has mechanics."""
        answered = int(max(self._ends(), default=0))
        board = self.fight.board
        open_posts = [p for p in self.fight.thread.posts[answered:settled] if not p.deleted]
        open_posts = [post for post in open_posts if not coverage.is_by(post, board.bots)]
        if reply == "never" or not open_posts:
            return None
        news = self._news(settled, self._history().said((*POSTED, "outbox")))
        if not (news.slips or news.scope.taken_back or (reply == "always" and self._has_figures(news))):
            return None
        fresh = [
            post.number for post in coverage.mechanics(news.audit, board) if post.number > max(answered, news.reach)
        ]
        return self.fight.thread.posts[fresh[-1] - 1] if fresh else open_posts[-1]

    def answer(self, post: Post, *, summoned: bool = False) -> None:
        answer, history = self._answer_to(post, summoned, self._station.now()), self._history()
        said = Said(history.present, []) if summoned else history.said((*POSTED, "outbox"))
        if self._say(answer, self._news(post.number, said)):
            self._ledger.finish(answer, str(self._basis(answer, self._history(), self._ends())))

    def revise(self, *, waiting_only: bool = False) -> None:
        """Finish the answers that were cut short, and correct those that a change to the fight has outdated."""
        answers = self._ledger.answers(self.fight.name)
        if not answers:
            return
        history, ends = self._history(), self._ends()
        for later, answer in zip(reversed(range(len(answers))), answers, strict=True):
            waits = history.of(answer).where == "outbox"
            if (waits or not waiting_only) and self._revise(answer, history, ends, current=later < CURRENT):
                history, ends = self._history(), self._ends()

    def release(self, reply: str) -> None:
        """Once nobody's wounds are unsure, a reply that was held for them is made afresh, and can be posted."""
        answers = {part_key(answer.key, 0): answer for answer in self._ledger.answers(self.fight.name)}
        for key, item in waiting_items(self._station.settings.outbox, answers).items():
            answer, post = answers[key], self._posts.get(answers[key].key)
            # Where pbp posts, one with no parent was found after the record was lost, and may have been posted.
            known = not SITES[self.fight.thread.site].takes_replies or self._ledger.parts(answer.key)[0].parent
            held = item.reason.startswith(HELD) and known
            if not (held and post and (answer.summoned or reply != "never")):
                continue
            if _doubt(self.fight.audit(post.number) if answer.summoned else self.fight.whole):
                continue
            self._courier.drop(answer, f"the doubt is settled, so the reply to post {post.number} is no longer held")
            try:
                if answer.summoned:
                    self.answer(post, summoned=True)
            finally:  # any other is due again by itself, but a summons has been marked as read
                if answer.summoned and not self.is_answered(post):
                    self._courier.deliver(answer, [item.text], f"the reply to post {post.number}", item.reason)

    def adopt_comments(self, own_comments: Sequence[Thing], account: str) -> None:
        """Take the bot's replies into a ledger that has lost them."""
        replies = {c["parent_id"]: c for c in reversed(own_comments) if is_reply(c["body"])}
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
        waiting = waiting_items(self._station.settings.outbox, (part_key(key, 0) for key in self._posts))
        for key, post in self._posts.items():
            if (item := waiting.get(part_key(key, 0))) and not self._ledger.answer(key):
                part = Part(key, 0, "outbox", coverage.digest(item.text))
                self._adopt(self._answer_to(post, False, self._station.now()), [part], "in the outbox")

    def _adopt(self, answer: WatcherReply, parts: Sequence[Part], where: str) -> None:
        self._ledger.record(answer, *parts)
        number = self._posts[answer.key].number
        self._station.events.tell(
            answer.title, f"found an earlier reply to post {number} {where}; it will not be repeated"
        )

    def _answer_to(self, post: Post, summoned: bool, made: float) -> WatcherReply:
        fight, posted = self.fight, post.posted.timestamp() if post.posted else None
        url = post.url if SITES[fight.thread.site].takes_replies else fight.thread.url
        key = coverage.answer_key(fight.thread, post)
        return WatcherReply(key, fight.name, fight.title, post.id or "", posted, url, summoned, made)

    def _history(self) -> History:
        fight = self.fight
        keys = dict.fromkeys((thread_key(fight.name), *(fight.record.keys if fight.record else ())))
        return History(fight.present, fight.board, self._ledger, self._station.settings.outbox, list(keys))

    def _news(self, last: int, said: Said) -> News:
        return news_of(self.fight.audit(last), self.fight.present, said, self.fight.board)

    def _has_figures(self, news: News) -> bool:
        return bool(news.changed) or any(p.number in news.new for p in coverage.mechanics(news.audit, self.fight.board))

    def _place(self, answer: WatcherReply) -> float:
        post = self._posts.get(answer.key)
        return post.number if post else coverage.vanished_place(answer, self.fight.thread)

    def _ends(self) -> list[float]:
        """Where each answer so far ends, in order."""
        return sorted(map(self._place, self._ledger.answers_among([self.fight.name], self._posts)))

    def _start(self, answer: WatcherReply, ends: Sequence[float]) -> int:
        """The first post after the answer before this one, not counting that answer's own comments."""
        posts = self.fight.thread.posts
        earlier = 0 if answer.summoned else bisect_left(ends, self._place(answer))
        before = int(ends[earlier - 1]) if earlier else 0
        theirs = (at for at in range(before, len(posts)) if not coverage.is_by(posts[at], self.fight.board.bots))
        return next(theirs, before) + 1

    def _basis(self, answer: WatcherReply, history: History, ends: Sequence[float]) -> Basis:
        waits = history.of(answer).where == "outbox"
        others = [each.numbers for each in history.replies if waits and each.where in ("thread", "marked")]
        return self._bases.of(self._start(answer, ends), int(self._place(answer)), others)

    def _revise(self, answer: WatcherReply, history: History, ends: Sequence[float], *, current: bool) -> bool:
        """True if it was said again."""
        past, place = history.of(answer), self._place(answer)
        was, basis = Basis.read(answer.seen), self._basis(answer, history, ends)
        # In a copy with gaps, a post that is not there may only be missing.
        if was == basis or (place != int(place) and not self.fight.thread.complete):
            return False
        edited, touched = was.so_far != basis.so_far, current or basis.own != was.own
        if past.where == "outbox":
            outdated = was.ruled != basis.ruled or touched
        elif past.where == "comment":
            outdated = (edited or was.ruled not in ("", basis.ruled)) and touched
        else:  # the moderator has taken it, so what it said can only be put right by the next reply
            outdated = False
            if edited and was.so_far and basis.own != was.own:
                scope = post_range(min(self._start(answer, ends), int(place)), int(place))
                what = (
                    f"CHECK: a post has changed since the reply to {scope} left the outbox. The next reply covers it."
                )
                self._station.events.tell(answer.title, what)
        if not outdated or self._say(answer, self._news_for(answer, past, history)):
            self._ledger.finish(answer, str(basis))
        return outdated

    def _news_for(self, answer: WatcherReply, past: PastReply, history: History) -> News | None:
        """A reply that has not gone up yet also leaves out whatever a later one has said."""
        last = int(self._place(answer))

        def counts(other: PastReply) -> bool:
            overtaken = past.where == "outbox" and other.where in ("thread", "marked")
            return other is not past and other.where != "copied" and (overtaken or other.reach < self._place(answer))

        earlier = [] if answer.summoned else [other.covered for other in history.replies if counts(other)]
        return self._news(last, Said(history.present, earlier)) if last else None

    def _say(self, answer: WatcherReply, news: News | None) -> bool:
        if news and (answer.summoned or news.slips or news.scope.taken_back or self._has_figures(news)):
            for warning in hidden_warnings([news.audit], self.fight.board.hidden):
                self._station.events.tell_once(f"{self.fight.name} {warning}", self.fight.title, f"CHECK: {warning}")
            texts = news.parts(self._courier.format, templates=self._station.settings.templates)
            covered, doubt = news.covered_by(texts), _doubt(news.audit)
            scope = in_ranges(news.scope.posts) if news.scope.posts else "earlier posts"
        else:
            texts, covered, doubt = [WITHDRAWN], Covered(), ""
            scope = f"post {post.number}" if (post := self._posts.get(answer.key)) else "a deleted post"
        done = self._courier.deliver(answer, texts, f"the reply to {scope}", doubt)
        if done:
            self._ledger.cover(answer, str(covered))
        return done


def _doubt(audit: Audit) -> str:
    """Why a moderator should see the reply before the players do, if there is a reason."""
    names = unconfirmed_names(audit)
    return f"{HELD} the wounds of {listed(names)} are unsure: the fight's page asks about it" if names else ""
