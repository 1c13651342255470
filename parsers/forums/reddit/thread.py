"""A Reddit post and its comments as a Thread, whether they came as JSON or from saved pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from parsers.forums.copies.completeness import UNSHOWN, with_unseen
from parsers.forums.copies.places import counted, in_order, numbered, with_gaps
from parsers.forums.copies.preference import best_by_id
from pbp.model.errors import PbpError
from pbp.model.thread import DELETED, Post, Thread

_SITE = "https://www.reddit.com"
_PERMALINK = re.compile(r"(?:https?://[a-z]+\.reddit\.com)?(/(?:r|u|user|comments)/[\w%/-]+)(?:\?.*)?")
_PLACEHOLDER = re.compile(r"\[ ?(?:deleted|removed|removed by (?:reddit|moderator)[^\]]*) ?\]", re.I)
_SLUG = re.compile(r"(/comments/\w+/)(?!comment/)[^/]+")


@dataclass(frozen=True, slots=True)
class Stub:
    """Replies to `parent` that Reddit has not sent. It may name them, or only count them, or do neither."""

    parent: str
    ids: tuple[str, ...] = ()
    count: int = 0


@dataclass(frozen=True, slots=True)
class RedditCopy:
    """As much of a Reddit thread as one file holds. Ids have no `t1_` or `t3_`."""

    name: str
    post_id: str
    comments: tuple[Post, ...]
    stubs: tuple[Stub, ...] = ()
    opening: Post | None = None
    title: str | None = None
    count: int | None = None  # of comments, by Reddit, which counts deleted ones that it no longer shows
    from_page: bool = False  # a page need not mark what it has left unloaded
    from_dump: bool = False  # an archive keeps posts and comments in separate files


def bare_id(name: object) -> str:
    return re.sub(r"^t\d_", "", str(name or ""))


def is_placeholder(body: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(body.strip()))


def is_withheld(body: str) -> bool:
    """What Reddit shows to someone whom the author has blocked."""
    return body.strip().lower() == "[unavailable]"


def without_slug(url: str | None) -> str | None:
    """A link spells out its post's title, and works as well without it."""
    return url and _SLUG.sub(r"\1_", url, count=1)


def link(permalink: object, post_id: str, comment_id: str | None = None) -> str:
    if found := _PERMALINK.fullmatch(str(permalink)):
        return _SITE + found[1]
    return f"{_SITE}/comments/{post_id}/" + (f"_/{comment_id}/" if comment_id else "")


def reddit_thread(copies: Sequence[RedditCopy], *, scene: str | None = None, missing: Iterable[str] = ()) -> Thread:
    """One thread from copies of the same post, oldest first. With `scene`, only that comment and all below it."""
    main = next((copy for copy in reversed(copies) if copy.opening or copy.from_dump), None)
    if main is None:
        raise PbpError(
            f"{copies[0].name} holds loose Reddit comments, not a thread. Save the post's own page, or its .json."
        )
    main = next((copy for copy in reversed(copies) if copy.opening), main)
    openings = list(best_by_id(copy.opening for copy in copies if copy.opening).values())
    comments = best_by_id(comment for copy in copies for comment in copy.comments)
    posts = in_order(_scene(comments, scene) if scene else [*openings, *comments.values()])
    title = main.title
    if openings and openings[0].deleted:  # Reddit goes on showing the title, and its terms ask that it be erased
        title, posts = DELETED, [replace(post, url=without_slug(post.url)) for post in posts]
    present = {post.id for post in posts} | (set() if scene else {main.post_id})
    stubs = [stub for stub in _unanswered(copies, comments) if stub.parent in present]
    orphans = {post.id for post in posts[1:] if post.parent not in present}
    lacking = [*missing, *([] if openings else ["the opening post"]), *_describe(stubs, len(orphans))]
    total = None if scene or main.count is None else main.count + 1
    if not lacking and total and total > len(posts) and all(copy.from_page for copy in copies):
        lacking.append(counted(total - len(posts), "comment") + UNSHOWN)
    # Unloaded replies are later than their parent, and nothing more is known of where they fall.
    parents = {stub.parent for stub in stubs}
    gaps = (post.id in orphans or (n > 0 and posts[n - 1].id in parents) for n, post in enumerate(posts))
    url = posts[0].url if openings else link(None, main.post_id)
    thread = with_unseen(Thread(numbered(with_gaps(posts, gaps)), title, url, "reddit", missing=tuple(lacking)))
    return replace(thread, key=f"reddit:{main.post_id}" + (f":{scene}" if scene else ""), total=total)


def _scene(comments: dict[str | None, Post], root: str) -> list[Post]:
    if root not in comments:
        raise PbpError("That comment is not in this thread. Link to the post, or to another comment.")
    replies: dict[str | None, list[Post]] = defaultdict(list)
    for comment in comments.values():
        if comment.id != root:
            replies[comment.parent].append(comment)
    scene = [comments[root]]
    for comment in scene:
        scene += replies.pop(comment.id, [])
    return scene


def _unanswered(copies: Sequence[RedditCopy], comments: dict[str | None, Post]) -> list[Stub]:
    """The stubs whose comments no copy holds."""
    opened: set[str | None] = set()  # comments of which some copy shows all the replies
    for copy in copies:
        opened |= {comment.parent for comment in copy.comments} - {stub.parent for stub in copy.stubs}
    opened.discard(copies[0].post_id)  # a comment's own page shows one top-level comment, and no stub for the rest
    left = []
    for stub in dict.fromkeys(stub for copy in copies for stub in copy.stubs):
        ids = tuple(comment for comment in stub.ids if comment not in comments)
        if ids or not (stub.ids or stub.parent in opened):
            left.append(stub if ids == stub.ids else Stub(stub.parent, ids))
    return left


def _describe(stubs: list[Stub], orphans: int) -> list[str]:
    unloaded = sum(max(stub.count, len(stub.ids)) for stub in stubs)
    cut_off = len({stub.parent for stub in stubs if not stub.count and not stub.ids})
    lacks = (
        (unloaded, f"{counted(unloaded, 'comment')} behind 'load more' links"),
        (cut_off, f"further replies in {counted(cut_off, 'place')}"),
        (orphans, f"what came before {counted(orphans, 'comment')}"),
    )
    return [lack for count, lack in lacks if count]
