"""A thread given by its link: fetching it, showing how far that has got, and cancelling."""

from flask import Blueprint, Response, abort, copy_current_request_context, jsonify, request, url_for

from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.sources import as_url
from pbp.web.arrivals import arrive
from pbp.web.desk import desk
from pbp.web.fetches import Fetch
from pbp.web.forms.fields import FieldError
from pbp.web.responses import go, page

routes = Blueprint("links", __name__, url_prefix="/link")
PATIENCE = 3.0  # seconds. What is over sooner needs no page of its own.


@routes.post("")
def start() -> Response:
    url = as_url(request.form.get("text", ""))
    if url is None:
        raise FieldError("text", "That is not a link to a thread. Copy it from the browser's address bar.")
    return fetched(url)


def fetched(url: str) -> Response:
    @copy_current_request_context
    def arrived(thread: Thread) -> str:
        return arrive(thread, live=True)

    fetch = desk().fetches.start(url, desk().settings(), arrived)
    if not fetch.over.wait(PATIENCE):
        return go(url_for("links.show", id=fetch.id))
    if fetch.address is None:
        raise PbpError(fetch.error)
    return go(fetch.address)


@routes.get("")
def show() -> Response:
    fetch = _asked_for()
    return go(fetch.address) if fetch.address else page("link", fetch=fetch)


@routes.get("/progress")
def progress() -> Response:
    fetch = _asked_for()
    return jsonify(over=fetch.over.is_set(), words=fetch.progress())


@routes.post("/cancel")
def cancel() -> Response:
    fetch = _asked_for()
    fetch.cancel()
    return go(url_for(".show", id=fetch.id))


def _asked_for() -> Fetch:
    found = desk().fetches.find(request.args.get("id", ""))
    return found or abort(404, "pbp is not fetching that. It may have been restarted, so give the link again.")
