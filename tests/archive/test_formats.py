"""The files in fixtures/ were written by the first release. Every later one must open them, so never rewrite them."""

import io
import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, is_dataclass, replace
from datetime import datetime
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import pytest

from pbp.archive import schema
from pbp.archive.exports.backups import as_export, is_export, read_export
from pbp.archive.history import audit_with_history
from pbp.archive.record import StoredFight
from pbp.archive.store import Archive
from pbp.files import codec
from pbp.model.answer import Answer
from pbp.model.audit import Standing
from pbp.model.board import Ruling
from pbp.model.errors import PbpError
from pbp.report.html.log import render_log
from pbp.rules.loading import load_rule_set, stored_rule_set
from tests.archive.fights import BOARD, POSTS, SHEETS, START, edit_notices, edited, forum, pasted, reddit, slips

FIXTURES = Path(__file__).parent / "fixtures"
EXPORT = (FIXTURES / "export-1.json").read_bytes()


def fights_in(name, content):
    return list(read_export(name, io.BytesIO(content)))


@pytest.fixture
def first_archive(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "first.db")) as connection:
        connection.executescript((FIXTURES / "archive-1.sql").read_text(encoding="utf-8"))
    return path


def assert_is_the_first_fight(archive):
    audit, record = archive.audit("The Ferry"), archive.record("The Ferry")
    assert slips(audit) == [(5, "halving")]
    assert [number for number, _ in edit_notices(audit)] == [3]
    assert [(standing.name, standing.aggravated) for standing in audit.standings] == [("Odile Marsh", 0), ("Tansy", 3)]
    assert (record.sheets, record.board, record.rulings) == (SHEETS, BOARD, (Ruling("stands", forum().posts[1].url),))
    assert [found.hits[0].number for found in archive.search("quillwort", character="Odile", account="heronwing")] == [
        2
    ]
    assert stored_rule_set(audit.rules, record.tables).forms["crinos"].strength == 4
    assert archive.career("Tansy").taken == 3
    assert "trailing quillwort" in render_log(audit)


def test_an_archive_of_format_1_opens_and_can_be_extended(first_archive):
    with Archive(first_archive) as archive:
        assert_is_the_first_fight(archive)
        assert archive.add(forum((*POSTS, ("ferryman", "The ferry grounds.")))).posts.new == 1


def test_an_export_of_format_1_can_be_added(archive):
    for record in fights_in("export-1.json", EXPORT):
        archive.restore(record)
    assert_is_the_first_fight(archive)


def add_notes(connection):
    connection.execute("ALTER TABLE fights ADD COLUMN note TEXT")
    connection.execute("UPDATE fights SET note = 'migrated'")


