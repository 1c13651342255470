"""A fight's posts, whichever forum they came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Site = Literal["proboards", "reddit", "text"]

MAX_POSTS = 20_000
MAX_POST_LENGTH = 100_000

DELETED = "[deleted]"  # stands for an author or a title that has been erased
UNKNOWN_AUTHOR = "unknown"  # of pasted text with no heading

# A reply is everything from a line that starts with the first to a line that is the second.
REPLY_OPENS = "Combat audit:"
REPLY_CLOSES = "End of combat audit (pbp)"


@dataclass(frozen=True, slots=True)
class Post:
    """One post. `text` is its own words: the only markup left is [spoiler], [s] and undrawn dice tags."""

    author: str
    text: str
    number: int = 0
    id: str | None = None
    posted: datetime | None = None
    edited: bool = False
    url: str | None = None
    login: str | None = None  # the account's name, where `author` is a display name
    guest: bool = False  # nothing vouches for a guest's name, so a guest never moderates
    parent: str | None = None  # the id of the comment that this one answers
    deleted: bool = False  # the forum shows only a placeholder
    after_gap: bool = False  # posts just before this one are known to be missing
    quotes: tuple[str, ...] = ()  # what was taken out of `text` as somebody else's words
    page: int | None = None  # the forum's page that it was read from
    aside: bool = False  # from the fight's second thread (--with), so its own thread's pages never hold it
    edited_at: datetime | None = None
    unseen: bool = False  # the forum hid its words from whoever made this copy
    totals: tuple[int, int] | None = None  # the least and the most posts that its thread had when it was seen
    pasted: bool = False  # its heading is plain text, which anyone could have typed
    misplaced: bool = False  # its heading's date is out of order, so it may be a line of the post before
    signature: str = ""  # the last lines of pasted text, cut off as its author's signature


@dataclass(frozen=True, slots=True)
class Thread:
    """Posts in order, numbered from 1."""

    posts: tuple[Post, ...]
    title: str | None = None
    url: str | None = None
    site: Site = "text"
    key: str | None = None  # the same for every copy of one thread; pasted text has none until it is named
    missing: tuple[str, ...] = ()  # what this copy is known to lack, such as "page 2 of 3"
    total: int | None = None  # how many posts the forum says that there are
    pages: int | None = None  # how many pages the forum spreads them over
    page_size: int | None = None  # how many posts fill a page

    @property
    def complete(self) -> bool:
        return not self.missing


def account_name(name: str) -> str:
    """The same for every way of writing one account."""
    return name.casefold().lstrip("@").removeprefix("u/")


def account_of(post: Post) -> str:
    """The login, where the source gives one: anyone can change their display name."""
    return account_name(post.login or post.author)


def accounts_of(post: Post) -> set[str]:
    """Every name that a sheet or a player may call the account by."""
    return {account_name(name) for name in (post.author, post.login) if name}


def is_moderator(post: Post, moderators: Iterable[str]) -> bool:
    return not (post.guest or post.misplaced) and account_of(post) in map(account_name, moderators)
