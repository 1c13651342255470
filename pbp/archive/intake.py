"""From what `pbp archive add` was given to the archive. A file or thread that fails is reported, and stops nothing."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from parsers.forums.documents import Document, read_document
from parsers.forums.sites import AnyCopy, copy_key
from parsers.forums.threads import thread_of
from pbp.archive.database import ArchiveError
from pbp.archive.exports.backups import HEAD, is_export, read_export
from pbp.archive.record import StoredFight
from pbp.archive.store import Added, Archive
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.model.thread import Thread
from pbp.settings.values import Settings
from pbp.sources import LITTER, Progress, fetch, is_url, load_thread, read_documents

# What shares a folder with saved threads: a browser's pictures and scripts, and pbp's own files.
NOT_THREADS = ("_files", ".db", ".db-journal", ".replies", ".watching", ".toml")


@dataclass
class Gathered:
    threads: list[tuple[Thread, bool]] = field(default_factory=list)  # each with whether it was fetched just now
    exports: list[tuple[str, Path | bytes]] = field(default_factory=list)  # a file is read only as it is stored
    problems: list[PbpError] = field(default_factory=list)

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except PbpError as error:
            self.problems.append(error)


def gather(
    sources: Sequence[str],
    settings: Settings,
    *,
    name: str | None = None,
    with_: Sequence[str] = (),
    progress: Progress,
) -> Gathered:
    """In a folder each text file is a fight of its own. Text files named one by one are pages of one fight."""
    gathered = Gathered()
    if name or with_:
        thread = load_thread(sources, settings, name=name, with_=with_, progress=progress)
        gathered.threads.append((thread, all(map(is_url, sources))))
        return gathered
    local = [source for source in dict.fromkeys(sources) if not is_url(source)]
    folders = [Path(source) for source in local if source not in ("", "-") and Path(source).is_dir()]
    given = _read([source for source in local if Path(source) not in folders], gathered)
    found = _read([str(file) for folder in folders for file in _files_in(folder, gathered)], gathered)
    gathered.threads += [(thread, False) for thread in _threads(given, found, gathered, settings.skin, progress)]
    for url in dict.fromkeys(filter(is_url, sources)):
        with gathered.noting_problems():
            gathered.threads.append((fetch(url, settings, progress), True))
    return gathered


def store_all(
    gathered: Gathered, path: Path, add: Callable[[Archive, Thread, bool], Added], progress: Progress
) -> Iterator[Added | PbpError]:
    """Each fight is a write of its own. A fault of the archive itself ends the run."""
    restored = ((record, False) for record in _exported(gathered))
    items: Iterator[tuple[StoredFight | Thread, bool]] = chain(restored, gathered.threads)
    with ExitStack() as stack:
        archive = None
        for done, (item, live) in enumerate(items):
            progress(done, max(done + 1, len(gathered.threads)))
            archive = archive or stack.enter_context(Archive(path))
            try:
                if isinstance(item, StoredFight):
                    yield archive.restore(item)
                else:
                    yield add(archive, item, live)
            except ArchiveError as error:
                yield error
                break
            except Exception as error:  # even a fault in pbp must not cost the other threads
                heading = item.heading if isinstance(item, StoredFight) else item
                cause = error if isinstance(error, PbpError) else f"Stopped by a fault in pbp ({error!r}). Report it."
                yield PbpError(f"{heading.title or heading.key or 'A thread'} was not stored: {cause}")
    yield from gathered.problems


def _exported(gathered: Gathered) -> Iterator[StoredFight]:
    for name, source in gathered.exports:
        with gathered.noting_problems(), source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            yield from read_export(name, file)


def _files_in(folder: Path, gathered: Gathered) -> list[Path]:
    def wanted(path: Path) -> bool:
        names = (name.lower() for name in path.relative_to(folder).parts)
        return not any(name.startswith(".") or name.endswith(NOT_THREADS) or name in LITTER for name in names)

    files = sorted(path for path in folder.rglob("*") if wanted(path) and path.is_file())
    if not files:
        gathered.problems.append(PbpError(f"The folder {folder} has no threads in it. Save their pages there."))
    return files


def _read(files: Sequence[str], gathered: Gathered) -> list[Document]:
    """The documents that are not exports."""
    documents = []
    for file in files:
        if file != "-" and is_export(_head(Path(file))):
            gathered.exports.append((file, Path(file)))
            continue
        with gathered.noting_problems():
            for name, content in read_documents([file]):
                if is_export(content):
                    gathered.exports.append((name, content))
                else:
                    documents.append((name, content))
    return documents


def _head(path: Path) -> bytes:
    """Nothing of a pipe, which can be read only once, or of a file that reading in full will complain of."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(HEAD)
    return b""


def _threads(
    given: list[Document], found: list[Document], gathered: Gathered, skin: Skin | None, progress: Progress
) -> list[Thread]:
    groups: dict[str, list[AnyCopy]] = {}
    for done, (name, content) in enumerate([*given, *found]):
        progress(done, len(given) + len(found))
        with gathered.noting_problems():
            for copy in read_document(name, content, skin):
                groups.setdefault(copy_key(copy) or ("" if done < len(given) else name), []).append(copy)
    threads = []
    for copies in groups.values():
        with gathered.noting_problems():
            thread, file = thread_of(copies), Path(copies[0].name)
            threads.append(replace(thread, title=file.stem) if not thread.title and file.is_file() else thread)
    return threads
