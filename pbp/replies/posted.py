"""What one of pbp's replies says, read back from its own words. They may be BBCode, Markdown or a forum's drawing."""

import html
import re
from dataclasses import dataclass

from parsers.markup import plain_text
from pbp.model.thread import MAX_POSTS, REPLY_CLOSES, REPLY_OPENS
from pbp.replies.coverage import digest

TAKEN_BACK = "Taken back:"

_REPLY = re.compile(rf"^\W*{re.escape(REPLY_OPENS)}(.*)((?s:.*?))(?:{re.escape(REPLY_CLOSES)}|\Z)", re.MULTILINE)
_RANGES = re.compile(r"\bposts? (\d{1,6}(?:(?:[-–]|, )\d{1,6})*)\b")
_RANGE = re.compile(r"(\d+)(?:[-–](\d+))?")
_CORRECTIONS = re.compile(
    r"^To correct$(.*?)(?:^(?:Worth a look|Not checked|Worked out|Full working)$|\Z)", re.M | re.S
)
_POINT = re.compile(r"^Post (\d{1,6})\b", re.MULTILINE)
_QUOTE = re.compile(r'(?:: |^)["“](.*)["”]$', re.MULTILINE)
_COUNT = re.compile(r"figures? checked|figures to check|nothing to check|taken back|left to the Storyteller", re.I)
_TAKEN_BACK = re.compile(rf"^{TAKEN_BACK} .*?\bpost (\d{{1,6}})\b", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Correction:
    """The quote and the words are `bare`."""

    post: int
    quote: str
    words: str


@dataclass(frozen=True, slots=True)
class PostedReply:
    posts: tuple[int, ...] | None  # those that its heading names
    corrections: tuple[Correction, ...]
    taken_back: tuple[int, ...]
    legible: bool  # False if its corrections cannot be made out, as in a board's own template
    heading: str  # a digest of its posts and its part

    @property
    def fingerprint(self) -> str:
        """The same when pbp writes it and when the forum shows it."""
        said = [(each.post, each.quote) for each in self.corrections], self.taken_back
        return f"{self.heading} {digest(repr(said))[:12]}"


def replies_in(text: str) -> list[PostedReply]:
    if REPLY_OPENS not in text:
        return []
    lines = (line.strip(" #") for line in re.sub(r"[*\\\u200b]", "", html.unescape(plain_text(text)[0])).split("\n"))
    return [_reply(heading, body) for heading, body in _REPLY.findall("\n".join(lines))]


def is_reply(text: str) -> bool:
    return bool(_REPLY.search(text))


def bare(text: str) -> str:
    """Its letters and digits, which no escaping or markup changes."""
    return "".join(filter(str.isalnum, text.casefold()))


def _reply(heading: str, body: str) -> PostedReply:
    named = _RANGES.findall(heading)  # the title comes first, and may hold anything
    ranges = _RANGE.findall(named[-1]) if named else []
    posts = {post for low, high in ranges for post in range(int(low), min(int(high or low), MAX_POSTS) + 1)}
    section = _CORRECTIONS.search(body)
    _, *points = _POINT.split(section[1] if section else "")
    corrections = tuple(
        Correction(int(post), bare(quote[1]) if (quote := _QUOTE.search(words)) else "", bare(words))
        for post, words in zip(points[::2], points[1::2], strict=True)
    )
    part = re.findall(r"part \d+ of \d+$", heading)
    clean = _COUNT.search(body) and (part or not re.search(r"\d mistakes?\b", body))
    return PostedReply(
        posts=tuple(sorted(posts)) if named else None,
        corrections=corrections,
        taken_back=tuple(map(int, _TAKEN_BACK.findall(body))),
        legible=bool(corrections or clean),
        heading=digest(repr((ranges, part)))[:12],
    )
