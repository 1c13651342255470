"""An audit of a thread as it stands, with what the archive remembers of it. Nothing is written."""

from collections.abc import Sequence
from pathlib import Path

from pbp.auditing import audit_thread
from pbp.model.audit import Audit
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread


def audit_with_history(path: Path, thread: Thread, sheets: Sequence[Sheet], board: Board, since: int = 1) -> Audit:
    if thread.key and path.exists():
        # Imported here, since most audits have no archive and should start fast.
        from pbp.archive.comparing import audit_against
        from pbp.archive.store import Archive

        with Archive(path, read_only=True) as archive:
            place = archive.place_of(thread)
            record = archive.find(place.key)
        if record:
            return audit_against(record, thread, sheets, board, since, as_new=place.as_new)
    return audit_thread(thread, sheets, board, since=since)
