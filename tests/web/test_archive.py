import io
import json
import zipfile

import pytest

from tests.web.stand_in_forum import FIGHT


@pytest.fixture
def ferry(visitor):
    visitor.send("/audit", text="=== pilot\nFog on the weir.", name="Weir")
    return visitor.send("/audit", text=FIGHT, name="Ferry").partition("?")[2]


def titles(visitor, address):
    return [link.text for link in visitor.read(address).find_class("title")]


def test_an_empty_archive_says_so_and_is_not_created(visitor):
    assert "No fights yet" in visitor.words("/archive")
    assert not visitor.desk.settings().archive.exists()


def test_fights_are_listed_and_searched(visitor, ferry):
    assert titles(visitor, "/archive") == ["Ferry", "Weir"]
    assert titles(visitor, "/archive?account=pilot") == ["Weir"]
    assert titles(visitor, "/archive?words=timetable&start=2000-01-01") == ["Ferry"]
    assert visitor.read("/archive?words=timetable").findtext(".//mark") == "timetable"
    assert "No post matches" in visitor.words('/archive?words="NEAR(*')
    assert "is not a date" in visitor.client.get("/archive?start=soon").text


def test_older_fights_are_a_link_away(visitor, ferry, monkeypatch):
    monkeypatch.setattr("pbp.web.routes.archive.FIGHTS_A_PAGE", 1)
    (older,) = visitor.read("/archive").xpath("//a[.='Older fights']/@href")
    assert titles(visitor, f"/archive{older}") == ["Weir"]


@pytest.mark.parametrize("format", ["html", "bbcode", "markdown", "csv", "json"])
def test_a_fight_is_exported_as_a_download(visitor, ferry, format):
    response = visitor.client.get(f"/archive/export?{ferry}&format={format}")
    assert response.headers["Content-Disposition"].startswith("attachment; filename=2-ferry")
    assert "Ferry" in response.text
    assert "Weir" not in response.text


def test_the_whole_archive_is_one_download(visitor, ferry):
    bundle = zipfile.ZipFile(io.BytesIO(visitor.client.get("/archive/export?format=html").data))
    assert sorted(bundle.namelist()) == ["1-weir.html", "2-ferry.html", "index.html"]
    assert len(json.loads(visitor.client.get("/archive/export?format=json").data)["fights"]) == 2
    assert visitor.client.get("/archive/export?format=scroll").status_code == 400


def test_a_fight_can_be_removed(visitor, ferry):
    assert titles(visitor, visitor.send(f"/archive/forget?{ferry}")) == ["Weir"]
