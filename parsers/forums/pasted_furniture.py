"""Taking the profiles, menus and signatures out of a select-all copy of a ProBoards page.

A post's profile and menu come before its heading, so they arrive at the end of the post before.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from parsers.forums.dates import DATE
from parsers.forums.refusals import not_a_thread

_TALLEST_PROFILE = 120  # lines
_LONGEST_LINE = 300
_MENU_ITEM = r"quote|edit|like|select post|deselect post|link to post|member|give gift|back to top|via mobile"
_MENU = re.compile(rf"(?:\W*(?:{_MENU_ITEM}|report post|delete post|post options))+\W*", re.I)
_LIKES = re.compile(r"likes? this(?: quote)?$", re.I)
_POST_COUNT = re.compile(r"\bposts: ?\d", re.I)
_LAST_EDIT = re.compile(r"last edit(?:ed)?:? (?:on )?", re.I)
_PAGE_LINKS = re.compile(r"\bprev\b((?>(?:[\s\d.…|]|go to page)+))next\b", re.I)
_FOOTER = re.compile(
    r"«\s*prev\b.*|quick reply|share thread|shoutbox|this forum is hosted for free by proboards.*", re.I
)


@dataclass(slots=True)
class Section:
    """A heading, and the lines from it to the next."""

    author: str
    posted: datetime | None
    lines: list[str]
    edited: bool = False
    guest: bool = False
    starts_page: bool = False
    doubtful: list[str] = field(default_factory=list)  # probably a signature


@dataclass(frozen=True, slots=True)
class Page:
    title: str | None
    pages: int | None


def strip_furniture(preamble: list[str], sections: list[Section], name: str) -> Page | None:
    """Leave each section only its post's lines. None if the copy holds posts alone, with no page around them."""
    preamble = _tidy(preamble)
    for section in sections:
        section.lines = _tidy(section.lines)
    above = [preamble, *(section.lines for section in sections)]
    # One line that looks like a menu may be a player's. A page puts its furniture before every heading.
    furnished = sum(_menu_start(lines) < len(lines) for lines in above[:-1])
    if furnished < max(1, len(sections) - 1):
        _strip_signatures(sections, guess=False)
        return None
    titles = {_take_profile(lines, section) for lines, section in zip(above, sections, strict=False)}
    if len(titles) > 1 and any(line.lower().endswith("recent posts") for line in preamble):
        raise not_a_thread(name, "a list of recent posts")
    pages = [_page_count(lines) for lines in above]
    for section, count in zip(sections, pages, strict=False):
        section.starts_page = count > 0
        del section.lines[
            next((n for n, line in enumerate(section.lines) if _FOOTER.fullmatch(line)), len(section.lines)) :
        ]
    sections[0].starts_page = any(pages)
    _strip_signatures(sections, guess=True)
    title = titles.pop() if len(titles) == 1 else None
    return Page(title if title in preamble else None, max(pages) or None)


def _tidy(lines: list[str]) -> list[str]:
    return [" ".join(words) for words in map(str.split, lines) if words]


def _is_furniture(line: str) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    date = DATE.search(line)
    after = line[date.end() :] if date and not _LAST_EDIT.match(line) else line
    return not after or bool(_MENU.fullmatch(after) or _LIKES.search(after) or _POST_COUNT.match(after))


def _menu_start(lines: list[str]) -> int:
    """Where the date, likes and menu begin that end these lines."""
    start = len(lines)
    while start and _is_furniture(lines[start - 1]):
        start -= 1
    return start


def _take_profile(lines: list[str], section: Section) -> str | None:
    """Cut the furniture of `section` off the end of the lines above it, and return the thread's title from it."""
    menu = _menu_start(lines)
    if menu == len(lines):
        return None
    window = range(len(lines) - 1, max(-1, menu - _TALLEST_PROFILE), -1)
    count = next((n for n in window if _POST_COUNT.search(lines[n])), menu)
    author = section.author.casefold()
    named = (n for n in window if n <= count and _is_name(lines[n].casefold(), author))
    start = min(menu, next(named, count))
    profile = lines[start:]
    section.guest = any(line.casefold() in ("guest", f"{author} guest") for line in profile[:3])
    del lines[start:]
    return _title(profile)


def _is_name(line: str, author: str) -> bool:
    """A profile's first line: the name alone, or all of the profile on one line."""
    return line in (author, f"{author} guest") or (line.startswith(author) and bool(_POST_COUNT.search(line)))


def _title(profile: list[str]) -> str | None:
    for n in range(len(profile) - 1, 0, -1):
        if date := DATE.search(profile[n]):
            return profile[n][: date.start()].strip() or profile[n - 1]
    return None


def _page_count(lines: list[str]) -> int:
    numbers = (number for links in _PAGE_LINKS.findall("\n".join(lines)) for number in re.findall(r"\d{1,5}", links))
    return max(map(int, numbers), default=0)


def _strip_signatures(sections: list[Section], *, guess: bool) -> None:
    """A signature has no mark, but it follows an edit mark, and it ends every post by its owner."""
    by_author: dict[str, list[Section]] = defaultdict(list)
    for section in sections:
        by_author[section.author].append(section)
    for posts in by_author.values():
        signatures = [after for after in map(_take_edit_mark, posts) if after is not None]
        unmarked = [post for post in posts if not post.edited]
        for post in unmarked if signatures and signatures[0] else ():
            if post.lines[-len(signatures[0]) :] == signatures[0]:
                del post.lines[-len(signatures[0]) :]
    if not guess:
        return
    if len(by_author) > 1 and len(sections) > 2:
        _take_shared_ending(sections, sure=True)
    for posts in by_author.values():
        if len(posts) > 1 and not any(post.edited for post in posts):
            _take_shared_ending(posts, sure=False)


def _take_edit_mark(section: Section) -> list[str] | None:
    """Cut a post at its edit mark, and return what followed that."""
    for n, line in enumerate(section.lines):
        if (mark := _LAST_EDIT.match(line)) and DATE.match(line, mark.end()):
            section.lines, after, section.edited = section.lines[:n], section.lines[n + 1 :], True
            return after
    return None


def _take_shared_ending(posts: list[Section], *, sure: bool) -> None:
    """Unless `sure`, the lines are kept as doubtful: a diceless fighter may well end every post with the same sum."""
    size, shortest = 0, min(len(post.lines) for post in posts)
    while size < shortest - 1 and len({post.lines[-size - 1] for post in posts}) == 1:
        size += 1
    for post in posts if size else ():
        post.lines, post.doubtful = post.lines[:-size], [] if sure else post.lines[-size:]
