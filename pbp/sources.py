"""The edge where files, folders, URLs and standard input become a Thread, and flags join the settings."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from parsers.forums.copies.merge import interleave, merge_threads
from parsers.forums.documents import Document, parse_thread
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.model.sheet import Sheet
from pbp.model.thread import Thread
from pbp.rules.loading import load_rule_set
from pbp.settings.values import Settings, with_rules

Source = str | PathLike[str] | bytes
Progress = Callable[[int, int], None]  # pages fetched, and of how many

MAX_FILE_BYTES = 500_000_000
LITTER = {"thumbs.db", "desktop.ini"}  # what Windows leaves in folders
# A link with no scheme. Its path must be a thread's, so that a mistyped file's name is never taken for one.
_BARE_LINK = re.compile(
    r"(?i)(?:(?P<local>localhost|127(?:\.\d+){3})|[\w-]+(?:\.[\w-]+)+)(?::\d+)?/(?:threads?|post)/\S+"
    r"|(?:\w+\.)?(?:reddit\.com|redd\.it)/\S+"
)


def load_thread(
    sources: Sequence[Source],
    settings: Settings,
    *,
    name: str | None = None,
    with_: Sequence[Source] = (),
    progress: Progress | None = None,
) -> Thread:
    """One thread from all of `sources`, with the second thread that `with_` holds merged in by time."""
    thread = _one_thread(sources, settings, progress)
    if with_:
        thread = interleave(thread, _one_thread(with_, settings, progress))
    return named(thread, name)


def named(thread: Thread, name: str | None) -> Thread:
    """Pasted text has no identity until it is named. A forum's thread keeps its own."""
    name = " ".join((name or "").split())
    if not name:
        return thread
    return replace(thread, key=thread.key or f"text:{name.casefold()}", title=thread.title or name)


def load_board(settings: Settings, *, rules: str | None = None, moderators: Sequence[str] = ()) -> Board:
    """The settings' board, with --rules and --moderator in place of its own values."""
    board = settings.board if rules is None else with_rules(settings.board, rules)
    return replace(board, moderators=tuple(moderators)) if moderators else board


def load_cast(settings: Settings, board: Board, paths: Sequence[Path] = ()) -> tuple[Sheet, ...]:
    """The sheets that --sheets names, else the board's: those that the settings name, then those given on the page."""
    if not (paths or settings.sheets or settings.sheet_texts):
        return ()
    from pbp.sheets.board import board_sheets
    from pbp.sheets.files import load_sheets

    # Both rule sets have the same words, so either will do before the thread has shown which it uses.
    vocabulary = load_rule_set(board.rules or "diceless", board.house).vocabulary
    return load_sheets(paths, vocabulary) if paths else board_sheets(settings, vocabulary)


def is_url(source: Source) -> bool:
    if not isinstance(source, str):
        return False
    return _has_scheme(source) or (
        len(source) < 255 and bool(_BARE_LINK.fullmatch(source)) and not Path(source).exists()
    )


def as_url(link: str) -> str | None:
    """With the scheme that a browser would give it. None if it is no link."""
    link = link.strip()
    if bare := _BARE_LINK.fullmatch(link):
        return f"{'http' if bare['local'] else 'https'}://{link}"
    return link if _has_scheme(link) else None


def _has_scheme(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def fetch(
    url: str, settings: Settings, progress: Progress | None = None, heed: Callable[[int], None] | None = None
) -> Thread:
    """`heed` hears of each request to a forum before it is made, and of which try it is. It may raise to stop."""
    from parsers.forums.reddit.links import is_reddit

    url = as_url(url) or url
    if is_reddit(url):
        from pbp.reddit import fetch_reddit

        return fetch_reddit(url, settings)
    from parsers.forums.proboards.fetch import fetch_thread

    delay = settings.proboards.delay_seconds
    return fetch_thread(url, delay_seconds=delay, skin=settings.skin, progress=progress, heed=heed)


def read_documents(sources: Iterable[Source]) -> list[Document]:
    """The content of files, of the files directly in folders, and of "-", standard input."""
    return list(dict.fromkeys(document for source in sources for document in _documents(source)))


def _one_thread(sources: Sequence[Source], settings: Settings, progress: Progress | None) -> Thread:
    if not sources:
        raise PbpError("There is nothing to audit. Name a saved page, a text file, a folder or a thread's URL.")
    documents = read_documents(source for source in sources if not is_url(source))
    copies = [parse_thread(documents, settings.skin)] if documents else []
    copies += [fetch(str(url), settings, progress) for url in dict.fromkeys(filter(is_url, sources))]
    return reduce(merge_threads, copies)


def _documents(source: Source) -> list[Document]:
    if isinstance(source, bytes):
        return [("the text given", source)]
    if source == "-":
        return [_standard_input()]
    path = Path(source)
    try:
        return [_file(file) for file in (_files_in(path) if source and path.is_dir() else [path])]
    except (FileNotFoundError, ValueError):
        raise PbpError(
            f"There is no file or folder {_shown(path)}. Check the name; a URL starts with https://."
        ) from None
    except OSError as error:
        raise PbpError(f"Cannot read {_shown(error.filename or path)}: {error.strerror}. Check the name.") from None


def _shown(path: object) -> str:
    """Short and on one line, even if a whole thread was given as a file's name."""
    name = " ".join(str(path).split())
    return name if len(name) <= 160 else f"{name[:80]}...{name[-80:]}"


def _files_in(folder: Path) -> list[Path]:
    # Not its sub-folders: a browser keeps a saved page's pictures and scripts in one.
    names = (path for path in folder.iterdir() if not path.name.startswith(".") and path.name.lower() not in LITTER)
    files = sorted((path for path in names if path.is_file()), key=lambda path: (len(path.name), path.name))
    if not files:
        raise PbpError(f"The folder {folder} has no files in it. Save the thread's pages there, or name a file.")
    return files


def _file(path: Path) -> Document:
    with path.open("rb") as stream:
        return _read(str(path), stream)


def _standard_input() -> Document:
    if sys.stdin is None:
        raise PbpError("Standard input is closed. Pipe the thread in, or name a file.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the thread, then press {end} on a line of its own.", file=sys.stderr)
    return _read("standard input", sys.stdin.buffer)


def _read(name: str, stream: BinaryIO) -> Document:
    content = bytearray()
    while chunk := stream.read(1 << 20):
        content += chunk
        if len(content) > MAX_FILE_BYTES:
            raise PbpError(f"{name} is over {MAX_FILE_BYTES // 1_000_000} MB, too big for a thread. Check the file.")
        if len(chunk) < 1 << 20:  # the end; asking a terminal again would wait for a second Ctrl-D
            break
    return name, bytes(content)
