"""Who wrote each post, and what a moderator should know of how far that can be trusted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbp.model.finding import Finding
from pbp.model.thread import UNKNOWN_AUTHOR, Post, Thread, account_name, account_of, is_moderator

RULE = "authorship"

_NO_HEADINGS = (
    "No headings were found, so all of this is read as one post. "
    "If it is several, start each with a line such as '=== NAME'."
)
_MISPLACED = (
    "This heading's date is out of order, so it may have been typed inside the post before. "
    "No ruling under it is applied. Check it on the forum."
)


def told_apart(thread: Thread, moderators: Sequence[str]) -> tuple[Thread, list[Finding]]:
    """The thread with no two accounts under one name, and the notices on its authors."""
    listed = set(map(account_name, moderators))
    bearers: dict[str, set[str]] = defaultdict(set)
    for post in thread.posts:
        if post.login or post.guest:
            for name in (post.author, post.login or post.author):
                bearers[account_name(name)].add(_holder(post))
    notices: dict[str, Finding] = {}
    posts = []
    for post in thread.posts:
        name = account_name(post.author)
        borrowed = post.guest or name != account_of(post)
        if borrowed and (len(bearers[name]) > 1 or (post.login and name in listed and account_of(post) not in listed)):
            message = _shared(post) if len(bearers[name]) > 1 else _unlisted(post)
            post = replace(post, author=f"{post.author} ({_holder(post)})")
            notices.setdefault(post.author, Finding(post.number, "notice", RULE, message))
        posts.append(post)
    return replace(thread, posts=tuple(posts)), [*notices.values(), *_on_headings(thread.posts)]


def with_display_names(moderators: Sequence[str], thread: Thread) -> tuple[str, ...]:
    """Players and sheets call a moderator by the name that they see. `thread` has been told apart."""
    shown = (post.author for post in thread.posts if post.login and is_moderator(post, moderators))
    return tuple(dict.fromkeys((*moderators, *shown)))


def _holder(post: Post) -> str:
    return f"@{account_of(post)}" if post.login else "guest"


def _shared(post: Post) -> str:
    which = f"This one's login is {_holder(post)}" if post.login else "This one is a guest"
    return f"More than one account goes by the name {post.author}. {which}, and each is taken as a different person."


def _unlisted(post: Post) -> str:
    return (
        f"{post.author} is listed as a moderator, but here that is only the display name of {_holder(post)}. "
        "If this is the moderator, list that login."
    )


def _on_headings(posts: Sequence[Post]) -> Iterator[Finding]:
    for place, post in enumerate(posts):
        if post.misplaced and not (place and posts[place - 1].misplaced):
            yield Finding(post.number, "notice", RULE, _MISPLACED)
        elif post.pasted and post.author == UNKNOWN_AUTHOR and "\n" in post.text:
            yield Finding(post.number, "notice", RULE, _NO_HEADINGS)
