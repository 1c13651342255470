"""What a reply covered, in numbers and digests that still find their posts after edits and deletions. Pure."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import NamedTuple

from pbp.archive.record import StoredFight, StoredPost
from pbp.files.codec import decode
from pbp.model.audit import Audit, AuditedPost
from pbp.model.errors import PbpError
from pbp.model.finding import Finding
from pbp.replies.coverage import digest
from pbp.replies.posted import Correction, PostedReply, bare
from pbp.report.scope import all_mistakes

UNKNOWN = "?"  # in place of a digest, or of the mark of a slip that is known only by its words and is there no more


@dataclass(frozen=True, slots=True)
class CoveredPost:
    number: int
    id: str | None
    author: str  # this and the next two are digests
    words: str
    figures: str
    told: tuple[str, ...] = ()  # the marks of its slips that the reply gave
    taken_back: tuple[str, ...] = ()


class GivenRuling(NamedTuple):
    key: str  # a digest of its line
    post: str
    undoing: str  # the words that withdraw it, unless it is a withdrawal itself


@dataclass(frozen=True, slots=True)
class Covered:
    posts: tuple[CoveredPost, ...] = ()
    rulings: tuple[GivenRuling, ...] = ()  # all that the thread lacked at the time
    fingerprints: tuple[str, ...] = ()  # of its parts, in each format

    def __str__(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def read(cls, stored: str) -> "Covered":
        try:
            return decode(cls, json.loads(stored))
        except (ValueError, TypeError, LookupError):
            raise PbpError("What that reply covered cannot be read. Reload the page, and try again.") from None


class Present:
    """A fight's posts and slips as they are now, for telling which of them an earlier reply meant."""

    def __init__(self, audit: Audit, record: StoredFight | None) -> None:
        self.audit = audit
        self.posts = {each.post.number: each for each in audit.posts}
        self.slips: dict[int, dict[str, Finding]] = defaultdict(dict)
        for mark, slip in marked(all_mistakes(audit)):
            self.slips[slip.post][mark] = slip
        kept = {entry.post.id or entry.post.number: entry for entry in (record.entries if record else ())}
        self._entries = {n: kept.get(each.post.id or n) for n, each in self.posts.items()}
        self._by_id = {each.post.id: n for n, each in self.posts.items() if each.post.id}
        self._by_words: dict[str, set[int]] = defaultdict(set)
        for number, each in self.posts.items():
            for text in self._texts(number):
                self._by_words[_short(each.post.author + text)].add(number)

    def is_deleted(self, number: int) -> bool:
        each, entry = self.posts[number], self._entries[number]
        return each.post.deleted or bool(entry and entry.gone and each.voided)

    def covered(self, number: int, told: Iterable[str] = (), taken_back: Iterable[str] = ()) -> CoveredPost:
        post, gone = self.posts[number].post, self.is_deleted(number)
        words = "" if gone else _short(post.author + self._texts(number)[-1])
        figures = "" if gone else "".join(_figures(self.posts[number]))
        return CoveredPost(
            number, post.id, _short(post.author), words, figures and _short(figures), tuple(told), tuple(taken_back)
        )

    def places(self, posts: Sequence[CoveredPost]) -> list[int | None]:
        """Each one's number now. Pasted posts have no ids, so they go by their words, or else by place and author."""
        found: list[int | None] = []
        taken: set[int | None] = set()
        for post in posts:
            alike = {n for n in self._by_words.get(post.words, ()) if n not in taken}
            if post.number in self.posts and _short(self.posts[post.number].post.author) == post.author:
                alike = alike or {post.number} - taken
            alike = {n for n in alike if not (post.id and self.posts[n].post.id)}
            found.append(self._by_id.get(post.id or "") or _nearest(alike, post.number))
            taken.add(found[-1])
        return found

    def presumed(self, numbers: Iterable[int], when: datetime | None) -> Covered:
        """For a reply whose words are not known. It is taken to have given the slips of posts not edited since."""
        posts = (self._as_of(number, lambda seen: not when or seen < when) for number in numbers)
        return Covered(tuple(p if p.words == UNKNOWN else replace(p, told=(*self.slips[p.number],)) for p in posts))

    def read_back(self, reply: PostedReply, place: int, previous: int) -> Covered:
        """For a reply with no record, which is post `place`. The reply before it is post `previous`."""
        numbers = [n for n in (self.posts if reply.posts is None else reply.posts) if n < place and n in self.posts]
        entry = self._entries[place]
        when = entry.versions[0].seen if entry else None
        if not reply.legible:
            return self.presumed(numbers, when)
        told: dict[int, list[str]] = defaultdict(list)
        for correction in reply.corrections:
            if number := self._corrected_post(correction, place):
                told[number] += self._marks(correction, number)
        posts = []
        for n in sorted({*numbers, *told, *(n for n in reply.taken_back if n in self.posts)}):
            # An edit that pbp first saw with the reply came after it, unless the reply goes back to that post.
            post = self._as_of(n, lambda seen, n=n: not when or seen < when or (seen == when and n < previous))  # type: ignore[misc]
            posts.append(replace(post, told=tuple(told[n]), taken_back=(UNKNOWN,) * (n in reply.taken_back)))
        return Covered(tuple(posts))

    def _texts(self, number: int) -> list[str]:
        entry: StoredPost | None = self._entries[number]
        return [version.text for version in entry.versions] if entry else [self.posts[number].post.text]

    def _as_of(self, number: int, known: Callable[[datetime], bool]) -> CoveredPost:
        now, entry = self.covered(number), self._entries[number]
        if not (entry and entry.earlier):
            return now
        then = next((v for v in reversed(entry.versions) if known(v.seen)), entry.versions[0]).text
        same = _digits(then) == _digits(entry.post.text) and all(f in bare(then) for f in _figures(self.posts[number]))
        return now if same else replace(now, words=UNKNOWN, figures=UNKNOWN)

    def _corrected_post(self, correction: Correction, place: int) -> int | None:
        """Numbers move when a post is deleted or a page arrives late, so the quote comes first."""

        def quoted(number: int) -> bool:
            texts = (*self._texts(number), *(slip.quote for slip in self.slips[number].values()))
            return bool(correction.quote) and any(correction.quote in bare(text) for text in texts)

        earlier = sorted((n for n in self.posts if n < place), key=lambda n: abs(n - correction.post))
        by_number = correction.post if correction.post in earlier and self.audit.thread.complete else None
        return next(filter(quoted, earlier), by_number)

    def _marks(self, correction: Correction, number: int) -> list[str]:
        """By its quote and its message, or by either: a line may have been reworded, or a message kept back."""
        slips = self.slips[number].items()
        quoted = [mark for mark, slip in slips if correction.quote in bare(slip.quote)]
        worded = [mark for mark, slip in slips if bare(slip.message) in correction.words]
        return [mark for mark in quoted if mark in worded] or quoted or worded or [UNKNOWN]


def marked(slips: Iterable[Finding]) -> list[tuple[str, Finding]]:
    """A mark tells a slip from the others of its post, however its line is reworded or its character renamed."""
    times: Counter[object] = Counter()
    found = []
    for slip in slips:
        what = slip.rule, slip.stated, slip.expected
        times[slip.post, what] += 1
        found.append((_short(repr((what, times[slip.post, what]))), slip))
    return found


def _figures(post: AuditedPost) -> list[str]:
    return [bare(post.post.text[line.start : line.end]) for line in post.lines if line.zone in ("mechanics", "unread")]


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _nearest(numbers: Iterable[int], to: int) -> int | None:
    return min(numbers, key=lambda number: (abs(number - to), -number), default=None)


def _short(text: str) -> str:
    return digest(text)[:12]
