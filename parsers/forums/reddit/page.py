"""A Reddit page saved from a browser: the current site, or Old Reddit."""

import re
from dataclasses import dataclass, field

from lxml import etree

from parsers.forums.copies.places import check_count
from parsers.forums.dates import from_epoch, from_iso
from parsers.forums.html_text import typed_form
from parsers.forums.html_tree import Element, classes, ends_inside, words
from parsers.forums.post_text import own_words
from parsers.forums.reddit.thread import RedditCopy, Stub, bare_id, is_placeholder, is_withheld, link
from parsers.forums.refusals import not_a_thread
from pbp.model.errors import PbpError
from pbp.model.thread import DELETED, Post

_PERMALINK_ID = re.compile(r"/comments/\w+/[^/]*/(\w+)")
_COUNT = re.compile(r"\b([0-9]{1,7}) (?:more )?(?:repl|comment)")
_EDITED = re.compile(r"\bedited\b", re.I)
_TAKEN_DOWN = re.compile(r"(?:comment|(?:sorry, )?this post was) (?:deleted|removed) by [\w'’ ]{4,40}\.?", re.I)
_UNKNOWN_PARENT = "?"


@dataclass(slots=True)
class _Box:
    """A post or a comment, with the parts that are its own and not a reply's."""

    element: Element
    is_post: bool
    parent: "_Box | None"
    parts: dict[str, Element] = field(default_factory=dict)

    def attribute(self, *names: str) -> str | None:
        return next(filter(None, map(self.element.get, names)), None)

    @property
    def permalink(self) -> str | None:
        anchor = self.parts.get("permalink")
        return self.attribute("permalink", "data-permalink") or (None if anchor is None else anchor.get("href"))

    @property
    def id(self) -> str:
        # Old Reddit gives a deleted comment no name, but still a link.
        linked = _PERMALINK_ID.search(self.permalink or "")
        name = self.attribute("thingid", "data-fullname", "id") or (linked and linked[1])
        return bare_id((name or "").removeprefix("thing_"))


def read_reddit_page(root: Element, name: str) -> RedditCopy | None:
    """The page as a copy of part of its thread, or None if it has no posts."""
    things, stubs = _walk(root)
    posts = [thing for thing in things if thing.is_post]
    comments = [thing for thing in things if not thing.is_post]
    if not posts and not comments:
        return None
    check_count(len(comments))
    if not posts or (len({post.id for post in posts}) > 1 and not comments):
        raise not_a_thread(name, "a list of Reddit posts or comments", "Open the fight itself and save that page.")
    if ends_inside(things[-1].parts.get("body")):
        raise PbpError(f"{name} is cut off in the middle of a comment. Let the page load fully, then save it again.")
    # The page may advertise other posts beside its own.
    owner = bare_id(comments[0].attribute("postid")) if comments else None
    post = next((post for post in posts if post.id == owner), posts[0])
    ids = {id(thing): thing.id or f"{post.id}-{place}" for place, thing in enumerate(things)} | {id(None): post.id}
    return RedditCopy(
        name=name,
        post_id=post.id,
        comments=tuple(_post(thing, ids[id(thing)], _parent(thing, ids), post.id, name) for thing in comments),
        stubs=tuple(Stub(ids[id(parent)], count=_count(words(stub)) or 0) for parent, stub in stubs),
        opening=_post(post, post.id, None, post.id, name),
        title=" ".join((post.attribute("post-title") or words(post.parts.get("title"))).split()) or None,
        count=_count(f"{post.attribute('comment-count', 'data-comments-count')} comments"),
        from_page=True,
    )


def _walk(root: Element) -> tuple[list[_Box], list[tuple[_Box | None, Element]]]:
    """Every post and comment, and each link to unloaded comments with the comment that it is under."""
    things: list[_Box] = []
    stubs: list[tuple[_Box | None, Element]] = []
    nested: list[_Box] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        inside = nested[-1] if nested else None
        if event == "end":
            if inside and inside.element is element:
                nested.pop()
            continue
        names = classes(element)
        is_post = element.tag == "shreddit-post" or ("thing" in names and "link" in names)
        if is_post or element.tag == "shreddit-comment" or ("thing" in names and "comment" in names):
            things.append(_Box(element, is_post, None if inside is None or inside.is_post else inside))
            nested.append(things[-1])
        elif _is_stub(element, names) and things and not (inside and inside.is_post):
            stubs.append((inside, element))
            walk.skip_subtree()
        elif inside and (part := _part(element, names)):
            inside.parts.setdefault(part, element)
            if part == "body":
                walk.skip_subtree()
    return things, stubs


def _is_stub(element: Element, names: list[str]) -> bool:
    if element.tag == "faceplate-partial":  # also used for menus and cards, which load from other addresses
        return element.get("loading") in ("action", "lazy") and _loads_comments(element)
    return "morecomments" in names or "deepthread" in names or element.get("slot") == "more-comments-permalink"


def _loads_comments(partial: Element) -> bool:
    source = partial.get("src")
    return "more-comments" in source if source else partial.get("loading") == "action"


def _part(element: Element, names: list[str]) -> str | None:
    if element.get("slot") in ("comment", "text-body") or "md" in names:
        return "body"
    if element.tag in ("time", "faceplate-timeago"):
        return "edited" if "edited-timestamp" in names else "time"
    if element.get("slot") == "commentMeta":
        return "meta"
    if element.tag == "a":
        return "permalink" if "bylink" in names else next((name for name in ("title", "author") if name in names), None)
    return None


def _parent(thing: _Box, ids: dict[int, str]) -> str:
    """A comment's own page starts part of the way down a chain, where the top comment answers one not shown."""
    if thing.parent is None and (named := thing.attribute("parentid")):
        return bare_id(named)
    if thing.parent is None and thing.attribute("depth") not in (None, "0"):
        return _UNKNOWN_PARENT
    return ids[id(thing.parent)]


def _post(thing: _Box, own_id: str, parent: str | None, post_id: str, name: str) -> Post:
    author = " ".join((thing.attribute("author", "data-author") or words(thing.parts.get("author"))).split()) or DELETED
    body, time = thing.parts.get("body"), thing.parts.get("time")
    if body is None and not thing.is_post and author != DELETED and not thing.attribute("is-comment-deleted"):
        raise PbpError(f"{name} lacks the text of a comment by {author}. Expand every comment, then save it again.")
    shown = words(body)
    deleted = not thing.is_post if body is None else is_placeholder(shown) or bool(_TAKEN_DOWN.fullmatch(shown))
    unseen = is_withheld(shown)
    typed = None if body is None or deleted or unseen else typed_form(body, markdown=True)
    text, quotes = own_words(*typed, author=author) if typed else ("", ())
    written = thing.attribute("created", "created-timestamp") or (
        None if time is None else time.get("datetime") or time.get("ts")
    )
    return Post(
        author=author,
        text=text,
        id=own_id,
        posted=from_iso(written) or from_epoch(thing.attribute("data-timestamp")),
        edited="edited" in thing.parts or _says_edited(thing.parts.get("meta"), author),
        url=link(thing.permalink, post_id, None if thing.is_post else own_id),
        parent=parent,
        deleted=deleted,
        quotes=quotes,
        unseen=unseen,
    )


def _says_edited(meta: Element | None, author: str) -> bool:
    return bool(_EDITED.search(words(meta).replace(author, "")))


def _count(text: str) -> int | None:
    found = _COUNT.search(text.replace(",", ""))
    return int(found[1]) if found else None
