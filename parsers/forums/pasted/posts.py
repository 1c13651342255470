"""Pasted text, cut into posts at ProBoards' headings or at a transcript's. Without either it is one post."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from parsers.forums.copies.merge import Copy
from parsers.forums.copies.places import check_count
from parsers.forums.dates import any_date, read_date
from parsers.forums.pasted.furniture import Section, strip_furniture
from parsers.forums.post_text import own_words
from parsers.forums.refusals import check_pasted
from pbp.model.thread import UNKNOWN_AUTHOR, Post, Thread

_LONGEST_HEADING = 200
_SPOILER = "spoiler: click to show"
_TRANSCRIPT_HEADING = re.compile(r"===(?!=) ?(.*[^= ])")
_POST_BY = re.compile(r"(?:#+ )?post by ", re.I)
_ON = re.compile(r"(?:^| )on ", re.I)
_ODD_DATE = re.compile(r"(?=.*\d:\d\d|.*\d{4}|.*\d[/.-]\d+[/.-]\d)[^=]{6,40}")
_CELL_BREAK = re.compile(r" ?\t ?")
_HAS_CELLS = re.compile(r"\S *+\t\s*+\S")


def has_headings(text: str) -> bool:
    return len(_sections(text.split("\n"))[1]) > 0


def read_pasted(text: str, name: str) -> Copy:
    preamble, sections, from_board = _sections(_with_table_rows(text.split("\n")))
    if not sections:
        check_pasted(name, text)
        return Copy(name, Thread((_post(Section(UNKNOWN_AUTHOR, None, preamble)),)))
    title, pages = None, None
    if from_board and (page := strip_furniture(preamble, sections, name)):
        title, pages, preamble = page.title, page.pages, []
    posts = _with_misplaced(_without_repeats([_post(section) for section in sections]))
    if above := own_words("\n".join(preamble), author=UNKNOWN_AUTHOR)[0]:
        # Nobody's post, but it may be the end of one that was only partly copied.
        posts[0] = replace(posts[0], quotes=(above, *posts[0].quotes))
    return Copy(name, Thread(tuple(posts), title=title, pages=pages))


def closed_spoilers(posts: Sequence[Post]) -> tuple[str, ...]:
    """A browser does not copy what a closed spoiler hides. That shows only when nothing follows its header."""
    shut = (post for post in posts if not post.id and post.text[-len(_SPOILER) :].lower() == _SPOILER)
    return tuple(f"the text of a closed spoiler in post {post.number}" for post in shut)


def _sections(lines: list[str]) -> tuple[list[str], list[Section], bool]:
    """The lines before the first heading, each heading with its lines, and whether the headings are a board's."""
    # A player may type "=== Round 2 ===" in a post, or paste a heading, so the first heading decides the shape.
    first = next((line for line in lines if _board_heading(line) or _transcript_heading(line)), "")
    from_board = bool(_board_heading(first)) or (first.rstrip().endswith("=") and any(map(_board_heading, lines)))
    heading = _board_heading if from_board else _transcript_heading
    ornate = first.rstrip().endswith("=")
    preamble: list[str] = []
    sections: list[Section] = []
    for line in lines:
        if (section := heading(line)) and (from_board or ornate or not line.rstrip().endswith("==")):
            sections.append(section)
            check_count(len(sections))
        else:
            (sections[-1].lines if sections else preamble).append(line)
    return preamble, sections, from_board


def _transcript_heading(line: str) -> Section | None:
    found = len(line) < _LONGEST_HEADING and _TRANSCRIPT_HEADING.match(line.strip())
    return Section(" ".join(found[1].split()), None, []) if found else None


def _board_heading(line: str) -> Section | None:
    if line.lstrip("# \t")[:4].lower() != "post":
        return None
    line = " ".join(line.split())
    start = _POST_BY.match(line)
    if not start:
        return None
    rest = line[start.end() :]
    splits = [(rest[: on.start()], rest[on.end() :]) for on in _ON.finditer(rest, 0, _LONGEST_HEADING)]  # "Tom on Fire"
    for author, when in splits:
        date = any_date().match(when)
        # Text taken from a page can have the post's first words on the heading's line.
        if date and (date.end() == len(when) or "GMT" in date[0].upper()):
            return Section(author or "Deleted Member", read_date(when), [when[date.end() :]])
    if splits and _ODD_DATE.fullmatch(splits[-1][1][:_LONGEST_HEADING]):
        return Section(splits[-1][0] or "Deleted Member", read_date(splits[-1][1]), [])
    return None


def _with_table_rows(lines: list[str]) -> list[str]:
    """A browser copies a table with tabs between its cells. One such line alone is only a typed tab."""
    rows = [False, *("\t" in line and bool(_HAS_CELLS.search(line)) for line in lines), False]
    return [
        _CELL_BREAK.sub(" | ", line.strip(" ")) if rows[n] and (rows[n - 1] or rows[n + 1]) else line
        for n, line in enumerate(lines, 1)
    ]


def _post(section: Section) -> Post:
    text, quotes = own_words("\n".join(section.lines), ["\n".join(section.doubtful)], author=section.author)
    return Post(
        author=section.author,
        text=text,
        posted=section.posted,
        edited=section.edited,
        edited_at=section.edited_at,
        guest=section.guest,
        after_gap=section.starts_page,
        quotes=quotes,
        pasted=True,
        signature=own_words("\n".join(section.signature), author=section.author)[0] if section.signature else "",
    )


def _without_repeats(posts: list[Post]) -> list[Post]:
    """Some pages, saved as text, give a post twice: heading, time and all."""
    seen = set()
    kept = []
    for post in posts:
        if not post.posted or (post.author, post.posted, post.text) not in seen:
            kept.append(post)
        seen.add((post.author, post.posted, post.text))
    return kept


def _with_misplaced(posts: Sequence[Post]) -> list[Post]:
    """Marks the headings whose dates are out of order. A player can type a heading, but not move the posts around it.

    A heading is trusted if every longest run in order has it. So of two that could be swapped, neither is.
    """
    # To the minute, which is all that a browser shows. What has no time, such as "3 hours ago", is the latest.
    times = [post.posted.timestamp() // 60 if post.posted else inf for post in posts]
    ending, starting = _runs(times), _runs(-time for time in reversed(times))[::-1]
    longest = max(ending)
    steps = [end if end + start - 1 == longest else None for end, start in zip(ending, starting, strict=True)]
    rivals = Counter(steps)
    pairs = zip(posts, steps, strict=True)
    return [post if step and rivals[step] == 1 else replace(post, misplaced=True) for post, step in pairs]


def _runs(times: Iterable[float]) -> list[int]:
    """For each time, the length of the longest run in order that ends with it."""
    ends: list[float] = []
    lengths = []
    for time in times:
        place = bisect_right(ends, time)
        ends[place : place + 1] = [time]
        lengths.append(place + 1)
    return lengths
