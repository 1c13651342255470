"""A thread as read in one pass, which can be audited as it stood at any of its posts."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from pbp.archive.comparison import audit_against
from pbp.archive.record import StoredFight
from pbp.auditing import audit_thread
from pbp.model.audit import Audit
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread
from pbp.watch.said import Present


@dataclass(frozen=True)
class WatchedFight:
    name: str  # in the ledger: a Reddit thread's own link, or any other thread's key
    thread: Thread
    sheets: tuple[Sheet, ...]
    board: Board
    record: StoredFight | None  # what the archive has kept of it: its first sheets, its rulings and its edits
    audits: dict[int, Audit] = field(default_factory=dict)  # those made so far, by their last post

    @property
    def title(self) -> str:
        return self.thread.title or self.name

    @property
    def whole(self) -> Audit:
        return self.audit(len(self.thread.posts))

    @cached_property
    def present(self) -> Present:
        return Present(self.whole, self.record)

    def audit(self, last: int) -> Audit:
        if last not in self.audits:
            self.audits[last] = self._audited(last)
        return self.audits[last]

    def _audited(self, last: int) -> Audit:
        thread = replace(self.thread, posts=self.thread.posts[:last], total=None)
        if self.record is None:
            return audit_thread(thread, self.sheets, self.board)
        return audit_against(self._record_until(self.record, last), thread, self.sheets, self.board)

    def _record_until(self, record: StoredFight, last: int) -> StoredFight:
        """Without the later posts, which would otherwise be reported as gone."""
        ids = {post.id for post in self.thread.posts[last:]}
        entries = tuple(takewhile(lambda entry: entry.post.id not in ids, record.entries))
        later = {name for entry in record.entries[len(entries) :] for name in (entry.post.url, str(entry.post.number))}
        return replace(record, entries=entries, rulings=tuple(r for r in record.rulings if r.post not in later))
