"""Your board: the rule set, the moderators and the sheets."""

from flask import Blueprint, Response, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from pbp.model.errors import PbpError
from pbp.model.game import PHYSICAL, POINTS
from pbp.remembered import RULES_CHOICES
from pbp.sheet_texts import read_sheets, sheet_texts
from pbp.web.answers import go, page, uploads
from pbp.web.desk import desk
from pbp.web.memory import new_secret

routes = Blueprint("board", __name__, url_prefix="/board")


@routes.get("")
def show() -> Response:
    vocabulary = desk().vocabulary()
    return page(
        "board",
        board=desk().board(),
        settings=desk().settings(),
        texts=[(kept, *read_sheets(kept, vocabulary)) for kept in desk().memory.read().sheets],
        filed=desk().filed_sheets(),
        in_use=desk().sheets(),
        physical=PHYSICAL,
        points=POINTS,
        back=request.args.get("back"),
        done=request.args.get("done"),
    )


@routes.post("")
def save() -> AnyResponse:
    """What matches the settings file is left to it, so that a later change to the file still counts."""
    filed = desk().settings().board
    rules = next((choice for choice in RULES_CHOICES if choice == request.form.get("rules")), None)
    if rules is None:
        raise PbpError("Choose one of the three rule sets.")
    moderators, hidden = _names("moderators"), _names("hidden")
    with desk().memory.changing() as remembered:
        remembered.rules = None if rules == (filed.rules or "detect") else rules
        remembered.moderators = None if moderators == list(filed.moderators) else moderators
        remembered.hidden = None if hidden == list(filed.hidden) else hidden
    return _done("board")


@routes.post("/sheets")
def change_sheets() -> AnyResponse:
    """Add sheets. Given an `id`, they take the place of that text; with `remove`, nothing does."""
    vocabulary, id, removing = desk().vocabulary(), request.form.get("id"), "remove" in request.form
    documents = [] if removing else uploads()
    if not documents and not removing:
        raise PbpError("There is no sheet here yet. Paste one, or choose a file.")
    with desk().memory.changing() as remembered:
        texts = remembered.sheets
        place = next((place for place, kept in enumerate(texts) if kept.id == id), len(texts))
        if place < len(texts):  # a sheet with no name of its own goes by its file's
            documents = [(texts[place].name, data) for _, data in documents]
        texts[place : place + 1] = [text for name, data in documents for text in sheet_texts(name, data, vocabulary)]
    return _done("sheets")


@routes.post("/new-key")
def new_key() -> AnyResponse:
    with desk().memory.changing() as remembered:
        remembered.bookmarklet_key = new_secret()
    return _done("key")


def _names(field: str) -> list[str]:
    """One a line. A name on a forum may hold a comma."""
    names = (" ".join(line.split()) for line in request.form.get(field, "").splitlines())
    return list(dict.fromkeys(filter(None, names)))


def _done(part: str) -> AnyResponse:
    return go(url_for(".show", back=request.args.get("back"), done=part, _anchor=part))
