"""An account's habits: wordings that a moderator has explained once, and that are read that way from then on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from parsers.reading.corrections import with_corrections
from parsers.reading.explaining import explain_lines
from parsers.reading.notation.parser import NotAMoveError, parse_move
from parsers.reading.people.roster import Roster, name_words
from parsers.reading.text.folding import fold
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.markup import without_markup
from parsers.reading.text.zones import split_lines
from pbp.model.action import Action, Figure, Reading, Subtotal, Term
from pbp.model.audit import BETWEEN_MOVES, LineReading
from pbp.model.board import Lesson
from pbp.model.thread import Post, account_of

# A wording's slots: {1} is a number, {faces 1} a row of dice, and {name 1} a character.
SLOT = re.compile(r"\{((?:faces |name )?\d{1,2})\}")
_FILLS = {
    "": r"\d{1,2}(?!\d)",
    "faces": r"\d{1,2}(?:[ ,]{1,3}\d{1,2}){0,39}(?!\d)",
    "name": r"[^\W\d][\w'#-]{0,30}(?: [\w'#-]{1,30}){0,3}?\b",
}
# A wording is whole sentences, or a whole aside.
OPENS = r"(?:^|(?<=[.!?\"] )|(?<=\(\()|(?<=ooc:))[ *_(]{0,9}"
CLOSES = r"(?=[ *_).!]*$|[*_]*[.!] |[ *_]*\)\))"
_READABLE = ("story", "mechanics", "unread", "command")


def plain(text: str) -> str:
    """What a wording is matched against. Every letter keeps its place."""
    return without_markup(fold(text))[0]


def pattern_of(wording: str) -> re.Pattern[str]:
    pieces = []
    for piece in re.finditer(rf"{SLOT.pattern}|\w+|\S", wording):
        if slot := piece[1]:
            pieces.append(f"(?P<_{slot.replace(' ', '_')}>{_FILLS[slot.rpartition(' ')[0]]})")
        else:
            pieces.append(re.escape(piece[0]))
    body = r"\s{0,9}".join(pieces)
    return re.compile(f"{OPENS}(?P<words>{body}){CLOSES}", re.MULTILINE)


class Habits:
    def __init__(self, lessons: Sequence[Lesson], lexicon: Lexicon, roster: Roster) -> None:
        self._lessons = [lesson for lesson in lessons if lesson.kind == "habit"]
        self._lexicon, self._roster = lexicon, roster

    def applied(self, reading: Reading) -> Reading:
        post = reading.post
        own = [lesson for lesson in self._lessons if lesson.account == account_of(post) and not post.guest]
        text = plain(post.text) if own else ""
        for lesson in reversed(own):
            for match in pattern_of(lesson.wording).finditer(text):
                reading = self._with_match(reading, lesson, match)
        return reading

    def _with_match(self, reading: Reading, lesson: Lesson, match: re.Match[str]) -> Reading:
        start, end = match.span("words")
        lines = [line for line in reading.lines if line.start < end and start < line.end]
        if not lines or any(line.zone not in _READABLE or line.by_habit for line in lines):
            return reading
        if re.search(r"\d", match.string[lines[0].start : start] + match.string[end : lines[-1].end]):
            return reading  # the line has figures that the habit does not explain
        displaced = [action for action in reading.actions if action.start < end and start < action.end]
        try:
            moves = [self._cast(move, match, displaced, reading.post) for move in self._moves(lesson, match)]
        except NotAMoveError:
            return reading
        before = [action for action in reading.actions if action not in displaced and action.start < start]
        after = [action for action in reading.actions if action not in displaced and action.start >= start]
        written = split_lines(reading.post.text)
        actions = [*before, *moves, *after]
        corrected = with_corrections(actions, written)[len(before) : len(before) + len(moves)]
        actions = [*before, *(self._roster.credit(move, reading.post) for move in corrected), *after]
        explained = {line.start: line for line in explain_lines(written, actions, set(self._roster.characters))}

        def reread(line: LineReading) -> LineReading:
            return replace(explained[line.start], by_habit=True) if line in lines else line

        return replace(reading, actions=tuple(actions), lines=tuple(map(reread, reading.lines)))

    def _moves(self, lesson: Lesson, match: re.Match[str]) -> Iterator[Action]:
        """The meaning with the post's own numbers and names in it. Each figure is marked where the player wrote it."""
        start, end = match.span("words")
        for meaning in filter(None, lesson.meaning.split(BETWEEN_MOVES)):
            line, places = "", {}
            for at, piece in enumerate(SLOT.split(meaning)):
                group = f"_{piece.replace(' ', '_')}"
                if at % 2 == 0:
                    line += piece
                elif group not in match.groupdict():
                    raise NotAMoveError("its wording lacks a slot")
                elif piece.startswith("name"):
                    line += f'"{self._named(match[group])}"'
                else:
                    for count, number in enumerate(re.finditer(r"\d+", match[group])):
                        line += " " * bool(count)
                        places[len(line)] = match.start(group) + number.start(), match.start(group) + number.end()
                        line += number[0]
            for move in parse_move(line, 0, self._lexicon, lambda words: words.strip('"')):
                moved = {field.name: _moved(getattr(move, field.name), places, (start, end)) for field in fields(move)}
                yield replace(Action(**moved), start=start, end=end, sentences=(start, end))

    def _named(self, words: str) -> str:
        names = self._roster.known_as(name_words(words))
        if len(names) != 1:
            raise NotAMoveError(f'"{words}" names no one character')
        return names[0]

    def _cast(self, move: Action, match: re.Match[str], displaced: Sequence[Action], post: Post) -> Action:
        """A habit says nothing of those whom its words do not name, unless it is the account's own character."""
        named = {self._named(words) for slot, words in match.groupdict().items() if slot.startswith("_name")}
        own = self._roster.played_by(post) if self._roster.voice_of(post) == "player" else []
        read = next((each for each in displaced if each.kind == move.kind), next(iter(displaced), Action("roll", 0, 0)))
        if move.actor not in (*named, *own):
            actor = read.actor or next(iter(own), None)
            is_new_character = [actor] == own and move.actor not in self._roster.active
            as_sure_as_read = read.kind == move.kind and read.actor is not None and "actor" not in read.guessed
            guessed = move.guessed if is_new_character or as_sure_as_read else move.guessed | {"actor"}
            move = replace(move, actor=actor, stand_ins=read.stand_ins, guessed=guessed)
        if move.target not in named:
            target = read.target if read.kind == move.kind and read.target != move.actor else None
            move = replace(move, target=target, guessed=move.guessed | (read.guessed & {"target"} if target else set()))
        return move


def _moved(value: Any, places: Mapping[int, tuple[int, int]], whole: tuple[int, int]) -> Any:
    match value:
        case Figure():
            return Figure(value.value, *places.get(value.start, whole))
        case Term() | Subtotal():
            return replace(value, figure=_moved(value.figure, places, whole))
        case tuple():
            return tuple(_moved(each, places, whole) for each in value)
        case dict():
            return {name: _moved(each, places, whole) for name, each in value.items()}
    return value
