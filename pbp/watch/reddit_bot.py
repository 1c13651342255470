"""The bot's own account on Reddit: its comments, and the mentions of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from parsers.forums.reddit.client import RedditClient, Thing
from parsers.forums.reddit.links import ShareLink, ThreadLink, link_at, read_link


@dataclass(frozen=True, slots=True)
class Mention:
    """An unread comment that may be a summons. Only the comment in its thread can settle that."""

    post: str
    comment: str
    subreddit: str
    made: float


class Bot:
    def __init__(self, client: RedditClient, username: str | None) -> None:
        self.client = client
        self._username = username
        self._links: dict[ThreadLink | ShareLink, ThreadLink] = {}

    @cached_property
    def name(self) -> str:
        """As Reddit has it, since a refresh token can belong to another account than the settings name."""
        return self.client.account() if self.client.signed_in else self._username or ""

    def link(self, url: str) -> ThreadLink:
        if (link := read_link(url)) not in self._links:
            self._links[link] = self.client.resolve(link)
        return self._links[link]

    def own(self, comments: Iterable[Thing]) -> list[Thing]:
        name = self.name.casefold()
        return [comment for comment in comments if name and str(comment.get("author")).casefold() == name]

    def history(self, post: str, newer_than: float) -> list[Thing]:
        """Its comments under a post, with those that a moderator or a filter has hidden from the thread."""
        if not self.name:
            return []
        comments = self.client.listing(f"/user/{self.name}/comments/", newer_than, sort="new")
        return [comment for comment in comments if comment["link_id"] == f"t3_{post}"]

    def mentions(self, newer_than: float) -> list[Mention]:
        """From all unread mail: Reddit does not list it as a mention if it answers the bot."""
        found = []
        for item in self.client.listing("/message/unread/", newer_than):
            words = item["body"].replace("\\", "").casefold()
            link = link_at(item["context"].partition("?")[0]) if item.get("was_comment") else None
            if link and f"u/{self.name}".casefold() in words and "audit" in words:
                found.append(Mention(link.post, item["id"], item["subreddit"], item["created_utc"]))
        return found[::-1]

    def mark_read(self, mention: Mention) -> None:
        self.client.post("/api/read_message/", id=f"t1_{mention.comment}")
