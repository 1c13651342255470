"""The tables, as the steps that build them. A new archive takes every step, and an old one those that it lacks.

To change the schema, append a step. Never edit one that has been released.
"""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = int.from_bytes(b"pbpA", "big")

Migration = Callable[[sqlite3.Connection], None]

# `fights.record` and its row of `rule_sets` are the truth. All else is derived from them, for finding things.
FIRST = """
CREATE TABLE rule_sets (digest TEXT PRIMARY KEY, tables TEXT NOT NULL);
CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, title TEXT NOT NULL, url TEXT, site TEXT NOT NULL,
    rules TEXT NOT NULL, complete INTEGER NOT NULL, posts INTEGER NOT NULL, mistakes INTEGER NOT NULL,
    began TEXT NOT NULL, ended TEXT NOT NULL, characters TEXT NOT NULL,
    rule_set TEXT NOT NULL REFERENCES rule_sets, record TEXT NOT NULL
);
CREATE INDEX fights_by_rule_set ON fights (rule_set);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY, fight INTEGER NOT NULL REFERENCES fights, number INTEGER NOT NULL, forum_id TEXT,
    erased INTEGER NOT NULL, author TEXT NOT NULL, url TEXT
);
CREATE INDEX posts_by_fight ON posts (fight);
CREATE INDEX posts_by_forum_id ON posts (forum_id);
CREATE VIRTUAL TABLE words USING fts5 (text, earlier, title, tags, tokenize = 'porter unicode61 remove_diacritics 2');
CREATE TABLE parts (
    fight INTEGER NOT NULL REFERENCES fights, name TEXT NOT NULL,
    dealt INTEGER NOT NULL, taken INTEGER NOT NULL, falls INTEGER NOT NULL, slips TEXT NOT NULL
);
CREATE INDEX parts_by_fight ON parts (fight);
CREATE INDEX parts_by_name ON parts (name);
CREATE TABLE chores (name TEXT PRIMARY KEY)
"""

# `formers` is the only table that an export does not hold. The search index gains nicknames and parts of names.
SECOND = """
CREATE TABLE aliases (key TEXT PRIMARY KEY, fight INTEGER NOT NULL REFERENCES fights);
CREATE INDEX aliases_by_fight ON aliases (fight);
CREATE TABLE formers (
    id INTEGER PRIMARY KEY AUTOINCREMENT, fight INTEGER NOT NULL REFERENCES fights,
    replaced TEXT NOT NULL, cause TEXT NOT NULL, mistakes INTEGER NOT NULL, record TEXT NOT NULL
);
CREATE INDEX formers_by_fight ON formers (fight);
ALTER TABLE parts ADD COLUMN nicknames TEXT NOT NULL DEFAULT '[]';
ALTER TABLE parts ADD COLUMN standing TEXT;
ALTER TABLE parts ADD COLUMN follows TEXT;
INSERT INTO chores SELECT 'reindex' FROM fights LIMIT 1
"""


def _step(script: str) -> Migration:
    def take(connection: sqlite3.Connection) -> None:
        # Not executescript, which would commit.
        for statement in script.split(";"):
            connection.execute(statement)

    return take


STEPS: list[Migration] = [_step(FIRST), _step(SECOND)]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Call it inside a transaction, so that a step that fails leaves the archive as it was."""
    for step in STEPS[version_of(connection) :]:
        step(connection)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(STEPS)}")
