"""What the page remembers from run to run: its port, its secrets, and what the moderator set on it."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pbp.model.errors import PbpError
from pbp.whole_files import write_whole

DEFAULT_PORT = 8713
RulesChoice = Literal["detect", "diceless", "rolled"]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class SheetText(BaseModel):
    """One or more character sheets, kept as written so that the moderator can edit them."""

    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    name: str  # of the file that it came from
    text: str


class Remembered(BaseModel):
    """A choice that is None is left to the settings file."""

    model_config = ConfigDict(extra="allow")  # a later release's keys survive a run of this one

    port: int = Field(default=DEFAULT_PORT, ge=1, le=65535)
    form_token: str = Field(default_factory=new_secret, min_length=16)
    bookmarklet_key: str = Field(default_factory=new_secret, min_length=16)
    rules: RulesChoice | None = None
    moderators: list[str] | None = None
    hidden: list[str] | None = None
    sheets: list[SheetText] = Field(default_factory=list)


class Memory:
    """`Remembered`, in a file that only its owner can read."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_config_path("pbp", appauthor=False) / "page.json"
        self._lock = threading.RLock()  # for readers too, since Windows cannot replace a file that is open
        remembered = self.read() if self.path.exists() else Remembered()
        if not {"form_token", "bookmarklet_key"} <= remembered.model_fields_set:
            self._write(remembered)  # or each reading would make up new ones

    def read(self) -> Remembered:
        try:
            with self._lock:
                return Remembered.model_validate_json(self.path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise PbpError(f"Cannot read {self.path}: {error.strerror}. Check that it is yours to read.") from error
        except (ValidationError, UnicodeDecodeError) as error:
            raise PbpError(f"{self.path} is damaged. Mend it, or move it away to start afresh.") from error

    @contextmanager
    def changing(self) -> Iterator[Remembered]:
        """What is remembered, to be changed in place. It is saved unless the block raises."""
        with self._lock:
            remembered = self.read()
            yield remembered
            self._write(remembered)

    def keep_port(self, port: int) -> None:
        with self.changing() as remembered:
            remembered.port = port

    def _write(self, remembered: Remembered) -> None:
        try:
            write_whole(self.path, [remembered.model_dump_json(indent=2)], private=True)
        except OSError as error:
            raise PbpError(f"Cannot save {self.path}: {error.strerror}. Check the folder and the disk.") from error
