"""A line of a post as its player wrote it, with each figure of its moves found among its numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from operator import methodcaller

from parsers.reading.habits import NUMBER, value_of
from parsers.reading.notation.parser import NotAMoveError, parse_move
from parsers.reading.text.lexicon import Lexicon
from pbp.model.answer import Answer
from pbp.model.audit import BETWEEN_MOVES, Audit, AuditedPost
from pbp.model.errors import PbpError
from pbp.model.move import Caveat, Figure, Unread, Wound
from pbp.model.thread import Post
from pbp.replay.rulings.answers import as_answered
from pbp.replay.rulings.stored import on_their_words
from pbp.web.decisions.move_roles import Stated, roles_of
from pbp.web.decisions.rulings import NO_MOVE, STALE, Stored

UNWRITTEN = -1  # where a figure starts that the post does not spell out


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A line of a post as its player wrote it, with any lines below that its last move runs on to."""

    post: Post
    lines: range
    start: int
    end: int
    moves: list[Stated]  # as they are read now, with each figure at its place in the player's words

    @property
    def numbers(self) -> list[Figure]:
        return [
            Figure(value_of(each[0]), *each.span()) for each in NUMBER.finditer(self.post.text, self.start, self.end)
        ]

    def pieces(self) -> Iterator[tuple[str, Figure | None]]:
        """Its text, as the words before each number and that number."""
        place = self.start
        for number in self.numbers:
            yield self.post.text[place : number.start], number
            place = number.end
        yield self.post.text[place : self.end], None


def moves_on(audit: Audit, number: int, line: int, stored: Stored, lexicon: Lexicon) -> list[Stated]:
    """As the line is read, with the moderator's answers on it."""
    own = (now for post, _, now in on_their_words(stored, audit.thread) if post.number == number)
    answers = [each for each in own if isinstance(each, Answer) and each.line == line]
    moves, count = [], 0
    for words in audit.posts[number - 1].lines[line - 1].reading.split(BETWEEN_MOVES):
        try:
            read = parse_move(words, 0, lexicon, partial(_present_name, audit))
        except NotAMoveError:  # an entrance, or no move at all
            continue
        places = range(count + 1, (count := count + len(read)) + 1)
        read = [
            as_answered(each, [a for a in answers if a.move in (None, at)])
            for at, each in zip(places, read, strict=True)
        ]
        if not isinstance(read[0], Unread | Caveat):
            moves.append(Stated(read[0], next((each for each in read[1:] if isinstance(each, Wound)), None)))
    return moves


def _present_name(audit: Audit, words: str) -> str:
    """A line's reading has the names from before any was merged or renamed."""
    name = words.strip('"')
    return name if name in audit.called("*") else dict(audit.nicknames).get(name, name)


def lines_of_a_move(audited: AuditedPost, line: int) -> range:
    """The line, with any that its move begins on or runs on to."""

    def runs_on(at: int) -> bool:
        read = audited.lines[at - 1]
        retyped = read.written is not None and audited.post.text[read.start : read.end] == NO_MOVE
        return retyped or (read.zone == "mechanics" and not read.reading)

    first = next((at for at in range(line, 1, -1) if not runs_on(at)), 1)
    return range(first, max(takewhile(runs_on, range(first + 1, len(audited.lines) + 1)), default=first) + 1)


def excerpt_at(audit: Audit, number: int, line: int, stored: Stored, lexicon: Lexicon) -> Excerpt:
    audited, post = audit.posts[number - 1], audit.thread.posts[number - 1]
    spans = [found.span() for found in re.finditer(r"[^\n]+", post.text) if found[0].strip()]
    if not 1 <= line <= min(len(spans), len(audited.lines)):
        raise PbpError(STALE)
    lines = lines_of_a_move(audited, line)
    excerpt = Excerpt(post, lines, spans[lines[0] - 1][0], spans[lines[-1] - 1][1], [])
    moves = moves_on(audit, number, lines[0], stored, lexicon)
    return replace(excerpt, moves=list(_placed(moves, excerpt.numbers)))


def _placed(moves: Sequence[Stated], free: list[Figure]) -> Iterator[Stated]:
    """The notation has no places, so each figure takes a free number of its value. Rows of dice choose first."""
    last = UNWRITTEN
    for stated, places in [(each, _take_row(each.roll.faces, free)) for each in moves]:
        for _, figure in roles_of(stated):
            alike = [each for each in free if each.value == abs(figure.value)]
            if alike and figure not in places:
                # A numeral sooner than a word, and then the first that follows the figure before.
                found = min(((each.end - each.start > 2, each.start < last, each.start), each) for each in alike)[1]
                free.remove(places.setdefault(figure, found))
            last = places[figure].start if figure in places else last
        yield stated.changed(methodcaller("with_figures", partial(_at, places)))


def _take_row(faces: Sequence[Figure], free: list[Figure]) -> dict[Figure, Figure]:
    rows = (free[at : at + len(faces)] for at in range(len(free)))
    row = next((row for row in rows if [each.value for each in row] == [face.value for face in faces]), [])
    free[:] = [each for each in free if each not in row]
    return dict(zip(faces, row, strict=False))


def _at(places: Mapping[Figure, Figure], figure: Figure) -> Figure:
    return replace(places.get(figure, Figure(0, UNWRITTEN, UNWRITTEN)), value=figure.value)