def test_an_old_archive_takes_the_steps_that_it_lacks_once(first_archive, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", [*schema.STEPS, add_notes])
    for _ in range(2):
        with Archive(first_archive) as archive:
            assert schema.version_of(archive.connection) == len(schema.STEPS)
            assert archive.connection.execute("SELECT note FROM fights").fetchall() == [("migrated",)]
            assert_is_the_first_fight(archive)


def test_reading_an_old_archive_migrates_only_a_copy(first_archive, monkeypatch):
    before = first_archive.read_bytes()
    monkeypatch.setattr(schema, "STEPS", [*schema.STEPS, add_notes])
    with Archive(first_archive, read_only=True) as archive:
        assert archive.connection.execute("SELECT note FROM fights").fetchall() == [("migrated",)]
    assert first_archive.read_bytes() == before


def test_a_migration_that_fails_leaves_the_archive_as_it_was(first_archive, monkeypatch):
    before = first_archive.read_bytes()
    monkeypatch.setattr(schema, "STEPS", [*schema.STEPS, add_notes, add_notes])
    with pytest.raises(PbpError, match="duplicate column"):
        Archive(first_archive)
    assert first_archive.read_bytes() == before


def test_an_archive_of_format_1_gives_present_wounds_and_can_be_followed(first_archive):
    with Archive(first_archive, read_only=True) as archive:
        assert archive.career("Tansy").present.aggravated == 3
    audit = audit_with_history(first_archive, pasted(POSTS[4:5], key=None), (), BOARD, after="1", passed="a day")
    assert [each.aggravated for each in audit.standings if each.name == "Tansy"] == [2]


def test_a_fight_of_format_1_stays_as_ruled_when_its_posts_come_again(first_archive):
    with Archive(first_archive) as archive:
        old = archive.record(1)
        again = replace(old.thread, posts=tuple(replace(post, login="someone") for post in old.thread.posts))
        archive.add(again, SHEETS, replace(BOARD, house={"carry_over": "none"}))
        assert (archive.record(1).ruled, archive.record(1).tables) == (old.ruled, old.tables)


def test_a_field_added_to_the_model_takes_its_default_and_an_unknown_one_is_ignored():
    @dataclass(frozen=True)
    class Later:
        name: str
        renown: tuple[int, ...] = (1, 0, 0)

    assert codec.decode(Later, codec.encode(Standing("Tansy"))) == Later("Tansy")
    assert codec.decode(Standing, codec.encode(Later("Tansy"))) == Standing("Tansy")


def test_a_ruling_that_gains_an_answers_fields_is_still_a_ruling():
    stored = codec.encode(Ruling("stands", "4")) | {"name": "Tansy"}
    assert codec.decode(tuple[Answer | Ruling, ...], [stored]) == (Ruling("stands", "4"),)


def sample_of(kind):
    """A value with something in every field, however deep."""
    origin, arguments = get_origin(kind), [each for each in get_args(kind) if each is not NoneType]
    if origin is Literal:
        return arguments[0]
    if origin in (Union, UnionType):
        return sample_of(arguments[-1])
    if origin in (tuple, frozenset):
        return origin(sample_of(each) for each in arguments if each is not Ellipsis)
    if origin:
        return {sample_of(arguments[0]): sample_of(arguments[1])}
    if is_dataclass(kind):
        return kind(**{name: sample_of(hint) for name, hint in get_type_hints(kind).items()})
    return {datetime: START, Any: "1"}.get(kind) or kind("1")


def test_every_field_of_the_model_can_be_archived():
    record = sample_of(StoredFight)
    assert codec.decode(StoredFight, json.loads(json.dumps(codec.encode(record)))) == record


def test_a_rule_set_stored_with_fewer_tables_than_todays_still_loads():
    (record,) = fights_in("export-1.json", EXPORT)
    tables = {name: table for name, table in record.tables.items() if name not in ("armor", "carry_over")}
    today, stored = load_rule_set("diceless"), stored_rule_set("diceless", tables)
    assert (stored.armor, stored.tables["carry_over"]) == (today.armor, today.tables["carry_over"])
    assert record.tables["weapons"].items() <= stored.tables["weapons"].items()


@pytest.mark.parametrize("read_only", [True, False])
def test_an_archive_of_format_1_is_searched_as_a_new_one_is(first_archive, read_only):
    with Archive(first_archive, read_only=read_only) as archive:
        assert len(archive.search("Marsh")) == len(archive.search(rule="halving", character="Marsh")) == 1


def test_an_export_comes_back_with_nothing_lost(archive, tmp_path):
    for thread in (
        pasted(POSTS[::-1]),
        forum(),
        forum(edited(POSTS, 5, "= 5", "= 4"), without={3}),
        reddit(),
        reddit(without={3}),
    ):
        archive.add(thread, SHEETS, BOARD)
    archive.set_rulings(1, [Ruling("retype", "5", 2, "Bite at Tansy: Dex 4 + Brawl 4 = 8/2 = 4 successes")])
    records = [archive.record(id) for id in (1, 2, 3)]
    exported = fights_in("all.json", "".join(as_export(records)).encode())
    with Archive(tmp_path / "other.db") as other:
        assert [other.restore(record).status for record in exported] == ["added"] * 3
        assert [other.record(id) for id in (1, 2, 3)] == records
        assert other.fights() == archive.fights()
    assert [archive.restore(record).status for record in exported] == ["unchanged"] * 3


def test_an_export_adds_what_the_archive_lacks(archive, tmp_path):
    with Archive(tmp_path / "other.db") as other:
        other.add(forum(edited(POSTS, 2, "quillwort", "sedge"), pages={1, 2}), SHEETS, BOARD)
        other.set_rulings(1, [Ruling("stands", forum().posts[1].url)])
        archive.add(forum(pages={1, 3}))
        added = archive.restore(other.record(1))
    record = archive.record(1)
    assert (added.fight.posts, added.fight.complete, len(record.rulings), record.sheets) == (6, True, 1, SHEETS)
    assert len(record.entries[1].versions) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_export_reads_however_it_was_saved(encoding):
    saved = json.dumps(json.loads(EXPORT), sort_keys=True).encode(encoding)
    assert is_export(saved)
    assert fights_in("saved", saved) == fights_in("plain", EXPORT)


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (EXPORT.replace(b'"pbp_export": 1', b'"pbp_export": 2'), "newer pbp"),
        (EXPORT[:900], "damaged"),
        (EXPORT.replace(b'"number": 2', b'"number": "2"'), "int expected"),
        (EXPORT.replace(b'"number": 2', b'"number": 9'), "some of its posts"),
        (EXPORT.replace(b'"author"', b'"writer"'), "has no author"),
    ],
    ids=["newer", "cut off", "wrong type", "misnumbered", "lacking"],
)
def test_a_bad_export_is_refused_in_one_line(content, refusal):
    with pytest.raises(PbpError, match=refusal):
        fights_in("fights.json", content)
