"""An audit of a thread as it stands, with what the archive remembers of it. Nothing is written."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pbp.auditor import audit_thread
from pbp.model.audit import Audit
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread


def audit_with_history(
    path: Path,
    thread: Thread,
    sheets: Sequence[Sheet],
    board: Board,
    since: int = 1,
    *,
    after: str | None = None,
    passed: str | None = None,
) -> Audit:
    """`after` names the stored fight that it carries on from, in place of any that the archive has for it."""
    check_passed(after, passed)
    if after is None and not (thread.key and path.exists()):
        return audit_thread(thread, sheets, board, since=since)
    # Imported here, since most audits have no archive and should start fast.
    from pbp.archive import audits, sequels
    from pbp.archive.comparison import audit_against
    from pbp.archive.record import StoredFight
    from pbp.archive.store import Archive

    with Archive(path, read_only=True) as archive:
        place = archive.place_of(thread)
        record = archive.find(place.key) if thread.key else None
        follows = record.follows if record else None
        if after is not None:
            follows = sequels.link(archive, place.key, after, passed)
        elif record:
            sequels.relink(archive, record)  # raises if its chain is broken
    if record:
        return audit_against(replace(record, follows=follows), thread, sheets, board, since, as_new=place.as_new)
    sheets = audits.sheets_of(StoredFight(thread, sheets=tuple(sheets), board=board, follows=follows))
    return audit_thread(thread, sheets, board, since=since)


def check_passed(after: str | None, passed: str | None) -> None:
    if passed is not None and after is None:
        raise PbpError("--passed is the time since an earlier fight. Name that fight with --after.")
