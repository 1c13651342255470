"""Quotes in copied text, which start at "NAME said:" and have no end mark.

A quote lasts while its lines follow the post that it quotes. Where no such post is found, the end cannot be told,
and the rest of the post is set aside with the quotes, for the reader to report.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from parsers.forums.dates import any_date, read_date
from pbp.model.thread import Post

_HEADER = re.compile(r"(.{1,160}?) ?\bsaid:(.*)", re.I)
_SAID = re.compile(r":(?<=said:)", re.I)  # the colon first, as it is quick to find
_MARKUP = re.compile(r"\[/?(?:s|spoiler)\b[^\[\]]*+\]|^spoiler: click to show$", re.I)
_WORD = re.compile(r"[^\W_]+")
_SHORTEST_PART = 12  # characters; a shorter line could be part of any post
_POSTS_SEARCHED = 20  # of one author's, for a quote that is only part of a line


def without_pasted_quotes(posts: Sequence[Post]) -> tuple[Post, ...]:
    if not any(_SAID.search(post.text) for post in posts):
        return tuple(posts)
    earlier = _Earlier()
    done = []
    for post in posts:
        done.append(_unquoted(post, earlier) if _SAID.search(post.text) else post)
        earlier.add(done[-1])
    return tuple(done)


def _key(line: str) -> str:
    """A line's words and figures, which survive copying as its markup and punctuation may not."""
    return " ".join(_WORD.findall(_MARKUP.sub(" ", line).casefold()))


@dataclass
class _Quotable:
    post: Post

    @cached_property
    def keys(self) -> list[str]:
        return [key for key in map(_key, self.post.text.split("\n")) if key]

    @cached_property
    def text(self) -> str:
        return "\n" + "".join(f" {key} \n" for key in self.keys)

    def end_of(self, key: str, start: int = 0) -> int | None:
        """Where in `text` this line ends, if it comes at or after `start`."""
        sought = f" {key} " if len(key) >= _SHORTEST_PART else f"\n {key} \n"
        found = self.text.find(sought, start)
        return None if found < 0 else found + len(sought) - 1


class _Header(NamedTuple):
    name: str
    date: str | None
    rest: str  # of its line


class _Earlier:
    """The posts that a quote could be of."""

    def __init__(self) -> None:
        self.by_name: dict[str, list[_Quotable]] = defaultdict(list)
        self._by_line: dict[str, _Quotable] = {}
        self._by_moment: dict[tuple[str, object], _Quotable] = {}

    def add(self, post: Post) -> None:
        source = _Quotable(post)
        for name in {post.author.casefold(), (post.login or post.author).casefold()}:
            self.by_name[name].append(source)
            self._by_moment[name, post.posted and post.posted.replace(second=0)] = source
        self._by_line |= {key: source for key in source.keys if len(key) >= _SHORTEST_PART}

    def source_of(self, header: _Header, key: str) -> _Quotable | None:
        time = read_date(header.date or "")
        dated = time and self._by_moment.get((header.name, time.replace(second=0)))
        candidates = (dated, *self.by_name.get(header.name, [])[: -_POSTS_SEARCHED - 1 : -1], self._by_line.get(key))
        return next((source for source in candidates if source and source.end_of(key) is not None), None)


@dataclass(slots=True)
class _Quote:
    header: _Header
    lines: list[str] = field(default_factory=list)
    source: _Quotable | None = None
    position: int = 0
    endless: bool = False

    def takes(self, line: str, following: str, earlier: _Earlier) -> bool:
        key = _key(line)
        if self.endless or not (key or line.startswith("[spoiler")):
            return True
        if not key:  # a spoiler opens in the quote only if its first line is quoted too
            return not self.source or self.source.end_of(_key(following), self.position) is not None
        self.source = self.source or earlier.source_of(self.header, key)
        if self.source and (end := self.source.end_of(key, self.position)):
            self.position = end
            return True
        # The line may be one that its author has since edited away.
        self.endless = not self.source or (self.source.post.edited and self.position < len(self.source.text) - 2)
        return self.endless


def _unquoted(post: Post, earlier: _Earlier) -> Post:
    own: list[str] = []
    quotes: list[_Quote] = []
    nested: list[_Quote] = []
    lines = post.text.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not (nested and nested[-1].endless) and (header := _header(line, following, earlier)):
            quotes.append(_Quote(header))
            nested.append(quotes[-1])
            line = header.rest
        while line and nested and not nested[-1].takes(line, following, earlier):
            nested.pop()
        if line:
            (nested[-1].lines if nested else own).append(line)
    taken = tuple("\n".join(quote.lines) for quote in quotes if quote.lines)
    return replace(post, text="\n".join(own), quotes=post.quotes + taken) if quotes else post


def _header(line: str, following: str, earlier: _Earlier) -> _Header | None:
    """Story has "she said:" too, so a header needs a date, an account's name or words that were posted before."""
    found = _HEADER.fullmatch(line)
    if not found:
        return None
    date = any_date().match(found[1])
    name = found[1][date.end() if date else 0 :].strip().removeprefix("@").casefold()
    header = _Header(name, date and date[0], found[2].strip())
    first = header.rest or following
    if date or earlier.source_of(header, _key(first) or "\n"):
        return header
    is_speech = first.startswith(('"', "“", "'", "‘", "«"))
    return header if name in earlier.by_name and not header.rest and not is_speech else None
