"""Auditing a record: under the sheets that it began with, its moderators' rulings, and with its edits noted."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.archive.edits import Read, edit_notices, gone_notice, with_notices
from pbp.archive.record import Record
from pbp.auditing import audit_thread
from pbp.model.audit import Audit, AuditedPost
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread
from pbp.rules.loading import load_rule_set

LEFT_OUT = "This post has gone from the thread since it was archived, and no longer counts."
STILL_COUNTED = "The last copy added ends before this post. It may be an old copy, so the rest still counts."


def ruled(record: Record) -> Record:
    """The record with a fresh audit, and the rules that it used."""
    audit = audit_record(record)
    tables = load_rule_set(audit.rules, record.board.house).tables
    return replace(record, ruled=replace(audit, thread=record.heading), tables=tables)


def audit_record(record: Record) -> Audit:
    last = record.last_present
    gone = [entry.post for entry in record.entries if entry.gone and not entry.post.deleted]
    # A post that was deleted and written again must not count twice.
    left_out = {post.number: post for post in gone if post.number < last or record.entries[post.number - 1].proved_gone}
    posts = (replace(p, text="", quotes=(), deleted=True) if p.number in left_out else p for p in record.thread.posts)
    sheets = (*record.sheets, *record.pinned)
    audit = audit_thread(replace(record.heading, posts=tuple(posts)), sheets, record.board, rulings=record.rulings)
    shown = (
        AuditedPost(left_out[p.post.number], p.round, voided=True) if p.post.number in left_out else p
        for p in audit.posts
    )
    read = reader(audit, record.board)
    notices = [notice for entry in record.entries for notice in edit_notices(entry, entry.post.number, read)]
    notices += [gone_notice(post, post.number, read, what=LEFT_OUT) for post in left_out.values()]
    counted = [post for post in gone if post.number not in left_out]
    notices += [gone_notice(post, post.number, read, what=STILL_COUNTED) for post in counted[:1]]
    compared = {entry.post.number for entry in record.entries if entry.seen_unedited}
    return with_notices(replace(audit, thread=record.thread, posts=tuple(shown)), notices, compared)


def hiding(record: Record, names: Sequence[str]) -> Audit:
    """The fight as it was ruled, with `names` hidden too."""
    audit = record.audit
    if set(names) <= set(record.board.hidden):
        return audit
    # Only the replay knows whom a part of a name, or "*", stands for.
    today = audit_record(replace(record, board=replace(record.board, hidden=tuple(names))))
    return replace(audit, hidden=tuple(dict.fromkeys((*audit.hidden, *today.hidden))))


def reader(audit: Audit, board: Board) -> Read:
    """Reads one version of a post with the names and rules of its fight."""
    board = replace(board, rules=audit.rules)

    def read(post: Post) -> AuditedPost:
        return audit_thread(Thread((replace(post, number=1),)), audit.sheets, board).posts[0]

    return read


def with_cast(record: Record, sheets: Sequence[Sheet]) -> Record:
    """A fight keeps the sheets that it began with. Only a character who had none gains one."""
    known = {sheet.name.casefold() for sheet in (*record.sheets, *record.pinned)}
    return replace(record, sheets=(*record.sheets, *(s for s in sheets if s.name.casefold() not in known)))


def outdated(record: Record, sheets: Sequence[Sheet]) -> tuple[str, ...]:
    """The characters in the fight whose kept sheet differs from the one in `sheets`."""
    kept = {sheet.name.casefold(): sheet for sheet in (*record.sheets, *record.pinned)}
    fighters = {standing.name.casefold() for standing in record.audit.standings}
    pairs = ((sheet, kept.get(sheet.name.casefold(), sheet)) for sheet in sheets if sheet.name.casefold() in fighters)
    # A player's name may have been erased from the kept one.
    return tuple(new.name for new, old in pairs if replace(old, player=new.player) != new)


def with_board(record: Record, board: Board) -> Record:
    """Whatever `board` leaves unsaid stays as it was, so that adding a page needs none of the first one's flags."""
    old = record.board
    rules = board if board.rules or board.house else old
    return replace(
        record,
        board=replace(
            board,
            rules=rules.rules or old.rules,
            house=rules.house,
            moderators=board.moderators or old.moderators,
            bots=board.bots or old.bots,
            hidden=board.hidden or old.hidden,
        ),
    )


def with_posted_sheets_pinned(before: Record, after: Record) -> Record:
    """A sheet that was posted in the thread, and edited there, is kept as it first stood."""
    if sum(len(e.earlier) for e in after.entries) <= sum(len(e.earlier) for e in before.entries):
        return after
    given = {sheet.name for sheet in (*after.sheets, *after.pinned)}
    now = {sheet.name: sheet for sheet in audit_record(after).sheets}
    edited = (s for s in before.audit.sheets if s.name not in given and now.get(s.name, s) != s)
    return replace(after, pinned=(*after.pinned, *edited))
