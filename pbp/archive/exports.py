"""Fights as files. JSON is a private backup of everything. The other formats keep `hidden` secret."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pbp.archive.backups import as_export
from pbp.archive.fights import ListedFight
from pbp.archive.spreadsheet import as_csv
from pbp.archive.store import Archive
from pbp.archive.transcripts import transcript
from pbp.files.whole import write_whole
from pbp.model.errors import PbpError
from pbp.report.environment import naming_the_template
from pbp.report.html_log import render_log, render_page

SUFFIXES = {"html": ".html", "markdown": ".md", "bbcode": ".txt", "json": ".json", "csv": ".csv"}
INDEX = "index.html"
LONGEST_STEM = 60
SQLITE = b"SQLite format 3\0"


def export_pieces(
    archive: Archive,
    fights: Sequence[ListedFight],
    format: str,
    templates: Path | None = None,
    hidden: Sequence[str] = (),
    *,
    full: bool = False,
) -> Iterator[str]:
    """The fights as one document, made a fight at a time. An HTML one holds a single fight."""
    _check_format(format)
    if format in ("json", "csv"):
        records = (archive.record(fight.key) for fight in sorted(fights, key=lambda fight: fight.id))
        return as_export(records) if format == "json" else as_csv(records, hidden)
    if format == "html" and len(fights) != 1:
        raise PbpError("In HTML each fight is a file of its own. Name one fight, or give --out a folder.")
    documents = (_document(archive, fight, format, templates, hidden, full) for fight in fights)
    return ("\n\n" * bool(place) + document for place, document in enumerate(documents))


def export_files(
    archive: Archive,
    fights: Sequence[ListedFight],
    format: str,
    templates: Path | None = None,
    hidden: Sequence[str] = (),
    *,
    full: bool = False,
) -> Iterator[tuple[str, Iterable[str]]]:
    """Names and contents: one file of JSON or CSV, else a file for each fight, and for HTML an index too."""
    _check_format(format)
    if format in ("json", "csv"):
        name = file_name(fights[0], format) if len(fights) == 1 else f"fights{SUFFIXES[format]}"
        marked = name.replace(".json", "-private.json")
        yield marked, export_pieces(archive, fights, format, hidden=hidden)
        return
    for fight in fights:
        yield file_name(fight, format), [_document(archive, fight, format, templates, hidden, full, index=INDEX)]
    if format == "html":
        with naming_the_template(templates):
            index = render_page("html/index.html", templates, fights=[(f, file_name(f, format)) for f in fights])
        yield INDEX, [index]


def file_name(fight: ListedFight, format: str) -> str:
    """Only a-z, digits and hyphens. The number in front keeps it apart from other fights and from names like CON."""
    letters = unicodedata.normalize("NFKD", fight.title).encode("ascii", "ignore").decode().lower().replace("'", "")
    stem = "-".join(re.findall(r"[a-z0-9]+", letters))[:LONGEST_STEM].rstrip("-")
    return f"{fight.id}-{stem or 'fight'}{SUFFIXES[format]}"


def encoding_of(format: str) -> str:
    return "utf-8-sig" if format == "csv" else "utf-8"  # Excel needs the byte-order mark to read UTF-8


def _check_format(format: str) -> None:
    if format not in SUFFIXES:
        raise PbpError(f"There is no export format {format!r}. Choose one of {', '.join(SUFFIXES)}.")


def _document(
    archive: Archive,
    fight: ListedFight,
    format: str,
    templates: Path | None,
    hidden: Sequence[str],
    full: bool,
    index: str | None = None,
) -> str:
    audit = archive.audit(fight.key, hidden=hidden)
    with naming_the_template(templates):
        if format == "html":
            return render_log(replace(audit, thread=replace(audit.thread, title=fight.title)), templates, index=index)
        return transcript(audit, fight.title, format, templates, full=full)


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
