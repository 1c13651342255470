"""From a thread to its Audit: read it, then replay it. Nothing here touches a disk, a clock or a network."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from parsers.reading.tagger.questions import Tagger
from parsers.reading.thread import read_thread
from pbp.authorship import told_apart, with_display_names
from pbp.model.action import Action, Reading
from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import Board, Ruling
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread
from pbp.replay.rulings import hindsight, posted_rulings
from pbp.replay.stated import COMBAT
from pbp.replay.walk import Replay
from pbp.rules.checksum import sums_that_come_out
from pbp.rules.homid import with_homid_ratings
from pbp.rules.loading import load_rule_set


def audit_thread(
    thread: Thread,
    sheets: Sequence[Sheet] = (),
    board: Board | None = None,
    *,
    rulings: Sequence[Answer | Ruling] = (),
    since: int = 1,
    tagger: Tagger | None = None,
) -> Audit:
    """`rulings` are a moderator's, made outside the thread."""
    board = board or Board()
    thread, on_authors = told_apart(thread, board.moderators)
    board = replace(board, moderators=with_display_names(board.moderators, thread))
    vocabulary = load_rule_set(board.rules or "diceless", board.house).vocabulary
    as_written, cast = read_thread(thread.posts, sheets, vocabulary, board.moderators, sums_that_come_out, tagger)
    in_force = posted_rulings(thread, as_written, board.moderators)
    unposted = tuple(ruling for ruling in rulings if in_force.add(ruling))
    readings = as_written
    if in_force.posts_under("retype"):
        readings, cast = read_thread(
            list(map(in_force.retyped, thread.posts)), sheets, vocabulary, board.moderators, sums_that_come_out, tagger
        )
    rules = load_rule_set(board.rules or detect_rules(readings), board.house)
    cast = [with_homid_ratings(sheet, rules.forms) for sheet in cast]
    replay = Replay(readings, cast, rules, board, in_force)
    if in_force.in_force:
        unruled = Replay(as_written, cast, rules, board, in_force.answers_alone()).run()
        audit = replay.run(hindsight(in_force, unruled))
    else:
        audit = replay.run()
    audit = replace(
        audit,
        findings=tuple(sorted((*on_authors, *audit.findings), key=lambda finding: finding.post)),
        detected=board.rules is None,
        sheets=tuple(cast),
        unposted_rulings=tuple(each for each in unposted if isinstance(each, Ruling)),
        unposted_answers=tuple(each for each in unposted if isinstance(each, Answer) and not in_force.refusal(each)),
        since=since,
    )
    return _with_hidden(audit, board.hidden, vocabulary.nicknames)


def detect_rules(readings: Sequence[Reading]) -> str:
    """Dice or a difficulty are a vote for `rolled`, and a halving for `diceless`. With no votes it is `diceless`."""
    votes = Counter(_vote(action) for reading in readings for action in reading.actions if action.kind in COMBAT)
    return "rolled" if votes["rolled"] >= max(votes["diceless"], 1) else "diceless"


def _vote(action: Action) -> str | None:
    halved = "halved" in action.notes
    if action.faces or "no-dice-shown" in action.notes or (action.difficulty and not halved):
        return "rolled"
    return "diceless" if halved or (action.pool and action.successes) else None


def _with_hidden(audit: Audit, hidden: Sequence[str], boards_nicknames: Mapping[str, str]) -> Audit:
    """A character may be hidden by name, or by a nickname from their sheet or from the board."""
    audit = replace(audit, nicknames=tuple((each, sheet.name) for sheet in audit.sheets for each in sheet.nicknames))
    boards = [(nickname, name) for nickname, whose in boards_nicknames.items() for name in audit.called(whose)]
    audit = replace(audit, nicknames=(*audit.nicknames, *boards))
    secret = {name for wanted in hidden for name in audit.called(wanted)}
    return replace(audit, hidden=tuple(name for name in audit.called("*") if name in secret))
