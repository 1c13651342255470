"""Signatures in copied text. One has no mark, so where it starts is worked out from its owner's other posts.

Two copies may therefore cut one post in two places, which is no edit.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pbp.model.thread import Post


def cut_alike(old: Sequence[Post], new: Sequence[Post]) -> tuple[list[Post], list[Post]]:
    """Both copies, with each author's posts cut as they are in the copy that shows more of that author."""
    olds, news = _by_author(old), _by_author(new)
    newer_knows = {author for author in news if _knowledge(news[author]) >= _knowledge(olds.get(author, []))}
    old_guides = {author: _Guide(news[author], newer=True) for author in newer_knows}
    new_guides = {author: _Guide(olds[author], newer=False) for author in news.keys() - newer_knows}
    return _cut(old, old_guides), _cut(new, new_guides)


def uncut(post: Post) -> str:
    return f"{post.text}\n{post.signature}" if post.signature else post.text


class _Guide:
    """How one copy cut one author's posts."""

    def __init__(self, posts: Sequence[Post], *, newer: bool) -> None:
        self._twins = {uncut(post): post for post in posts}
        self._signed = next((post for post in reversed(posts) if post.signature), None)
        # A signature is shown as it is today, so an older copy may end in another.
        self._bodies = {post.text for post in posts if newer and not post.edited and (post.id or post.signature)}

    def cut(self, post: Post) -> Post:
        lines = uncut(post).split("\n")
        if twin := self._twins.get(uncut(post)):
            return _cut_at(post, lines, twin.text.count("\n") + 1, doubtful=_in_doubt(twin))
        if post.signature:
            return post
        doubtful = self._signed is not None and _in_doubt(self._signed)
        for end in range(len(lines) - 1, 0, -1) if self._bodies else ():
            if "\n".join(lines[:end]) in self._bodies:
                return _cut_at(post, lines, end, doubtful=doubtful)
        end, signature = len(lines), self._signed.signature.split("\n") if self._signed else []
        while end > 1 and signature and lines[end - 1] == signature.pop():
            end -= 1
        return _cut_at(post, lines, end, doubtful=doubtful)


def _by_author(posts: Sequence[Post]) -> dict[str, list[Post]]:
    found = defaultdict(list)
    for post in posts:
        if not post.deleted:
            found[post.author.casefold()].append(post)
    return found


def _knowledge(posts: Sequence[Post]) -> tuple[bool, bool, int]:
    """A page marks a signature, and an edit mark stands just above one."""
    return any(post.id for post in posts), any(post.edited for post in posts), len(posts)


def _cut(posts: Sequence[Post], guides: dict[str, _Guide]) -> list[Post]:
    def cut(post: Post) -> Post:
        guide = guides.get(post.author.casefold())
        return guide.cut(post) if guide and post.pasted and not (post.id or post.edited or post.deleted) else post

    return list(map(cut, posts))


def _in_doubt(post: Post) -> bool:
    """What may be the post's own last lines is set aside as a quote, for the reader to report."""
    return any(post.signature.startswith(quote) for quote in post.quotes)


def _cut_at(post: Post, lines: list[str], end: int, *, doubtful: bool) -> Post:
    text, signature = "\n".join(lines[:end]), "\n".join(lines[end:])
    if text == post.text:
        return post
    quotes = tuple(quote for quote in post.quotes if not post.signature.startswith(quote))
    return replace(
        post, text=text, signature=signature, quotes=(*quotes, signature) if doubtful and signature else quotes
    )
