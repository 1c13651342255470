"""What pbp has learnt: seeing it, forgetting it, and exporting the corrections that taught it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple, fields

from flask import Blueprint, Response, request, url_for

from pbp.model.board import Lesson
from pbp.model.errors import PbpError
from pbp.settings.lessons import read_lessons, write_lessons
from pbp.web.decisions.decision import deciding, without
from pbp.web.decisions.examples import examples
from pbp.web.decisions.lessons import about, current, in_words
from pbp.web.decisions.rulings import digest
from pbp.web.desk import DEMO, desk
from pbp.web.responses import go, page

routes = Blueprint("lessons", __name__, url_prefix="/learnt")

Lessons = tuple[Lesson, ...]


@routes.get("")
def show() -> Response:
    """The board's lessons, and with `key` that fight's own too."""
    key = request.args.get("key")
    forgotten = _sent(request.args.get("forgotten", "[]"))
    lessons = current(_known(key))
    return page(
        "lessons",
        key=key,
        habits=sorted((each for each in lessons if each.kind == "habit"), key=lambda each: each.account),
        names=[each for each in lessons if each.kind == "name"],
        forgotten=request.args.get("forgotten") if forgotten else None,
        id_of=_id_of,
        in_words=in_words,
    )


@routes.post("/forget")
def forget() -> Response:
    key = request.args.get("key")
    gone = [each for each in _known(key) if _id_of(each) == request.form.get("id")]
    if not gone:
        raise PbpError("That has been forgotten already. Reload the page.")
    _change(key, lambda lessons: without(lessons, gone))
    return go(url_for(".show", key=key, forgotten=json.dumps([astuple(gone[-1])])))


@routes.post("/recall")
def recall() -> Response:
    key, back = request.args.get("key"), _sent(request.form.get("forgotten", ""))
    _change(key, lambda lessons: (*without(lessons, back), *back))
    return go(url_for(".show", key=key))


@routes.post("/export")
def export() -> Response:
    """Shown before it is saved, so that the moderator can read it over."""
    key = request.args.get("key")
    with desk().archive(key, read_only=True) as archive:
        text = examples(archive.record(each.key) for each in archive.fights())
    if not text:
        raise PbpError("No move has been corrected yet, so there is nothing to export.")
    return page("examples", key=key, text=text)


def _known(key: str | None) -> Lessons:
    boards = () if key == DEMO else desk().board().lessons
    return (*boards, *(desk().record(key).board.lessons if key else ()))


def _change(key: str | None, change: Callable[[Sequence[Lesson]], Lessons]) -> None:
    if key is None:
        archive = desk().settings().archive
        write_lessons(archive, change(read_lessons(archive)))
        return
    with deciding() as decision:
        decision.for_the_board = change(decision.for_the_board)
        decision.store(decision.record.rulings, change(decision.record.board.lessons))


def _id_of(lesson: Lesson) -> str:
    return digest(about(lesson))


def _sent(text: str) -> Lessons:
    try:
        rows = json.loads(text)
        if all(len(row) == len(fields(Lesson)) and all(isinstance(each, str) for each in row) for row in rows):
            return tuple(Lesson(*row) for row in rows)
    except (ValueError, TypeError):
        pass
    raise PbpError("pbp cannot tell what was forgotten. Open the page of what it has learnt again.")
