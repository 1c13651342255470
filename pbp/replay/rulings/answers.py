"""Which move a moderator's answer is about, and what it makes of that move."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pbp.model.answer import Answer
from pbp.model.move import Attack, Caveat, Damage, Decree, Move, Reading, RulingLine
from pbp.model.sheet import Sheet
from pbp.replay.rulings.in_force import Rulings
from pbp.replay.stated import named_target


def place_of(reading: Reading, place: int) -> tuple[int, int | None]:
    """A move's non-blank line, and which of that line's moves it is if there are several."""
    text, start = reading.post.text, reading.moves[place].start
    opens = text.rfind("\n", 0, start) + 1
    closes = text.find("\n", start) % (len(text) + 1)
    line = 1 + sum(bool(each.strip()) for each in text[:opens].split("\n"))
    beside = [at for at, move in enumerate(reading.moves) if opens <= move.start <= closes]
    return line, beside.index(place) + 1 if len(beside) > 1 else None


def accepted(rulings: Rulings, reading: Reading, names: Collection[str]) -> list[Answer]:
    """The answers on a post's moves, with names as in the standings. `rulings` is told why any other is refused."""
    answers = []
    for answer in rulings.answers.get(reading.post.number, ()):
        if answer.is_decree:
            continue
        fitting = meant(rulings.present_name(answer.name), names) if answer.kind in ("by", "against") else [answer.name]
        on_a_move = any(answers_on(reading, place, [answer]) for place in range(len(reading.moves)))
        if len(fitting) != 1:
            rulings.refusals[answer] = "That name does not fit just one character."
        elif not on_a_move:
            rulings.refusals[answer] = "I read no move there."
        else:
            answers.append(replace(answer, name=fitting[0]))
    return answers


def names_in(readings: Iterable[Reading], cast: Iterable[Sheet]) -> set[str]:
    """Everyone whom a ruling may name: those with a sheet or in a move, and those whom a ruling has added."""
    names = {sheet.name for sheet in cast}
    for move in (move for reading in readings for move in reading.moves):
        if "ruled" not in move.notes:
            names.update(filter(None, (move.actor, named_target(move), *move.stand_ins)))
        added = move.ruling if isinstance(move, RulingLine | Decree) else None
        if isinstance(added, Answer) and added.kind == "add" and not added.text:
            names.update(meant(added.name, names) or [added.name])
    return names


def meant(name: str, names: Collection[str]) -> list[str]:
    words = set(name.casefold().split()) - {"the"}
    exact = [each for each in names if each == name] or [each for each in names if each.casefold() == name.casefold()]
    return exact or [each for each in sorted(names) if words and words <= set(each.casefold().split())]


def answers_on(reading: Reading, place: int, answers: Sequence[Answer]) -> list[Answer]:
    """`answers` are those on its post."""
    if not answers:
        return []
    line, move = place_of(reading, place)
    return [answer for answer in answers if answer.line == line and answer.move in (None, move or 1)]


def as_answered(move: Move, answers: Iterable[Answer]) -> Move:
    for answer in answers:
        if answer.kind == "by":
            move = move.against(None) if move.other == answer.name else move
            guessed, notes = move.guessed - {"actor"}, move.notes - {"by-account"}
            move = replace(move, actor=answer.name, stand_ins=(), guessed=guessed, notes=notes)
        elif answer.kind == "against":
            move = replace(move.against(answer.name), guessed=move.guessed - {"target"})
        elif answer.kind == "with" and isinstance(move, Attack | Damage):
            move = replace(move, weapon=answer.name.lower(), guessed=move.guessed - {"weapon"})
        elif answer.kind == "slip":
            move = replace(move, guessed=frozenset())
        elif answer.kind == "right":
            move = replace(move, guessed=move.guessed - {"kind", "figures"})
        elif answer.kind == "talk":
            move = Caveat(start=move.start, end=move.end)  # so that no look ahead in the post finds it
    return move
