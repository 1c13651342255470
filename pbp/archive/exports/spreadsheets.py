"""Fights as CSV, one row an action."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from pbp.archive.audits import hiding
from pbp.archive.fights import title_of
from pbp.archive.record import StoredFight
from pbp.model.audit import Audit, AuditedAction
from pbp.model.finding import Finding

HEADINGS = (
    *("fight", "key", "complete", "round", "post", "posted", "author", "kind", "actor", "target"),
    *("pool", "difficulty", "dice", "successes", "resolved_pool", "resolved_successes", "mistakes", "quote", "url"),
)
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_csv(records: Iterable[StoredFight], hidden: Sequence[str] = ()) -> Iterator[str]:
    yield _lines([HEADINGS])
    for record in records:
        yield _lines(_rows(record, hiding(record, hidden)))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_inert, row) for row in rows)
    return out.getvalue()


def _rows(record: StoredFight, audit: Audit) -> Iterator[tuple[object, ...]]:
    title = title_of(record)
    # One character's ratings can be worked back from another's damage pool or wound penalty.
    secret = any(standing.name in audit.hidden for standing in audit.standings)
    mistakes = audit.mistakes
    for audited in audit.posts:
        post = audited.post
        slips = [finding for finding in mistakes if finding.post == post.number]
        for action in audited.actions:
            yield (
                *(title, record.key, audit.thread.complete, audited.round, post.number),
                *(post.posted and post.posted.isoformat(), post.author, action.kind, action.actor, action.target),
                *(action.pool, action.difficulty, " ".join(map(str, action.dice or ())), action.successes),
                *((None, None) if secret else (action.resolved_pool, action.resolved_successes)),
                " ".join(slip.rule for slip in slips if _concerns(slip, action, post.text)),
                *(action.quote, post.url),
            )


def _concerns(finding: Finding, action: AuditedAction, text: str) -> bool:
    start = text.find(action.quote)
    if finding.span and start >= 0:
        return start <= finding.span[0] < start + len(action.quote)
    return bool(finding.quote) and (finding.quote in action.quote or action.quote in finding.quote)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. A leading apostrophe makes it show the text."""
    risky = isinstance(cell, str) and (cell.lstrip().startswith(FORMULA_STARTS) or cell.startswith(("\t", "\r")))
    return f"'{cell}" if risky else cell
