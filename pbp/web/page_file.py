"""The page's hold on page.json: its port, its secrets, and the sheets that were given on it."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbp.files.whole import write_whole
from pbp.model.errors import PbpError
from pbp.settings.loader import page_file
from pbp.settings.remembered import Remembered, read_remembered


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class PageFile:
    """`Remembered`, in a file that only its owner can read."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or page_file()
        self._lock = threading.RLock()  # for readers too, since Windows cannot replace a file that is open
        self.read()

    def read(self) -> Remembered:
        """A file that lacks its secrets gains lasting ones."""
        with self._lock:
            remembered = read_remembered(self.path)
            if not (remembered.form_token and remembered.bookmarklet_key):
                remembered.form_token = remembered.form_token or new_secret()
                remembered.bookmarklet_key = remembered.bookmarklet_key or new_secret()
                self._write(remembered)
            return remembered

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
            write_whole(self.path, [remembered.as_json()], private=True)
        except OSError as error:
            raise PbpError(f"Cannot save {self.path}: {error.strerror}. Check the folder and the disk.") from error
