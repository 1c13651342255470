"""One pass over Reddit: the listed threads, and any that the bot has been summoned to."""

from collections.abc import Sequence
from math import inf

from parsers.forums.reddit.client import Forbidden, Refused, SignInRefused
from parsers.forums.reddit.links import ThreadLink
from parsers.forums.reddit.live import LiveThread, read_thread
from parsers.forums.reddit.thread import without_slug
from pbp.model.errors import PbpError
from pbp.model.thread import DELETED, Post
from pbp.replies import coverage
from pbp.settings.values import Watched
from pbp.watch.fight import take_in
from pbp.watch.reddit_bot import Bot, Mention
from pbp.watch.reddit_courier import RedditCourier
from pbp.watch.responder import Responder
from pbp.watch.station import Station

SUMMONS_LASTS = 7 * 86_400  # an older one is not answered, and the answer to an older one is no longer corrected
BY_BOOKMARKLET = (
    "run 'pbp serve' and click its bookmarklet on the thread: that needs no API, and puts the reply in Reddit's comment"
    " box for you to post. pbp will not say this again."
)
_LAG = 3600  # how long a mention's comment may take to show in its thread


class RedditRound:
    def __init__(self, station: Station, bot: Bot) -> None:
        self._station = station
        self._bot = bot
        self._mentions: list[Mention] = []
        self._visited: set[ThreadLink] = set()

    def run(self, watched: Sequence[Watched]) -> bool:
        """False if Reddit has shut the bot out."""
        station = self._station
        with station.events.guard("Reddit"):
            RedditCourier(station, self._bot).recover()
            try:
                self._go_round(watched)
            except (SignInRefused, Forbidden) as error:
                self._tell_refusal("Reddit", f"{error} If Reddit has withdrawn its API, as it is reported to in 2027,")
                return False
            self._tell_return("Reddit")
        return True

    def _go_round(self, watched: Sequence[Watched]) -> None:
        station = self._station
        # Asked before any thread, so that a wrong password is tried once a pass.
        account = self._bot.name
        if station.settings.reddit.subreddits and account and self._bot.client.signed_in:
            with station.events.guard("Reddit's inbox", passing=SignInRefused):
                self._read_inbox()
        for each in watched:
            with station.events.guard(each.url, passing=SignInRefused):
                try:
                    self._visit(self._bot.link(each.url), each.reply, listed=True)
                    self._tell_return(each.url)
                except Forbidden as error:
                    self._tell_refusal(each.url, f"{error} If that cannot be put right,")
        for link in self._summoned_to():
            with station.events.guard(link.url, passing=SignInRefused):
                self._follow(link)

    def _tell_refusal(self, about: str, cause: str) -> None:
        """Once, even if every pass is a new run from cron. Each pass still counts as failed."""
        station = self._station
        if station.ledger.held_until(f"refused {about}"):
            station.events.failures += 1
        else:
            station.ledger.hold(f"refused {about}", inf)
            station.events.fail(about, PbpError(f"{cause} {BY_BOOKMARKLET}"))

    def _tell_return(self, about: str) -> None:
        if self._station.ledger.held_until(f"refused {about}"):
            self._station.ledger.hold(f"refused {about}", 0)
            self._station.events.tell(about, "the bot is no longer refused")

    def _read_inbox(self) -> None:
        allowed = {name.casefold() for name in self._station.settings.reddit.subreddits}
        for mention in self._bot.mentions(self._station.now() - SUMMONS_LASTS):
            if mention.subreddit.casefold() in allowed:
                self._mentions.append(mention)
            else:
                self._dismiss(mention, "that subreddit is not in the settings")

    def _summoned_to(self) -> list[ThreadLink]:
        earlier = self._station.ledger.summoned_threads(self._station.now() - SUMMONS_LASTS)
        return [*(ThreadLink(mention.post) for mention in self._mentions), *map(self._bot.link, earlier)]

    def _follow(self, link: ThreadLink) -> None:
        try:
            self._visit(link, "never", listed=False)
        except Refused as error:
            self._station.events.tell_once(f"read {link.url}", link.url, f"no longer readable. {error}")
            for mention in self._take_mentions(link, None):
                self._dismiss(mention, "its thread cannot be read")

    def _visit(self, link: ThreadLink, reply: str, *, listed: bool) -> None:
        if link in self._visited:
            return
        self._visited.add(link)
        station, bot = self._station, self._bot
        live = read_thread(bot.client, link)
        fight = take_in(station, link.url, live.thread, keep=listed, bots=[bot.name] if bot.name else [])
        if live.thread.title == DELETED:
            station.ledger.retitle(fight.name, DELETED, without_slug)
        if live.closed:
            what = f"the thread is {live.closed}, so any reply goes to the outbox"
            station.events.tell_once(f"closed {link.url}", fight.title, what)
        if not (bot.client.signed_in or station.dry_run):
            return
        courier = RedditCourier(station, bot, live)
        responder = Responder(fight, courier)
        own = bot.own(live.comments)
        courier.confirm(own)
        settled = coverage.settled(live.thread, station.now() - station.settings.reddit.settle_seconds)
        summonses = self._summonses(live, responder, settled)
        if not (station.ledger.answers(fight.name) or summonses) and reply == "never":
            return
        responder.adopt_comments(own, bot.name)
        if summonses or responder.due(reply, settled):
            responder.adopt_comments(bot.history(link.post, self._last_answered(live)), bot.name)
        responder.adopt_outbox()
        responder.revise()
        if not live.closed:
            responder.release(reply)
        for mention, post in summonses:
            self._answer_summons(responder, mention, post)
        if post_due := responder.due(reply, settled):
            responder.answer(post_due)

    def _last_answered(self, live: LiveThread) -> float:
        """A reply that the ledger lacks is newer than this."""
        known = (answer.posted or 0 for answer in self._station.ledger.answers(live.link.url))
        return max(known, default=float(live.submission["created_utc"]))

    def _take_mentions(self, link: ThreadLink, posts: dict[str | None, Post] | None) -> list[Mention]:
        """A scene has those made in it, and a whole thread has all that are left."""
        taken = [m for m in self._mentions if m.post == link.post and (not link.comment or m.comment in (posts or ()))]
        self._mentions = [mention for mention in self._mentions if mention not in taken]
        return taken

    def _summonses(self, live: LiveThread, responder: Responder, settled: int) -> list[tuple[Mention, Post]]:
        posts = {post.id: post for post in live.thread.posts}
        ready = []
        for mention in self._take_mentions(live.link, posts):
            post = posts.get(mention.comment)
            if post is None:
                if mention.made < self._station.now() - _LAG:
                    self._dismiss(mention, "the comment is not in its thread")
            elif coverage.is_by(post, responder.fight.board.bots) or not coverage.summons(post.text, self._bot.name):
                self._dismiss(mention, f"it is not a player's own 'u/{self._bot.name} audit'")
            elif post.number <= settled:
                ready.append((mention, post))
        return ready

    def _answer_summons(self, responder: Responder, mention: Mention, post: Post) -> None:
        if not responder.is_answered(post):
            responder.answer(post, summoned=True)
        # One that must wait for a rate limit stays unread, and so comes round again.
        if responder.is_answered(post) and not self._station.dry_run:
            self._bot.mark_read(mention)

    def _dismiss(self, mention: Mention, why: str) -> None:
        what = f"did not answer the mention in t1_{mention.comment}: {why}"
        self._station.events.tell_once(f"mention {mention.comment}", f"r/{mention.subreddit}", what)
        if not self._station.dry_run:
            self._bot.mark_read(mention)
