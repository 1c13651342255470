"""A moderator's word on a post: an answer, a ruling, a corrected move, and the undoing of any of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from flask import Blueprint, Response, request

from parsers.reading.people.roster import name_words
from pbp.archive.record import StoredFight
from pbp.model.answer import Answer
from pbp.model.board import Lesson, Ruling
from pbp.model.errors import PbpError
from pbp.model.game import DAMAGE_TYPES, FORMS, FUELS, POINTS
from pbp.model.move import Figure
from pbp.model.thread import Post, account_name, account_of
from pbp.replay.rulings.answers import as_answered
from pbp.replay.rulings.in_force import withdrawal
from pbp.replay.rulings.stored import anchored
from pbp.web.decisions import corrections, rulings
from pbp.web.decisions.decision import Decision, deciding
from pbp.web.decisions.excerpts import UNWRITTEN, Excerpt, excerpt_at
from pbp.web.decisions.lessons import habit_from, names_from
from pbp.web.decisions.move_roles import OPTIONS, ROLES, Stated, option_for, roles_of
from pbp.web.desk import DEMO, desk, fight_asked_for
from pbp.web.forms.fields import FieldError
from pbp.web.responses import page
from pbp.web.rule_book import RuleBook

routes = Blueprint("rulings", __name__, url_prefix="/fight")

_SAID = {
    "left-out": "Left out of the reply. The fight still goes on from the right figure.",
    "storyteller": "{author} is now a moderator, and the fight has been replayed.",
    "player": "Noted: {author} is not the Storyteller.",
    "answer": "Answered. The fight has been replayed.",
}
_KEPT = "Ruling kept. The fight has been replayed."


@routes.post("/rule")
def rule() -> Response:
    form = request.form
    kind, line = form.get("kind", ""), form.get("line", type=int)
    with deciding() as decision:
        post = decision.post()
        new = rulings.new_ruling(post, kind, line, form.get("text", ""))
        if kind == "storyteller":
            decision.seat([*decision.record.board.moderators, post.login or post.author])
        lessons = list(_taught_by(new, post, decision.record)) if isinstance(new, Answer) else []
        decision.rule([new], lessons)
        if kind == "retype" and line:
            _insist_on_a_move(decision, post, line)
        if kind == "storyteller" and decision.record.key != DEMO:
            desk().name_moderator(post.login or post.author)
    return decision.told(post, _SAID.get(kind, _KEPT).format(author=post.author) + _learnt(lessons, post))


@routes.post("/undo")
def undo() -> Response:
    with deciding() as decision:
        undone = rulings.with_followers(decision.record.rulings, request.form.get("id", ""))
        post = rulings.post_named(undone[0].post, decision.record.thread.posts) or Post("", "", 1)
        if undone[0].kind == "storyteller":
            decision.seat(_but(decision.record.board.moderators, post))
        said = "Undone, and what it taught is forgotten." if decision.undo(undone, post) else "Undone."
        if undone[0].kind == "storyteller" and decision.record.key != DEMO:
            desk().change({("moderators",): _but(desk().board().moderators, post) or None})
    if withdrawal(undone[0]) in decision.audit.unposted_rulings:
        said += " It was posted, so the next reply takes it back."
    elif rulings.is_posted(undone[0], post, decision.audit):
        said = "It is posted by hand in the thread, and counts until you edit it out there."
    return decision.told(post, said)


@routes.get("/move")
def move() -> Response:
    """The form that corrects one of a line's moves, or adds one."""
    record = fight_asked_for()
    number = min(max(request.args.get("post", 1, type=int), 1), len(record.entries))
    excerpt = _excerpt(record, record.thread.posts[number - 1], request.args.get("line", 1, type=int))
    place = min(max(request.args.get("move", _move_at(excerpt), type=int), 0), len(excerpt.moves))
    stated = excerpt.moves[place] if place < len(excerpt.moves) else None
    roles = roles_of(stated) if stated else []
    audit = record.audit
    named = (name for each in excerpt.moves for name in (each.move.actor, each.move.other) if name and name != "?")
    return page(
        "move",
        record=record,
        excerpt=excerpt,
        place=place,
        stated=stated,
        actor=stated.move.actor if stated else _last_actor(record, excerpt.post),
        kind=option_for(stated.move) if stated else None,
        kinds=OPTIONS,
        roles=ROLES,
        marked={figure.start: role for role, figure in roles},
        unwritten=[(role, abs(figure.value)) for role, figure in roles if figure.start == UNWRITTEN],
        names=list(dict.fromkeys((*audit.called("*"), *named))),
        rules=RuleBook(record),
        lists={"form": FORMS, "point": POINTS + FUELS, "damage_type": DAMAGE_TYPES},
        typed=corrections.in_notation(excerpt.moves, audit, number) if excerpt.moves else "",
        naming=rulings.naming,
    )


