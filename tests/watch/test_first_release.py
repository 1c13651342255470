"""The files in fixtures/ were written by the first release's watcher, after two replies. Never rewrite them."""

import gzip
import io
from pathlib import Path

import pytest

from pbp.archive.exports.backups import read_export
from pbp.archive.store import Archive
from tests.watch.forum import PATH, Forum
from tests.watch.scene import BAD_PUNCH, DODGE, OPENING, PUNCH


def fixture(name):
    return gzip.decompress((Path(__file__).parent / "fixtures" / f"{name}.gz").read_bytes())


@pytest.fixture
def forum(machine, reddit):
    for name in ("fights.db", "fights.db.replies"):
        (machine.folder / name).write_bytes(fixture(name))
    machine.configure(reddit.url + PATH)
    forum = Forum(reddit)
    for post in ((10, "lanternjaw", OPENING), (20, "thornback", BAD_PUNCH), (30, "millrace", DODGE)):
        forum.post(*post)
    return forum


def test_its_archive_and_its_export_open_whole(machine, forum, tmp_path):
    [exported] = read_export("export.json", io.BytesIO(fixture("export.json")))
    with Archive(machine.settings.archive) as archive, Archive(tmp_path / "other.db") as other:
        other.restore(exported)
        assert archive.record(1) == other.record(1) == exported
    assert [sheet.name for sheet in exported.sheets] == ["Tamsin Reed", "Oskar Vane", "Hesper Lund"]
    assert [(slip.post, slip.rule) for slip in exported.audit.mistakes] == [(2, "halving")]
    assert (len(exported.entries), len(exported.rulings)) == (3, 1)


def test_its_replies_are_not_repeated_and_an_edit_is_still_noticed(machine, forum):
    assert machine.watch()
    assert (machine.outbox, machine.logged("CHECK"), machine.logged("edit")) == ([], [], [])
    forum.post(20, "thornback", PUNCH)
    machine.watch()
    assert machine.logged("CHECK: a post has changed since the reply to posts 1-2")
