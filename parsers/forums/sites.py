"""How each site behaves, so that the archive and the watcher need name none."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from parsers.forums.copies.merge import Copy
from parsers.forums.reddit.links import ThreadLink, is_reddit, read_link
from parsers.forums.reddit.thread import RedditCopy, without_slug
from pbp.model.thread import Post, Site

AnyCopy = Copy | RedditCopy


@dataclass(frozen=True, slots=True)
class SiteTraits:
    paged: bool = False  # its posts run in order over numbered pages
    branching: bool = False  # its posts are a tree, so one that was not loaded can belong at any point in time
    many_hosts: bool = False  # one thread may be found at more than one address
    erases: bool = False  # what it deletes must be erased, and never shown again
    takes_replies: bool = False  # pbp can post there, under the post that it answers
    markup: Literal["bbcode", "markdown"] = "bbcode"
    full_name: Callable[[Post], str] | None = None  # where a post's id is unique beyond one forum
    untitled: Callable[[str | None], str | None] = lambda link: link  # a link without a title that may have to go


SITES: dict[Site, SiteTraits] = {
    "text": SiteTraits(),
    "proboards": SiteTraits(paged=True, many_hosts=True),
    "reddit": SiteTraits(
        branching=True,
        erases=True,
        takes_replies=True,
        markup="markdown",
        full_name=lambda post: f"{'t1' if post.parent else 't3'}_{post.id}",
        untitled=without_slug,
    ),
}


def copy_key(copy: AnyCopy) -> str | None:
    return copy.thread.key if isinstance(copy, Copy) else f"reddit:{copy.post_id}"


def ledger_name(key: str) -> str:
    """What the watcher files a thread's answers under, given the thread's key."""
    site, _, ids = key.partition(":")
    return ThreadLink(*ids.split(":")[:2]).url if site == "reddit" else key


def thread_key(name: str) -> str:
    """The reverse of `ledger_name`."""
    link = read_link(name) if is_reddit(name) else None
    return ":".join(filter(None, ("reddit", link.post, link.comment))) if isinstance(link, ThreadLink) else name