@routes.post("/move")
def correct() -> Response:
    form = request.form
    with deciding() as decision:
        post, audit = decision.post(), decision.audit
        excerpt = _excerpt(decision.record, post, form.get("line", 0, type=int))
        place = min(max(form.get("move", 0, type=int), 0), len(excerpt.moves))
        old = excerpt.moves[place] if place < len(excerpt.moves) else None
        new = corrections.corrected(old, form, list(_roles(excerpt)))
        moves = corrections.with_correction(excerpt.moves, place, new)
        lessons = list(_lessons(old, new, moves, excerpt, decision.record)) if new and form.get("learn") else []
        decision.rule(_rulings_for(moves, excerpt, decision.record), lessons)
        if moves:
            _insist_on_a_move(decision, post, excerpt.lines[0])
    again = sum(line.by_habit for each in decision.audit.posts for line in each.lines)
    again -= sum(line.by_habit for each in audit.posts for line in each.lines)
    others = f" It changed the reading of {again} more {'line' if again == 1 else 'lines'}." if again > 0 else ""
    return decision.told(post, f"Corrected, and the fight has been replayed.{_learnt(lessons, post)}{others}")


def _excerpt(record: StoredFight, post: Post, line: int) -> Excerpt:
    return excerpt_at(record.audit, post.number, line, record.rulings, RuleBook(record).lexicon)


def _move_at(excerpt: Excerpt) -> int:
    """The one that holds the figure in question."""
    at = request.args.get("at", type=int)
    starts = [[figure.start for _, figure in roles_of(each)] for each in excerpt.moves]
    near = [min((abs(start - at) for start in own if start != UNWRITTEN), default=999) for own in starts] if at else []
    return near.index(min(near)) if near else 0


def _last_actor(record: StoredFight, post: Post) -> str | None:
    own = (each for each in record.audit.posts if account_of(each.post) == account_of(post))
    nearest = sorted(own, key=lambda each: abs(each.post.number - post.number))
    return next((action.actor for each in nearest for action in each.actions if action.actor), None)


def _roles(excerpt: Excerpt) -> Iterator[tuple[str, Figure]]:
    form = request.form
    yield from ((form.get(f"number-{number.start}", ""), number) for number in excerpt.numbers)
    for role, value in zip(form.getlist("extra-role"), map(str.strip, form.getlist("extra")), strict=False):
        if value and not (value.isascii() and value.isdigit() and len(value) < 3):
            raise FieldError("extra", "Type a whole number from 0 to 99.")
        if value:
            yield role, Figure(int(value), UNWRITTEN, UNWRITTEN)


def _rulings_for(moves: Sequence[Stated], excerpt: Excerpt, record: StoredFight) -> list[Answer | Ruling]:
    post, (first, *rest) = excerpt.post, excerpt.lines
    read = record.audit.posts[post.number - 1].lines[first - 1]
    if not moves and not read.reading:
        raise PbpError("pbp reads no move there already.")
    if not moves and read.written is None:
        return [anchored(Answer("talk", rulings.name_of(post), "", first), post)]
    retyped = rulings.retyping(post, first, corrections.in_notation(moves, record.audit, post.number))
    return [retyped, *(rulings.retyping(post, line, rulings.NO_MOVE) for line in rest)]


def _insist_on_a_move(decision: Decision, post: Post, line: int) -> None:
    read = decision.audit.posts[post.number - 1].lines[line - 1 : line]
    if not read or read[0].zone not in ("mechanics", "command") or not read[0].reading:
        example = "Wenna attacks Osk with claw: 4 + 3 = 7 dice, 4 successes"
        raise FieldError("text", f"pbp can read no move in that, so nothing was changed. One that it can: {example}")


def _lessons(
    old: Stated | None, new: Stated, moves: Sequence[Stated], excerpt: Excerpt, record: StoredFight
) -> Iterator[Lesson]:
    """A move that is only given to somebody else says nothing new of how its account writes."""
    if old:
        yield from names_from(old.move, new.move, excerpt, record.audit)
        recast = corrections.recast(old.move, new.move)
        if Stated(replace(recast, notes=new.move.notes), old.wound).line == new.line:
            return
    if habit := habit_from(excerpt, moves, record.audit):
        yield habit


def _taught_by(answer: Answer, post: Post, record: StoredFight) -> Iterator[Lesson]:
    if answer.kind in ("by", "against", "with") and answer.line and name_words(answer.name):
        excerpt = _excerpt(record, post, answer.line)
        if len(excerpt.moves) == 1:
            old = excerpt.moves[0]
            new = Stated(as_answered(old.move, [answer]), old.wound)
            yield from names_from(old.move, new.move, excerpt, record.audit)
            if answer.kind == "with" and (habit := habit_from(excerpt, [new], record.audit)):
                yield habit


def _learnt(lessons: Sequence[Lesson], post: Post) -> str:
    learnt = (
        f"how {post.author} words this" if each.kind == "habit" else f"that “{each.wording}” is {each.meaning}"
        for each in lessons
    )
    return f" pbp has learnt {' and '.join(learnt)}." if lessons else ""


def _but(moderators: Sequence[str], post: Post) -> list[str]:
    return [each for each in moderators if account_name(each) != account_of(post)]
