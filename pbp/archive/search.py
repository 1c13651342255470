"""The search index. Words, character, account and rule are all terms of one FTS5 query, and a post's row id starts
with its time. So the newest matches come first with no sorting, and a search stops early however large the archive."""

import re
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import combinations

from parsers.forums.sites import SITES
from pbp.archive.erasures import folded, names_of
from pbp.archive.record import StoredFight, StoredPost
from pbp.model.thread import Thread

ROOM = 24  # bits of a row id for the posts of one second
DAY = 86_400
POSTS_A_FIGHT = 3
OPEN, CLOSE = "\x02", "\x03"
UNSAFE = re.compile(r"[\x00-\x08\ud800-\udfff]")
WORD = re.compile(r"[^\W_]+")
SAMPLES, PHRASE, LOOKALIKES = 8, 12, 3  # posts or accounts of a copy, words of each, and fights for each
TERM = re.compile(r'["“”]([^"“”]*)["“”]|(\S+)')


@dataclass(frozen=True, slots=True)
class Query:
    """Every part must hold of one post. The dates are inclusive, in UTC."""

    words: str = ""
    character: str | None = None
    account: str | None = None
    rule: str | None = None
    start: date | None = None
    end: date | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    number: int
    author: str
    url: str | None
    posted: datetime
    pieces: tuple[str, ...]  # an excerpt, in which every second piece is a word that matched
    earlier: bool = False  # the excerpt is of words since edited away

    @property
    def excerpt(self) -> str:
        return "".join(self.pieces)


def index(connection: sqlite3.Connection, fight: int, record: StoredFight) -> None:
    names = _names(record)
    tags = _tags(record, names)
    for entry in record.entries:
        post, row = entry.post, _free_row(connection, entry.when)
        forum_id = post.id if SITES[record.heading.site].full_name else None
        connection.execute(
            "INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?)",
            (row, fight, post.number, forum_id, post.deleted, post.author, post.url),
        )
        if not post.deleted:
            about = "\n".join((record.heading.title or "", *sorted(names[post.number])))
            texts = (UNSAFE.sub(" ", text) for text in (post.text, _edited_away(entry), about))
            connection.execute(
                "INSERT INTO words (rowid, text, earlier, title, tags) VALUES (?, ?, ?, ?, ?)",
                (row, *texts, " ".join(sorted(tags[post.number]))),
            )


def unindex(connection: sqlite3.Connection, fight: int) -> None:
    connection.execute("DELETE FROM words WHERE rowid IN (SELECT id FROM posts WHERE fight = ?)", (fight,))
    connection.execute("DELETE FROM posts WHERE fight = ?", (fight,))


def find(connection: sqlite3.Connection, query: Query, limit: int) -> dict[int, list[Hit]]:
    """The newest matching posts of the `limit` fights that matched most recently."""
    first = _first_row(query.start) if query.start else -(1 << 62)
    beyond = _first_row(query.end) + (DAY << ROOM) if query.end else 1 << 62
    rows = connection.execute(
        """SELECT words.rowid, fight, number, author, url,
                  snippet(words, 0, :open, :close, '...', 20), snippet(words, 1, :open, :close, '...', 20)
           FROM words CROSS JOIN posts ON posts.id = words.rowid
           WHERE words MATCH :terms AND words.rowid >= :first AND words.rowid < :beyond ORDER BY words.rowid DESC""",
        {"open": OPEN, "close": CLOSE, "terms": " AND ".join(_terms(query)), "first": first, "beyond": beyond},
    )
    found: dict[int, list[Hit]] = {}
    for row, fight, number, author, url, text, earlier in rows:
        if fight not in found and len(found) >= limit:
            break
        if len(hits := found.setdefault(fight, [])) < POSTS_A_FIGHT:
            old = OPEN in earlier and OPEN not in text
            pieces = re.split(f"[{OPEN}{CLOSE}]", " ".join((earlier if old else text).split()))
            hits.insert(0, Hit(number, author, url, datetime.fromtimestamp(row >> ROOM, UTC), tuple(pieces), old))
    rows.close()
    return found


