"""Where a board's own page layout keeps the parts of a post."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skin:
    """CSS selectors. `post` and `pages` apply to the page, `quotes` and `dice` to a body, the rest to a post."""

    post: str
    author: str
    body: str
    date: str | None = None
    quotes: str | None = None
    dice: str | None = None
    pages: str | None = None
