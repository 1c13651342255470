"""Every page of a ProBoards thread, by its address."""

import re
from collections.abc import Callable
from urllib.parse import urlsplit

from parsers.decoding import decode
from parsers.forums.copies.merge import Copy
from parsers.forums.copies.places import check_count
from parsers.forums.html_tree import parsed
from parsers.forums.proboards.page import read_board_page
from parsers.forums.proboards.polite_client import PoliteClient, refused
from parsers.forums.refusals import TurnedAwayError, refuse_page
from parsers.forums.threads import thread_of
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.model.thread import Thread

_THREAD_PATH = re.compile(r"/thread(?:/last|s/recent)?/([0-9]+)(/[^/]+)?/?")
_POST_PATH = re.compile(r"/post/[0-9]+/thread/?")
_COPY_IT = "Open the fight and copy its address, which on ProBoards has /thread/ and a number in it."


def fetch_thread(
    url: str,
    *,
    delay_seconds: float,
    skin: Skin | None = None,
    progress: Callable[[int, int], None] | None = None,
    heed: Callable[[int], None] | None = None,
) -> Thread:
    """The whole thread, whichever page `url` is. `progress` is told the pages fetched so far, and of how many."""
    copies: list[Copy] = []
    seen: set[str | None] = set()
    with PoliteClient(delay_seconds, heed) as client:
        address = _first_page(client, url, skin)
        page = pages = 1
        while page <= pages:
            copy, landed = _fetch_page(client, address if page == 1 else f"{address}?page={page}", skin)
            address = landed.split("?")[0] if _THREAD_PATH.fullmatch(urlsplit(landed).path) else address
            ids = {post.id for post in copy.thread.posts}
            if ids <= seen:  # the forum ignored the page number; the thread will say what it lacks
                break
            copies.append(copy)
            seen |= ids
            check_count(max(len(seen), copy.thread.total or 0))
            pages = max(page, copy.thread.pages or 0)  # asked each time, as the thread may grow meanwhile
            if progress:
                progress(page, pages)
            page += 1
    return thread_of(copies)


def _first_page(client: PoliteClient, url: str, skin: Skin | None) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    path, post = _THREAD_PATH.fullmatch(parts.path), _POST_PATH.fullmatch(parts.path)
    if parts.scheme not in ("http", "https") or not parts.hostname or not (path or post):
        raise PbpError(f"That is not the address of a ProBoards thread or a Reddit post. {_COPY_IT}")
    forum = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    path = path or _thread_around(client, forum + parts.path, skin)
    return f"{forum}/thread/{path[1]}{path[2] or ''}"


def _thread_around(client: PoliteClient, post: str, skin: Skin | None) -> re.Match[str]:
    """Only the forum knows which thread a post is in."""
    try:
        copy, landed = _fetch_page(client, post, skin)
    except TurnedAwayError as error:
        raise TurnedAwayError(f"{error} Or give the thread's own address, with /thread/ and its number.") from None
    for address in (landed, copy.thread.url or ""):
        if path := _THREAD_PATH.fullmatch(urlsplit(address).path):
            return path
    raise PbpError(f"That post's page does not say which thread it is in. {_COPY_IT}")


def _fetch_page(client: PoliteClient, url: str, skin: Skin | None) -> tuple[Copy, str]:
    """The page, and the address that any redirects led to."""
    answer = client.get(url)
    if answer.status != 200:
        raise refused(answer)
    html = decode(answer.content, url)
    with parsed(html) as root:
        if copy := read_board_page(html, root, url, skin, fetched_from=answer.url):
            return copy, answer.url
    raise TurnedAwayError(str(refuse_page(url, html)))
