"""`pbp watch`: pass after pass over the listed threads. Whatever goes wrong with one, the others go on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from parsers.forums.proboards.fetch import fetch_thread
from parsers.forums.reddit.links import is_reddit, read_link
from parsers.forums.refusals import TurnedAwayError
from pbp.model.errors import PbpError
from pbp.reddit import connect
from pbp.replies.ledger import open_ledger
from pbp.settings.values import Settings, Watched
from pbp.sources import load_cast
from pbp.watch.courier import Courier
from pbp.watch.fight import take_in
from pbp.watch.reddit_bot import Bot
from pbp.watch.reddit_round import RedditRound
from pbp.watch.responder import Responder
from pbp.watch.station import Events, Station

KNOCK_EVERY = 3600  # seconds between tries, once Reddit has shut the bot out


class Watcher:
    def __init__(self, station: Station, bot: Bot | None, reread: Callable[[], Settings] | None = None) -> None:
        self.station = station
        self._bot = bot
        self._reread = reread
        self._next_knock = 0.0
        self._turned_away: set[str] = set()

    def run_pass(self) -> bool:
        """True if nothing failed."""
        if not self._take_todays_board():
            return False
        events, watched = self.station.events, self.station.settings.watch
        failures = events.failures
        if self._bot and self.station.now() < self._next_knock:
            events.failures += 1
        elif self._bot and not RedditRound(self.station, self._bot).run(
            [each for each in watched if is_reddit(each.url)]
        ):
            self._next_knock = self.station.now() + KNOCK_EVERY
        for each in watched:
            if not is_reddit(each.url) and each.url not in self._turned_away:
                with events.guard(each.url):
                    self._visit_proboards(each)
        return events.failures == failures

    def run_forever(self) -> None:
        while True:
            self.run_pass()
            self.station.sleep(self.station.settings.poll_seconds)

    def _take_todays_board(self) -> bool:
        """A character who is hidden on the page must be hidden from the next pass on. False if that cannot be known."""
        if self._reread:
            old = self.station.settings
            try:
                new = self._reread()
            except PbpError as error:
                self.station.events.tell_once("settings", "pbp", f"FAILED: {error} Nothing is watched until then.")
                return False
            self.station.events.forget("settings")
            kept = replace(new, archive=old.archive, outbox=old.outbox, reddit=old.reddit, watch=old.watch)
            self.station = replace(self.station, settings=kept)
        return True

    def _visit_proboards(self, watched: Watched) -> None:
        settings = self.station.settings
        try:
            thread = fetch_thread(watched.url, delay_seconds=settings.proboards.delay_seconds, skin=settings.skin)
        except TurnedAwayError as error:
            self._turned_away.add(watched.url)
            raise PbpError(f"{error} This watcher will not ask for it again.") from None
        fight = take_in(self.station, thread.key or watched.url, thread, keep=True)
        if watched.reply == "never":
            return
        responder = Responder(fight, Courier(self.station))
        responder.adopt_outbox()
        responder.revise()
        responder.release(watched.reply)
        if post := responder.due(watched.reply, len(thread.posts)):
            responder.answer(post)


@contextmanager
def open_watcher(
    settings: Settings,
    write: Callable[[str], None],
    *,
    dry_run: bool = False,
    reread: Callable[[], Settings] | None = None,
    now: Callable[[], float] = time.time,
    sleep: Callable[[float], None] = time.sleep,
) -> Iterator[Watcher]:
    """Raises at once for what no later pass could mend, while the moderator is still looking."""
    if not settings.watch and not settings.reddit.subreddits:
        where = settings.file or "a settings file ('pbp init' writes one)"
        raise PbpError(f"There is nothing to watch. Add a [[watch]] with a thread's url to {where}.")
    load_cast(settings, settings.board)
    bot = _bot(settings, dry_run, sleep)
    reddit = settings.reddit
    events = Events(write, now, (reddit.client_secret, reddit.password, reddit.refresh_token))
    with open_ledger(settings.archive, dry_run=dry_run) as ledger:
        yield Watcher(Station(settings, ledger, events, now, sleep, dry_run), bot, reread)


def _bot(settings: Settings, dry_run: bool, sleep: Callable[[float], None]) -> Bot | None:
    watched = [each for each in settings.watch if is_reddit(each.url)]
    if not watched and not settings.reddit.subreddits:
        return None
    for each in watched:
        read_link(each.url)
    client = connect(settings, sleep)
    replies = settings.reddit.subreddits or any(each.reply != "never" for each in watched)
    if replies and not client.signed_in and not dry_run:
        raise PbpError(
            "Replying on Reddit needs the bot's account. Set username under [reddit] and PBP_REDDIT_PASSWORD,"
            " or PBP_REDDIT_REFRESH_TOKEN; or try --dry-run."
        )
    return Bot(client, settings.reddit.username)
