"""Your board's house rules: its switches, its tables of weapons, Gifts and the like, and the settings file itself."""

import hashlib
from collections.abc import Sequence

from flask import Blueprint, Response, abort, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from pbp.model.errors import PbpError
from pbp.report.wording import counted
from pbp.rules.listing import TABLES
from pbp.rules.loading import NAMED_ROWS
from pbp.rules.values import fold
from pbp.settings import load_settings
from pbp.settings_file import WrongLineError
from pbp.toml_editing import Changes, edited
from pbp.toml_lines import Keys
from pbp.web.answers import UNCHANGED, FieldError, go, page
from pbp.web.desk import desk
from pbp.web.fields import Field, changed, fields_of
from pbp.web.house_forms import House, beside_its_field, loosely
from pbp.web.settings_writing import file_to_edit, save_settings

routes = Blueprint("house", __name__, url_prefix="/board")
_NAME = Field("name", "Name")


@routes.get("/rules")
def rules() -> Response:
    house = _house()
    return page("house_rules", sections=house.sections(), fields=_all_fields(house))


@routes.post("/rules")
def save_rules() -> AnyResponse:
    house = _house()
    asked = _all_fields(house)
    values = changed(asked)
    _save(house.changes(values), ("house",), asked)
    return go(url_for(".rules"), f"Saved {counted(len(values), 'change')}." if values else UNCHANGED)


@routes.get("/table")
def table() -> Response:
    house, name = _house(), _table()
    header, *lines = TABLES[name](house.now[0])
    rows = [(key, house.status(name, key), line) for key, line in zip(house.rows(name), lines, strict=True)]
    return page("house_table", table=name, header=header, rows=sorted(rows, key=lambda row: (not row[1], row[0])))


@routes.get("/row")
def row() -> Response:
    house, table = _house(), _table()
    key = _key(house, table)
    return page(
        "house_row",
        table=table,
        key=key,
        name=key and house.rows(table)[key].name,
        status=key and house.status(table, key),
        fields=[*([] if key else [_NAME]), *house.row_fields(table, key)],
    )


@routes.post("/row")
def save_row() -> AnyResponse:
    house, table = _house(), _table()
    key = _key(house, table)
    asked = list(house.row_fields(table, key))
    values = changed(asked)
    name = key or _new_name(house, table)
    changes = house.row_changes(table, name, values)
    if not key:  # which also says that it is no misspelling of another
        changes = {("house", table, name, "name"): name, **changes}
    _save(changes, ("house", table, name), asked)
    said = f"{_house().rows(table)[fold(name)].name} is saved." if changes else UNCHANGED
    return go(url_for(".table", table=table), said)


@routes.post("/row/remove")
def remove_row() -> AnyResponse:
    house, table = _house(), _table()
    key = _key(house, table) or abort(404)
    name, status = house.rows(table)[key].name, house.status(table, key)
    if not status:
        raise PbpError(f"{name} is as usual already.")
    try:
        desk().change({("house", table, house.written(table, key)): None})
    except WrongLineError as error:
        raise PbpError(f"{name} was kept, because another house rule needs it. {error}") from None
    return go(url_for(".table", table=table), f"{name} is {'removed' if status == 'added' else 'as usual again'}.")


@routes.get("/file")
def file() -> Response:
    path, text = file_to_edit(desk().config)
    return page("settings_file", path=path, text=text, version=_version(text))


@routes.post("/file")
def save_file() -> AnyResponse:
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


def _all_fields(house: House) -> list[Field]:
    return [each for groups in house.sections().values() for each in fields_of(groups)]


def _save(changes: Changes, under: Keys, asked: Sequence[Field]) -> None:
    try:
        if changes:
            desk().change(changes)
    except WrongLineError as error:
        raise beside_its_field(error, under, asked) from None


def _table() -> str:
    name = request.args.get("table", "")
    return name if name in NAMED_ROWS else abort(404)


def _key(house: House, table: str) -> str | None:
    key = request.args.get("key")
    return key if key is None or key in house.rows(table) else abort(404, "That is no longer on your board.")


def _new_name(house: House, table: str) -> str:
    name: str = _NAME.read(_NAME.sent()) or ""
    if not loosely(name):
        raise FieldError("name", "Give it a name, as your players write it.")
    for key, known in house.rows(table).items():
        if loosely(name) in map(loosely, (key, *known.words)):
            raise FieldError("name", f'pbp knows that already, as "{known.name}". Change it in the list.')
    return name


def _version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
