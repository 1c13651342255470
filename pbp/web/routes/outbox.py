"""The replies that the watcher has left for the moderator to post."""

from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from parsers.forums.sites import thread_key
from pbp.model.errors import PbpError
from pbp.replies.coverage import digest
from pbp.replies.outbox import OutboxItem, discard, list_outbox
from pbp.replies.said import Covered
from pbp.watch.stale_replies import refresh_outbox, waiting_answers
from pbp.web.answers import go, page
from pbp.web.desk import desk
from pbp.web.reply_view import keep_reply, ledger_of

routes = Blueprint("outbox", __name__, url_prefix="/outbox")


@dataclass(frozen=True, slots=True)
class WaitingReply:
    item: OutboxItem
    fight: str = ""  # its key, if it is in the archive
    covered: str = ""  # if the whole reply is in this one file

    @property
    def version(self) -> str:
        return digest(self.item.text)


@routes.get("")
def show() -> Response:
    try:
        known, trouble = _refreshed(), ""
    except PbpError as error:
        known, trouble = {}, str(error)
    waiting = [known.get(item.path) or WaitingReply(item) for item in list_outbox(desk().settings())]
    return page("outbox", waiting=waiting, trouble=trouble, outcome=request.args.get("outcome"))


@routes.post("/posted")
def posted() -> AnyResponse:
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
    return go(url_for(".show", outcome=outcome))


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
