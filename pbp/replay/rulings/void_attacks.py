"""What goes with a void attack: the defense, the soak and the wound that answered it in later posts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbp.model.answer import Answer
from pbp.model.audit import Audit, ExchangeResult
from pbp.model.finding import Choice, Finding, Question
from pbp.model.move import Caveat, Damage, Move, Reading, Response, Wound
from pbp.replay.rulings.answers import answers_on, place_of
from pbp.replay.rulings.in_force import Rulings


def without_sequels(
    readings: Sequence[Reading], unruled: Audit, rulings: Rulings
) -> tuple[list[Reading], list[Finding]]:
    """`unruled` has the blows as they were before any was void. A wound that may be another blow's is asked about."""
    readings, findings, voided = list(readings), [], rulings.posts_under("void")
    for blow in (blow for blow in unruled.exchanges if blow.post in voided and blow.attacker):
        for number in sorted(_posts_of(blow) - voided):
            reading = readings[number - 1]
            rivals = [each for each in unruled.exchanges if each.post not in voided and number in _posts_of(each)]
            own = [at for at, move in enumerate(reading.moves) if _answers(move, blow, rivals)]
            if any(isinstance(reading.moves[at], Wound) for at in own):
                message = f"The attack in post {blow.post} is void, so {blow.target}'s wound from it goes too."
                findings.append(Finding(number, "notice", "ruling", message, blow.target))
            elif blow.levels and number == blow.last_post:
                findings += _questions(reading, blow, rulings.answers.get(number, ()))
            # Each keeps its place, since answers count the moves of a line.
            moves = (_nothing(each) if at in own else each for at, each in enumerate(reading.moves))
            readings[number - 1] = replace(reading, moves=tuple(moves))
    return readings, findings


def _posts_of(blow: ExchangeResult) -> set[int]:
    return {blow.last_post, *(step.post for step in blow.steps)}


def _answers(move: Move, blow: ExchangeResult, rivals: Sequence[ExchangeResult]) -> bool:
    """Beyond doubt: no other blow at that character is answered in the post, or the move names this one's attacker."""
    if isinstance(move, Damage):
        return move.actor == blow.attacker and all(each.attacker != blow.attacker for each in rivals)
    others = [each.attacker for each in rivals if each.target == blow.target]
    named = move.other == blow.attacker and blow.attacker not in others
    return isinstance(move, Response) and move.actor == blow.target and (named or not others)


def _nothing(move: Move) -> Move:
    return Caveat(start=move.start, end=move.end)


def _questions(reading: Reading, blow: ExchangeResult, answers: Sequence[Answer]) -> Iterator[Finding]:
    post = reading.post
    wounds = {
        at: each for at, each in enumerate(reading.moves) if isinstance(each, Wound) and each.actor == blow.target
    }
    if not wounds or any(answers_on(reading, at, answers) for at in wounds):
        return
    place = max(wounds, key=lambda at: wounds[at].levels.value == blow.levels)
    name, where = post.url or str(post.number), place_of(reading, place)
    choices = (
        Choice("Yes: the wound goes", str(Answer("talk", name, "", *where))),
        Choice("No: it stays", str(Answer("right", name, "", *where))),
    )
    question = Question(f"Is this {blow.target}'s wound from the void attack in post {blow.post}?", choices)
    start, end = wounds[place].start, wounds[place].end
    found = Finding(post.number, "unchecked", "ruling", question.text, blow.target, question=question)
    yield replace(found, quote=post.text[start:end], span=(start, end))
