"""Noting which of a fight's replies have been copied, and which posted."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from pbp.model.errors import PbpError
from pbp.replies.said import Covered
from pbp.web.answers import go
from pbp.web.desk import desk
from pbp.web.reply_view import keep_reply, ledger_of

routes = Blueprint("reply", __name__, url_prefix="/reply")


@routes.post("/<any(copied, posted):what>")
def keep(what: str) -> AnyResponse:
    """The form says what the reply covered, since the fight may have changed after it was shown."""
    key = desk().record(request.args.get("key", "")).key
    keep_reply(key, Covered.read(request.form.get("covered", "")), posted=what == "posted")
    return go(url_for("fight.show", key=key, _anchor="reply"))


@routes.post("/unposted")
def unposted() -> AnyResponse:
    record = desk().record(request.args.get("key", ""))
    with ledger_of(record.key) as ledger:
        if not any(ledger.discard(key, request.form.get("reply", "")) for key in record.keys):
            raise PbpError("That reply is no longer in the record. Reload the page.")
    return go(url_for("fight.show", key=record.key, _anchor="reply"))
