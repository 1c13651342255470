"""A fight that begins where another left off."""

import json
from pathlib import Path

import pytest

import pbp as library
from tests.archive.fights import FERRY, JETTY, WRITTEN_SHEETS, transcript
from tests.cli.terminal import archive, data, pbp

MILL = (("ferryman", "By the mill, at dusk."), ("heronwing", "Odile claws Tansy: Dex 3 + Brawl 4 = 7/2 = 4 successes"))


@pytest.fixture(autouse=True)
def ferry(empty_home):
    Path("sheets.txt").write_text(WRITTEN_SHEETS)
    Path("config.toml").write_text('archive = "fights.db"\nsheets = ["sheets.txt"]\nmoderators = ["ferryman"]\n')
    add(FERRY, "Ferry")


def add(posts, name, *options, **expected):
    return archive("add", "-", "--thread", name, *options, text=transcript(posts), **expected)


def wounds(shown):
    return shown["characters"]["Tansy"]["aggravated"]


def audited(*options, posts=JETTY):
    return json.loads(pbp("audit", "-", "--format", "json", *options, text=transcript(posts)).stdout)


@pytest.mark.parametrize(("passed", "left"), [((), 3), (("--passed", "2 days"), 1), (("--passed", "a week"), 0)])
def test_an_audit_starts_from_what_has_not_healed(passed, left):
    assert wounds(audited("--after", "ferry", *passed, posts=MILL)) == left


def test_the_library_takes_the_same_two_words():
    audit = library.audit(transcript(JETTY).encode(), after=1, passed="1 day")
    assert {each.name: each.aggravated for each in audit.standings} == {"Odile Marsh": 0, "Tansy": 2}


def test_the_link_is_kept_for_later_copies_and_audits_until_it_is_cut():
    add(JETTY[:1], "Jetty", "--after", "1")
    add(JETTY, "Jetty")
    assert wounds(data("show", "jetty")) == wounds(audited("--thread", "Jetty")) == 3
    add(JETTY, "Jetty", "--after", "none")
    assert wounds(data("show", "jetty")) == 0


def test_wounds_pass_through_a_fight_that_their_owner_sat_out():
    add((("heronwing", "Odile punches the Toad: Dex 3 + Brawl 4 = 7/2 = 4 successes"),), "Toad", "--after", "ferry")
    add(MILL, "Mill", "--after", "toad", "--passed", "1 day")
    assert wounds(data("show", "mill")) == 2


def test_a_change_to_the_earlier_fight_waits_to_be_asked_for():
    add(JETTY, "Jetty", "--after", "ferry")
    add((*FERRY, ("ferryman", "Round 2."), *FERRY[1:]), "Ferry")
    add(JETTY, "Jetty")
    assert wounds(data("show", "jetty")) == 3
    add(JETTY, "Jetty", "--afresh")
    assert wounds(data("show", "jetty")) == wounds(data("show", "ferry")) > 3


def test_a_characters_record_has_what_their_last_fight_left():
    assert (
        "After fight 1: 3 aggravated, Rage 4, Gnosis 3, Willpower 5." in archive("show", "--character", "tansy").stdout
    )
    add(MILL, "Mill", "--after", "ferry", "--passed", "2 days")
    shown = data("show", "--character", "tansy")
    assert (shown["last_fight"], shown["present"]["aggravated"]) == (2, 1)


def test_the_last_fight_of_a_chain_is_the_present_whichever_was_stored_first():
    add(MILL, "Mill")
    add(FERRY, "Ferry", "--after", "mill")
    assert data("show", "--character", "tansy")["last_fight"] == 1


def test_the_link_survives_an_export():
    add(JETTY, "Jetty", "--after", "ferry", "--passed", "1 day")
    archive("export", "--out", "all.json")
    archive("add", "all.json", db="other.db")
    add(JETTY, "Jetty", "--afresh", db="other.db")
    assert wounds(data("show", "jetty", db="other.db")) == 2


@pytest.mark.parametrize("after", ["ferry", "mill"])
def test_a_loop_is_refused(after):
    add(JETTY, "Jetty", "--after", "ferry")
    add(MILL, "Mill", "--after", "jetty")
    chain = {"ferry": "Ferry after Ferry", "mill": "Ferry after Mill after Jetty after Ferry"}[after]
    assert f"That makes a loop: {chain}." in add(FERRY, "Ferry", "--after", after, status=2).stderr


def test_a_fight_that_is_gone_is_an_error_and_its_sequel_stays_as_ruled():
    add(JETTY, "Jetty", "--after", "ferry")
    archive("forget", "ferry")
    assert wounds(data("show", "jetty")) == 3
    gone = "Jetty carries on from a fight that is no longer in the archive"
    assert gone in add(MILL, "Mill", "--after", "jetty", status=2).stderr
    assert gone in add(JETTY, "Jetty", "--afresh", status=2).stderr
    assert gone in pbp("audit", "-", "--thread", "Jetty", text=transcript(JETTY), status=2).stderr
    assert "no fight ferry" in pbp("audit", "-", "--after", "ferry", text=transcript(JETTY), status=2).stderr


@pytest.mark.parametrize(
    ("options", "cause"), [(("--passed", "1 day"), "with --after"), (("--after", "1", "--passed", "ages"), "no length")]
)
def test_a_time_that_cannot_be_used_is_refused(options, cause):
    assert cause in add(JETTY, "Jetty", *options, status=2).stderr
    assert len(data("list")) == 1


def test_a_forgotten_accounts_sheet_leaves_the_sequel_too():
    add(JETTY[:1], "Jetty", "--after", "ferry")
    archive("forget", "--account", "pikestaff")
    assert b"pikestaff" not in Path("fights.db").read_bytes()
