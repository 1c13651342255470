"""A character's record across fights."""

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from pbp.archive.search import name_words
from pbp.model.audit import Audit
from pbp.model.errors import PbpError


@dataclass(frozen=True, slots=True)
class Career:
    name: str
    fights: tuple[int, ...]  # their numbers in the archive
    dealt: int  # health levels
    taken: int
    falls: int
    slips: tuple[tuple[str, int], ...]  # each rule and its count of mistakes, the commonest first


def record_parts(connection: sqlite3.Connection, fight: int, audit: Audit) -> None:
    landed = [exchange for exchange in audit.exchanges if exchange.outcome == "landed"]
    for name in (standing.name for standing in audit.standings):
        dealt = sum(exchange.levels for exchange in landed if exchange.attacker == name)
        taken = sum(exchange.levels for exchange in landed if exchange.target == name)
        slips = Counter(finding.rule for finding in audit.mistakes if finding.character == name)
        row = (fight, name, dealt, taken, _falls(audit, name), json.dumps(slips))
        nicknames = json.dumps([nickname for nickname, whose in audit.nicknames if whose == name])
        connection.execute("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, nicknames))


def career_of(connection: sqlite3.Connection, name: str) -> Career:
    spellings = _spellings(connection.execute("SELECT DISTINCT name, nicknames FROM parts").fetchall(), name)
    query = "SELECT fight, dealt, taken, falls, slips FROM parts WHERE name = ?"
    rows = sorted(row for spelling in spellings for row in connection.execute(query, (spelling,)))
    fights, dealt, taken, falls, slips = zip(*rows, strict=True)
    counts = sum((Counter(json.loads(text)) for text in slips), Counter[str]())
    return Career(min(spellings), fights, sum(dealt), sum(taken), sum(falls), tuple(counts.most_common()))


def _spellings(rows: list[tuple[str, str]], wanted: str) -> set[str]:
    """The whole name in any case, or else part of a name or of a nickname, if it fits one character alone."""
    words = set(name_words(wanted))
    known_as = [(name, alias) for name, nicknames in rows for alias in (name, *json.loads(nicknames))]
    found = {name for name, _ in rows if name.casefold().split() == wanted.casefold().split()}
    found = found or {name for name, alias in known_as if words and words <= set(name_words(alias))}
    if not found:
        raise PbpError(f"No archived fight has a character called {wanted}. 'pbp archive list' shows who fought.")
    if len({name.casefold() for name in found}) > 1:
        raise PbpError(f"{wanted} could be {' or '.join(sorted(found))}. Give the whole name.")
    return found


def _falls(audit: Audit, name: str) -> int:
    standings = [*(standing for post in audit.posts for standing in post.changes), *audit.standings]
    up = [True, *(standing.condition == "active" for standing in standings if standing.name == name)]
    return sum(was and not still for was, still in pairwise(up))
