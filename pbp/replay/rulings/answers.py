"""Which move a moderator's answer is about, and what it makes of that move."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pbp.model.action import Action, Reading
from pbp.model.answer import Answer
from pbp.model.sheet import Sheet
from pbp.replay.rulings.in_force import Rulings
from pbp.replay.stated import named_target


def place_of(reading: Reading, place: int) -> tuple[int, int | None]:
    """An action's non-blank line, and which of that line's moves it is if there are several."""
    text, start = reading.post.text, reading.actions[place].start
    opens = text.rfind("\n", 0, start) + 1
    closes = text.find("\n", start) % (len(text) + 1)
    line = 1 + sum(bool(each.strip()) for each in text[:opens].split("\n"))
    beside = [at for at, action in enumerate(reading.actions) if opens <= action.start <= closes]
    return line, beside.index(place) + 1 if len(beside) > 1 else None


def accepted(rulings: Rulings, reading: Reading, names: Collection[str]) -> list[Answer]:
    """The answers on a post's moves, with names as in the standings. `rulings` is told why any other is refused."""
    answers = []
    for answer in rulings.answers.get(reading.post.number, ()):
        if answer.is_decree:
            continue
        fitting = meant(rulings.present_name(answer.name), names) if answer.kind in ("by", "against") else [answer.name]
        on_a_move = any(answers_on(reading, place, [answer]) for place in range(len(reading.actions)))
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
    for action in (action for reading in readings for action in reading.actions):
        if "ruled" not in action.notes:
            names.update(filter(None, (action.actor, named_target(action), *action.stand_ins)))
        if isinstance(added := action.ruling, Answer) and added.kind == "add" and not added.text:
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


def as_answered(action: Action, answers: Iterable[Answer]) -> Action:
    for answer in answers:
        if answer.kind == "by":
            target = None if action.target == answer.name else action.target
            guessed, notes = action.guessed - {"actor"}, action.notes - {"by-account"}
            action = replace(action, actor=answer.name, target=target, stand_ins=(), guessed=guessed, notes=notes)
        elif answer.kind == "against":
            action = replace(action, target=answer.name, guessed=action.guessed - {"target"})
        elif answer.kind == "with" and action.kind in ("attack", "damage"):
            action = replace(action, what=answer.name.lower(), guessed=action.guessed - {"weapon"})
        elif answer.kind == "slip":
            action = replace(action, guessed=frozenset())
        elif answer.kind == "right":
            action = replace(action, guessed=action.guessed - {"kind", "figures"})
        elif answer.kind == "talk":
            action = Action("remark", action.start, action.end)  # so that no look ahead in the post finds it
    return action
