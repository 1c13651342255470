import pytest

from tests.archive.fights import FERRY, JETTY, OTHERS, WRITTEN_SHEETS
from tests.web.visits import follow, paste, press, records

OFFER = "Does this carry on from “Ferry”?"


@pytest.fixture
def ferry(visitor, home):
    (home / "sheets.txt").write_text(WRITTEN_SHEETS)
    (home / "config.toml").write_text('sheets = ["sheets.txt"]\nmoderators = ["ferryman"]\n')
    return paste(visitor, FERRY, name="Ferry")


@pytest.fixture
def jetty(visitor, ferry):
    return press(visitor, paste(visitor, JETTY, name="Jetty"), "No, it is a different fight")


def carry_on(visitor, fight, passed):
    preview = press(visitor, fight, "See what carrying on would change", passed=passed)
    shown = visitor.words(preview, "changes")
    press(visitor, preview, "Carry on from that fight")
    return shown


def tansys_wounds(visitor):
    return next(each.aggravated for each in records(visitor)[-1].audit.standings if each.name == "Tansy")


def test_a_fight_with_the_same_cast_is_offered_the_one_before(visitor, ferry, jetty):
    assert OFFER in visitor.words(jetty)
    assert "Does this carry on" not in visitor.words(ferry)
    assert "Would be: 2 aggravated" in carry_on(visitor, jetty, "a day")
    assert tansys_wounds(visitor) == 2
    assert "It carries on from “Ferry”. Time passed: a day." in visitor.words(jetty)
    assert "would change this fight" not in visitor.words(jetty)
    assert "2 aggravated" in visitor.words(follow(visitor, "/archive", "Tansy"), "present")
    assert OFFER not in visitor.words(paste(visitor, OTHERS))


def test_the_offer_can_be_turned_down(visitor, jetty):
    press(visitor, jetty, "No, they start fresh")
    assert (OFFER in visitor.words(jetty), tansys_wounds(visitor)) == (False, 0)


def test_a_wrong_time_is_shown_beside_its_field(visitor, jetty):
    answer = visitor.post(jetty.replace("/fight", "/keeping/follow"), after="text:ferry", passed="ages").json
    assert answer["field"] == "passed"


def test_a_ruling_on_the_earlier_fight_is_offered_to_the_later(visitor, ferry, jetty):
    carry_on(visitor, jetty, "")
    visitor.send(ferry.replace("?", "/rule?"), post="3", kind="void")
    assert tansys_wounds(visitor) == 3
    assert "Now: 3 aggravated" in visitor.words(follow(visitor, jetty, "See what would change"), "changes")


def test_a_broken_chain_is_named_and_can_be_cut(visitor, ferry, jetty):
    carry_on(visitor, jetty, "")
    visitor.send(ferry.replace("/fight", "/archive/forget"))
    assert "no longer in the archive" in visitor.words(jetty)
    press(visitor, press(visitor, jetty, "See what that would change"), "Start everyone fresh")
    assert ("no longer in the archive" in visitor.words(jetty), tansys_wounds(visitor)) == (False, 0)
