"""The replies that the watcher has left for the moderator to post, and noting which have been copied or posted."""

from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, request, url_for

from parsers.forums.sites import thread_key
from pbp.model.errors import PbpError
from pbp.replies.coverage import digest
from pbp.replies.outbox import OutboxItem, discard, list_outbox
from pbp.replies.said import Covered
from pbp.watch.stale_replies import refresh_outbox, waiting_answers
from pbp.web.desk import desk, fight_asked_for
from pbp.web.responses import go, page
from pbp.web.screen.reply_panel import keep_reply, ledger_of

routes = Blueprint("replies", __name__)


@dataclass(frozen=True, slots=True)
class WaitingReply:
    item: OutboxItem
    fight: str = ""  # its key, if it is in the archive
    covered: str = ""  # if the whole reply is in this one file

    @property
    def version(self) -> str:
        return digest(self.item.text)


@routes.get("/outbox")
def outbox() -> Response:
    try:
        known, trouble = _refreshed(), ""
    except PbpError as error:
        known, trouble = {}, str(error)
    waiting = [known.get(item.path) or WaitingReply(item) for item in list_outbox(desk().settings())]
    return page("outbox", waiting=waiting, trouble=trouble, outcome=request.args.get("outcome"))


@routes.post("/outbox/posted")
def posted() -> Response:
    """A reply that was reworded after it was shown stays, less whatever the posted wording said."""
    form, outcome = request.form, None
    item = next((item for item in list_outbox(desk().settings()) if item.path.name == form.get("name")), None)
    if item and form.get("version") in (None, digest(item.text)):
        discard(item.path)
    elif form.get("fight") and form.get("covered"):
        keep_reply(desk().record(form["fight"]).key, Covered.read(form["covered"]), posted=True)
        outcome = "noted"
    elif item:
        outcome = "reworded"
    return go(url_for(".outbox", outcome=outcome))


def _refreshed() -> dict[Path, WaitingReply]:
    """The waiting replies to archived fights, made current."""
    settings, known = desk().settings(), {}
    with ledger_of("", reading=True) as ledger:
        for name in (name for name in ledger.threads() if waiting_answers(settings, ledger, name)):
            with desk().archive(read_only=True) as archive:
                record = archive.find(thread_key(name))
            if record:
                refresh_outbox(settings, ledger, record)
                for answer, item in waiting_answers(settings, ledger, name):
                    whole = ledger.covered(answer.key) if len(ledger.parts(answer.key)) == 1 else None
                    known[item.path] = WaitingReply(item, record.key, whole or "")
    return known


@routes.post("/reply/<any(copied, posted):what>")
def keep(what: str) -> Response:
    """The form says what the reply covered, since the fight may have changed after it was shown."""
    key = fight_asked_for().key
    keep_reply(key, Covered.read(request.form.get("covered", "")), posted=what == "posted")
    return go(url_for("fight.show", key=key, _anchor="reply"))


@routes.post("/reply/unposted")
def unposted() -> Response:
    record = fight_asked_for()
    with ledger_of(record.key) as ledger:
        if not any(ledger.discard(key, request.form.get("reply", "")) for key in record.keys):
            raise PbpError("That reply is no longer in the record. Reload the page.")
    return go(url_for("fight.show", key=record.key, _anchor="reply"))
