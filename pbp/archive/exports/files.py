"""Fights as files. JSON is a private backup of everything. The other formats keep `hidden` secret."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pbp.archive.exports.backups import as_export
from pbp.archive.exports.spreadsheets import as_csv
from pbp.archive.exports.transcripts import transcript
from pbp.archive.fights import ListedFight
from pbp.archive.store import Archive
from pbp.files.whole import write_whole
from pbp.model.errors import PbpError
from pbp.report.environment import naming_the_template
from pbp.report.html.log import render_log, render_page

SUFFIXES = {"html": ".html", "markdown": ".md", "bbcode": ".txt", "json": ".json", "csv": ".csv"}
INDEX = "index.html"
LONGEST_STEM = 60
SQLITE = b"SQLite format 3\0"


@dataclass(frozen=True, slots=True)
class Export:
    archive: Archive
    fights: Sequence[ListedFight]
    format: str
    templates: Path | None = None
    hidden: Sequence[str] = ()
    full: bool = False

    def __post_init__(self) -> None:
        if self.format not in SUFFIXES:
            raise PbpError(f"There is no export format {self.format!r}. Choose one of {', '.join(SUFFIXES)}.")

    @property
    def encoding(self) -> str:
        return "utf-8-sig" if self.format == "csv" else "utf-8"  # Excel needs the byte-order mark to read UTF-8

    def pieces(self) -> Iterator[str]:
        """The fights as one document, made a fight at a time. An HTML one holds a single fight."""
        if self.format in ("json", "csv"):
            records = (self.archive.record(fight.key) for fight in sorted(self.fights, key=lambda fight: fight.id))
            return as_export(records) if self.format == "json" else as_csv(records, self.hidden)
        if self.format == "html" and len(self.fights) != 1:
            raise PbpError("In HTML each fight is a file of its own. Name one fight, or give --out a folder.")
        return ("\n\n" * bool(place) + self._document(fight) for place, fight in enumerate(self.fights))

    def files(self) -> Iterator[tuple[str, Iterable[str]]]:
        """Names and contents: one file of JSON or CSV, else a file for each fight, and for HTML an index too."""
        named = [(fight, self._file_name(fight)) for fight in self.fights]
        if self.format in ("json", "csv"):
            name = named[0][1] if len(named) == 1 else f"fights{SUFFIXES[self.format]}"
            yield name.replace(".json", "-private.json"), self.pieces()
            return
        for fight, name in named:
            yield name, [self._document(fight, index=INDEX)]
        if self.format == "html":
            with naming_the_template(self.templates):
                index = render_page("html/index.html", self.templates, fights=named)
            yield INDEX, [index]

    def save(self, out: Path) -> list[Path]:
        if not _is_folder(out):
            return [self._write(out, self.pieces())]
        return [self._write(out / name, pieces) for name, pieces in self.files()]

    def _file_name(self, fight: ListedFight) -> str:
        """Only a-z, digits and hyphens. The number in front keeps it apart from other fights, and from CON or NUL."""
        letters = unicodedata.normalize("NFKD", fight.title).encode("ascii", "ignore").decode().lower().replace("'", "")
        stem = "-".join(re.findall(r"[a-z0-9]+", letters))[:LONGEST_STEM].rstrip("-")
        return f"{fight.id}-{stem or 'fight'}{SUFFIXES[self.format]}"

    def _document(self, fight: ListedFight, index: str | None = None) -> str:
        audit = self.archive.audit(fight.key, hidden=self.hidden)
        with naming_the_template(self.templates):
            if self.format == "html":
                titled = replace(audit, thread=replace(audit.thread, title=fight.title))
                return render_log(titled, self.templates, index=index)
            return transcript(audit, fight.title, self.format, self.templates, full=self.full)

    def _write(self, path: Path, pieces: Iterable[str]) -> Path:
        try:
            _refuse_database(path)
            write_whole(path, pieces, encoding=self.encoding, private=self.format == "json")
        except OSError as error:
            advice = "Free some space, or choose another --out."
            raise PbpError(f"Cannot write {path}: {error.strerror}. {advice}") from error
        return path


def format_for(out: Path) -> str:
    """What a file's extension says, and HTML for a folder."""
    formats = {suffix: format for format, suffix in SUFFIXES.items()} | {".htm": "html"}
    if _is_folder(out):
        return "html"
    if out.suffix.lower() not in formats:
        raise PbpError(f"pbp does not export {out.suffix} files. End the name in one of {', '.join(formats)}.")
    return formats[out.suffix.lower()]


def _is_folder(out: Path) -> bool:
    return out.is_dir() or not out.suffix


def _refuse_database(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(SQLITE)) == SQLITE:
                raise PbpError(
                    f"{path} is an archive or another database, and was left untouched. Choose another --out."
                )
