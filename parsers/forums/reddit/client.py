"""Requests to Reddit through PRAW, as raw JSON. Every failure becomes a PbpError that says what can be done next."""

import math
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import praw
import prawcore
import requests
from praw.exceptions import RedditAPIException
from prawcore.exceptions import (
    InsufficientScope,
    OAuthException,
    Redirect,
    RequestException,
    ResponseException,
)

from parsers.forums.reddit.links import ShareLink, ThreadLink, link_at
from pbp.model.errors import PbpError

Thing = dict[str, Any]  # the `data` of a post, a comment or a message

TIMEOUT_SECONDS = 30.0
_COMMENT = "/api/comment/"
_TRIES = 3
_USUAL_WAIT = 60.0
_LONGEST_WAIT = 900.0
_SECONDS_IN = {"millisecond": 0.001, "second": 1, "minute": 60, "hour": 3600}


class Unavailable(PbpError):
    """Nothing was changed on Reddit, and the request may work later."""


class RateLimited(Unavailable):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"Reddit asks pbp to wait {math.ceil(seconds)} seconds. Try again after that.")
        self.seconds = seconds


class Refused(PbpError):
    """Nothing was changed on Reddit, and asking again would get the same answer."""


class SignInRefused(Unavailable):
    """The credentials are wrong, or Reddit no longer honours them. Its answer does not say which."""


class Forbidden(Refused):
    """Error 403."""


class OutcomeUnknown(PbpError):
    """The comment may have been stored, so it must not be sent again."""


class _Moved(Refused):
    def __init__(self, path: str) -> None:
        super().__init__("Reddit answered with another page. Check the link, or save the page from your browser.")
        self.path = path


@dataclass(frozen=True, slots=True)
class Credentials:
    client_id: str
    user_agent: str
    oauth_url: str
    reddit_url: str
    username: str | None = None
    client_secret: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    refresh_token: str | None = field(default=None, repr=False)


class _SendOnce(prawcore.Requestor):
    """prawcore repeats a request that fails with one of its own errors, which can post a comment three times."""

    def request(self, *args: Any, timeout: float | None = None, **kwargs: Any) -> requests.Response:
        # prawcore passes its own fixed time-out with each call; leaving it out lets ours apply.
        if urlsplit(args[1]).path != _COMMENT:
            return super().request(*args, **kwargs)
        try:
            response = super().request(*args, **kwargs)
        except RequestException:
            raise OutcomeUnknown("Reddit did not answer") from None
        if response.status_code >= 500 or response.status_code == 408:
            raise OutcomeUnknown(f"Reddit answered with error {response.status_code}")
        return response


