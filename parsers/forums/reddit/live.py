"""Every comment of a live Reddit thread, however deep.

This walks the raw JSON, because PRAW's `replace_more` drops comments past its limit and fails on repeated ones.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from parsers.forums.reddit.client import RedditClient, Refused, Thing, Unavailable
from parsers.forums.reddit.links import ThreadLink
from parsers.forums.reddit.listings import thread_from_things
from pbp.model.thread import MAX_POSTS, Thread

_BATCH = 100  # the most ids that Reddit takes in one request
_PLACEHOLDERS = ("[deleted]", "[removed]")


@dataclass(frozen=True, slots=True)
class LiveThread:
    """A thread, with the raw things that it was made from."""

    link: ThreadLink
    thread: Thread
    submission: Thing
    comments: tuple[Thing, ...]

    @property
    def closed(self) -> str | None:
        """Why nobody can reply here, if that is so."""
        if self.submission.get("selftext") in _PLACEHOLDERS:
            return "deleted"
        return next((state for state in ("locked", "archived") if self.submission.get(state)), None)


def read_thread(client: RedditClient, link: ThreadLink) -> LiveThread:
    walk = _Walk(client, link.post)
    try:
        submission = walk.open(link.comment)
        if link.comment and link.comment not in walk.comments:
            raise Refused("That comment is gone from Reddit. Link to the post, or to another comment.")
        walk.finish()
    except (LookupError, TypeError, AttributeError, ValueError):
        raise Unavailable("Reddit's answer was not a thread. Try again, or save the page from your browser.") from None
    comments = tuple(walk.comments.values())
    thread = thread_from_things(submission, comments, scene=link.comment, missing=walk.missing())
    return LiveThread(link, thread, submission, comments)


class _Walk:
    def __init__(self, client: RedditClient, post: str) -> None:
        self.comments: dict[str, Thing] = {}
        self._client = client
        self._post = post
        self._promised: dict[str, None] = {}  # ids that "load more" stubs have named, in order
        self._to_load: deque[str] = deque()
        self._to_check: deque[str] = deque()
        self._cut_off: set[str] = set()  # comments whose replies lie behind "continue this thread"
        self._to_open: deque[str] = deque()
        self._expected_replies: set[str] = set()

    def open(self, comment: str | None) -> Thing:
        path = f"/comments/{self._post}/" + (f"_/{comment}" if comment else "")
        post, comments = self._client.get(path, limit=2048, sort="old")
        self._take(comments["data"]["children"])
        return dict(post["data"]["children"][0]["data"])

    def finish(self) -> None:
        """Each id is asked for a bounded number of times, so this ends whatever Reddit answers."""
        while len(self.comments) <= MAX_POSTS:
            if self._to_open:
                self.open(self._to_open.popleft())
            elif batch := self._absent(self._to_load):
                self._load(batch)
            elif batch := self._absent(self._to_check):
                self._check(batch)
            else:
                return
        raise Refused(f"That thread has over {MAX_POSTS:,} comments. Link to the comment where the fight starts.")

    def missing(self) -> tuple[str, ...]:
        answered = {comment["parent_id"][3:] for comment in self.comments.values()}
        unread = len(self._expected_replies - answered)
        return (f"the replies to {unread} comment{'s' * (unread > 1)}",) if unread else ()

    def _absent(self, queue: deque[str]) -> list[str]:
        batch: list[str] = []
        while queue and len(batch) < _BATCH:
            if (comment := queue.popleft()) not in self.comments:
                batch.append(comment)
        return batch

    def _load(self, ids: list[str]) -> None:
        answer = self._client.post("/api/morechildren/", children=",".join(ids), link_id=f"t3_{self._post}", sort="old")
        before = len(self.comments)
        things = answer["json"]["data"]["things"]
        self._take(things)
        # Reddit answers part of a batch and names the rest in new stubs.
        named = {child for thing in things if thing["kind"] == "more" for child in thing["data"]["children"]}
        for comment in ids:
            (self._to_load if comment in named and len(self.comments) > before else self._to_check).append(comment)

    def _check(self, ids: list[str]) -> None:
        """A comment that was promised and not sent is usually deleted, but only Reddit can say so."""
        for thing in self._client.get("/api/info/", id=",".join(f"t1_{each}" for each in ids))["data"]["children"]:
            if thing["data"]["body"] not in _PLACEHOLDERS:
                self._take([thing])
                self._continue_at(thing["data"]["id"])

    def _take(self, things: Iterable[dict[str, Any]]) -> None:
        stack = list(things)[::-1]
        while stack:
            thing = stack.pop()
            data = dict(thing["data"])
            if thing["kind"] == "more":
                self._take_stub(data)
            elif thing["kind"] == "t1":
                if replies := data.pop("replies", None):
                    stack += replies["data"]["children"][::-1]
                self.comments.setdefault(data["id"], data)

    def _take_stub(self, stub: Thing) -> None:
        fresh = [comment for comment in stub["children"] if comment not in self._promised]
        self._promised |= dict.fromkeys(fresh)
        self._to_load += fresh
        if not stub["children"] and stub["parent_id"].startswith("t1_"):
            self._expected_replies.add(stub["parent_id"][3:])
            self._continue_at(stub["parent_id"][3:])

    def _continue_at(self, comment: str) -> None:
        if comment not in self._cut_off:
            self._cut_off.add(comment)
            self._to_open.append(comment)
