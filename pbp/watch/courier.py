"""Getting an answer to its readers. This courier uses the outbox; the Reddit one builds on it."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.forums.sites import SITES
from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS, Site
from pbp.replies.coverage import digest
from pbp.replies.ledger import Part, WatcherReply
from pbp.replies.outbox import part_key, put_in_outbox, reword_in_outbox, take_from_outbox, waiting_items
from pbp.watch.station import Station

WITHDRAWN = f"{REPLY_OPENS} withdrawn\n\nWhat this answered has since been edited or deleted.\n\n{REPLY_CLOSES}"
HELD = "held because"


class Courier:
    def __init__(self, station: Station, site: Site = "proboards") -> None:
        self.station = station
        self.format = SITES[site].markup
        self._unheld = (
            f"{HELD} of a doubt that is now settled: pbp watch posts it on its next pass"
            if SITES[site].takes_replies
            else "pbp does not post on ProBoards: paste it into Quick Reply"
        )

    def deliver(self, answer: WatcherReply, texts: Sequence[str], about: str, doubt: str = "") -> bool:
        """Make the answer's parts say `texts`, and withdraw any parts beyond them. False if it is not out.

        With a `doubt`, a new part is held in the outbox. One that is out already is still corrected.
        """
        parts = self.station.ledger.parts(answer.key)
        unposted = all(part.state == "outbox" and not part.sent for part in parts)
        if texts == [WITHDRAWN] and unposted:
            self.drop(answer, f"took {about} out of the outbox: it has nothing left to say")
            return False
        for number, text in enumerate([*texts, *[WITHDRAWN] * (len(parts) - len(texts))]):
            part = parts[number] if number < len(parts) else None
            label = about + (f" (part {number + 1} of {len(texts)})" if number < len(texts) > 1 else "")
            if part and part.digest == digest(text):
                continue
            if self.station.dry_run:
                held = f", and hold it in the outbox ({doubt})" if doubt and not part else ""
                self._rehearse(answer, number, text, f"would {'change' if part else 'make'} {label}{held}")
            elif not (
                self._revise(answer, part, text, label, doubt)
                if part
                else self._send(answer, number, text, label, doubt)
            ):
                return False
        return True

    def drop(self, answer: WatcherReply, why: str) -> None:
        """Forget an answer that was never posted."""
        parts = self.station.ledger.parts(answer.key)
        # The files go last: after a crash, a file with no record is found again.
        for part in reversed(parts):
            self.station.ledger.retract(part)
        for part in () if self.station.dry_run else parts:
            take_from_outbox(self.station.settings.outbox, part_key(answer.key, part.number))
        if parts:
            self.station.events.tell(answer.title, f"dry run: {why}" if self.station.dry_run else why)

    def _send(self, answer: WatcherReply, number: int, text: str, label: str, doubt: str) -> bool:
        reason = doubt or self._unheld
        self._hand_over(answer, Part(answer.key, number, "outbox", digest(text)), text, label, reason)
        return True

    def _revise(self, answer: WatcherReply, part: Part, text: str, label: str, doubt: str) -> bool:
        folder, key = self.station.settings.outbox, part_key(answer.key, part.number)
        held = any(item.reason.startswith(HELD) for item in waiting_items(folder, [key]).values())
        if text == WITHDRAWN and take_from_outbox(folder, key):
            outcome = f"took {label} out of the outbox: it has nothing left to say"
        elif path := reword_in_outbox(folder, key, text, (doubt or self._unheld) if held else None):
            outcome = f"the fight has changed, so {label} was updated in {path}"
        else:
            outcome = f"CHECK: a post has changed since {label} left the outbox. Audit the thread again."
        self.station.ledger.record(answer, replace(part, digest=digest(text)))
        self.station.events.tell(answer.title, outcome)
        return True

    def _hand_over(self, answer: WatcherReply, part: Part, text: str, label: str, reason: str) -> None:
        # The file comes first: after a crash, a file with no record is found again, but not a record with no file.
        path = put_in_outbox(
            self.station.settings.outbox,
            part_key(answer.key, part.number),
            title=answer.title + (f" (part {part.number + 1})" if part.number else ""),
            url=answer.url,
            reason=reason,
            format=self.format,
            text=text,
        )
        self.station.ledger.record(answer, replace(part, state="outbox", digest=digest(text), text=None))
        self.station.events.tell(answer.title, f"TO POST: {label} is in {path} ({reason})")

    def _rehearse(self, answer: WatcherReply, number: int, text: str, what: str) -> None:
        self.station.ledger.record(answer, Part(answer.key, number, "outbox", digest(text)))
        self.station.events.tell(answer.title, f"dry run: {what}")
        self.station.events.show(text)
