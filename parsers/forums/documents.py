"""Saved pages, JSON and pasted text as a Thread. A file is told by its content, and read by the part for its kind."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import unescape
from typing import TYPE_CHECKING

from parsers.decoding import decode
from parsers.forums.copies.merge import Copy
from parsers.forums.pasted.posts import has_headings, read_pasted
from parsers.forums.refusals import SAVE_THE_THREAD, is_challenge, needs_login, refuse_page
from parsers.forums.threads import thread_of
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.model.thread import Thread

if TYPE_CHECKING:
    from parsers.forums.reddit.thread import RedditCopy

_HEAD = 4096  # characters in which a file shows its kind
_MHTML = re.compile(r"(?=[\w-]+:)(?:.+\n)*?Content-Type: ?multipart/related", re.I)
_HTML_TAG = r"!doctype|!--|\?xml|html|head|body|meta|title|link|script|div|table|tbody|tr|main|section|shreddit-\w+"
_HTML = re.compile(rf"<(?:{_HTML_TAG})(?![a-z])", re.I)
_WHOLE_PAGE = re.compile(r"<!doctype html|<html[\s>]", re.I)
_JSON = re.compile(r'[\[\s]*+(?:\{\s*+["}]|\]\s*+\Z)')
_LISTING = re.compile(r'(?:\[\s*+)?\{\s*+"(?:kind"\s*+:\s*+"Listing"|data"\s*+:\s*+\{)|^\{(?=.*"link_id"\s*+:)', re.M)
_SHOWN_JSON = re.compile(r"<pre[^<>]*+>\s*+([\[{][^<]*+)</pre>")
Document = tuple[str, bytes]  # a name for messages, and the content


def parse_thread(documents: Sequence[Document], skin: Skin | None = None) -> Thread:
    """One thread from any number of its pages or copies, of any kind and in any order."""
    if not documents:
        raise PbpError("There is nothing to read. Give a saved page, or a thread's text.")
    return thread_of([copy for name, data in documents for copy in read_document(name, data, skin)])


def read_document(name: str, data: bytes, skin: Skin | None = None) -> list[Copy | RedditCopy]:
    """What one file holds: never nothing, and several copies only for a dump, or pages joined end to end."""
    text = decode(data, name).strip()
    if not text:
        raise PbpError(f"{name} is empty. {SAVE_THE_THREAD}")
    if _MHTML.match(text, 0, _HEAD):
        from parsers.forums.mhtml import page_in

        # Its parts name their own encodings, unless an editor has saved the whole again as UTF-16.
        archive = text.encode() if b"\0" in data[:8] else data.lstrip(b"\xef\xbb\xbf \r\n")
        return _read_html(page_in(archive, name), name, skin)
    if _JSON.match(text):
        return [*_read_json(text, name)] or [read_pasted(text, name)]
    if _HTML.match(text) or _start_of(_WHOLE_PAGE, text) is not None:
        return _read_html(text, name, skin)
    start = _start_of(_LISTING, text)
    return [*(_read_json(text[start:].rstrip("`"), name) if start else ())] or [read_pasted(text, name)]


def _start_of(sign: re.Pattern[str], text: str) -> int | None:
    """Where a page or JSON starts that has something pasted above it. Under a heading, it is only a player's words."""
    found = sign.search(text, 0, _HEAD)
    return found.start() if found and not has_headings(text[: found.start()]) else None


def _read_json(text: str, name: str) -> list[RedditCopy]:
    """Nothing, if the text only looks like JSON."""
    from parsers.forums.reddit.deep_json import load_json, load_json_lines
    from parsers.forums.reddit.listings import read_reddit_json

    try:
        value = load_json(text)
    except ValueError:
        if rows := load_json_lines(text, name):
            return read_reddit_json(rows, name)
        if any(f'"{key}"' in text for key in ("kind", "data", "link_id")):
            raise PbpError(f"{name} is Reddit JSON that is cut off or damaged. Save it again.") from None
        return []
    return read_reddit_json(value, name)


def _read_html(html: str, name: str, skin: Skin | None) -> list[Copy | RedditCopy]:
    from parsers.forums.html_tree import split_pages

    return [_read_page(page, name, skin) for page in split_pages(html)]


def _read_page(html: str, name: str, skin: Skin | None) -> Copy | RedditCopy:
    from parsers.forums.html_tree import parsed
    from parsers.forums.proboards.page import read_board_page

    with parsed(html) as root:
        if board := read_board_page(html, root, name, skin):
            return board
        from parsers.forums.reddit.page import read_reddit_page

        if reddit := read_reddit_page(root, name):
            return reddit
    shown = _SHOWN_JSON.search(html)  # a browser that is showing JSON saves it inside a page
    if shown and (copies := _read_json(unescape(shown[1]), name)):
        return copies[0]
    if skin and not is_challenge(html) and not needs_login(html):
        raise PbpError(f'Nothing in {name} matches skin.post, "{skin.post}". Check that setting, and the page.')
    raise refuse_page(name, html)
