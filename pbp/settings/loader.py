"""Where settings come from. Flags come first, then the environment, page.json and the file."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pbp.files.toml import errors_in, read_text
from pbp.rules.loading import RULE_SETS
from pbp.settings.file import read_settings
from pbp.settings.lessons import read_lessons
from pbp.settings.remembered import Remembered, read_remembered
from pbp.settings.values import Settings, with_rules

FILE_NAME = "config.toml"
_REDDIT_VARIABLES = ("client_id", "username", "client_secret", "password", "refresh_token")


def load_settings(path: Path | None = None, *, text: str | None = None) -> Settings:
    """The one board of the page, the watcher and the command line. `text` stands in for what the file holds."""
    file = find_settings_file(path)
    values: dict[str, Any] = {}
    if file:
        values = read_settings(file, read_text(file) if text is None else text)
    archive = _path_from("PBP_ARCHIVE") or values.get("archive") or _user_folder("data") / "fights.db"
    settings = Settings(**{"outbox": archive.parent / "outbox", **values, "archive": archive, "file": file})
    settings = replace(settings, board=replace(settings.board, lessons=read_lessons(archive)))
    return _with_environment(_with_page(settings, read_remembered(page_file())))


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
