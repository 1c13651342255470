"""What a board has learnt, in a file beside its archive. Each fight keeps a copy of what it began with."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from pbp.files.codec import decode
from pbp.files.whole import write_whole
from pbp.model.board import Lesson
from pbp.model.errors import PbpError
from pbp.model.thread import account_name


def read_lessons(archive: Path) -> tuple[Lesson, ...]:
    path = _beside(archive)
    try:
        return decode(tuple[Lesson, ...], json.loads(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except (OSError, ValueError):
        raise PbpError(f"{path} holds what pbp has learnt, and cannot be read. Delete it to start afresh.") from None


def write_lessons(archive: Path, lessons: Iterable[Lesson]) -> None:
    try:
        write_whole(_beside(archive), [json.dumps(list(map(asdict, lessons)), indent=1), "\n"])
    except OSError as error:
        raise PbpError(f"{_beside(archive)} cannot be written: {error.strerror}.") from None


def forget_habits(archive: Path, account: str) -> None:
    lessons = read_lessons(archive)
    if (left := tuple(each for each in lessons if each.account != account_name(account))) != lessons:
        write_lessons(archive, left)


def _beside(archive: Path) -> Path:
    return archive.with_name(f"{archive.name}.lessons")
