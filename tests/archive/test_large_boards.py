import csv
import io
import json
from dataclasses import replace

from pbp.archive.exports.backups import as_export, read_export
from pbp.archive.exports.files import Export
from tests.archive.fights import BOARD, ODILE, POSTS, SHEETS, TANSY, forum

CROWD = tuple(replace(TANSY, name=f"Extra{n} of the Ferry", player="ferryman") for n in range(200))


def test_a_fight_keeps_only_the_sheets_of_its_cast(archive):
    archive.add(forum(), SHEETS, BOARD)
    archive.add(forum(id=8), (*CROWD, *SHEETS), BOARD)
    alone, crowded = archive.record(1), archive.record(2)
    assert (crowded.sheets, crowded.audit.sheets) == (alone.sheets, alone.audit.sheets)
    assert " of the Ferry" not in "".join(as_export([crowded]))
    assert archive.add(forum(id=8), (*CROWD, *SHEETS), BOARD).status == "unchanged"


def test_someone_who_joins_later_gains_their_sheet(archive):
    archive.add(forum(), (*CROWD, *SHEETS), BOARD)
    archive.add(forum((*POSTS, ("ferryman", "Extra7 wades in."))), (*CROWD, *SHEETS), BOARD)
    assert archive.record(1).sheets == (*SHEETS, CROWD[7])


def test_an_export_is_written_a_fight_at_a_time(archive):
    for id in (7, 8):
        archive.add(forum(id=id))
    waiting = [1, 2]
    pieces = as_export(archive.record(waiting.pop(0)) for _ in range(2))
    head = next(pieces) + next(pieces)
    assert (waiting, "sept.example:7" in head) == ([2], True)
    records = read_export("all.json", io.BytesIO((head + "".join(pieces)).encode()))
    assert list(records) == [archive.record(1), archive.record(2)]


def test_csv_gives_no_pool_that_a_hidden_sheet_decides(archive):
    def table(brawl, hidden):
        sheets = (replace(ODILE, traits={**ODILE.traits, "brawl": brawl}), TANSY)
        archive.add(forum(), sheets, BOARD, afresh=True)
        return "".join(Export(archive, archive.fights(), "csv", hidden=hidden).pieces())

    def pools(text):
        return [(row["resolved_pool"], row["resolved_successes"]) for row in csv.DictReader(io.StringIO(text))]

    assert pools(table(1, [])) != pools(table(2, []))
    assert pools(table(1, ["Odile"]))[:2] == pools(table(2, ["Odile"]))[:2]
    assert all(pool in ("", "8") for pool, _ in pools(table(1, ["Odile"]))[:2])


def test_a_backup_says_in_its_name_and_its_first_line_that_it_is_private(archive):
    archive.add(forum(), SHEETS, BOARD)
    [(name, pieces)] = Export(archive, archive.fights(), "json").files()
    assert name == "1-the-ferry-private.json"
    assert "Do not share" in json.loads("".join(pieces))["private"]
