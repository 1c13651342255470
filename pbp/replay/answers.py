"""Which move a moderator's answer is about, and what it makes of that move."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pbp.model.action import Action, Reading
from pbp.model.answer import Answer
from pbp.replay.rulings import Rulings


def place_of(reading: Reading, place: int) -> tuple[int, int | None]:
    """An action's non-blank line, and which of that line's moves it is if there are several."""
    text, start = reading.post.text, reading.actions[place].start
    opens = text.rfind("\n", 0, start) + 1
    closes = text.find("\n", start) % (len(text) + 1)
    line = 1 + sum(bool(each.strip()) for each in text[:opens].split("\n"))
    beside = [at for at, action in enumerate(reading.actions) if opens <= action.start <= closes]
    return line, beside.index(place) + 1 if len(beside) > 1 else None


def accepted(rulings: Rulings, reading: Reading, names: Collection[str]) -> list[Answer]:
    """The answers on a post, with names as in the standings. `rulings` is told why any other is refused."""
    answers = []
    for answer in rulings.answers.get(reading.post.number, ()):
        meant = _meant(answer.name, names) if answer.kind in ("by", "against", "wounds") else [answer.name]
        on_a_move = any(answers_on(reading, place, [answer]) for place in range(len(reading.actions)))
        if len(meant) != 1:
            rulings.refusals[answer] = "That name does not fit just one character."
        elif not on_a_move and answer.kind != "wounds":
            rulings.refusals[answer] = "I read no move there."
        else:
            answers.append(replace(answer, name=meant[0]))
    return answers


def _meant(name: str, names: Collection[str]) -> list[str]:
    words = set(name.casefold().split())
    exact = [each for each in names if each == name] or [each for each in names if each.casefold() == name.casefold()]
    return exact or [each for each in names if words <= set(each.casefold().split())]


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