class RedditClient:
    def __init__(self, credentials: Credentials, sleep: Callable[[float], None] = time.sleep) -> None:
        self._sleep = sleep
        self._site = credentials.reddit_url.rstrip("/")
        # Every setting is passed, even as None, so that no praw.ini can send the secrets elsewhere.
        self._reddit = praw.Reddit(
            "DEFAULT",
            client_id=credentials.client_id,
            client_secret=credentials.client_secret,
            username=credentials.username,
            password=None if credentials.refresh_token else credentials.password,
            refresh_token=credentials.refresh_token,
            user_agent=credentials.user_agent,
            oauth_url=credentials.oauth_url.rstrip("/"),
            reddit_url=self._site,
            check_for_updates=False,
            check_for_async=False,
            requestor_class=_SendOnce,
            requestor_kwargs={"timeout": TIMEOUT_SECONDS},
        )

    @property
    def signed_in(self) -> bool:
        return not self._reddit.read_only

    def account(self) -> str:
        return str(self.get("/api/v1/me")["name"])

    def get(self, path: str, **params: str | int) -> Any:
        return self._patiently("GET", path, params=params)

    def post(self, path: str, **data: str) -> Any:
        """Only for requests that are safe to repeat."""
        return self._patiently("POST", path, data=data)

    def listing(self, path: str, newer_than: float, **params: str) -> Iterator[Thing]:
        """Every page of a listing that runs newest first, back to a given time."""
        pages: set[str] = set()
        while True:
            page = self.get(path, limit=100, **params)["data"]
            things = [child["data"] for child in page["children"]]
            yield from (thing for thing in things if thing["created_utc"] >= newer_than)
            after = page.get("after")
            if not things or not after or after in pages or things[-1]["created_utc"] < newer_than:
                return
            pages.add(after)
            params["after"] = after

    def resolve(self, link: ThreadLink | ShareLink) -> ThreadLink:
        if isinstance(link, ThreadLink):
            return link
        try:
            self.get(self._site + link.path)
        except _Moved as moved:
            if target := link_at(moved.path):
                return target
        raise Refused("That share link leads to no post. Open it in a browser and copy the full address.")

    def comment(self, parent: str, text: str) -> str:
        """Post one comment under a `t1_` or `t3_` name, and return the new comment's name."""
        try:
            things = self._request("POST", _COMMENT, data={"thing_id": parent, "text": text})["json"]["data"]["things"]
            return f"t1_{things[0]['data']['id']}"
        except (LookupError, TypeError):
            raise OutcomeUnknown("Reddit took the reply but did not say where it went") from None

    def edit(self, comment: str, text: str) -> None:
        self.post("/api/editusertext/", thing_id=comment, text=text)

    def _patiently(self, method: str, path: str, **content: Any) -> Any:
        for _ in range(_TRIES - 1):
            try:
                return self._request(method, path, **content)
            except RateLimited as limit:
                if limit.seconds > _LONGEST_WAIT:
                    raise
                self._sleep(limit.seconds)
        return self._request(method, path, **content)

    def _request(self, method: str, path: str, **content: Any) -> Any:
        # `from None` throughout: prawcore's errors hold the request, and so the secrets.
        try:
            answer = self._reddit.request(method=method, path=path, **content)
        except OAuthException:
            raise _bad_sign_in() from None
        except ResponseException as error:
            raise _explain(error, path) from None
        except RequestException:
            raise Unavailable("Reddit could not be reached. Check the connection and try again.") from None
        except RedditAPIException as error:
            raise Refused(f"Reddit refused ({error.items[0].error_type}).") from None
        except (LookupError, ValueError):  # prawcore trips on headers and tokens that it does not expect
            raise _garbled(path) from None
        _check_errors(answer)
        return answer


def _bad_sign_in() -> PbpError:
    return SignInRefused(
        "Reddit refused the sign-in. Check client_id and username under [reddit], and the PBP_REDDIT_ secrets;"
        " an account with two-factor sign-in needs a refresh token."
    )


def _garbled(path: str) -> PbpError:
    if path == _COMMENT:
        return OutcomeUnknown("Reddit's answer could not be read")
    return Unavailable("Reddit's answer could not be read. Try again later.")


def _explain(error: ResponseException, path: str) -> PbpError:
    status = error.response.status_code
    signing_in = error.response.url.endswith("/access_token")
    if status == 429:
        return RateLimited(_seconds(error.response.headers.get("retry-after")) or _USUAL_WAIT)
    if status >= 500 or status == 408:
        return Unavailable(f"Reddit is failing (error {status}). Try again later.")
    if signing_in or status == 401:
        return _bad_sign_in()
    if isinstance(error, InsufficientScope):
        return Refused("The refresh token lacks a permission that pbp needs. See docs/watch.md for the list.")
    if isinstance(error, Redirect):
        return _Moved(error.path)
    if status == 404:
        return Refused("Reddit has no such thread (error 404). It may have been deleted; check the link.")
    if status >= 400:
        refusal = Forbidden if status == 403 else Refused
        return refusal(f"Reddit refused (error {status}). Check that the account may use that subreddit.")
    return _garbled(path)


def _check_errors(answer: Any) -> None:
    """Reddit reports most refusals inside a 200."""
    body = answer.get("json") if isinstance(answer, dict) else None
    if not isinstance(body, dict) or not body.get("errors"):
        return
    kind, message = body["errors"][0][:2]
    if kind != "RATELIMIT":
        raise Refused(f"Reddit refused ({kind}).")
    stated = re.search(rf"(\d+) ({'|'.join(_SECONDS_IN)})", message or "")
    in_words = int(stated[1]) * _SECONDS_IN[stated[2]] if stated else None
    raise RateLimited((_seconds(body.get("ratelimit")) or in_words or _USUAL_WAIT) + 1)


def _seconds(value: Any) -> float | None:
    try:
        return float(value) if 0 < float(value) < math.inf else None
    except (TypeError, ValueError):
        return None
