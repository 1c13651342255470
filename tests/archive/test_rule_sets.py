import json
from dataclasses import replace

from pbp.archive.exports.backups import as_export
from pbp.rules.loading import load_rule_set, stored_rule_set
from tests.archive.fights import BOARD, SHEETS, forum, reddit

HOUSE = replace(BOARD, house={"split": "divide"})


def stored(archive):
    return archive.connection.execute("SELECT count(*) FROM rule_sets").fetchone()[0]


def test_a_fight_keeps_every_table_of_its_rule_set(archive):
    archive.add(forum(), SHEETS, HOUSE)
    assert stored_rule_set("diceless", archive.record(1).tables) == load_rule_set("diceless", HOUSE.house)


def test_each_rule_set_is_stored_and_exported_once_and_goes_with_its_last_fight(archive):
    for thread, board in ((forum(), BOARD), (reddit(), BOARD), (forum(id=8), HOUSE)):
        archive.add(thread, SHEETS, board)
    assert stored(archive) == len(json.loads("".join(as_export(map(archive.record, (1, 2, 3)))))["rule_sets"]) == 2
    archive.forget(1)
    assert stored(archive) == 2
    archive.forget(3)
    assert stored(archive) == 1
    assert archive.record(2).tables == load_rule_set("diceless").tables


def test_a_later_release_s_tables_replace_a_fight_s_only_when_it_is_ruled_again(archive, monkeypatch):
    archive.add(forum(), SHEETS, BOARD)
    monkeypatch.setattr("pbp.archive.audits.load_rule_set", lambda name, house: load_rule_set(name, HOUSE.house))
    assert archive.add(forum(), SHEETS, BOARD).status == "unchanged"
    assert archive.record(1).tables["split"] != "divide"
    archive.add(forum(), SHEETS, BOARD, afresh=True)
    assert archive.record(1).tables["split"] == "divide"
