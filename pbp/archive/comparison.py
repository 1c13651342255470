"""Auditing one copy of a thread against its record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parsers.forums.sites import SITES
from pbp.archive import audits
from pbp.archive.edits import RULE, Read, edit_notices, gone_notice, with_notices
from pbp.archive.merges import filled_from, line_up, renumbered, with_copy
from pbp.archive.record import StoredFight, StoredPost, now
from pbp.auditor import audit_thread
from pbp.model.audit import Audit
from pbp.model.board import Board
from pbp.model.finding import Finding
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread


def audit_against(
    record: StoredFight, copy: Thread, sheets: Sequence[Sheet], board: Board, since: int = 1, *, as_new: bool = False
) -> Audit:
    """Only the copy's posts are audited, under the fight's kept sheets and rulings."""
    seen, copy = now(), filled_from(record, copy)
    merged = audits.with_cast(with_copy(record, copy, seen, as_new=as_new), sheets)
    merged = audits.with_posted_sheets_pinned(record, merged)
    slots = line_up(record.entries, [StoredPost(post, seen) for post in copy.posts], as_new=as_new)
    pairs = [(entry, new.post if new else None) for entry, (_, new) in zip(merged.entries, slots, strict=True)]
    rulings = renumbered(merged.rulings, ((entry.post.number, post.number if post else None) for entry, post in pairs))
    audit = audit_thread(copy, audits.sheets_of(replace(merged, board=board)), board, rulings=rulings, since=since)
    notices = list(_notices(pairs, copy, audits.reader(audit, board)))
    notices += [_kept_sheet(name) for name in audits.outdated(merged, sheets)]
    return with_notices(audit, notices, {post.number for entry, post in pairs if post and entry.seen_unedited})


def _notices(pairs: Sequence[tuple[StoredPost, Post | None]], copy: Thread, read: Read) -> Iterator[Finding]:
    passed = 0  # posts of the copy so far
    for entry, post in pairs:
        if post:
            passed = post.number
        if post and (not entry.gone or entry.proved_gone):
            if post.text == entry.post.text or entry.scrubbed:  # if not, the copy is from before the edit
                yield from edit_notices(entry, post.number, read)
        elif entry.gone and not entry.post.deleted:
            number = passed if post else min(passed + 1, len(copy.posts))
            place = "here" if post else "before this one" if number > passed else "after this one"
            what = f"The archive has a post by {entry.post.author} {place}, which this copy should hold and does not."
            withheld = Finding(number, "notice", RULE, what)
            yield withheld if SITES[copy.site].erases else gone_notice(entry.post, number, read, what=what)
            if not post and passed == len(copy.posts):  # one notice for all that an old copy lacks at its end
                return


def _kept_sheet(name: str) -> Finding:
    """On the first post, so that replies to new posts do not repeat it."""
    message = (
        f"{name}'s sheet has changed since this fight was archived, and the one that it began with was used. "
        "To use the new one, archive the thread with --afresh."
    )
    return Finding(1, "notice", "trait-value", message, character=name)
