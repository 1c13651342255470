"""Checks a settings file. Its keys are here and their defaults in settings.py, which loads without pydantic."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.rules.loading import HOUSE_KEYS, RULE_SETS
from pbp.rules.values import dotted, nearest, unknown_key, wrong_value
from pbp.settings import ProBoardsSettings, RedditSettings, Watched, with_house, with_rules
from pbp.toml_files import errors_in, read_toml

_SECRETS = ("client_secret", "password", "refresh_token")
_DAY = 86_400


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00-\x1f]*$")]
Texts = Annotated[list[Text], BeforeValidator(_listed)]
Url = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"(?i)^https?://\S+$")]


def _key(expected: str, **limits: Any) -> Any:
    """An optional key. `expected` ends the sentence "KEY should be ..."."""
    return Field(None, description=expected, **limits)


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _ProBoards(_Table):
    delay_seconds: float = _key("a number of seconds from 0 to 3600", ge=0, le=3600)


class _Reddit(_Table):
    client_id: Text = _key("the app's id in quotes")
    username: Text = _key("an account's name in quotes")
    subreddits: Texts = _key('a list of names, such as ["sept"]')
    settle_seconds: float = _key(f"a number of seconds from 0 to {_DAY}", ge=0, le=_DAY)
    replies_per_hour: int = _key("a whole number, 1 or more", ge=1)
    oauth_url: Url = _key("an address that starts with http:// or https://")
    reddit_url: Url = _key("an address that starts with http:// or https://")


class _Watch(_Table):
    url: Url = Field(description="a thread's address, starting with https://")
    reply: Annotated[Literal["always", "mistakes", "never"], BeforeValidator(_lower)] = _key(
        '"always", "mistakes" or "never"'
    )


class _File(_Table):
    rules: Text = _key('"diceless", "rolled" or a file of house rules')
    moderators: Texts = _key("a list of account names, each in quotes")
    bots: Texts = _key("a list of account names, each in quotes")
    hidden: Texts = _key('a list of characters\' names, each in quotes, or "*"')
    sheets: Texts = _key('a list of files and folders, such as ["sheets/"]')
    archive: Text = _key("a file's name in quotes")
    outbox: Text = _key("a folder's name in quotes")
    templates: Text = _key("a folder's name in quotes")
    poll_seconds: float = _key(f"a number of seconds from 1 to {_DAY}", ge=1, le=_DAY)
    house: dict[str, Any] = _key("a table, written [house]")
    proboards: _ProBoards = _key("a table, written [proboards]")
    reddit: _Reddit = _key("a table, written [reddit]")
    watch: list[_Watch] = _key("a list of tables, each written [[watch]]")


TABLES: dict[str, type[_Table]] = {"": _File, "proboards": _ProBoards, "reddit": _Reddit, "watch": _Watch}


def read_settings(path: Path) -> dict[str, Any]:
    """The arguments of Settings that the file gives."""
    table, folder = read_toml(path), path.absolute().parent
    with errors_in(path):
        _check_placing(table.get("house"))
        try:
            given = _File.model_validate(table).model_dump(exclude_unset=True)
        except ValidationError as error:
            raise _explained(error) from None
        values = {
            "board": _board(given, folder),
            "sheets": tuple(_beside(folder, sheet) for sheet in given.get("sheets", ())),
            "proboards": ProBoardsSettings(**given.get("proboards", {})),
            "reddit": _reddit(given.get("reddit", {})),
            "watch": tuple(Watched(**watched) for watched in given.get("watch", ())),
        }
    paths = {key: _beside(folder, given[key]) for key in ("archive", "outbox", "templates") if key in given}
    return values | paths | {key: given[key] for key in ("poll_seconds",) if key in given}


def _beside(folder: Path, name: str) -> Path:
    return folder / Path(name.replace("\\", "/")).expanduser()


def _board(given: dict[str, Any], folder: Path) -> Board:
    board = Board(**{key: tuple(given[key]) for key in ("moderators", "bots", "hidden") if key in given})  # type: ignore[arg-type]
    if rules := given.get("rules"):
        with errors_in("rules"):
            board = with_rules(board, rules if rules.lower() in RULE_SETS else str(_beside(folder, rules)))
    return with_house(board, given.get("house", {}))


def _reddit(given: dict[str, Any]) -> RedditSettings:
    if ("oauth_url" in given) != ("reddit_url" in given):
        raise PbpError("reddit.oauth_url and reddit.reddit_url go together. Give both, or neither.")
    given["subreddits"] = tuple(name.strip("/").removeprefix("r/") for name in given.get("subreddits", ()))
    return RedditSettings(**given)


def _check_placing(house: object) -> None:
    for key in house if isinstance(house, dict) else ():
        if key in _File.model_fields:
            raise _misplaced("house", key, "")


def _explained(error: ValidationError) -> PbpError:
    # An unknown key first: a misspelt one also shows as missing.
    problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    *tables, key = [part for part in problem["loc"] if isinstance(part, str)]
    table = ".".join(tables)
    numbers = [part for part in problem["loc"] if isinstance(part, int)]
    where = f"watch[{numbers[0] + 1}]" if table == "watch" else table
    known = TABLES[table].model_fields
    if problem["type"] == "extra_forbidden":
        return _unknown(where, key, list(known))
    if problem["type"] == "missing":
        return PbpError(f"{dotted(where, key)} is missing. It should be {known[key].description}.")
    return wrong_value(dotted(where, key), str(known[key].description), problem["input"])


def _unknown(where: str, key: str, known: list[str]) -> PbpError:
    if secret := nearest(key, _SECRETS, 0.85):
        variable = f"PBP_REDDIT_{secret.upper()}"
        return PbpError(f"{dotted(where, key)} is a secret. Take it out of the file, and set {variable} instead.")
    for table, keys in {**{name: model.model_fields for name, model in TABLES.items()}, "house": HOUSE_KEYS}.items():
        if key in keys:
            return _misplaced(where, key, table)
    return unknown_key(where, key, known)


def _misplaced(where: str, key: str, table: str) -> PbpError:
    heading = "[[watch]]" if table == "watch" else f"[{table}]"
    place = f"under {heading}" if table else "to the top of the file, above every [heading]"
    return PbpError(f"{dotted(where, key)} is in the wrong place. Move it {place}.")
