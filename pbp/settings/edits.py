"""Saves the settings file for the page. What would not load is never written."""

from importlib.resources import files
from pathlib import Path

from pbp.files.toml import read_text
from pbp.files.toml_edits import KeyChanges, edited
from pbp.files.whole import write_whole
from pbp.model.errors import PbpError
from pbp.settings.loader import find_settings_file, load_settings, user_settings_file


def file_to_edit(config: Path | None) -> tuple[Path, str]:
    """The settings file in use, and its text. With none, the example, as it would be saved in the config folder."""
    if file := find_settings_file(config):
        return file, read_text(file)
    return user_settings_file(), files("pbp").joinpath("config.example.toml").read_text(encoding="utf-8")


def change_settings(config: Path | None, changes: KeyChanges) -> None:
    file, text = file_to_edit(config)
    try:
        load_settings(file, text=text)
    except PbpError as error:
        raise PbpError(f"Nothing was saved, because the settings file needs mending first. {error}") from None
    save_settings(file, edited(text, changes))


def save_settings(file: Path, text: str) -> None:
    load_settings(file, text=text)
    real = file.resolve()  # a link stays a link
    try:
        mode, ending = (real.stat().st_mode, b"\r\n" in real.read_bytes()) if real.exists() else (None, False)
        write_whole(real, [text.replace("\n", "\r\n") if ending else text], private=mode is not None)
        if mode is not None:
            real.chmod(mode)
    except OSError as error:
        raise PbpError(f"Cannot save {file}: {error.strerror}. Check the folder and the disk.") from error
