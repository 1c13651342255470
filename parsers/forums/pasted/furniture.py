"""Taking the profiles, menus and signatures out of a select-all copy of a ProBoards page.

A post's profile and menu come before its heading, so they arrive at the end of the post before.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile

from parsers.forums.dates import any_date, read_date
from parsers.forums.refusals import not_a_thread

_TALLEST_PROFILE = 120  # lines
_GUEST_PROFILE = 4  # lines under the name
_LONGEST_LINE = 300
_FEWEST_LINKS = 3
_DIGIT = re.compile(r"\d")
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
    edited_at: datetime | None = None
    signature: list[str] = field(default_factory=list)  # cut off the end of `lines`
    doubtful: list[str] = field(default_factory=list)  # the part of that which may be the post's own

    def cut(self, size: int) -> None:
        self.lines, self.signature = self.lines[:-size], self.lines[-size:] + self.signature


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
    furnished = sum(_menu_start(lines, section) < len(lines) for lines, section in zip(above, sections, strict=False))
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
    _take_navigation(sections[-1].lines, set(preamble))
    _strip_signatures(sections, guess=True)
    title = titles.pop() if len(titles) == 1 else None
    return Page(title if title in preamble else None, max(pages) or None)


def _take_navigation(lines: list[str], above: set[str]) -> None:
    """A page may end with the links that it began with."""
    size = len(list(takewhile(above.__contains__, reversed(lines))))
    if size >= _FEWEST_LINKS:
        del lines[-size:]


def _tidy(lines: list[str]) -> list[str]:
    return [" ".join(words) for words in map(str.split, lines) if words]


def _menu_start(lines: list[str], section: Section) -> int:
    """Where the date, likes and menu of `section` begin, at the end of the lines above it."""
    start = len(lines)
    for n in reversed(range(len(lines))):
        line = lines[n]
        if len(line) > _LONGEST_LINE:
            break
        if (date := any_date().search(line)) and not _LAST_EDIT.match(line):
            after = line[date.end() :]
            # Story can end in "three years ago" or "like this", so neither is enough alone.
            vouched = start < len(lines) or read_date(date[0]) == section.posted is not None or _has_count(lines, n)
            return n if vouched and (not after or _MENU.fullmatch(after) or _LIKES.search(after)) else start
        if _MENU.fullmatch(line) or _POST_COUNT.match(line):
            start = n
        elif not _LIKES.search(line):
            break
    return start


def _has_count(lines: list[str], end: int) -> bool:
    return any(map(_POST_COUNT.search, lines[max(0, end - _TALLEST_PROFILE) : end + 1]))


def _take_profile(lines: list[str], section: Section) -> str | None:
    """Cut the furniture of `section` off the end of the lines above it, and return the thread's title from it."""
    menu = _menu_start(lines, section)
    if menu == len(lines):
        return None
    start = _profile_start(lines, menu, section.author.casefold())
    profile = lines[start:]
    del lines[start:]
    section.guest = any(line.casefold() in ("guest", f"{section.author.casefold()} guest") for line in profile[:3])
    return _title(profile)


def _profile_start(lines: list[str], menu: int, author: str) -> int:
    upwards = range(len(lines) - 1, max(-1, menu - _TALLEST_PROFILE), -1)
    count = next((n for n in upwards if _POST_COUNT.search(lines[n])), None)
    named = next((n for n in upwards if n <= (menu if count is None else count) and _is_name(lines[n], author)), menu)
    if count is not None:
        return min(named, count, menu)
    # A guest has no count. Nor has a copy with no profiles, where the name is a line of the post before.
    between = lines[named + 1 : menu]
    return named if len(between) <= _GUEST_PROFILE and not any(map(_DIGIT.search, between)) else menu


def _is_name(line: str, author: str) -> bool:
    """A profile's first line: the name alone, or all of the profile on one line."""
    line = line.casefold()
    return line in (author, f"{author} guest") or (line.startswith(author) and bool(_POST_COUNT.search(line)))


def _title(profile: list[str]) -> str | None:
    for n in range(len(profile) - 1, 0, -1):
        if date := any_date().search(profile[n]):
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
        for post in posts:
            _take_edit_mark(post)
        signature = next((post.signature for post in posts if post.edited), [])
        for post in posts if signature else ():
            if not post.edited and post.lines[-len(signature) :] == signature:
                post.cut(len(signature))
    if not guess:
        return
    if len(by_author) > 1 and len(sections) > 2:
        _take_shared_ending(sections, sure=True)
    for posts in by_author.values():
        if len(posts) > 1 and not any(post.edited for post in posts):
            _take_shared_ending(posts, sure=False)


def _take_edit_mark(section: Section) -> None:
    for n, line in enumerate(section.lines):
        if (mark := _LAST_EDIT.match(line)) and (date := any_date().match(line, mark.end())):
            section.lines, section.signature = section.lines[:n], section.lines[n + 1 :]
            section.edited, section.edited_at = True, read_date(date[0])
            return


def _take_shared_ending(posts: list[Section], *, sure: bool) -> None:
    """Unless `sure`, the lines are kept as doubtful: a diceless fighter may well end every post with the same sum."""
    size, shortest = 0, min(len(post.lines) for post in posts)
    while size < shortest - 1 and len({post.lines[-size - 1] for post in posts}) == 1:
        size += 1
    for post in posts if size else ():
        post.doubtful = [] if sure else post.lines[-size:]
        post.cut(size)
