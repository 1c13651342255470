"""The archive."""

import codecs
import io
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from typing import IO
from urllib.parse import urlencode

from flask import Blueprint, Response, request, send_file, url_for
from werkzeug.datastructures import FileStorage

from pbp.archive.differences import wounds_of
from pbp.archive.exports.backups import HEAD, is_export, read_export
from pbp.archive.exports.files import Export
from pbp.archive.store import Found
from pbp.model.errors import PbpError
from pbp.replies.ledger import forget_replies
from pbp.replies.outbox import clear_thread
from pbp.report.environment import naming_the_template
from pbp.report.html.log import render_log
from pbp.report.wording import counted, listed, sentence
from pbp.rules.catalogue import all_rules
from pbp.web.desk import desk, fight_asked_for
from pbp.web.guards import LOCKED_DOWN
from pbp.web.responses import go, page

routes = Blueprint("archive", __name__)
FIGHTS_A_PAGE = 25
RESTORED = {"added": "added", "updated": "brought up to date", "unchanged": "already here"}
FILTERS = ("words", "character", "account", "rule", "start", "end")
_OWN_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy" content="([^"\r\n]*)">')
# It keeps its origin, or the guards would take its links for another site's.
_SANDBOX = (
    "sandbox allow-scripts allow-same-origin allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox"
)


@routes.get("/archive")
def browse() -> Response:
    asked = {name: value for name in FILTERS if (value := request.args.get(name, "").strip())}
    skip = max(request.args.get("skip", 0, type=int), 0)
    with desk().archive(read_only=True) as archive:
        if asked:
            found = archive.search(
                asked.get("words", ""),
                character=asked.get("character"),
                account=asked.get("account"),
                rule=asked.get("rule"),
                start=_date(asked.get("start")),
                end=_date(asked.get("end")),
                limit=skip + FIGHTS_A_PAGE + 1,
            )
        else:
            found = [Found(fight, ()) for fight in archive.fights()]
    end = skip + FIGHTS_A_PAGE
    return page(
        "archive",
        asked=asked,
        restored="restored" in request.args and _restored({s: request.args.get(s, 0, type=int) for s in RESTORED}),
        found=found[skip:end],
        rules=all_rules().values(),
        newer="?" + urlencode({**asked, "skip": max(skip - FIGHTS_A_PAGE, 0)}) if skip else None,
        older="?" + urlencode({**asked, "skip": end}) if len(found) > end else None,
    )


@routes.get("/archive/character")
def character() -> Response:
    with desk().archive(read_only=True) as archive:
        career = archive.career(request.args.get("name", ""))
        fights = [fight for fight in archive.fights() if fight.id in career.fights]
        last = archive.fight(career.last_fight)
    return page(
        "character", career=career, fights=fights, last=last, wounds=wounds_of(career.present), sentence=sentence
    )


@routes.get("/archive/export")
def export() -> Response:
    """One fight, or with no `key` all of them."""
    key, format = request.args.get("key"), request.args.get("format", "json")
    templates, hidden = desk().settings().templates, desk().hidden(key)
    with desk().archive(key, read_only=True) as archive, ExitStack() as unsent:
        fights = [archive.fight(desk().record(key).key)] if key else archive.fights()
        if not fights:
            raise PbpError("The archive is empty, so there is nothing to export. Audit a thread first.")
        wanted = Export(archive, fights, format, templates, hidden)
        # On disk, since a whole board's export can be larger than memory.
        content = unsent.enter_context(tempfile.TemporaryFile())
        if format in ("json", "csv") or key:
            name, _ = next(wanted.files())
            # Alone, so that a log has no index to link to.
            content.writelines(codecs.iterencode(wanted.pieces(), wanted.encoding))
        else:
            name = "fights.zip"
            _zip(wanted.files(), content)
        unsent.pop_all()  # the response closes it
    size = content.tell()
    content.seek(0)
    response = send_file(content, "application/octet-stream", as_attachment=True, download_name=name)
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.before_app_request
def restore_from_any_form() -> Response | None:
    """A backup is restored whichever form it came with, unless that would lose what else the form holds."""
    files = [file for file in request.files.getlist("files") if file.filename] if request.method == "POST" else []
    backups = [file for file in files if _is_backup(file)]
    if backups and (len(backups) < len(files) or request.form.get("text", "").strip()):
        raise PbpError(f"{backups[0].filename} is a backup of an archive. Give it by itself, and it will be restored.")
    return restore() if backups else None


@routes.post("/archive/restore")
def restore() -> Response:
    files = [file for file in request.files.getlist("files") if file.filename]
    if not files or not all(map(_is_backup, files)):
        raise PbpError("Choose a backup: the JSON file that you exported from the archive.")
    counts = Counter[str]()
    with desk().archive() as archive, archive.transaction():
        try:
            for file in files:
                for record in read_export(file.filename or "", io.BytesIO(file.read())):
                    counts[archive.restore(record).status] += 1
        except PbpError as error:
            raise PbpError(f"Nothing was restored. {error}") from error
    return go(url_for("archive.browse", restored=1, **counts), _restored(counts))  # type: ignore[arg-type]


@routes.post("/archive/forget")
def forget() -> Response:
    record = fight_asked_for()
    with desk().archive(record.key) as archive:
        archive.forget(record.key)
    forget_replies(desk().archive_path(record.key), record.key)
    clear_thread(desk().settings().outbox, record.thread)
    return go(url_for(".browse"), "The fight is removed.")


def _is_backup(file: FileStorage) -> bool:
    head = file.stream.read(HEAD)
    file.stream.seek(0)
    return is_export(head)


def _restored(counts: Mapping[str, int]) -> str:
    done = [f"{counted(counts[status], 'fight')} {words}" for status, words in RESTORED.items() if counts[status]]
    return f"The backup is restored: {listed(done)}." if done else "The backup holds no fights."


def _date(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise PbpError(f"{text} is not a date. Write it as year-month-day, such as 2026-03-17.") from None


def _zip(files: Iterable[tuple[str, Iterable[str]]], content: IO[bytes]) -> None:
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, pieces in files:
            bundle.writestr(name, "".join(pieces))


@routes.get("/archive/log")
def log() -> Response:
    """A fight's combat log, with a way back and a way to save it."""
    key, templates = fight_asked_for().key, desk().settings().templates
    with desk().archive(key, read_only=True) as archive:
        audit, title = archive.audit(key, hidden=desk().hidden(key)), archive.fight(key).title
    back, save = url_for("fight.show", key=key), url_for(".export", key=key, format="html")
    with naming_the_template(templates):
        html = render_log(replace(audit, thread=replace(audit.thread, title=title)), templates, back=back, save=save)
    # The log carries its own style and script, and a policy that lets only those run.
    own = _OWN_POLICY.search(html)
    policy = f"{own[1]}; frame-ancestors 'none'" if own else f"{LOCKED_DOWN}; style-src 'unsafe-inline'"
    return Response(html, headers={"Content-Security-Policy": f"{policy}; {_SANDBOX}"})
