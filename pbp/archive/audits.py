"""Auditing a record: under the sheets that it began with, its moderators' rulings, and with its edits noted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from pbp.archive.edits import Read, edit_notices, gone_notice, with_notices
from pbp.archive.record import StoredFight
from pbp.auditor import audit_thread
from pbp.chronicle import carried_on
from pbp.files import codec
from pbp.model.audit import Audit, AuditedPost
from pbp.model.board import Board
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread
from pbp.rules.loading import load_rule_set

LEFT_OUT = "This post has gone from the thread since it was archived, and no longer counts."
STILL_COUNTED = "The last copy added ends before this post. It may be an old copy, so the rest still counts."


def ruled(record: StoredFight) -> StoredFight:
    """The record with a fresh audit, and the rules that it used."""
    audit = audit_record(record)
    record = replace(record, ruled=replace(audit, thread=record.heading))
    return replace(record, tables=tables_for(record))


def tables_for(record: StoredFight) -> Mapping[str, Any]:
    """Its rule set and house rules, as this release has them."""
    return load_rule_set(record.audit.rules, record.board.house).tables


def audit_record(record: StoredFight) -> Audit:
    last = record.last_present
    gone = [entry.post for entry in record.entries if entry.gone and not entry.post.deleted]
    # A post that was deleted and written again must not count twice.
    left_out = {post.number: post for post in gone if post.number < last or record.entries[post.number - 1].proved_gone}
    posts = (replace(p, text="", quotes=(), deleted=True) if p.number in left_out else p for p in record.thread.posts)
    sheets = sheets_of(record)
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


def sheets_of(record: StoredFight) -> tuple[Sheet, ...]:
    """With what each character brings from the fight before."""
    sheets, follows = (*record.sheets, *record.pinned), record.follows
    if not (follows and follows.left):
        return sheets
    rules = load_rule_set(record.board.rules or follows.left.rules, record.board.house)
    return carried_on(sheets, follows.left, timedelta(seconds=follows.seconds), rules)


def hiding(record: StoredFight, names: Sequence[str]) -> Audit:
    """The fight as it was ruled, with `names` hidden too."""
    audit = record.audit
    if set(names) <= set(record.board.hidden):
        return audit
    return replace(audit, hidden=tuple(dict.fromkeys((*audit.hidden, *with_hidden(record, names).audit.hidden))))


def with_hidden(record: StoredFight, names: Sequence[str]) -> StoredFight:
    """Hiding `names` and nobody else, and otherwise as it was ruled."""
    if tuple(names) == record.board.hidden:
        return record
    record = replace(record, board=replace(record.board, hidden=tuple(names)))
    # Only the replay knows whom a part of a name, or "*", stands for.
    return replace(record, ruled=record.ruled and replace(record.ruled, hidden=audit_record(record).hidden))


def reader(audit: Audit, board: Board) -> Read:
    """Reads one version of a post with the names and rules of its fight."""
    board = replace(board, rules=audit.rules)

    def read(post: Post) -> AuditedPost:
        return audit_thread(Thread((replace(post, number=1),)), audit.sheets, board).posts[0]

    return read


def with_cast(record: StoredFight, sheets: Sequence[Sheet]) -> StoredFight:
    """A fight keeps the sheets that it began with. Only a character who had none gains one."""
    known = {sheet.name.casefold() for sheet in (*record.sheets, *record.pinned)}
    return replace(record, sheets=(*record.sheets, *(s for s in sheets if s.name.casefold() not in known)))


def outdated(record: StoredFight, sheets: Sequence[Sheet]) -> tuple[str, ...]:
    """The characters in the fight whose kept sheet differs from the one in `sheets`."""
    kept = {sheet.name.casefold(): sheet for sheet in (*record.sheets, *record.pinned)}
    fighters = {standing.name.casefold() for standing in record.audit.standings}
    pairs = ((sheet, kept.get(sheet.name.casefold(), sheet)) for sheet in sheets if sheet.name.casefold() in fighters)
    # A player's name may have been erased from the kept one.
    return tuple(new.name for new, old in pairs if replace(old, player=new.player) != new)


def kept_board(record: StoredFight, board: Board) -> Board:
    """A fight goes on under the rules that it began with. Who moderates and who is hidden are as `board` says."""
    old = record.board
    return replace(
        old,
        moderators=board.moderators or old.moderators,
        bots=board.bots or old.bots,
        hidden=board.hidden or old.hidden,
    )


def with_board(record: StoredFight, board: Board) -> StoredFight:
    """Whatever `board` leaves unsaid stays as it was, so that adding a page needs none of the first one's flags."""
    kept = kept_board(record, board)
    if board.rules or board.house:
        kept = replace(kept, rules=board.rules or kept.rules, house=board.house)
    return replace(record, board=replace(kept, lessons=tuple(dict.fromkeys((*kept.lessons, *board.lessons)))))


def has_other_rules(record: StoredFight, board: Board) -> bool:
    """Whether `board` names rules or house rules, and they are not the fight's."""
    ours, theirs = (codec.encode((each.rules or record.audit.rules, each.house)) for each in (record.board, board))
    return bool(board.rules or board.house) and ours != theirs


def begun_again(record: StoredFight, sheets: Sequence[Sheet], board: Board) -> StoredFight:
    """Under `sheets` and `board` in place of its own. The bot's accounts are known only to the watcher, and stay."""
    return replace(record, sheets=tuple(sheets), pinned=(), board=replace(board, bots=board.bots or record.board.bots))


def terms_of(record: StoredFight) -> StoredFight:
    """All that a ruling rests on but the posts, and the moderator's word on each."""
    board = replace(record.board, hidden=(), bots=())
    return StoredFight(
        Thread(()), (), record.sheets, record.pinned, board, tables=record.tables, follows=record.follows
    )


def with_posted_sheets_pinned(before: StoredFight, after: StoredFight) -> StoredFight:
    """A sheet that was posted in the thread, and edited there, is kept as it first stood."""
    if sum(len(e.earlier) for e in after.entries) <= sum(len(e.earlier) for e in before.entries):
        return after
    given = {sheet.name for sheet in (*after.sheets, *after.pinned)}
    now = {sheet.name: sheet for sheet in audit_record(after).sheets}
    edited = (s for s in before.audit.sheets if s.name not in given and now.get(s.name, s) != s)
    return replace(after, pinned=(*after.pinned, *(replace(sheet, carried=None) for sheet in edited)))
