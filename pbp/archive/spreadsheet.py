"""Fights as CSV, one row an action."""

import csv
import io
from collections.abc import Iterable, Iterator

from pbp.archive.fights import title_of
from pbp.archive.record import Record
from pbp.model.audit import AuditedAction
from pbp.model.finding import Finding

HEADINGS = (
    *("fight", "key", "complete", "round", "post", "posted", "author", "kind", "actor", "target"),
    *("pool", "difficulty", "dice", "successes", "resolved_pool", "resolved_successes", "mistakes", "quote", "url"),
)
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_csv(records: Iterable[Record]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(HEADINGS)
    writer.writerows(map(_inert, row) for record in records for row in _rows(record))
    return out.getvalue()


def _rows(record: Record) -> Iterator[tuple[object, ...]]:
    audit, title = record.audit, title_of(record)
    mistakes = audit.mistakes
    for audited in audit.posts:
        post = audited.post
        slips = [finding for finding in mistakes if finding.post == post.number]
        for action in audited.actions:
            yield (
                *(title, record.key, audit.thread.complete, audited.round, post.number),
                *(post.posted and post.posted.isoformat(), post.author, action.kind, action.actor, action.target),
                *(action.pool, action.difficulty, " ".join(map(str, action.dice or ())), action.successes),
                *(action.resolved_pool, action.resolved_successes),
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
