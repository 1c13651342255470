"""All that the archive knows of one fight, as a row of the archive or a fight in a JSON export."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from parsers.forums.dates import aware
from pbp.files import codec
from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import Board, Ruling
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread


@dataclass(frozen=True, slots=True)
class Version:
    """What a post said before an edit."""

    text: str
    seen: datetime
    quotes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class StoredPost:
    """A post as last seen, and its past. One whose `post.deleted` is set holds only the place of an erased post."""

    post: Post
    seen: datetime  # when it was first seen with these words
    earlier: tuple[Version, ...] = ()  # oldest first
    gone: bool = False  # a copy that should hold it does not
    forgotten: bool = False  # erased by `forget`, so that no copy brings it back
    scrubbed: bool = False  # it repeated something erased, so its quotes, mentions and reply are no longer kept
    proved_gone: bool = False  # by a copy that cannot be an older one, so that only a live copy brings it back
    seen_unedited: bool = False  # before it had an edit mark, so its versions show all that the edit changed

    @property
    def versions(self) -> tuple[Version, ...]:
        return (*self.earlier, Version(self.post.text, self.seen, self.post.quotes))

    @property
    def when(self) -> datetime:
        """When it was posted or, for text with no dates, first archived."""
        return aware(self.post.posted or self.versions[0].seen)


@dataclass(frozen=True, slots=True)
class Follows:
    """The fight that another one begins from."""

    fight: str  # its key, or "" where the moderator has said that everyone starts fresh
    passed: str = ""  # the time between them, in the moderator's words
    seconds: int = 0
    left: Audit | None = None  # its sheets and standings when it was linked, so that no later change slips in unseen


@dataclass(frozen=True, slots=True)
class StoredFight:
    heading: Thread  # title, key, link and completeness; its posts are in `entries`
    entries: tuple[StoredPost, ...] = ()
    sheets: tuple[Sheet, ...] = ()  # as given
    pinned: tuple[Sheet, ...] = ()  # as first posted in the thread, where the post has since been edited
    board: Board = Board()  # noqa: RUF009 (frozen)
    rulings: tuple[Answer | Ruling, ...] = ()
    ruled: Audit | None = None  # with `heading` for its thread, so that the posts are not stored again
    tables: Mapping[str, Any] = field(default_factory=dict)  # of the rule set that `ruled` used, house rules included
    aliases: tuple[str, ...] = ()  # the keys of other copies that have joined it: a name, a forum's other address
    renamed: bool = False  # so that no copy's title replaces the moderator's
    follows: Follows | None = None

    @property
    def key(self) -> str:
        return self.heading.key or ""

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, *self.aliases)

    @property
    def last_present(self) -> int:
        """The number of the last post that has not gone."""
        return max((entry.post.number for entry in self.entries if not entry.gone), default=0)

    @property
    def thread(self) -> Thread:
        return replace(self.heading, posts=tuple(entry.post for entry in self.entries))

    @property
    def audit(self) -> Audit:
        """The fight as it was ruled."""
        return replace(self.ruled or Audit(self.heading, self.board.rules or ""), thread=self.thread)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def pack(record: StoredFight) -> tuple[dict[str, Any], str]:
    """As plain data. Many fights share one rule set, so its tables are left out, and their digest is given."""
    data = codec.encode(replace(record, tables={}))
    del data["tables"]
    return data, hashlib.sha256(json.dumps(record.tables, sort_keys=True).encode()).hexdigest()[:16]


def unpack(data: Mapping[str, Any], tables: object) -> StoredFight:
    return codec.decode(StoredFight, {**data, "tables": tables})
