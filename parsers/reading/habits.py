"""An account's habits: wordings that a moderator has explained once, and that are read that way from then on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from parsers.reading.line_readings import explain_lines
from parsers.reading.moves.sequence import with_corrections
from parsers.reading.notation.parser import NotAMoveError, parse_move
from parsers.reading.people.roster import Roster, name_words
from parsers.reading.text.letters import fold
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.markup import without_markup
from parsers.reading.text.passage import kinds
from parsers.reading.text.zones import split_lines
from pbp.model.audit import BETWEEN_MOVES, LineReading
from pbp.model.board import Lesson
from pbp.model.move import Attack, Damage, Figure, Guess, Move, OtherRoll, Reading, Unread
from pbp.model.thread import Post, account_of

Span = tuple[int, int]

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = re.compile(rf"(?<!\d)(?<!\dd)\d{{1,2}}(?!\d)|\b(?:{'|'.join(_WORDS)})\b", re.IGNORECASE | re.ASCII)
_MOST_MATCHES = 20  # in one post

# A wording's slots: {1} is a number, {faces 1} a row of dice, and {name 1} a character.
SLOT = re.compile(r"\{((?:faces |name )?\d{1,2})\}")
_FILLS = {
    "": NUMBER.pattern,
    "faces": r"\d{1,2}(?:[ ,]{1,3}\d{1,2}){0,39}(?!\d)",
    "name": r"[^\W\d][\w'#-]{0,30}(?: [\w'#-]{1,30}){0,3}?\b",
}
# A wording is whole sentences, or a whole aside.
OPENS = r"(?:^|(?<=[.!?\"] )|(?<=\(\()|(?<=ooc:))[ *_(]{0,9}"
CLOSES = r"(?=[ *_).!]*$|[*_]*[.!] |[ *_]*\)\))"
# The kinds of word that any roll may have, and that so cannot tell one kind of move from another.
_ARITHMETIC = kinds(
    "attribute ability point form number plus minus equals total half rounded and dice pool successes difficulty roll "
    "wounds split net everyday i he you in of with the"
)
# What the reader says of its own reading, as opposed to what it saw in the post.
_OF_THE_READING = ("pool-or-result", "difficulty-or-pool", "by-account", "again")
_ACTOR: frozenset[Guess] = frozenset(("actor",))
_READABLE = ("story", "mechanics", "unread", "command")


def value_of(number: str) -> int:
    return int(number) if number.isdigit() else _WORDS.index(number.casefold())


def plain(text: str) -> str:
    """What a wording is matched against. Every letter keeps its place."""
    return without_markup(fold(text))[0]


def pattern_of(wording: str) -> re.Pattern[str]:
    pieces, slots = [], set()
    for piece in re.finditer(rf"{SLOT.pattern}|\w+|\S", wording):
        if (slot := piece[1]) and slot not in slots:
            slots.add(slot)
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
            for match in islice(pattern_of(lesson.wording).finditer(text), _MOST_MATCHES):
                reading = self._with_match(reading, lesson, match)
        return reading

    def _with_match(self, reading: Reading, lesson: Lesson, match: re.Match[str]) -> Reading:
        start, end = match.span("words")
        lines = [line for line in reading.lines if line.start < end and start < line.end]
        if not lines or any(line.zone not in _READABLE or line.by_habit for line in lines):
            return reading
        if re.search(r"\d", match.string[lines[0].start : start] + match.string[end : lines[-1].end]):
            return reading  # the line has figures that the habit does not explain
        displaced = [each for each in reading.moves if each.start < end and start < each.end]
        try:
            moves = [self._cast(move, match, displaced, reading.post) for move in self._moves(lesson, match)]
        except NotAMoveError:
            return reading
        sure = {each.kind for each in displaced if not isinstance(each, Unread) and "kind" not in each.guessed}
        if sure and sure.isdisjoint(move.kind for move in moves) and not self._tells_the_kind(lesson):
            return reading
        before = [each for each in reading.moves if each not in displaced and each.start < start]
        after = [each for each in reading.moves if each not in displaced and each.start >= start]
        written = split_lines(reading.post.text)
        together = [*before, *moves, *after]
        corrected = with_corrections(together, written)[len(before) : len(before) + len(moves)]
        together = [*before, *(self._roster.credit(move, reading.post) for move in corrected), *after]
        explained = {line.start: line for line in explain_lines(written, together, set(self._roster.characters))}

        def reread(line: LineReading) -> LineReading:
            return replace(explained[line.start], by_habit=True) if line in lines else line

        return replace(reading, moves=tuple(together), lines=tuple(map(reread, reading.lines)))

    def _tells_the_kind(self, lesson: Lesson) -> bool:
        entries = (self._lexicon.entry((word,)) for word in re.findall(r"[^\W\d]{3,}", SLOT.sub("", lesson.wording)))
        return any(entry is None or entry[0] not in _ARITHMETIC for entry in entries)

    def _moves(self, lesson: Lesson, match: re.Match[str]) -> Iterator[Move]:
        """The meaning with the post's own numbers and names in it. Each figure is marked where the player wrote it."""
        start, end = match.span("words")
        for meaning in filter(None, lesson.meaning.split(BETWEEN_MOVES)):
            line, places = self._filled(meaning, match)
            for move in parse_move(line, 0, self._lexicon, lambda words: words.strip('"')):
                placed = move.with_figures(partial(_placed, places, (start, end)))
                yield replace(placed, start=start, end=end, sentences=(start, end))

    def _filled(self, meaning: str, match: re.Match[str]) -> tuple[str, dict[int, Span]]:
        """A line of notation, and for each place in it that has one of the post's numbers, where that is."""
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
                for count, number in enumerate(NUMBER.finditer(match.string, *match.span(group))):
                    line += " " * bool(count)
                    places[len(line)] = number.span()
                    line += str(value_of(number[0]))
        return line, places

    def _named(self, words: str) -> str:
        own = name_words(words)
        alike = [name for name in self._roster.active if own and set(own) <= set(name_words(name))]
        names = self._roster.known_as(own) or alike
        if len(names) != 1:
            raise NotAMoveError(f'"{words}" names no one character')
        return names[0]

    def _cast(self, move: Move, match: re.Match[str], displaced: Sequence[Move], post: Post) -> Move:
        """A habit says nothing of those whom its words do not name, unless it is the account's own character."""
        named = {self._named(words) for slot, words in match.groupdict().items() if slot.startswith("_name")}
        own = self._roster.played_by(post) if self._roster.voice_of(post) == "player" else []
        read = next((each for each in displaced if each.kind == move.kind), next(iter(displaced), OtherRoll()))
        if move.actor not in (*named, *own):
            actor = read.actor or next(iter(own), None)
            is_new_character = [actor] == own and move.actor not in self._roster.active
            as_sure_as_read = read.kind == move.kind and read.actor is not None and "actor" not in read.guessed
            guessed = move.guessed if is_new_character or as_sure_as_read else move.guessed | _ACTOR
            move = replace(move, actor=actor, stand_ins=read.stand_ins, guessed=guessed)
        if read.kind == move.kind:  # the story around the habit's words may say more
            move = replace(move, notes=move.notes | read.notes.difference(_OF_THE_READING))
            if isinstance(read, Attack | Damage) and read.weapon[:1].isalpha() and "weapon" not in read.guessed:
                move = move if read.weapon in match[0] else move.like(move, weapon=read.weapon)
        if move.other not in named:
            other = read.other if read.kind == move.kind and read.other != move.actor else None
            move = replace(move.against(other), guessed=move.guessed | (read.guessed & {"target"} if other else set()))
        return move


def _placed(places: Mapping[int, Span], whole: Span, figure: Figure) -> Figure:
    return Figure(figure.value, *places.get(figure.start, whole))
