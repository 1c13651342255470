"""What every part of a watcher works with, and its log: one line an event, with no secret in it."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from pbp.model.errors import PbpError
from pbp.replies.ledger import ReplyLedger
from pbp.report.escapes import printable
from pbp.settings.values import Settings

_SHORTEST_SECRET = 8  # masking a shorter one would garble ordinary words, and so give it away


class Events:
    def __init__(self, write: Callable[[str], None], now: Callable[[], float], secrets: Iterable[str | None]) -> None:
        self._write = write
        self._now = now
        self._secrets = [secret for secret in secrets if secret and len(secret) >= _SHORTEST_SECRET]
        self._standing: dict[str, str] = {}
        self.failures = 0

    def tell(self, about: str, what: str) -> None:
        line = " ".join(self._hide(f"{about}: {what}").split())
        self._write(f"{datetime.fromtimestamp(self._now()):%Y-%m-%d %H:%M:%S} {printable(line)}")

    def tell_once(self, topic: str, about: str, what: str) -> None:
        """For a state that lasts, which is an event only when it changes."""
        if self._standing.get(topic) != what:
            self._standing[topic] = what
            self.tell(about, what)

    def forget(self, topic: str) -> None:
        self._standing.pop(topic, None)

    def fail(self, about: str, error: Exception) -> None:
        self.failures += 1
        # Only our own messages are known to be free of secrets.
        fault = f"A fault in pbp ({type(error).__name__}). Please report it; PBP_DEBUG=1 shows the details."
        cause = str(error) if isinstance(error, PbpError) else fault
        self.tell(about, f"FAILED: {cause}")

    @contextmanager
    def guard(self, about: str, passing: type[Exception] = sqlite3.Error) -> Iterator[None]:
        """Report whatever goes wrong, so that the next thread still gets its turn. `passing` is for the caller."""
        try:
            yield
        except (sqlite3.Error, passing):  # the first is the ledger's; with no record, nothing more may be sent
            raise
        except Exception as error:
            if os.environ.get("PBP_DEBUG") and not isinstance(error, PbpError):
                raise
            self.fail(about, error)

    def show(self, reply: str) -> None:
        self._write("\n".join(map(printable, f"\n{reply}\n".split("\n"))))

    def _hide(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


@dataclass(frozen=True, slots=True)
class Station:
    settings: Settings
    ledger: ReplyLedger
    events: Events
    now: Callable[[], float]
    sleep: Callable[[float], None]
    dry_run: bool
