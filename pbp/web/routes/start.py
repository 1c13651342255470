"""The ways in: pasted text, saved pages, a link and the demo."""

from collections.abc import Sequence

from flask import Blueprint, Response, request, url_for

from parsers.forums.documents import Document, parse_thread
from pbp.archive.database import ArchiveError
from pbp.model.errors import PbpError
from pbp.replies.ledger import forget_replies
from pbp.sources import as_url, named
from pbp.web.arrivals import arrive
from pbp.web.assets import bookmarklet
from pbp.web.desk import DEMO, desk
from pbp.web.responses import go, page, uploads
from pbp.web.routes.links import fetched

routes = Blueprint("start", __name__)
RECENT = 4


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
def audit() -> Response:
    documents = uploads()
    if not documents:
        raise PbpError("There is nothing to audit yet. Paste a thread, or choose its saved pages.")
    if url := lone_link(documents):
        return fetched(url)
    return go(arrive(named(parse_thread(documents, desk().settings().skin), request.form.get("name"))))


@routes.post("/demo")
def demo() -> Response:
    desk().restart_demo()
    forget_replies(desk().archive_path(DEMO), DEMO)
    return go(url_for("fight.show", key=DEMO))


def lone_link(documents: Sequence[Document]) -> str | None:
    """A link that was pasted in a box for posts."""
    words = request.form.get("text", "").split()
    return as_url(words[0]) if len(documents) == len(words) == 1 else None
