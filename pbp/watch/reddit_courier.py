"""Posting on Reddit: never twice, and never dropped in silence.

The intent is on disk before a comment is sent. It is sent again only when Reddit has said that it was not stored.
After any other failure it is looked for, and goes to the outbox if it cannot be found.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from parsers.forums.reddit.client import OutcomeUnknown, RateLimited, Refused, Thing, Unavailable
from parsers.forums.reddit.links import ThreadLink
from parsers.forums.reddit.live import LiveThread, read_thread
from pbp.model.errors import PbpError
from pbp.replies.coverage import digest
from pbp.replies.ledger import Part, WatcherReply
from pbp.replies.outbox import part_key, take_from_outbox
from pbp.watch.courier import Courier
from pbp.watch.reddit_bot import Bot
from pbp.watch.station import Station

SHOWS_UP_WITHIN = 10.0  # seconds for a stored comment to reach Reddit's listings
_SHORT_WAIT = 60.0  # a longer rate limit is waited out between passes, so that it holds up no other thread
_TRIES = 3
_HOUR = 3600


class RedditCourier(Courier):
    def __init__(self, station: Station, bot: Bot, live: LiveThread | None = None) -> None:
        super().__init__(station, "reddit")
        self._bot = bot
        self._closed = live.closed if live else None

    def confirm(self, own_comments: Iterable[Thing]) -> None:
        """Note any comment whose fate was unknown and that has now been seen."""
        by_parent = {comment["parent_id"]: comment for comment in own_comments}
        for answer, part in self.station.ledger.unconfirmed():
            if comment := by_parent.get(part.parent):
                taken = not self.station.dry_run and take_from_outbox(
                    self.station.settings.outbox, part_key(answer.key, part.number)
                )
                found = replace(part, state="sent", comment=f"t1_{comment['id']}", text=None)
                self.station.ledger.record(answer, replace(found, digest=digest(comment["body"])))
                outbox = ", so it was taken out of the outbox" if taken else ""
                self.station.events.tell(answer.title, f"the reply under {part.parent} did reach Reddit{outbox}")

    def recover(self) -> None:
        """Settle the fate of whatever was in flight when a watcher last stopped."""
        for answer, part in self.station.ledger.unconfirmed():
            if part.state == "sending" and not self.station.dry_run:
                self._search(answer, part, f"the reply under {part.parent}", "pbp was stopped while sending it")

    def _send(self, answer: WatcherReply, number: int, text: str, label: str, doubt: str) -> bool:
        parent = self.station.ledger.parts(answer.key)[number - 1].comment if number else answer.key
        part = Part(answer.key, number, "sending", digest(text), parent)
        if self._closed or doubt or not parent:
            reason = f"the thread is {self._closed}" if self._closed else doubt or "the part before it was not posted"
            self._hand_over(answer, part, text, label, reason)
            return True
        tries = 0
        while self._may_send(answer, label, try_now=tries < _TRIES):
            tries += 1
            try:
                self._post(answer, replace(part, sent=self.station.now(), text=text), parent, text, label)
                return True
            except RateLimited as limit:
                self.station.ledger.hold("reddit", self.station.now() + limit.seconds)
        return False

    def _may_send(self, answer: WatcherReply, label: str, *, try_now: bool) -> bool:
        station = self.station
        until = station.ledger.held_until("reddit")
        cap = station.settings.reddit.replies_per_hour
        if station.ledger.sent_since(station.now() - _HOUR) >= cap:
            why = f"the cap of {cap} replies an hour has been reached"
        elif try_now and (left := until - station.now()) <= _SHORT_WAIT:
            if left > 0:
                station.events.tell(answer.title, f"Reddit's rate limit: waiting {left:.0f} seconds")
                station.sleep(left)
            return True
        else:
            why = f"Reddit's rate limit lasts until {datetime.fromtimestamp(until):%H:%M}"
        station.events.tell_once(f"held {answer.thread}", answer.title, f"{label} will follow later: {why}")
        return False

    def _post(self, answer: WatcherReply, part: Part, parent: str, text: str, label: str) -> None:
        self.station.ledger.record(answer, part)
        try:
            comment = self._bot.client.comment(parent, text)
        except OutcomeUnknown as error:
            self.station.events.tell(answer.title, f"{error}; looking for {label}")
            self._search(answer, part, label, str(error))
        except Refused as error:
            self._hand_over(answer, replace(part, sent=None), text, label, str(error))
        except Unavailable:
            self.station.ledger.retract(part)
            raise
        else:
            self.station.ledger.record(answer, replace(part, state="sent", comment=comment, text=None))
            self.station.events.tell(answer.title, f"posted {label} as {comment}")

    def _search(self, answer: WatcherReply, part: Part, label: str, cause: str) -> None:
        sent = part.sent or answer.made
        self.station.sleep(min(max(sent + SHOWS_UP_WITHIN - self.station.now(), 0), SHOWS_UP_WITHIN))
        link = self._bot.link(answer.thread)
        below = ThreadLink(link.post, part.parent[3:] if part.parent and part.parent.startswith("t1_") else None)
        seen: list[Thing] = []
        with suppress(PbpError):
            seen += self._bot.own(read_thread(self._bot.client, below).comments)
        with suppress(PbpError):  # only its history shows a comment that a filter has hidden
            seen += self._bot.history(link.post, answer.posted or 0)
        self.confirm(seen)
        if all(comment["parent_id"] != part.parent for comment in seen):
            reason = f"{cause}, and it cannot be found. Check that it is not in the thread before you post it"
            self._hand_over(answer, part, part.text or "", label, reason)

    def _revise(self, answer: WatcherReply, part: Part, text: str, label: str, doubt: str) -> bool:
        if not part.comment:
            return super()._revise(answer, part, text, label, doubt)
        try:
            self._bot.client.edit(part.comment, text)
        except Refused as error:
            self._hand_over(answer, part, text, label, f"this corrects {part.comment}, which pbp cannot edit. {error}")
        except Unavailable as error:
            self.station.events.fail(answer.title, error)
            return False
        else:
            take_from_outbox(self.station.settings.outbox, part_key(answer.key, part.number))
            self.station.ledger.record(answer, replace(part, state="sent", digest=digest(text)))
            self.station.events.tell(answer.title, f"edited {label} ({part.comment})")
        return True
