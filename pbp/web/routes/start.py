"""The ways in: pasted text, saved pages, a link, the bookmarklet and the demo."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from parsers.forums.completeness import UNSHOWN
from parsers.forums.reading import parse_thread
from pbp.archive.database import ArchiveError
from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.sources import as_url, named
from pbp.web.answers import go, page, uploads
from pbp.web.arrivals import arrive
from pbp.web.assets import bookmarklet
from pbp.web.desk import DEMO, desk
from pbp.web.guards import same_secret
from pbp.web.routes.links import fetched

routes = Blueprint("start", __name__)
RECENT = 4
_WHOLE_REDDIT_POST = re.compile(r"(?:/\w+/[\w-]+)?/comments/\w+(?:/[^/]*)?/?")


@routes.get("/")
def home() -> Response:
    try:
        with desk().archive(read_only=True) as archive:
            recent, trouble = archive.fights()[:RECENT], ""
    except ArchiveError as error:
        recent, trouble = [], str(error)
    link = bookmarklet(desk().port, desk().memory.read().bookmarklet_key)
    return page("home", recent=recent, trouble=trouble, bookmarklet=link, board=desk().board())


@routes.post("/audit")
def audit() -> AnyResponse:
    documents, words = uploads(), request.form.get("text", "").split()
    if not documents:
        raise PbpError("There is nothing to audit yet. Paste a thread, or choose its saved pages.")
    if len(documents) == len(words) == 1 and (url := as_url(words[0])):  # a link, pasted in the wrong box
        return fetched(url)
    return go(arrive(named(parse_thread(documents, desk().settings().skin), request.form.get("name"))))


@routes.post("/demo")
def demo() -> AnyResponse:
    desk().restart_demo()
    return _open(DEMO)


@routes.get("/receive")
def await_page() -> Response:
    return page("receive")


@routes.post("/receive")
def receive() -> AnyResponse:
    if not same_secret(request.form.get("key"), desk().memory.read().bookmarklet_key):
        abort(403, "This bookmarklet is out of date. Delete it, and drag a new one from pbp's first page.")
    thread = parse_thread([("The page", request.files["page"].read())], desk().settings().skin)
    if not thread.key:
        raise PbpError("That page is not a ProBoards or Reddit thread. Open the thread itself, and click again.")
    thread = as_sent_by(thread, request.form["site"])
    if thread.site != "reddit":
        return _open(desk().keep(thread, live=True))
    # A comment's own page leaves the rest of the thread out without a sign, so it proves no deletion.
    if not _WHOLE_REDDIT_POST.fullmatch(request.form.get("path", "")):
        return _open(desk().keep(thread))
    # Reddit's count includes deleted comments, and a live page marks whatever it has yet to load.
    missing = tuple(lack for lack in thread.missing if not lack.endswith(UNSHOWN))
    return _open(desk().keep(replace(thread, missing=missing), live=True))


def as_sent_by(thread: Thread, origin: str) -> Thread:
    """A page that claims to be another site's thread is kept apart from it, so that no site can rewrite another's."""
    sender = urlsplit(origin).netloc.lower()
    if thread.site == "reddit":
        genuine = f".{sender}".endswith(".reddit.com")
    else:
        claimed = (thread.key or "").partition(":")[2].rpartition(":")[0]  # of "proboards:HOST:THREAD"
        genuine = claimed.removeprefix("www.") == sender.removeprefix("www.")
    return thread if genuine else replace(thread, key=f"{thread.key} from {sender}")


def _open(key: str) -> AnyResponse:
    return go(url_for("fight.show", key=key))
