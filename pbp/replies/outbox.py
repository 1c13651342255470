"""Replies for a moderator to post: one text file each, with a few lines on top that say where and why."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from parsers.decoding import decode
from pbp.files.whole import write_whole
from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.settings.values import Settings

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


def list_outbox(settings: Settings) -> list[OutboxItem]:
    """The replies that are waiting, oldest first."""
    items = [item for path in settings.outbox.glob("*.txt") if (item := _read(path))]
    return sorted(items, key=lambda item: (item.written, item.path.name))


def put_in_outbox(folder: Path, key: str, *, title: str, url: str | None, reason: str, format: str, text: str) -> Path:
    """One `key` has one file, so writing again after a crash makes no second one."""
    words = "-".join(re.findall(r"\w+", title.lower()))[:50]
    path = next(iter(_files(folder, key)), folder / f"{words or 'reply'}-{_stamp(key)}.txt")
    about = {"Thread": title, "Link": url or "", "Why": reason, "Format": format}
    head = "".join(f"{name}: {' '.join(value.split())}\n" for name, value in about.items())
    return _write(path, f"{head}\n{CUT}\n{text}\n")


def part_key(answer: str, number: int) -> str:
    return f"{answer}/{number}"


def reword_in_outbox(folder: Path, key: str, text: str, reason: str | None = None) -> Path | None:
    """Change a waiting reply under its heading. None if the moderator has taken it."""
    for path in _files(folder, key):
        head = decode(path.read_bytes(), path.name).partition(CUT)[0]
        if reason:
            head = re.sub(r"(?m)^Why: .*$", lambda _: f"Why: {' '.join(reason.split())}", head)
        return _write(path, f"{head}{CUT}\n{text}\n")
    return None


def waiting_items(folder: Path, keys: Iterable[str]) -> dict[str, OutboxItem]:
    """The reply of each of `keys` that has one waiting."""
    paths = {path.stem.rpartition("-")[2]: path for path in folder.glob("*.txt")}
    return {key: item for key in keys if (path := paths.get(_stamp(key))) and (item := _read(path))}


def take_from_outbox(folder: Path, key: str) -> bool:
    """False if the moderator has taken it already."""
    paths = _files(folder, key)
    for path in paths:
        discard(path)
    return bool(paths)


def clear_thread(folder: Path, thread: Thread) -> int:
    """Discard the replies that are waiting to be posted in `thread`. Returns how many there were."""
    links = {_without_title(link) for link in (thread.url, *(post.url for post in thread.posts)) if link}
    items = filter(None, map(_read, folder.glob("*.txt")))
    paths = [item.path for item in items if item.url and _without_title(item.url) in links]
    for path in paths:
        discard(path)
    return len(paths)


def discard(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise PbpError(f"Cannot remove {path}: {error.strerror}. Check the folder.") from error


def _without_title(link: str) -> str:
    """A ProBoards link ends in the thread's title, which its author can change."""
    return re.sub(r"(?<=/thread/)(\d+)/.*", r"\1", link)


def _write(path: Path, content: str) -> Path:
    try:
        write_whole(path, [content.replace("\n", os.linesep)])
        return path
    except OSError as error:
        raise PbpError(f"Cannot write to the outbox {path.parent}: {error.strerror}. Check the folder.") from error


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
