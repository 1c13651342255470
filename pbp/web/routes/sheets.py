"""Your board's character sheets: adding, editing and removing their text, and mending what was understood."""

from flask import Blueprint, Response, abort, request, url_for

from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.rules.homid import with_homid_ratings
from pbp.sheets.board import sheet_texts
from pbp.sheets.lines import questions, understood
from pbp.sheets.mends import in_force, mended, mends_of
from pbp.web.desk import desk
from pbp.web.forms.fields import FieldError, changed, fields_of
from pbp.web.forms.sheets import sheet_groups, with_values
from pbp.web.responses import UNCHANGED, go, page, uploads

routes = Blueprint("sheets", __name__, url_prefix="/board")
_STALE = "This text has been changed or removed in another tab, so nothing was {}."


@routes.post("/sheets")
def change() -> Response:
    """Add sheets. Given an `id`, they take the place of that text; with `remove`, nothing does."""
    vocabulary, id, removing = desk().rule_set().vocabulary, request.form.get("id"), "remove" in request.form
    documents = [] if removing else uploads()
    if not documents and not removing:
        raise FieldError("text", "There is no sheet here yet. Paste one, or choose a file.")
    with desk().memory.changing() as remembered:
        texts = remembered.sheets
        place = next((place for place, kept in enumerate(texts) if kept.id == id), len(texts))
        if place < len(texts):  # a sheet with no name of its own goes by its file's
            documents = [(texts[place].name, data) for _, data in documents]
        elif removing:
            raise PbpError(f"{_STALE.format('removed')} Reload the page.")
        elif id:
            raise PbpError(f'{_STALE.format("saved")} To keep yours, copy it into "Paste a sheet".')
        texts[place : place + 1] = [text for name, data in documents for text in sheet_texts(name, data, vocabulary)]
    said = "The text is removed." if removing else "The sheets are saved."
    return go(url_for("board.show", back=request.args.get("back"), _anchor="sheets"), said)


@routes.get("/sheet")
def show() -> Response:
    read, mends, rule_set = _sheet_as_read(), desk().settings().mends, desk().rule_set()
    sheet = with_homid_ratings(mended(read, mends), rule_set.forms)
    return page(
        "sheet",
        read=read,
        sheet=sheet,
        lines=understood(sheet, rule_set),
        questions=list(questions(sheet)),
        groups=sheet_groups(sheet),
        mended=len(in_force(read, mends)),
    )


@routes.post("/sheet")
def mend() -> Response:
    read, rule_set = _sheet_as_read(), desk().rule_set()
    with desk().memory.changing() as remembered:
        sheet = mended(read, remembered.mends)
        if "undo" in request.form:
            mends, said = [], "The sheet is as it was read."
        else:
            values = changed(fields_of(sheet_groups(with_homid_ratings(sheet, rule_set.forms))))
            mends = mends_of(read, with_values(sheet, values, rule_set.vocabulary))
            said = "The sheet is mended." if values else UNCHANGED
            _check_name(sheet, values.get("name"))
        remembered.mends = [*(m for m in remembered.mends if m.sheet.casefold() != read.name.casefold()), *mends]
    return go(url_for(".show", name=read.name), said)


def _sheet_as_read() -> Sheet:
    name = request.args.get("name", "").casefold()
    found = next((sheet for sheet in desk().sheets(as_read=True) if sheet.name.casefold() == name), None)
    return found or abort(404, "That sheet is no longer on your board.")


def _check_name(sheet: Sheet, name: str | None) -> None:
    others = {other.name.casefold() for other in desk().sheets()} - {sheet.name.casefold()}
    if name and name.casefold() in others:
        raise FieldError("name", "Another sheet has that name.")
