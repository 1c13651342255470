"""An audit, as a pure function of posts, sheets and a board's rules."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.reading.thread import read_thread
from pbp.model.action import Reading
from pbp.model.audit import Audit
from pbp.model.board import Board, Ruling
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread
from pbp.replay.rulings import Rulings, posted_rulings, without_hindsight
from pbp.replay.walk import Replay
from pbp.rules.homid import with_homid_ratings
from pbp.rules.loading import load_rule_set

_EXCHANGE = ("attack", "defense", "damage", "soak")


def audit_thread(
    thread: Thread, sheets: Sequence[Sheet] = (), board: Board | None = None, *, rulings: Sequence[Ruling] = (), since: int = 1
) -> Audit:
    """`rulings` are a moderator's, made outside the thread."""
    board = board or Board()
    vocabulary = load_rule_set(board.rules or "diceless", board.house).vocabulary
    readings, cast = read_thread(thread.posts, sheets, vocabulary, board.moderators)
    in_force = posted_rulings(thread, readings, board.moderators)
    unposted = tuple(ruling for ruling in rulings if in_force.add(ruling))
    as_written = readings
    if any(ruling.kind == "retype" for ruling in in_force.in_force.values()):
        readings, cast = read_thread([_retyped(post, in_force) for post in thread.posts], sheets, vocabulary, board.moderators)
    rules = load_rule_set(board.rules or detect_rules(readings), board.house)
    cast = [with_homid_ratings(sheet, rules.forms) for sheet in cast]
    audit = Replay(readings, cast, rules, board, in_force).run()
    if in_force.in_force and audit.mistakes:
        audit = without_hindsight(audit, Replay(as_written, cast, rules, board, Rulings(thread)).run(), in_force)
    names = [standing.name for standing in (*audit.standings, *audit.onlookers)]
    hidden = tuple(name for name in names if any(_is_called(name, each) for each in board.hidden))
    return replace(audit, detected=board.rules is None, sheets=tuple(cast), hidden=hidden, unposted_rulings=unposted, since=since)


def detect_rules(readings: Sequence[Reading]) -> str:
    """Dice or a difficulty are a vote for `rolled`, and a halving for `diceless`. With no votes it is `diceless`."""
    rolled = diceless = 0
    for action in (action for reading in readings for action in reading.actions if action.kind in _EXCHANGE):
        if action.faces or "no-dice-shown" in action.notes or (action.difficulty and "halved" not in action.notes):
            rolled += 1
        elif "halved" in action.notes or (action.pool and action.successes):
            diceless += 1
    return "rolled" if rolled and rolled >= diceless else "diceless"


def _retyped(post: Post, rulings: Rulings) -> Post:
    lines = post.text.split("\n")
    places = [place for place, line in enumerate(lines) if line.strip()]
    for number, place in enumerate(places, 1):
        if ruling := rulings.in_force.get(("retype", post.number, number)):
            lines[place] = ruling.text or "-"
    return replace(post, text="\n".join(lines))


def _is_called(name: str, wanted: str) -> bool:
    return wanted == "*" or set(wanted.casefold().split()) <= set(name.casefold().split())