def lookalikes(connection: sqlite3.Connection, thread: Thread, *, loosely: bool) -> list[int]:
    """The few fights that hold some of a copy's words or, `loosely`, its title or its accounts."""
    posts = thread.posts[: SAMPLES // 2] + thread.posts[SAMPLES // 2 :: len(thread.posts) // (SAMPLES // 2) + 1]
    phrases = [max(post.text.split("\n"), key=len) for post in posts] + [thread.title or ""] * loosely
    queries = [Query(f'"{" ".join(words[:PHRASE])}"') for words in map(WORD.findall, phrases) if words]
    accounts = list(dict.fromkeys(post.author for post in thread.posts))
    queries += [Query(account=account) for account in accounts[: SAMPLES * loosely]]
    return list(dict.fromkeys(fight for query in queries for fight in find(connection, query, LOOKALIKES)))


def name_words(name: str) -> list[str]:
    """Without case, accents or hyphens: Tomás Rends-the-Dark is tomas, rends, the and dark."""
    letters = (letter for letter in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(letter))
    return WORD.findall("".join(letters)) or name.casefold().split()


def _terms(query: Query) -> list[str]:
    """What was typed is only ever a quoted string to FTS5, so none of it can be an operator."""
    typed = [phrase or word for phrase, word in TERM.findall(UNSAFE.sub(" ", query.words))]
    wordy = [term for term in typed if any(map(str.isalnum, term))] or typed
    terms = ['{text earlier title}: "' + term.replace('"', " ") + '"' for term in wordy]
    if query.account:
        terms.append(_tag("account", folded(query.account)))
    if query.rule:
        terms.append(_tag("rule", query.rule, query.character or ""))
    elif query.character:
        terms.append(_tag("character", query.character))
    return terms or [_tag("post")]


def _tag(*parts: str) -> str:
    """A word that no post holds, and that the tokenizer will neither split nor stem."""
    return "t" + "|".join(" ".join(name_words(part)) for part in parts).encode(errors="replace").hex() + "0"


def _names(record: StoredFight) -> dict[int, set[str]]:
    """For each post, every name of those who act, are attacked, change or have a finding in it."""
    audit = record.audit
    found: dict[int, set[str | None]] = defaultdict(set)
    for post in audit.posts:
        found[post.post.number] |= {name for action in post.actions for name in (action.actor, action.target)}
        found[post.post.number] |= {standing.name for standing in post.changes}
    for finding in audit.findings:
        found[finding.post].add(finding.character)
    # Whoever the list of fights shows must be found, even if no one post is about them.
    first = next((entry.post.number for entry in record.entries if not entry.post.deleted), 0)
    found[first] |= {standing.name for standing in audit.standings}.difference(*found.values())
    return defaultdict(set, {number: _known_as(record, names) for number, names in found.items()})


def _known_as(record: StoredFight, names: set[str | None]) -> set[str]:
    nicknames = record.ruled.nicknames if record.ruled else ()
    return {name for name in names if name} | {nickname for nickname, name in nicknames if name in names}


def _tags(record: StoredFight, names: dict[int, set[str]]) -> dict[int, set[str]]:
    tags: dict[int, set[str]] = defaultdict(set)
    for post in record.thread.posts:
        tags[post.number] |= {_tag("post"), *(_tag("account", name) for name in names_of(post))}
        tags[post.number] |= {_tag("character", part) for part in _parts(names[post.number])}
    for finding in record.audit.findings:
        parts = _parts(_known_as(record, {finding.character}))
        tags[finding.post] |= {_tag("rule", finding.rule, part) for part in ("", *parts)}
    return tags


def _parts(names: set[str]) -> Iterator[str]:
    """Each run of words in each name."""
    for words in map(name_words, names):
        yield from (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))


def _edited_away(entry: StoredPost) -> str:
    current = set(entry.post.text.splitlines())
    lines = (line for version in entry.earlier for line in version.text.splitlines() if line not in current)
    return "\n".join(dict.fromkeys(lines))


def _first_row(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp()) << ROOM


def _free_row(connection: sqlite3.Connection, when: datetime) -> int:
    first = max(0, int(when.timestamp())) << ROOM
    query = "SELECT max(id) FROM posts WHERE id >= ? AND id < ?"
    taken = connection.execute(query, (first, first + (1 << ROOM))).fetchone()[0]
    return first if taken is None else int(taken) + 1
