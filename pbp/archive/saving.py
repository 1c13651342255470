"""Writing an export to disk."""

import os
from collections.abc import Sequence
from pathlib import Path

from pbp.archive.exports import SUFFIXES, export_files, export_text
from pbp.archive.fights import Fight
from pbp.archive.store import Archive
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
    fights: Sequence[Fight],
    format: str,
    out: Path,
    templates: Path | None = None,
    hidden: Sequence[str] = (),
    *,
    full: bool = False,
) -> list[Path]:
    if not _is_folder(out):
        return [_write(out, export_text(archive, fights, format, templates, hidden, full=full), format)]
    files = export_files(archive, fights, format, templates, hidden, full=full)
    return [_write(out / name, text, format) for name, text in files]


def _is_folder(out: Path) -> bool:
    return out.is_dir() or not out.suffix


def _write(path: Path, text: str, format: str) -> Path:
    """Whole or not at all, so that a full disk cannot cost an earlier export."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        _refuse_database(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            # Excel needs the byte-order mark to read UTF-8.
            draft.write_bytes(text.encode("utf-8-sig" if format == "csv" else "utf-8"))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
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
