"""A forum's page, as the bookmarklet hands it over."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, request

from parsers.forums.copies.completeness import UNSHOWN
from parsers.forums.documents import parse_thread
from pbp.model.errors import PbpError
from pbp.model.thread import Thread
from pbp.web.arrivals import arrive
from pbp.web.desk import desk
from pbp.web.guards import same_secret
from pbp.web.responses import go, page

routes = Blueprint("bookmarklet", __name__)
OPEN_THE_THREAD = "Go back to the forum's tab, open the fight's own thread, and click the bookmarklet there."

_WHOLE_REDDIT_POST = re.compile(r"(?:/\w+/[\w-]+)?/comments/\w+(?:/[^/]*)?/?")
# A page's address says what it is more surely than its words do: a search form may have a captcha.
_NOT_THREADS = (
    (r"/", "a site's front page"),
    (r"(?:/r/\w+)?/search\b.*", "a search page"),
    (r"/board/.*", "a board's list of threads"),
    (r"/r/\w+(?:/(?:hot|new|top|best|rising))?/?", "a subreddit's list of posts"),
    (r"/(?:u|user)/[^/]+(?:/\w*)?/?", "a member's own page"),
)


@routes.get("/receive")
def await_page() -> Response:
    return page("receive")


@routes.post("/receive")
def receive() -> Response:
    if not same_secret(request.form.get("key"), desk().memory.read().bookmarklet_key):
        abort(403, "This bookmarklet is out of date. Delete it, and drag a new one from pbp's first page.")
    path = request.form.get("path", "")
    thread = as_sent_by(_thread_in(request.files["page"].read(), path), request.form["site"])
    if thread.site != "reddit":
        return go(arrive(thread, live=True))
    # A comment's own page leaves the rest of the thread out without a sign, so it proves no deletion.
    if not _WHOLE_REDDIT_POST.fullmatch(path):
        return go(arrive(thread))
    # Reddit's count includes deleted comments, and a live page marks whatever it has yet to load.
    missing = tuple(lack for lack in thread.missing if not lack.endswith(UNSHOWN))
    return go(arrive(replace(thread, missing=missing), live=True))


def as_sent_by(thread: Thread, origin: str) -> Thread:
    """A page that claims to be another site's thread is kept apart from it, so that no site can rewrite another's."""
    sender = urlsplit(origin).netloc.lower()
    if thread.site == "reddit":
        genuine = f".{sender}".endswith(".reddit.com")
    else:
        claimed = (thread.key or "").partition(":")[2].rpartition(":")[0]  # of "proboards:HOST:THREAD"
        genuine = claimed.removeprefix("www.") == sender.removeprefix("www.")
    return thread if genuine else replace(thread, key=f"{thread.key} from {sender}")


def _thread_in(html: bytes, path: str) -> Thread:
    """A refusal says what the page is and what to click, where that of a file would say what to save."""
    skin = desk().settings().skin
    try:
        thread = parse_thread([("That page", html)], skin)
    except PbpError as error:
        what = next((what for pattern, what in _NOT_THREADS if re.fullmatch(pattern, path)), None)
        if not what and b"proboards.data(" in html and "bot challenge" in str(error):
            what = "another part of the forum"  # the first release's bookmarklet sends no address
        cause = f"That page is {what}, not a thread." if what else str(error)
        if what or re.search(r"not a thread\.|no ProBoards or Reddit posts", cause):
            raise PbpError(f"{cause.partition('. ')[0].rstrip('.')}. {OPEN_THE_THREAD}") from None
        raise
    if not thread.key:
        raise PbpError(f"That page is not a ProBoards or Reddit thread. {OPEN_THE_THREAD}")
    return thread
