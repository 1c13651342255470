"""Asking a forum for pages under its own rules. It says who it is, waits its turn, and takes no for an answer."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Self
from urllib.parse import urljoin, urlsplit

import requests
from protego import Protego

from parsers.forums.refusals import SAVE_THE_THREAD, TurnedAwayError, is_challenge, needs_login
from pbp.model.errors import PbpError

USER_AGENT = f"pbp/{version('pbp')} (combat auditor for play-by-post games)"

# A forum's owner copies the name from a log, version and all, and Protego would take that for another program.
_WITH_VERSION = re.compile(r"^([ \t]*user-agent[ \t]*:[ \t]*pbp)/.*", re.I | re.M)
_TIMEOUT = 10, 30  # seconds to connect, and between bytes
_LONGEST_ANSWER = 120  # seconds
_LONGEST_WAIT = 300  # seconds
_MOST_BYTES = 30_000_000
_ATTEMPTS = 3
_REDIRECTS = 5
_BUSY = {408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}
_MOVED = {301, 302, 303, 307, 308}
_GONE = {404, 410}

# By host, and for the whole process: a watcher asks one forum for several threads in a row.
_last_asked: dict[str, float] = {}


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    status: int
    content: bytes
    headers: requests.structures.CaseInsensitiveDict[str]

    @property
    def text(self) -> str:
        """Good enough for finding ASCII signs."""
        return self.content.decode("utf-8-sig", "replace")

    @property
    def challenges(self) -> bool:
        return self.status == 202 or self.headers.get("cf-mitigated") == "challenge" or is_challenge(self.text)


def refused(answer: Fetched) -> PbpError:
    host = _host(answer.url)
    if answer.challenges:
        return _turned_away(f"{host} answered with a bot challenge, which pbp does not solve.")
    if answer.status == 401 or needs_login(answer.text):
        return _login_wall(host)
    if answer.status in _GONE:
        return PbpError(f"{host} has no such thread (HTTP {answer.status}). Check the address.")
    if answer.status in _BUSY:
        return PbpError(f"{host} is busy or down (HTTP {answer.status}). Try later, or save the pages from a browser.")
    return _turned_away(f"{host} refused the request (HTTP {answer.status}).")


class PoliteClient:
    def __init__(self, delay_seconds: float, heed: Callable[[int], None] | None = None) -> None:
        """`heed` is told which try each request is, just before it is made."""
        self._delay, self._heed = delay_seconds, heed
        self._robots: dict[str, Protego] = {}
        self._session = requests.Session()
        self._session.headers["User-Agent"] = USER_AGENT
        self._session.auth = lambda request: request  # or requests would log in with what it finds in .netrc

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._session.close()

    def get(self, url: str, *, is_robots: bool = False) -> Fetched:
        """Redirects are followed here, so that each step is checked against robots.txt before it is taken."""
        for _ in range(_REDIRECTS + 1):
            if not is_robots:
                self._check_allowed(url)
            answer = self._ask_patiently(url)
            if answer.status not in _MOVED or "location" not in answer.headers:
                return answer
            url = _next_address(url, answer.headers["location"])
        raise _turned_away(f"{_host(url)} redirects without end.")

    def _check_allowed(self, url: str) -> None:
        host = _host(url)
        if host not in self._robots:
            self._robots[host] = self._read_robots(urljoin(url, "/robots.txt"))
        if not self._robots[host].can_fetch(url, "pbp"):
            raise _turned_away(f"The robots.txt of {host} does not let programs fetch this thread.")
        self._delay = max(self._delay, asked := self._robots[host].crawl_delay("pbp") or 0)
        if asked > _LONGEST_WAIT:
            raise _turned_away(f"{host} asks programs to wait {asked:.0f} seconds between pages.")

    def _read_robots(self, url: str) -> Protego:
        """A forum with no robots.txt has no rules. One that will not show it has not said yes."""
        answer = self.get(url, is_robots=True)
        if answer.challenges or answer.status not in (200, *_GONE):
            raise refused(answer)
        return Protego.parse(_WITH_VERSION.sub(r"\1", answer.text) if answer.status == 200 else "")

    def _ask_patiently(self, url: str) -> Fetched:
        wait = 0.0
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                answer = self._ask(url, wait, attempt)
            except (requests.RequestException, ValueError) as error:
                if attempt == _ATTEMPTS or not _may_pass(error):
                    raise _unreachable(url, error) from None
                wait = 2.0**attempt
                continue
            if answer.status not in _BUSY or answer.challenges:
                break
            wait = max(2.0**attempt, _retry_after(answer))
            if wait > _LONGEST_WAIT:
                raise _turned_away(f"{_host(url)} asks pbp to come back in {wait / 60:.0f} minutes.")
        return answer

    def _ask(self, url: str, wait: float, attempt: int) -> Fetched:
        host = _host(url)
        if host in _last_asked and (left := _last_asked[host] + max(wait, self._delay) - time.monotonic()) > 0:
            time.sleep(left)
        if self._heed:
            self._heed(attempt)
        try:
            with self._session.get(url, timeout=_TIMEOUT, allow_redirects=False, stream=True) as response:
                return Fetched(url, response.status_code, _content(response), response.headers)
        finally:
            _last_asked[host] = time.monotonic()


def _content(response: requests.Response) -> bytes:
    content, deadline = bytearray(), time.monotonic() + _LONGEST_ANSWER
    for chunk in response.iter_content(16_384):
        content += chunk
        if len(content) > _MOST_BYTES:
            raise PbpError(f"{_host(response.url)} sent far more than a page of a thread. Check the address.")
        if time.monotonic() > deadline:
            raise requests.Timeout
    return bytes(content)


def _next_address(url: str, location: str) -> str:
    try:
        parts = urlsplit(urljoin(url, location))
    except ValueError:
        parts = urlsplit("")
    host = parts.hostname or ""
    if host.startswith("login.") or parts.path.startswith("/login"):
        raise _login_wall(_host(url))
    if host.startswith("tollbit."):
        raise _turned_away(f"{_host(url)} sends programs to a paywall.")
    if parts.scheme not in ("http", "https") or not host or "@" in parts.netloc:
        raise _turned_away(f"{_host(url)} redirects to something that is not a web page.")
    return parts.geturl()


def _retry_after(answer: Fetched) -> float:
    """Seconds, from a header that holds either a number or a date."""
    header = answer.headers.get("retry-after", "").strip()
    if header.isascii() and header.isdecimal():
        return float(header)
    try:
        when = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return 0
    return (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _may_pass(error: Exception) -> bool:
    passing = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)
    return isinstance(error, passing) and not isinstance(error, requests.exceptions.SSLError)


def _unreachable(url: str, error: Exception) -> PbpError:
    cause = "did not answer in time" if isinstance(error, requests.Timeout) else "could not be reached"
    if isinstance(error, requests.exceptions.SSLError):
        cause = "has no valid security certificate"
    return PbpError(f"{_host(url)} {cause}. Check the address and your connection, or save the pages from a browser.")


def _turned_away(cause: str) -> PbpError:
    return TurnedAwayError(f"{cause} {SAVE_THE_THREAD}")


def _login_wall(host: str) -> PbpError:
    return TurnedAwayError(
        f"{host} shows this thread only after a login. Log in with your browser and save each of its pages."
    )


def _host(url: str) -> str:
    return urlsplit(url).netloc.lower()
