"""The one rule for two copies of a post: a poorer or older copy never replaces a better one."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from pbp.model.thread import Post

_TAG = r"\[roll\b[^\[\]\n]*\]"
_DRAWN = r"\[\d+(?:, \d+)*\]|\b(?:\d*d\d+(?:[+-]\d+)?|\d+-\d+) = \d+"
_ANY_TAG = re.compile(_TAG, re.I)
_ANY_DRAWN = re.compile(_DRAWN)
_ROLL = re.compile(f"{_TAG}|{_DRAWN}", re.I)
_DIGITS = re.compile(r"\d+")
_RUN = re.compile(r"\0[\0,]*")
# Dice that stand one to a line are drawn as one list.
_LINE_OF_DICE = re.compile(rf"(?<=\]),?\n(?={_TAG},?$)", re.I | re.M)


def preferred(first: Post, second: Post, *, live: bool = False) -> Post:
    """The best of both. `second` came later, which decides only where nothing else does."""
    best, other = (first, second) if is_poorer(second, first, live=live) else (second, first)
    if other.id and not best.id:  # a later edit, pasted: only its words are better
        edited_at = other.posted and best.edited_at and best.posted and other.posted + (best.edited_at - best.posted)
        best = replace(other, text=best.text, quotes=best.quotes, edited=True, edited_at=edited_at)
    totals = (*(first.totals or ()), *(second.totals or ()))
    return replace(
        with_dice_of(best, other),
        after_gap=first.after_gap and second.after_gap,  # only if no copy shows what comes before it
        page=second.page or first.page,
        totals=(min(totals), max(totals)) if totals else None,
    )


def best_by_id(copies: Iterable[Post]) -> dict[str | None, Post]:
    posts: dict[str | None, Post] = {}
    for post in copies:
        posts[post.id] = preferred(posts[post.id], post) if post.id in posts else post
    return posts


def is_poorer(post: Post, other: Post, *, live: bool = False) -> bool:
    """Whether `post` shows less than `other`, or is from before an edit. `live` says that it was read just now."""
    if post.unseen != other.unseen:
        return post.unseen
    if bool(post.id) != bool(other.id):  # pasted text knows the words at best, and only a page tells quotes from them
        return _shows_a_later_edit(other, post) and not live if post.id else not _shows_a_later_edit(post, other)
    if post.deleted or other.deleted:
        return False
    if post.id and post.edited_at and other.edited_at:
        return post.edited_at < other.edited_at
    return _edited_since(other, post) and bool(post.id or post.posted) and not live


def _shows_a_later_edit(pasted: Post, page: Post) -> bool:
    """A mark with no date, such as "an hour ago", counts if the figures differ."""
    just_now = pasted.edited and not pasted.edited_at and _DIGITS.findall(pasted.text) != _DIGITS.findall(page.text)
    return just_now or _edited_since(pasted, page)


def _edited_since(post: Post, other: Post) -> bool:
    """A copied time is in an unknown zone, and to the minute. So each edit is timed from its own post."""
    if post.edited_at and post.posted and other.edited_at and other.posted:
        return (post.edited_at - post.posted) - (other.edited_at - other.posted) >= timedelta(minutes=1)
    return post.edited and not other.edited


def with_dice_of(post: Post, other: Post) -> Post:
    """Only a browser draws dice. A line that has bare tags takes them from the same line of `other`."""
    if post.text == other.text or not _ANY_TAG.search(post.text):
        return post
    drawn: dict[tuple[str, int], deque[str]] = defaultdict(deque)
    for line in other.text.split("\n"):
        drawn[_outline(line)].append(line)

    def filled(lines: str) -> str:
        alike = drawn[_outline(lines)]
        line = alike.popleft() if alike else lines
        poorer = len(_ANY_TAG.findall(lines)) > len(_ANY_TAG.findall(line))
        return line if poorer and all(typed in line for typed in _ANY_DRAWN.findall(lines)) else lines

    lines = (line.replace("\1", "\n") for line in _LINE_OF_DICE.sub(_kept_together, post.text).split("\n"))
    return replace(post, text="\n".join(map(filled, lines)))


def _kept_together(line_end: re.Match[str]) -> str:
    return line_end[0].replace("\n", "\1")  # no post's text holds a control character


def _outline(line: str) -> tuple[str, int]:
    """A line's words and its number of dice, which are the same whether or not those are drawn."""
    dice = sum(roll.count(",") + 1 for roll in _ROLL.findall(line))
    return _RUN.sub("\0", "".join(_ROLL.sub("\0", line).split())), dice
