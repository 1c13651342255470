"""What a ProBoards page says of its thread: in its inline data, which no theme changes, else in its markup."""

import json
import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from parsers.decoding import clean
from parsers.forums.copies.merge import Copy
from parsers.forums.html_tree import Element, classes, with_class, words
from parsers.forums.refusals import not_a_thread
from pbp.model.thread import Post, Thread

_KEY = re.compile(r"""\[\s*['"]([\w.]+)['"]\s*,\s*""")
_HOST = re.compile(r"[a-z0-9.-]+(?::\d+)?")
_THREAD_PATH = re.compile(r"/thread/([0-9]{1,12})(/[\w%-]+)?", re.A)
_PAGE_NUMBER = re.compile(r"[?&]page=(\d+)")
_NUMBER = re.compile(r"[0-9]{1,15}")
_OTHER_ROUTES = (
    ("recent", "a list of recent posts"),
    ("search", "a page of search results"),
    ("conversation", "a private conversation"),
    ("new_post", "the page for writing a reply"),
    ("edit_post", "the page for editing a post"),
    ("quote_post", "the page for writing a reply"),
)


class Facts(NamedTuple):
    is_proboards: bool
    route: str
    host: str | None
    thread_id: int | None
    slug: str
    title: str | None
    total: int | None
    page: int | None
    pages: int | None
    page_size: int | None
    served: int


def read_facts(root: Element, fetched_from: str | None = None) -> Facts:
    """What the page says of its own address comes first, so that a saved copy and a fetched one agree."""
    data = _inline_data(root)
    thread = _dict(_dict(data.get("page")).get("thread"))
    addresses = [str(thread.get("url", "")), *_own_addresses(root)]
    path = next(filter(None, map(_THREAD_PATH.search, addresses)), None)
    selected, last = _pagination(root)
    total, size = _number(data.get("lm_total")), _number(data.get("lm_limit"))
    # A click on a page link swaps the posts and the links, and leaves the inline data as it was.
    page = selected or _number(data.get("lm_page"))
    pages = max(-(-total // size) if total and size else last or 0, page or 0)
    return Facts(
        is_proboards=bool(data) or any("proboards.combined_" in s.get("src", "") for s in root.iter("script")),
        route=str(_dict(data.get("route")).get("name", "")),
        host=next(filter(None, map(_host, [data.get("forum_url"), *addresses, fetched_from])), None),
        thread_id=_number(data.get("thread_id")) or _number(thread.get("id")) or (int(path[1]) if path else None),
        slug=(path and path[2]) or "",
        title=_title(root, thread.get("subject_unescaped"), data.get("thread_subject")),
        total=total,
        page=page,
        pages=pages or None,
        page_size=size,
        served=_number(data.get("serverDate")) or 0,
    )


def _inline_data(root: Element) -> dict[str, Any]:
    """The pairs in `proboards.data([['key', JSON], ...])`. Only scripts are read: a post can hold the same text."""
    data: dict[str, Any] = {}
    decoder = json.JSONDecoder(strict=False)
    for script in root.iter("script"):
        text = script.text or ""
        position = text.find("proboards.data(")
        while position >= 0 and (key := _KEY.search(text, position)):
            try:
                value, position = decoder.raw_decode(text, key.end())
                data.setdefault(key[1], value)
            except json.JSONDecodeError as error:
                position = max(error.pos, key.end())
            except (ValueError, RecursionError):
                break
    return data


def _own_addresses(root: Element) -> Iterator[str]:
    yield from (meta.get("content", "") for meta in root.iter("meta") if meta.get("property") == "og:url")
    yield from (link.get("href", "") for link in root.iter("link") if link.get("rel") == "canonical")


def _pagination(root: Element) -> tuple[int | None, int | None]:
    """The selected page and the last, from the page links as served or as scripts redraw them."""
    links = next((ul for ul in root.iter("ul") if "ui-pagination" in classes(ul)), None)
    if links is None:
        return None, None
    selected = _number(words(next(with_class(links, "state-selected"), None)))
    shown = [_number(words(item)) for item in links.iter("li")]
    linked = [_number(number) for link in links.iter("a") for number in _PAGE_NUMBER.findall(link.get("href", ""))]
    return selected, max(filter(None, shown + linked), default=None)


def _title(root: Element, unescaped: object, subject: object) -> str | None:
    if isinstance(subject, str) and not isinstance(unescaped, str):
        unescaped = unescape(subject)
    if isinstance(unescaped, str) and unescaped.strip():
        return " ".join(clean(unescaped).split())
    links = (link for link in root.iter("a") if "thread-link" in classes(link))
    headings = (h for h in root.iter("h1", "h2") if (bar := h.getparent()) is not None and "title-bar" in classes(bar))
    tab = words(next(root.iter("title"), None)).rsplit(" | ", 1)[0]
    return words(next(links, None)) or words(next(headings, None)) or tab or None


def _host(address: object) -> str | None:
    if not isinstance(address, str):
        return None
    try:
        host = urlsplit(address if "//" in address else f"//{address}").netloc.lower()
    except ValueError:
        return None
    return host if _HOST.fullmatch(host) else None


def _number(value: object) -> int | None:
    return int(str(value)) if isinstance(value, int | str) and _NUMBER.fullmatch(str(value)) else None


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def proboards_copy(name: str, posts: Sequence[Post], facts: Facts) -> Copy:
    thread = Thread(
        posts=tuple(posts),
        title=facts.title,
        url=f"https://{facts.host}/thread/{facts.thread_id}{facts.slug}" if facts.host and facts.thread_id else None,
        site="proboards",
        key=f"proboards:{facts.host or ''}:{facts.thread_id}" if facts.thread_id else None,
        total=facts.total,
        pages=facts.pages,
        page_size=facts.page_size,
    )
    latest = max((time for post in posts for time in (post.posted, post.edited_at) if time), default=None)
    return Copy(name, thread, age=(facts.served, facts.total or 0, latest.timestamp() if latest else 0))


def check_is_thread(facts: Facts, linked: set[int], name: str) -> None:
    for sign, what in _OTHER_ROUTES:
        if sign in facts.route:
            raise not_a_thread(name, what)
    if len(linked) > 1:
        raise not_a_thread(name, "a list of recent posts from several threads")
