"""A character's record across fights."""

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from pbp.archive.record import StoredFight
from pbp.archive.search import name_words
from pbp.files.codec import decode, encode
from pbp.model.audit import Audit, Standing
from pbp.model.errors import PbpError


@dataclass(frozen=True, slots=True)
class Career:
    name: str
    fights: tuple[int, ...]  # their numbers in the archive
    dealt: int  # health levels
    taken: int
    falls: int
    slips: tuple[tuple[str, int], ...]  # each rule and its count of mistakes, the commonest first
    present: Standing  # as their last fight left them
    last_fight: int


def record_parts(connection: sqlite3.Connection, fight: int, record: StoredFight) -> None:
    audit, follows = record.audit, record.follows and record.follows.fight
    landed = [exchange for exchange in audit.exchanges if exchange.outcome == "landed"]
    for standing in audit.standings:
        name = standing.name
        dealt = sum(exchange.levels for exchange in landed if exchange.attacker == name)
        taken = sum(exchange.levels for exchange in landed if exchange.target == name)
        slips = Counter(finding.rule for finding in audit.mistakes if finding.character == name)
        nicknames = [nickname for nickname, whose in audit.nicknames if whose == name]
        row = (fight, name, dealt, taken, _falls(audit, name), *map(json.dumps, (slips, nicknames, encode(standing))))
        connection.execute("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, follows))


def career_of(connection: sqlite3.Connection, name: str) -> Career:
    names = connection.execute("SELECT DISTINCT name, nicknames FROM parts WHERE standing NOT NULL").fetchall()
    spellings = _spellings(names, name)
    query = """SELECT ended, parts.fight, dealt, taken, falls, slips, standing, coalesce(
                   (SELECT id FROM fights WHERE key = follows), (SELECT fight FROM aliases WHERE key = follows)
               ) FROM parts JOIN fights ON id = parts.fight WHERE name = ? AND standing NOT NULL"""
    rows = sorted((row for each in spellings for row in connection.execute(query, (each,))), key=lambda row: row[:2])
    _, fights, dealt, taken, falls, slips, standings, earlier = zip(*rows, strict=True)
    counts = sum((Counter(json.loads(text)) for text in slips), Counter[str]())
    # A fight that another carries on from is not the last, whatever the dates say.
    last = max(range(len(fights)), key=lambda at: (fights[at] not in earlier, at))
    present = decode(Standing, json.loads(standings[last]))
    totals = sum(dealt), sum(taken), sum(falls)
    return Career(min(spellings), tuple(sorted(fights)), *totals, tuple(counts.most_common()), present, fights[last])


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
