"""Threads being fetched for the page. Each has a thread of its own, so a forum that hangs holds up nothing else."""

import logging
import secrets
import threading
import time
from collections.abc import Callable

from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.settings.values import Settings
from pbp.sources import fetch

MOST_AT_ONCE = 8
_FAULT = "pbp ran into a fault of its own while it fetched that. Please report it, with the link."
_CANCELLED = "Cancelled. Nothing was added to the archive."


class Fetch:
    def __init__(self, url: str) -> None:
        self.id, self.url = secrets.token_hex(8), url
        self.over = threading.Event()
        self.address: str | None = None  # where to go, once the thread has arrived
        self.error: str | None = None
        self._began = time.monotonic()
        self._pages = (0, 0)
        self._attempt = 1
        self._lock = threading.Lock()  # a thread is archived or cancelled, never both

    def progress(self) -> str:
        done, pages = self._pages
        step = f"Fetching page {done + 1} of {pages}" if done < pages else "Auditing" if pages else "Asking the forum"
        again = f" It has not answered, so this is try {self._attempt}." if self._attempt > 1 else ""
        return f"{step}: {time.monotonic() - self._began:.0f} seconds so far.{again}"

    def run(self, settings: Settings, arrive: Callable[[Thread], str]) -> None:
        try:
            thread = fetch(self.url, settings, self._count, self._heed)
            with self._lock:
                self._heed(1)
                self.address = arrive(thread)
        except PbpError as error:
            self.error = self.error or str(error)
        except Exception:
            logging.getLogger(__name__).exception("A fault in pbp")
            self.error = self.error or _FAULT
        finally:
            self.over.set()

    def cancel(self) -> None:
        with self._lock:
            if not (self.address or self.error):
                self.error = _CANCELLED
                self.over.set()

    def _count(self, done: int, pages: int) -> None:
        self._pages = done, pages

    def _heed(self, attempt: int) -> None:
        if self.over.is_set():
            raise PbpError(_CANCELLED)
        self._attempt = attempt


class Fetches:
    def __init__(self) -> None:
        self._all: dict[str, Fetch] = {}
        self._lock = threading.Lock()

    def find(self, id: str) -> Fetch | None:
        return self._all.get(id)

    def running(self) -> list[Fetch]:
        return [each for each in list(self._all.values()) if not each.over.is_set()]

    def start(self, url: str, settings: Settings, arrive: Callable[[Thread], str]) -> Fetch:
        """A link that is being fetched already is not asked for twice."""
        with self._lock:
            running = self.running()
            if same := next((each for each in running if each.url == url), None):
                return same
            if len(running) >= MOST_AT_ONCE:
                raise PbpError(f"pbp is fetching {MOST_AT_ONCE} threads already. Wait for one, or cancel it.")
            new = Fetch(url)
            self._all[new.id] = new
        threading.Thread(target=new.run, args=(settings, arrive), daemon=True).start()
        return new
