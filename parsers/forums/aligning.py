"""Telling which posts of two copies are the same post, where pasted text has given them no ids."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from difflib import SequenceMatcher

from pbp.model.thread import Post

_ALIKE = 0.8  # the share of words that a post keeps through an edit


def unite(copies: Sequence[Sequence[Post]]) -> list[Post]:
    """Every post once, in order. `copies` go from oldest to newest, and the newest text of a post wins."""
    everything = [post for copy in copies for post in copy]
    if len(copies) > 1 and all(post.posted for post in everything):
        return _by_time(copies)
    united = list(copies[0])
    for copy in copies[1:]:
        united = _by_text(united, copy)
    return united


def newest(older: Post | None, newer: Post) -> Post:
    """A post follows a gap only if no copy shows what comes before it."""
    if older is None:
        return newer
    if older.id and not newer.id:  # pasted text knows the words at best, and only a page tells quotes from them
        return older
    return replace(newer, after_gap=False) if newer.after_gap and not older.after_gap else newer


def _by_time(copies: Sequence[Sequence[Post]]) -> list[Post]:
    united: dict[Hashable, Post] = {}
    for copy in copies:
        seen: Counter[tuple[str, datetime | None]] = Counter()
        for post in copy:
            # To the minute, which is all that a browser shows.
            moment = post.author.casefold(), post.posted and post.posted.replace(second=0)
            seen[moment] += 1
            united[moment, seen[moment]] = newest(united.get((moment, seen[moment])), post)
    return sorted(united.values(), key=lambda post: post.posted.timestamp() if post.posted else 0)


def _by_text(older: Sequence[Post], newer: Sequence[Post]) -> list[Post]:
    """`newer` is either the same thread pasted again, with some changes, or the posts that follow."""
    matcher = SequenceMatcher(None, [(p.author, p.text) for p in older], [(p.author, p.text) for p in newer])
    blocks = [block for block in matcher.get_matching_blocks() if block.size]
    mostly_same = sum(block.size for block in blocks) * 2 > min(len(older), len(newer))
    overlaps = any(block.b == 0 and block.a + block.size == len(older) for block in blocks)
    starts_alike = older and newer and _alike(older[0], newer[0]) and (len(older) == 1 or _same_turns(older, newer))
    if not (mostly_same or overlaps or starts_alike):
        return [*older, *newer]
    changes = matcher.get_opcodes()
    return [post for _, start, end, low, high in changes for post in _paired(older[start:end], newer[low:high])]


def _paired(older: Sequence[Post], newer: Sequence[Post]) -> Iterator[Post]:
    """Two runs that stand in the same place: a post by the same author is the same post, perhaps edited."""
    position = 0
    for post in older:
        if position < len(newer) and newer[position].author == post.author:
            yield newest(post, newer[position])
            position += 1
        else:
            yield post
    yield from newer[position:]


def _same_turns(older: Sequence[Post], newer: Sequence[Post]) -> bool:
    pairs = list(zip(older, newer, strict=False))
    same = sum(one.text == other.text for one, other in pairs)
    return same * 2 >= len(pairs) and all(one.author == other.author for one, other in pairs)


def _alike(one: Post, other: Post) -> bool:
    these, those = set(one.text.split()), set(other.text.split())
    return one.author == other.author and len(these & those) >= _ALIKE * max(len(these), len(those))
