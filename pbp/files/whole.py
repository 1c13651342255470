"""Writing a file whole or not at all, so that neither a crash nor a full disk costs what it held."""

import os
import secrets
import time
from collections.abc import Iterable
from pathlib import Path

_WAITS = (0.02, 0.05, 0.1, 0.3, 0.5, 1.0)  # seconds


def write_whole(path: Path, pieces: Iterable[str], *, encoding: str = "utf-8", private: bool = False) -> None:
    """Raises OSError, and leaves no draft behind. A `private` file is its owner's alone from birth."""
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        _swap(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _swap(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file while anything is reading it."""
    for wait in _WAITS:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(wait)
    draft.replace(path)
