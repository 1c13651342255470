"""One ProBoards page, as served or as a browser saves it. Themes change tag names, so only ids and classes count."""

import re
from collections.abc import Container
from datetime import datetime
from functools import lru_cache

from lxml import etree

from parsers.forums.copies.merge import Copy
from parsers.forums.copies.places import check_count
from parsers.forums.dates import from_epoch, read_date
from parsers.forums.html_text import typed_form
from parsers.forums.html_tree import Element, classes, ends_inside, with_class, words
from parsers.forums.post_text import own_words
from parsers.forums.proboards.facts import Facts, check_is_thread, proboards_copy, read_facts
from pbp.model.errors import PbpError
from pbp.model.skin import Skin
from pbp.model.thread import Post

DELETED_MEMBER = "Deleted Member"

_POST_ID = re.compile(r"post-([0-9]{1,15})")
_THREAD_CLASS = re.compile(r"\bthread-([0-9]{1,12})\b")
_HEADING = re.compile(r"Post by (.+) on ")
_PROFILES = ("mini-profile", "guest-mini-profile", "deleted-mini-profile")
_CLOSED_PARTS = {"message", "signature", "edited_by", "likes", "controls", *_PROFILES}  # never searched for other parts
_PARTS = _CLOSED_PARTS | {"left-panel", "date", "time", "title", "thread-link", "o-npc-mini"}

Parts = dict[str, Element]


def read_board_page(
    html: str, root: Element, name: str, skin: Skin | None, *, fetched_from: str | None = None
) -> Copy | None:
    """By the board's own selectors if they find a post, and otherwise as ProBoards lays a page out."""
    if skin:
        from parsers.forums.proboards.skins import read_skinned_page

        if copy := read_skinned_page(html, root, name, skin, fetched_from=fetched_from):
            return copy
    return _as_laid_out(root, name, fetched_from)


def _as_laid_out(root: Element, name: str, fetched_from: str | None) -> Copy | None:
    """The page as a copy of part of its thread, or None if it has no posts."""
    rows = _rows(root)
    if not rows:
        return None
    facts = read_facts(root, fetched_from)
    if not facts.is_proboards and not any("message" in parts and _profile(parts) is not None for _, parts in rows):
        return None
    linked = _linked_threads(rows)
    check_is_thread(facts, linked, name)
    _check_is_whole(rows, name)
    posts = [_post(post_id, parts, facts) for post_id, parts in rows]
    return proboards_copy(name, posts, facts._replace(thread_id=facts.thread_id or next(iter(linked), None)))


def _rows(root: Element) -> list[tuple[str, Parts]]:
    rows: list[tuple[str, Parts]] = []
    imitations: set[Element] = set()
    ids = {row: found[1] for row in root.iterfind(".//*[@id]") if (found := _POST_ID.fullmatch(row.get("id", "")))}
    for row, post_id in ids.items():
        if row in imitations:
            continue
        rows.append((post_id, parts := _parts(row, ids)))
        check_count(len(rows))
        # A player's template can give any id to a box in a post or a signature.
        for written in (parts[part] for part in ("message", "signature") if part in parts):
            imitations.update(ids.keys() & written.iter())
    return rows


def _parts(row: Element, rows: Container[Element]) -> Parts:
    """The first element of each class that matters. A blocked member's row has a second message, which is a notice."""
    parts: Parts = {}
    walk = etree.iterwalk(row, events=("start",))
    for _, element in walk:
        if element in rows and element is not row:  # a theme has left its row unclosed
            break
        if not (names := element.get("class")) or not (wanted := _parts_named(names)):
            continue
        if not _CLOSED_PARTS.isdisjoint(wanted):
            walk.skip_subtree()
        if "o-npc-mini" not in wanted:  # a plugin's second profile, of a character and not of the account
            parts = dict.fromkeys(wanted, element) | parts
    return parts


@lru_cache(maxsize=256)  # every row of a page has the same few
def _parts_named(class_attribute: str) -> frozenset[str]:
    return frozenset(_PARTS.intersection(class_attribute.split()))


def _linked_threads(rows: list[tuple[str, Parts]]) -> set[int]:
    links = (parts["thread-link"].get("class", "") for _, parts in rows if "thread-link" in parts)
    return {int(found[1]) for found in map(_THREAD_CLASS.search, links) if found}


def _check_is_whole(rows: list[tuple[str, Parts]], name: str) -> None:
    if ends_inside(rows[-1][1].get("message")):
        raise PbpError(f"{name} is cut off in the middle of a post. Let the page load fully, then save it again.")
    for post_id, parts in rows:
        if "message" not in parts:
            raise PbpError(
                f"{name} has no text that pbp can find for post {post_id}: it is cut off, or in an unusual theme. "
                "Save it again in the default theme and desktop view, paste its text, or set [skin] in the settings."
            )


def _post(post_id: str, parts: Parts, facts: Facts) -> Post:
    author, login, guest = _author(parts)
    text, quotes = own_words(*typed_form(parts["message"]), author=author)
    times = (_timestamp(parts[part]) for part in ("date", "time") if part in parts)
    return Post(
        author=author,
        text=text,
        id=post_id,
        posted=next(filter(None, times), None),
        edited=bool(words(parts.get("edited_by"))),
        url=f"https://{facts.host}/post/{post_id}" if facts.host else None,
        login=login,
        guest=guest,
        quotes=quotes,
        page=facts.page,
        edited_at=_timestamp(parts["edited_by"]) if "edited_by" in parts else None,
    )


def _profile(parts: Parts) -> Element | None:
    return next((parts[part] for part in (*_PROFILES, "left-panel") if part in parts), None)


def _author(parts: Parts) -> tuple[str, str | None, bool]:
    """The display name, the login, and whether it is a guest's."""
    profile = _profile(parts)
    for element in () if profile is None else with_class(profile, "user-link", "user-guest", "user-deleted"):
        names, title = classes(element), element.get("title", "")
        if "user-deleted" in names:
            return DELETED_MEMBER, None, False
        if name := words(element):
            guest = "user-guest" in names or "guest-mini-profile" in parts
            return name, title[1:] if title.startswith("@") and not guest else None, guest
    if "deleted-mini-profile" in parts:
        return DELETED_MEMBER, None, False
    # The heading reads the same for a member and for a guest who has typed that member's name.
    heading = _HEADING.match(words(parts.get("title")))
    return heading[1] if heading else "Guest", None, True


def _timestamp(within: Element) -> datetime | None:
    """Scripts rewrite a date's text in the reader's zone, so the attribute comes first."""
    stamps = (from_epoch(element.get("data-timestamp")) for element in within.iter())
    return next(filter(None, stamps), None) or read_date(words(within))
