"""Your board's house rules: its switches, its tables of weapons, Gifts and the like, and the settings file itself."""

import hashlib
from collections.abc import Sequence
from itertools import chain

from flask import Blueprint, Response, abort, request, url_for

from pbp.files.toml_edits import KeyChanges, edited
from pbp.files.toml_lines import Keys
from pbp.model.errors import PbpError
from pbp.report.wording import counted
from pbp.settings.edits import file_to_edit, save_settings
from pbp.settings.file import WrongLineError
from pbp.settings.loader import load_settings
from pbp.sheets.lines import questions, understood
from pbp.web.desk import desk
from pbp.web.forms.fields import FieldError, FormField, changed, fields_of
from pbp.web.forms.rows import NAME, RowForm
from pbp.web.forms.rule_fields import House, beside_its_field, table_words
from pbp.web.forms.switches import sections, switch_changes
from pbp.web.responses import UNCHANGED, go, page

routes = Blueprint("house", __name__, url_prefix="/board")


@routes.get("/rules")
def rules() -> Response:
    found = sections(_house())
    return page("house_rules", sections=found, fields=fields_of(chain(*found.values())))


@routes.post("/rules")
def save_rules() -> Response:
    house = _house()
    asked = fields_of(chain(*sections(house).values()))
    values = changed(asked)
    _save(switch_changes(house, values), ("house",), asked)
    return go(url_for(".rules"), f"Saved {counted(len(values), 'change')}." if values else UNCHANGED)


@routes.get("/table")
def table() -> Response:
    table, form, _ = _asked_for()
    rows = [(key, row.name, form.status(key), form.summary(key)) for key, row in form.rows.items()]
    return page("house_table", table=table, rows=sorted(rows, key=lambda row: (not row[2], not row[3], row[0])))


@routes.get("/row")
def row() -> Response:
    table, form, key = _asked_for()
    name, status = (form.rows[key].name, form.status(key)) if key else (None, "")
    sheet = form.stock_sheet(form.rows[key].stats) if key and table == "enemies" else None
    return page(
        "house_row",
        table=table,
        key=key,
        name=name,
        status=status,
        groups=form.groups(key),
        name_field=NAME,
        lines=sheet and understood(sheet, desk().rule_set()),
        questions=list(questions(sheet)) if sheet else [],
    )


@routes.post("/row")
def save_row() -> Response:
    table, form, key = _asked_for()
    asked = fields_of(form.groups(key))
    name, values = key or form.new_name(), changed(asked)
    # A new row's `name` also says that it is no misspelling of another.
    changes = form.changes(name, values if key else {"name": name, **values})
    _save(changes, ("house", table, name), asked)
    return go(
        url_for(".table", table=table), f"Saved {form.rows[key].name if key else name}." if changes else UNCHANGED
    )


@routes.post("/row/remove")
def remove_row() -> Response:
    table, form, key = _asked_for()
    if key is None or not form.status(key):
        raise PbpError("That is as usual already, so nothing was changed.")
    name = form.rows[key].name
    try:
        desk().change({form.keys(key): None})
    except WrongLineError as error:
        raise PbpError(f"{name} was kept, because another house rule needs it. {error.cause}") from None
    said = f"Removed {name}." if form.status(key) == "added" else f"Put {name} back as usual."
    return go(url_for(".table", table=table), said)


@routes.get("/file")
def file() -> Response:
    path, text = file_to_edit(desk().config)
    return page("settings_file", path=path, text=text, version=_version(text))


@routes.post("/file")
def save_file() -> Response:
    text = request.form.get("text", "").replace("\r\n", "\n")
    with desk().memory.changing():  # its lock is the settings file's too
        path, before = file_to_edit(desk().config)
        if request.form.get("version") != _version(before):
            raise FieldError(
                "text", "Nothing was saved: the file has changed since you opened it. Copy your text, and reload."
            )
        try:
            save_settings(path, text)
        except WrongLineError as error:
            raise FieldError("text", f"Nothing was saved. Line {error.statement.start + 1}: {error.cause}") from None
    return go(url_for(".file"), "The settings file is saved.")


def _house() -> House:
    salvaged = desk().salvaged()
    bare = load_settings(salvaged.settings.file, text=edited(salvaged.text, {("house",): None}))
    return House(salvaged.settings.board, bare.board)


def _save(changes: KeyChanges, under: Keys, asked: Sequence[FormField]) -> None:
    try:
        if changes:
            desk().change(changes)
    except WrongLineError as error:
        raise beside_its_field(error, under, asked) from None


def _asked_for() -> tuple[str, RowForm, str | None]:
    """The table that the address names, and the key of a row if it names one."""
    table, key = request.args.get("table", ""), request.args.get("key")
    form = RowForm(_house(), table) if table in table_words() else abort(404)
    return table, form, key if key is None or key in form.rows else abort(404, "That is no longer on your board.")


def _version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
