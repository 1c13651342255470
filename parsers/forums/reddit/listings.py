"""Reddit's JSON, from its API, saved from a browser, or as an archive's dump."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from parsers.decoding import clean
from parsers.forums.copies.places import check_count
from parsers.forums.dates import from_epoch
from parsers.forums.pasted.quotes import without_pasted_quotes
from parsers.forums.post_text import own_words
from parsers.forums.reddit.markdown import from_markdown
from parsers.forums.reddit.thread import (
    RedditCopy,
    Stub,
    bare_id,
    is_placeholder,
    is_withheld,
    link,
    reddit_thread,
)
from parsers.forums.refusals import not_a_thread
from pbp.model.errors import PbpError
from pbp.model.thread import DELETED, Post, Thread

Data = Mapping[str, Any]

_SAVE_THE_POST = "Open the fight on Reddit and save that page, or add .json to its address and save that."
_TEXTS = ("body", "selftext", "title")
_REMOVAL_MARKS = ("removed", "spam", "banned_by", "removed_by_category")  # a moderator is still shown the words


def thread_from_things(
    submission: Data, comments: Iterable[Data], *, scene: str | None = None, missing: Iterable[str] = ()
) -> Thread:
    """A thread from the `data` of a post and of its comments, as the API gives them with raw_json=1.

    With `scene`, a comment's id, it holds only that comment and all below it.
    """
    copy = _copy("Reddit's answer", [submission], list(comments), [])
    thread = reddit_thread([copy], scene=scene and bare_id(scene), missing=missing)
    return replace(thread, posts=without_pasted_quotes(thread.posts))


def read_reddit_json(value: object, name: str) -> list[RedditCopy]:
    """One copy, unless it is a dump of several threads."""
    rows = value.get("data", [value]) if isinstance(value, dict) else value
    if isinstance(rows, list) and rows and all(map(_is_bare, rows)):
        return _dumped(rows, name)
    things: dict[str, list[Data]] = {"t3": [], "t1": [], "more": []}
    for kind, data in _things(value):
        things.setdefault(kind, []).append(data)
    submissions, comments = things["t3"], things["t1"]
    if "t4" in things or any("was_comment" in comment for comment in comments):
        raise not_a_thread(name, "a Reddit inbox", _SAVE_THE_POST)
    if not submissions and not comments:
        refused = isinstance(value, dict) and "error" in value
        raise not_a_thread(name, "an error from Reddit" if refused else "JSON with no Reddit posts", _SAVE_THE_POST)
    posts = {_id(post) for post in submissions} | {bare_id(c["link_id"]) for c in comments if c.get("link_id")}
    if len(posts) > 1 or (submissions and not comments and not isinstance(value, list)):
        raise not_a_thread(name, "a list of Reddit posts", _SAVE_THE_POST)
    if _is_escaped([*submissions, *comments]):
        submissions, comments = list(map(_unescaped, submissions)), list(map(_unescaped, comments))
    return [_copy(name, submissions, comments, things["more"])]


def _is_bare(row: object) -> bool:
    """A dump gives each post or comment with no `kind` and `data` around it."""
    return isinstance(row, dict) and "id" in row and ("link_id" in row or {"title", "created_utc"} <= row.keys())


def _dumped(rows: list[Data], name: str) -> list[RedditCopy]:
    threads: dict[str, list[Data]] = defaultdict(list)
    for row in rows:  # one dump can span years, in only some of which Reddit escaped the text
        threads[bare_id(row.get("link_id")) or _id(row)].append(_unescaped(row) if _is_escaped([row]) else row)
    copies = (
        _copy(name, [row for row in own if "link_id" not in row], [row for row in own if "link_id" in row], [])
        for own in threads.values()
    )
    return [replace(copy, from_dump=True) for copy in copies]


def _things(value: object) -> Iterator[tuple[str, Data]]:
    """The kind and data of everything in listings, replies and API answers, in the order shown."""
    stack = [value]
    while stack:
        item = stack.pop()
        if isinstance(item, list):
            stack += reversed(item)
        elif isinstance(item, dict):
            kind, data = item.get("kind"), item.get("data")
            if isinstance(kind, str) and kind != "Listing" and isinstance(data, dict):
                yield kind, data
                stack.append(data.get("replies"))
            else:
                stack += (item.get(key) for key in ("json", "data", "things", "children"))


def _is_escaped(things: list[Data]) -> bool:
    """Without raw_json=1, as in a browser, Reddit escapes every <, > and &: so one bare < or > proves it raw."""
    texts = (thing.get(key) for thing in things for key in (*_TEXTS, "body_html", "selftext_html"))
    return not any("<" in text or ">" in text for text in texts if isinstance(text, str))


def _unescaped(thing: Data) -> Data:
    texts = {key: thing[key] for key in _TEXTS if isinstance(thing.get(key), str)}
    plain = {key: text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") for key, text in texts.items()}
    return {**thing, **plain}


def _copy(name: str, submissions: list[Data], comments: list[Data], stubs: list[Data]) -> RedditCopy:
    check_count(len(comments))
    if not all(map(_id, submissions)) or not all(_id(c) and isinstance(c.get("body"), str) for c in comments):
        raise PbpError(f"{name} has a Reddit post or comment with no id or no text. Save the thread again.")
    post_id = _id(submissions[0]) if submissions else bare_id(comments[0].get("link_id"))
    copy = RedditCopy(name, post_id, tuple(_post(c, post_id) for c in comments), tuple(map(_stub, stubs)))
    if not submissions:
        return copy
    submission = submissions[0]
    count = submission.get("num_comments")
    return replace(
        copy,
        opening=_post(submission, post_id, opening=True),
        title=_line(submission.get("title")) or None,
        count=count if isinstance(count, int) else None,
    )


def _post(data: Data, post_id: str, *, opening: bool = False) -> Post:
    body = data.get("selftext" if opening else "body")
    body = body if isinstance(body, str) else ""
    author, unseen = _line(data.get("author")) or DELETED, is_withheld(body)
    deleted = is_placeholder(body) or any(map(data.get, _REMOVAL_MARKS))
    text, quotes = ("", ()) if deleted or unseen else own_words(*from_markdown(body), author=author)
    return Post(
        author=author,
        text=text,
        id=_id(data),
        posted=from_epoch(data.get("created_utc")),
        edited=bool(data.get("edited")),
        url=link(data.get("permalink"), post_id, None if opening else _id(data)),
        parent=None if opening else bare_id(_line(data.get("parent_id"))) or post_id,
        deleted=deleted,
        quotes=quotes,
        edited_at=from_epoch(data.get("edited") or None),
        unseen=unseen and not deleted,
    )


def _stub(data: Data) -> Stub:
    ids, count = data.get("children"), data.get("count")
    return Stub(
        parent=bare_id(_line(data.get("parent_id"))),
        ids=tuple(bare_id(_line(each)) for each in ids) if isinstance(ids, list) else (),
        count=count if isinstance(count, int) and count > 0 else 0,
    )


def _id(data: Data) -> str:
    return bare_id(_line(data.get("id")) or _line(data.get("name")))


def _line(value: object) -> str:
    return " ".join(clean(value).split()) if isinstance(value, str) else ""
