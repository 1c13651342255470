"""A board's settings. All are optional. Flags come first, then the environment, page.json and the file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pbp.lesson_file import read_lessons
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.remembered import Mend, Remembered, SheetText, read_remembered
from pbp.rules.loading import RULE_SETS, load_rule_set
from pbp.rules.values import as_table, nearest, one_of, wrong_value
from pbp.toml_files import errors_in, read_text, read_toml

FILE_NAME = "config.toml"
_REDDIT_VARIABLES = ("client_id", "username", "client_secret", "password", "refresh_token")


@dataclass(frozen=True, slots=True)
class ProBoardsSettings:
    delay_seconds: float = 5


@dataclass(frozen=True, slots=True)
class RedditSettings:
    client_id: str | None = None
    username: str | None = None
    subreddits: tuple[str, ...] = ()
    settle_seconds: float = 200
    replies_per_hour: int = 20
    oauth_url: str = "https://oauth.reddit.com"
    reddit_url: str = "https://www.reddit.com"
    client_secret: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    refresh_token: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Watched:
    url: str
    reply: Literal["always", "mistakes", "never"] = "always"


@dataclass(frozen=True, slots=True)
class Settings:
    archive: Path
    outbox: Path
    board: Board = field(default_factory=Board)
    sheets: tuple[Path, ...] = ()
    sheet_texts: tuple[SheetText, ...] = ()  # those given on the page, which count before the files'
    mends: tuple[Mend, ...] = ()
    templates: Path | None = None
    proboards: ProBoardsSettings = ProBoardsSettings()
    reddit: RedditSettings = RedditSettings()
    skin: Skin | None = None
    watch: tuple[Watched, ...] = ()
    poll_seconds: float = 300
    file: Path | None = None  # where they were read from


def load_settings(path: Path | None = None, *, text: str | None = None) -> Settings:
    """The one board of the page, the watcher and the command line. `text` stands in for what the file holds."""
    file = find_settings_file(path)
    values: dict[str, Any] = {}
    if file:
        from pbp.settings_file import read_settings  # it imports this module

        values = read_settings(file, read_text(file) if text is None else text)
    archive = _path_from("PBP_ARCHIVE") or values.get("archive") or _user_folder("data") / "fights.db"
    settings = Settings(**{"outbox": archive.parent / "outbox", **values, "archive": archive, "file": file})
    settings = replace(settings, board=replace(settings.board, lessons=read_lessons(archive)))
    return _with_environment(_with_page(settings, read_remembered(page_file())))


def with_rules(board: Board, name_or_file: str) -> Board:
    """The board under a rule set, or under a file of house rules, which go on top of its own."""
    if name_or_file.strip().lower() in RULE_SETS:
        return replace(board, rules=name_or_file.strip().lower())
    path = Path(name_or_file).expanduser()
    if not path.is_file():
        close = nearest(path.name, RULE_SETS, 0.6)
        advice = f'Did you mean "{close}"?' if close else f"Use {one_of(RULE_SETS)}, or a TOML file of house rules."
        raise PbpError(f'There is no rule set or file "{name_or_file}". {advice}')
    table = read_toml(path)
    with errors_in(path):
        rules = table.pop("rules", board.rules)
        if rules is not None and str(rules).lower() not in RULE_SETS:
            raise wrong_value("rules", one_of(RULE_SETS), rules)
        # A file of nothing but house rules may leave out the [house] heading.
        house = as_table(table.pop("house", {}), "house")
        return with_house(replace(board, rules=rules and rules.lower()), _merged(table, house))


def with_house(board: Board, house: Mapping[str, Any]) -> Board:
    """The board with more house rules, which are checked now so that the error can name their file."""
    board = replace(board, house=_merged(board.house, house))
    if board.house:
        load_rule_set(board.rules or RULE_SETS[0], board.house)
    return board


def user_settings_file() -> Path:
    return _user_folder("config") / FILE_NAME


def page_file() -> Path:
    return _user_folder("config") / "page.json"


def find_settings_file(path: Path | None = None) -> Path | None:
    """`path`, else PBP_CONFIG, else ./config.toml, else the one in the user's config folder."""
    if named := path.expanduser() if path else _path_from("PBP_CONFIG"):
        return named
    if Path(FILE_NAME).is_file():
        return Path(FILE_NAME)
    return users if (users := user_settings_file()).is_file() else None


def _user_folder(kind: Literal["config", "data"]) -> Path:
    import platformdirs

    find = platformdirs.user_config_path if kind == "config" else platformdirs.user_data_path
    return find("pbp", appauthor=False)


def _path_from(variable: str) -> Path | None:
    return Path(value).expanduser().absolute() if (value := os.environ.get(variable)) else None


def _with_page(settings: Settings, page: Remembered) -> Settings:
    board = settings.board
    if page.rules is not None:
        board = replace(board, rules=page.rules if page.rules in RULE_SETS else None)
    if page.moderators is not None:
        board = replace(board, moderators=tuple(page.moderators))
    if page.hidden is not None:
        board = replace(board, hidden=tuple(page.hidden))
    return replace(settings, board=board, sheet_texts=tuple(page.sheets), mends=tuple(page.mends))


def _with_environment(settings: Settings) -> Settings:
    given: dict[str, Any] = {
        key: value for key in _REDDIT_VARIABLES if (value := os.environ.get(f"PBP_REDDIT_{key.upper()}"))
    }
    reddit, board = replace(settings.reddit, **given), settings.board
    if rules := os.environ.get("PBP_RULES"):
        with errors_in("PBP_RULES"):
            board = with_rules(board, rules)
    if reddit.username:
        reddit = replace(reddit, username=reddit.username.removeprefix("/").removeprefix("u/"))
        board = replace(board, bots=tuple(dict.fromkeys((*board.bots, str(reddit.username)))))
    return replace(settings, reddit=reddit, board=board)


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _merged(merged[key], value) if both_tables else value
    return merged
