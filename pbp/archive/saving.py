"""Writing an export to disk."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pbp.archive.exports import SUFFIXES, encoding_of, export_files, export_pieces
from pbp.archive.fights import ListedFight
from pbp.archive.store import Archive
from pbp.files.whole import write_whole
from pbp.model.errors import PbpError

SQLITE = b"SQLite format 3\0"


def format_for(out: Path) -> str:
    """What a file's extension says, and HTML for a folder."""
    formats = {suffix: format for format, suffix in SUFFIXES.items()} | {".htm": "html"}
    if _is_folder(out):
        return "html"
    if out.suffix.lower() not in formats:
        raise PbpError(f"pbp does not export {out.suffix} files. End the name in one of {', '.join(formats)}.")
    return formats[out.suffix.lower()]


def save_export(
    archive: Archive,
    fights: Sequence[ListedFight],
    format: str,
    out: Path,
    templates: Path | None = None,
    hidden: Sequence[str] = (),
    *,
    full: bool = False,
) -> list[Path]:
    if not _is_folder(out):
        return [_write(out, export_pieces(archive, fights, format, templates, hidden, full=full), format)]
    files = export_files(archive, fights, format, templates, hidden, full=full)
    return [_write(out / name, pieces, format) for name, pieces in files]


def _is_folder(out: Path) -> bool:
    return out.is_dir() or not out.suffix


def _write(path: Path, pieces: Iterable[str], format: str) -> Path:
    try:
        _refuse_database(path)
        write_whole(path, pieces, encoding=encoding_of(format), private=format == "json")
    except OSError as error:
        raise PbpError(f"Cannot write {path}: {error.strerror}. Free some space, or choose another --out.") from error
    return path


def _refuse_database(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(SQLITE)) == SQLITE:
                raise PbpError(
                    f"{path} is an archive or another database, and was left untouched. Choose another --out."
                )
