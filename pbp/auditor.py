"""From a thread to its Audit: read, then replay. It reads only pbp's own data files, and uses no clock or network."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from parsers.reading.people.known_names import known_names
from parsers.reading.sheets.finder import find_sheets
from parsers.reading.tagger.questions import Tagger
from parsers.reading.thread import read_thread
from pbp.authorship import told_apart, with_display_names
from pbp.model.answer import Answer
from pbp.model.audit import Audit
from pbp.model.board import Board, Ruling
from pbp.model.finding import Finding
from pbp.model.move import COMBAT, Reading, Roll
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread, account_of
from pbp.replay.players.storytellers import signs_of_a_storyteller
from pbp.replay.rulings.in_force import Rulings, hindsight, posted_rulings
from pbp.replay.rulings.last_touches import with_left_out, with_own_words
from pbp.replay.rulings.new_names import new_names, recast, recast_sheets
from pbp.replay.rulings.stored import apply_stored, on_their_words, refusals
from pbp.replay.rulings.void_attacks import without_sequels
from pbp.replay.walk import Replay
from pbp.replay.wording import quote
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
    board = _without_ruled_names(board or Board(), thread, rulings)
    case = _Case(thread, sheets, board, rulings, tagger)
    audit = case.audit()
    for other in _other_boards(board, case, audit) if audit.mistakes else ():
        proved = set(map(_charge, _Case(thread, sheets, other, rulings, tagger).audit().mistakes))
        while case.doubt([each for each in audit.mistakes if _charge(each) not in proved]):
            audit = case.audit()
    audit = with_own_words(with_left_out(audit, case.stored.private))
    return _with_hidden(replace(audit, since=since), board.hidden, case.vocabulary.nicknames)


class _Case:
    """A thread as it reads under one board, with its rulings in force."""

    def __init__(
        self,
        thread: Thread,
        sheets: Sequence[Sheet],
        board: Board,
        rulings: Sequence[Answer | Ruling],
        tagger: Tagger | None,
    ) -> None:
        thread, self._on_authors = told_apart(thread, board.moderators)
        self._board = board = replace(board, moderators=with_display_names(board.moderators, thread))
        self.vocabulary = words = load_rule_set(board.rules or "diceless", board.house).vocabulary
        added = (str(each.stored) for each in on_their_words(rulings, thread) if each.stored.kind == "add")
        sheets = (*sheets, *(found.sheet for line in added for found in find_sheets(line, None, words)))

        def read(posts: Sequence[Post]) -> tuple[list[Reading], list[Sheet]]:
            return read_thread(posts, sheets, words, board.moderators, sums_that_come_out, tagger, board.lessons)

        self._as_written, cast = read(thread.posts)
        self._in_force = posted_rulings(thread, self._as_written, board.moderators)
        self.stored = apply_stored(self._in_force, rulings)
        self._readings = list(self._as_written)
        if self._in_force.posts_under("retype"):
            self._readings, cast = read(list(map(self._in_force.retyped, thread.posts)))
        self._rules = load_rule_set(board.rules or detect_rules(self._readings), board.house)
        names = self._in_force.new_names = new_names(self._readings, cast, self._in_force, board.moderators)
        self._as_written, self._readings = recast(self._as_written, names), recast(self._readings, names)
        self._cast = [with_homid_ratings(sheet, self._rules.forms) for sheet in recast_sheets(cast, names)]
        formerly = [(each, sheet.name) for sheet in cast for each in sheet.nicknames] + [(old, old) for old in names]
        self._nicknames = tuple((each, new) for each, name in formerly if (new := names.get(name, name)))

    def audit(self) -> Audit:
        in_force, on_voids = self._in_force, list[Finding]()
        if in_force.in_force:
            unruled = self._replay(self._as_written, in_force.answers_alone()).run()
            readings, on_voids = without_sequels(self._readings, unruled, in_force)
            audit = self._replay(readings, in_force).run(hindsight(in_force, unruled))
        else:
            audit = self._replay(self._readings, in_force).run()
        findings = (
            *self._on_authors,
            *self.stored.notices,
            *refusals(in_force, self.stored),
            *on_voids,
            *audit.findings,
        )
        unposted = [each for each in self.stored.unposted if isinstance(each, Ruling) or not in_force.refusal(each)]
        return replace(
            audit,
            findings=tuple(sorted(findings, key=lambda finding: finding.post)),
            detected=self._board.rules is None,
            sheets=tuple(self._cast),
            nicknames=self._nicknames,
            posted_rulings=tuple(self.stored.posted),
            unposted_rulings=tuple(each for each in unposted if isinstance(each, Ruling)),
            unposted_answers=tuple(each for each in unposted if isinstance(each, Answer)),
        )

    def _replay(self, readings: Sequence[Reading], rulings: Rulings) -> Replay:
        return Replay(readings, self._cast, self._rules, self._board, rulings)

    def doubt(self, mistakes: Sequence[Finding]) -> bool:
        """Take the moves that make them for guesses, so that they are asked about. False if that changes nothing."""
        before = list(self._readings)
        for mistake in mistakes:
            reading = self._readings[mistake.post - 1]
            moves = (
                replace(move, guessed=move.guessed | {"kind"})
                if quote(reading.post.text, *(move.sentences or (move.start, move.end))) == mistake.quote
                else move
                for move in reading.moves
            )
            self._readings[mistake.post - 1] = replace(reading, moves=tuple(moves))
        return self._readings != before


def _without_ruled_names(board: Board, thread: Thread, rulings: Sequence[Answer | Ruling]) -> Board:
    """Where a ruling merges or renames someone, it does the work of the lesson that it taught."""
    answers = (str(each) for each in rulings if isinstance(each, Answer))
    said = "\n".join((*answers, *(post.text for post in thread.posts)))

    def is_ruled(name: str) -> bool:
        return f"merge {name} into" in said or f"rename {name} to" in said

    return replace(board, lessons=tuple(each for each in board.lessons if not is_ruled(each.wording)))


def _other_boards(board: Board, case: _Case, audit: Audit) -> Iterator[Board]:
    """A mistake has to be one under each of these too: with nothing learnt, and with a likely Storyteller named."""
    habits = any(line.by_habit for post in audit.posts for line in post.lines)
    if habits or known_names(board.lessons, audit.thread.posts, audit.sheets):
        yield replace(board, lessons=())
    players = {account_of(audit.thread.posts[post - 1]) for post, each in case.stored.private if each.kind == "player"}
    accused = {account_of(audit.thread.posts[mistake.post - 1]) for mistake in audit.mistakes}
    for sign in () if board.moderators else signs_of_a_storyteller(audit):
        if sign.plays and account_of(sign.post) in accused - players:
            yield replace(board, moderators=(account_of(sign.post),))


def _charge(mistake: Finding) -> tuple[object, ...]:
    return mistake.post, mistake.rule, mistake.character, mistake.stated, mistake.expected


def detect_rules(readings: Sequence[Reading]) -> str:
    """Dice or a difficulty are a vote for `rolled`, and a halving for `diceless`. With no votes it is `diceless`."""
    votes = Counter(_vote(move) for reading in readings for move in reading.moves if isinstance(move, COMBAT))
    return "rolled" if votes["rolled"] >= max(votes["diceless"], 1) else "diceless"


def _vote(move: Roll) -> str | None:
    halved = "halved" in move.notes
    if move.faces or "no-dice-shown" in move.notes or (move.difficulty and not halved):
        return "rolled"
    return "diceless" if halved or (move.pool and move.successes) else None


def _with_hidden(audit: Audit, hidden: Sequence[str], boards_nicknames: Mapping[str, str]) -> Audit:
    """A character may be hidden by name, or by a nickname from their sheet or from the board."""
    boards = [(nickname, name) for nickname, whose in boards_nicknames.items() for name in audit.called(whose)]
    audit = replace(audit, nicknames=(*audit.nicknames, *boards))
    secret = {name for wanted in hidden for name in audit.called(wanted)}
    return replace(audit, hidden=tuple(name for name in audit.called("*") if name in secret))
