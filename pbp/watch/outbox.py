"""Replies for a moderator to post: one text file each, with a few lines on top that say where and why."""

import hashlib
import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from parsers.decoding import decode
from pbp.model.errors import PbpError

if TYPE_CHECKING:
    from pbp.settings import Settings

CUT = "----- Post everything below this line, then delete this file -----"


@dataclass(frozen=True, slots=True)
class OutboxItem:
    path: Path
    title: str
    url: str | None  # where to post it: always http or https
    reason: str  # why pbp did not post it
    format: str  # "bbcode" or "markdown"
    text: str
    written: datetime


def list_outbox(settings: "Settings") -> list[OutboxItem]:
    """The replies that are waiting, oldest first."""
    items = [item for path in settings.outbox.glob("*.txt") if (item := _read(path))]
    return sorted(items, key=lambda item: (item.written, item.path.name))


def outbox_path(folder: Path, key: str, title: str) -> Path:
    """The same `key` and title always give the same file, so writing again after a crash makes no second one."""
    words = "-".join(re.findall(r"\w+", title.lower()))[:50]
    return folder / f"{words or 'reply'}-{_stamp(key)}.txt"


def put_in_outbox(folder: Path, key: str, *, title: str, url: str | None, reason: str, format: str, text: str) -> Path:
    """Write one reply, whole or not at all."""
    path = next(iter(_files(folder, key)), outbox_path(folder, key, title))
    about = {"Thread": title, "Link": url or "", "Why": reason, "Format": format}
    head = "".join(f"{name}: {' '.join(value.split())}\n" for name, value in about.items())
    draft = path.with_suffix(".tmp")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8") as file:
            file.write(f"{head}\n{CUT}\n{text}\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise PbpError(f"Cannot write to the outbox {folder}: {error.strerror}. Check the folder.") from error
    return path


def in_outbox(folder: Path, key: str) -> bool:
    return bool(_files(folder, key))


def take_from_outbox(folder: Path, key: str) -> None:
    for path in _files(folder, key):
        path.unlink(missing_ok=True)


def _stamp(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:10]


def _files(folder: Path, key: str) -> list[Path]:
    return sorted(folder.glob(f"*-{_stamp(key)}.txt"))


def _read(path: Path) -> OutboxItem | None:
    """None for a file that is not one of ours, or that the moderator has just deleted."""
    try:
        written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        head, cut, text = decode(path.read_bytes(), path.name).partition(f"\n{CUT}\n")
    except (OSError, PbpError):
        return None
    if not cut:
        return None
    about = dict(re.findall(r"^(\w+): ?(.*)$", head, re.MULTILINE))
    link = about.get("Link", "")
    return OutboxItem(
        path=path,
        title=about.get("Thread") or path.stem,
        url=link if link.startswith(("https://", "http://")) else None,
        reason=about.get("Why", ""),
        format=about.get("Format", "bbcode"),
        text=text.removesuffix("\n"),
        written=written,
    )
