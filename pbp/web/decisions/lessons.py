"""What a correction teaches: how its account words that move, and whom a name stands for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from parsers.reading.habits import SLOT, pattern_of, plain
from parsers.reading.people.roster import name_words
from pbp.model.audit import BETWEEN_MOVES, Audit
from pbp.model.board import Lesson
from pbp.model.move import Figure, Move, Roll
from pbp.model.thread import account_of
from pbp.web.decisions.excerpts import UNWRITTEN, Excerpt
from pbp.web.decisions.move_roles import Stated, roles_of

Slots = dict[tuple[int, int], str]  # by the span of the words that each stands for

_LONGEST = 240
_STAND_IN = 9000  # a figure is printed as this and its slot's number, to be found again in the notation
_BEFORE_A_WORDING = re.compile(r'.*(?:\n|[.!?"] |\(\(|ooc:)', re.DOTALL)
_AFTER_A_WORDING = re.compile(r"[.!] |\)\)|\n|\Z")
# A note goes with a habit only if its wording holds this, since the rest may have come from the story around it.
_NOTES = {"halved": "", "willpower": r"\bwp|will", "specialty": "spec", "silver": "silver", "botch": "botch"}


def habit_from(excerpt: Excerpt, moves: Sequence[Stated], audit: Audit) -> Lesson | None:
    """None if the wording could not be known again."""
    if not moves or excerpt.post.guest:
        return None
    text = plain(excerpt.post.text)
    start, end = _wording_span(text, excerpt, moves)
    names = dict.fromkeys(name for each in moves for name in (each.move.actor, each.move.other) if name)
    mentions = {name: span for name in names if (span := _mention(name, audit, text, start, end))}
    slots = {span: f"name {count}" for count, span in enumerate(mentions.values(), 1)}
    _add_numbers(slots, text, excerpt, moves)
    wording = text[:end]
    for (opens, closes), slot in sorted(slots.items(), reverse=True):
        wording = f"{wording[:opens]}{{{slot}}}{wording[closes:]}"
    wording = " ".join(wording[start:].split()).strip(" *_(.!)")
    wording += ")" * (wording.count("(") > wording.count(")"))
    if not wording or len(wording) > _LONGEST:
        return None
    if not any(match.start() < end and start < match.end() for match in pattern_of(wording).finditer(text)):
        return None
    named = {name: slots[span] for name, span in mentions.items() if span in slots}
    meaning = BETWEEN_MOVES.join(_meaning(each, slots, named, wording) for each in moves)
    return Lesson("habit", wording, meaning, account_of(excerpt.post))


def _wording_span(text: str, excerpt: Excerpt, moves: Sequence[Stated]) -> tuple[int, int]:
    """The sentences that hold the numbers; or all of it, if a move rests on words that they may not hold."""
    starts = [[figure.start for _, figure in roles_of(each)] for each in moves]
    if not all(own and UNWRITTEN not in own for own in starts):
        return excerpt.start, excerpt.end
    used = {start for own in starts for start in own}
    placed = [each for each in excerpt.numbers if each.start in used or text[each.start].isdigit()]
    before = _BEFORE_A_WORDING.match(text, 0, min(each.start for each in placed))
    after = _AFTER_A_WORDING.search(text, max(each.end for each in placed))
    return before.end() if before else 0, after.start() if after else len(text)


def _mention(name: str, audit: Audit, text: str, start: int, end: int) -> tuple[int, int] | None:
    names = (name, *(nickname for nickname, whose in audit.nicknames if whose == name))
    words = [re.escape(word) for each in names for word in name_words(each)]
    first = "|".join(word for word in words if not word.isdigit()) or "(?!)"
    found = re.compile(rf"\b(?:the )?(?:{first})(?: (?:{'|'.join(words)}))*\b").search(text, start, end)
    return found.span() if found else None


def _add_numbers(slots: Slots, text: str, excerpt: Excerpt, moves: Sequence[Stated]) -> None:
    """The 2 of a halving stays as it is, and a row of dice may be of any length."""
    for count, each in enumerate(moves, 1):
        faces = each.roll.faces
        between = (text[one.end : other.start] for one, other in pairwise(faces))
        if len(faces) > 1 and faces[0].start != UNWRITTEN and all(re.fullmatch("[ ,]{1,3}", gap) for gap in between):
            slots[faces[0].start, faces[-1].end] = f"faces {count}"
    used = {figure.start for each in moves for _, figure in roles_of(each)}
    for count, number in enumerate(excerpt.numbers[:99], 1):
        is_halving = number.start not in used and text[: number.end].replace(" ", "").endswith("/2")
        is_a_figure = number.start in used or text[number.start].isdigit()  # "one" may be only a word
        if is_a_figure and not is_halving and _slot_at(slots, number) is None:
            slots[number.start, number.end] = str(count)


def _slot_at(slots: Slots, figure: Figure) -> str | None:
    return next((slot for (start, end), slot in slots.items() if start <= figure.start < end), None)


def _meaning(stated: Stated, slots: Slots, named: dict[str, str], wording: str) -> str:
    order = list(slots.values())

    def stand_in(figure: Figure) -> Figure:
        slot = _slot_at(slots, figure)
        if slot is None or slot.startswith("name"):
            return figure
        return replace(figure, value=(_STAND_IN + order.index(slot)) * (-1 if figure.value < 0 else 1))

    def general(move: Move) -> Move:
        move = move.with_figures(stand_in)
        notes = frozenset(note for note in move.notes if note in _NOTES and re.search(_NOTES[note], wording))
        actor, target = (
            f"N{_STAND_IN + order.index(named[name])}" if name in named else name for name in (move.actor, move.other)
        )
        faces = tuple(
            {face.value if face.value >= _STAND_IN else face: face for face in Roll.like(move).faces}.values()
        )
        target = target if move.other in named else None
        return move.like(move.against(target), actor=actor, notes=notes, faces=faces, stand_ins=(), ordinal=None)

    line = stated.changed(general).line
    return re.sub(r"\bN?(9\d{3})\b", lambda found: f"{{{order[int(found[1]) - _STAND_IN]}}}", line)


def names_from(old: Move, new: Move, excerpt: Excerpt, audit: Audit) -> Iterator[Lesson]:
    """A stranger whom only this account names, and whom the moderator takes for somebody else, is that somebody."""
    words = set(name_words(excerpt.post.text[excerpt.start : excerpt.end]))
    others = (post for post in audit.thread.posts if account_of(post) != account_of(excerpt.post))
    elsewhere = {word for post in others for word in name_words(post.text)}
    for was, now in ((old.actor, new.actor), (old.other, new.other)):
        if not was or not now or was in (new.actor, new.other, *(sheet.name for sheet in audit.sheets)):
            continue
        own = set(name_words(was))
        if own and own <= words and not own <= elsewhere and words.isdisjoint(name_words(now)):
            yield Lesson("name", was, now)


def current(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Of those on one wording, the latest counts."""
    return list({about(lesson): lesson for lesson in lessons}.values())


def about(lesson: Lesson) -> tuple[str, str, str]:
    return lesson.kind, lesson.account, lesson.wording.casefold()


def in_words(text: str) -> Iterator[tuple[str, str]]:
    """A wording or a meaning, as the words before each slot and a short label for that slot."""
    pieces = SLOT.split(text)
    for words, slot in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        what, _, count = slot.rpartition(" ")
        label = {"faces": "dice", "name": f"name {count}"}.get(what) or (
            count and chr(ord("a") + (int(count) - 1) % 26)
        )
        yield words, label
