from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.search import search_times
from pbp.model.errors import PbpError
from tests.archive.fights import BOARD, CLAW, DAMAGE, ODILE, POSTS, SHEETS, START, TANSY, edited, forum

FELLED = (
    *edited(POSTS, 2, "quillwort", "café awnings")[:4],
    ("heronwing", f"Claw at Tansy: Dex 4 + Brawl 4 = 8/2 = 5 successes\n{DAMAGE}"),
    ("pikestaff", "No dodge. Soak: Sta 6 = 6/2 = 3, so Tansy takes 3 agg."),
    ("ferryman", "Round 3."),
    ("heronwing", f"{CLAW}\n{DAMAGE}"),
    ("pikestaff", "No dodge. Soak: Sta 6 = 6/2 = 3, so Tansy takes 3 agg."),
)  # fmt: skip


@pytest.fixture
def stocked(archive):
    archive.add(forum(), SHEETS, BOARD)
    archive.add(forum(FELLED, id=8, title="The Weighbridge", start=START + timedelta(days=30)), SHEETS, BOARD)
    return archive


def places(found):
    return [(each.fight.id, [hit.number for hit in each.hits]) for each in found]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"words": "QUILLWORT"}, [(1, [2])]),
        ({"words": "vaulting capstans"}, [(2, [2]), (1, [2])]),
        ({"words": "cafe"}, [(2, [2])]),
        ({"words": '"far bank"'}, [(1, [6])]),
        ({"words": '"bank far"'}, []),
        ({"words": "weighbridge lantern"}, [(2, [4])]),
        ({"words": "quillwort OR cafe"}, []),
        ({"words": "quillwort - *"}, [(1, [2])]),
        ({"words": "*"}, []),
        ({"words": "gunwale", "account": "heronwing"}, []),
        ({"account": "@PikeStaff", "end": date(2026, 5, 30)}, [(1, [3, 6])]),
        ({"account": "pike"}, []),
        ({"character": "odile", "words": "quillwort"}, [(1, [2])]),
        ({"character": "Odile Tansy"}, []),
        ({"rule": "halving"}, [(2, [5]), (1, [5])]),
        ({"rule": "halving", "character": "Odile Marsh", "limit": 1}, [(2, [5])]),
        ({"rule": "halving", "character": "Tansy"}, []),
        ({"start": date(2026, 5, 3), "end": date(2026, 5, 4)}, [(1, [2, 3])]),
        ({"start": date(1, 1, 1), "end": date(9999, 12, 31), "words": "quillwort"}, [(1, [2])]),
    ],
)
def test_search(stocked, query, expected):
    assert places(stocked.search(**query)) == expected


@pytest.mark.parametrize("name", ["Vega", "Rends", "the Dark", "rends-the-dark", "Bramble", "Tomas", "TOMÁS"])
def test_a_character_is_found_by_any_part_of_any_name(archive, name):
    tomas = replace(TANSY, name="Tomás Vega Rends-the-Dark", nicknames=("Bramble",))
    archive.add(forum([(who, text.replace("Tansy", "Tomás")) for who, text in POSTS[:3]]), (ODILE, tomas), BOARD)
    assert len(archive.search(name)) == len(archive.search(character=name)) == 1
    assert archive.career(name).name == tomas.name


def test_an_excerpt_marks_the_words_that_matched(stocked):
    [hit] = stocked.search("gunwale", limit=1)[0].hits
    assert (hit.pieces[1::2], hit.author, hit.url) == (("gunwale",), "pikestaff", "https://sept.example/post/803")


def test_words_that_were_edited_away_are_still_found(stocked):
    stocked.add(forum(edited(POSTS, 2, "quillwort", "sedge")))
    assert [found.hits[0].earlier for word in ("quillwort", "sedge") for found in stocked.search(word)] == [True, False]


@settings(
    derandomize=True, max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None
)
@given(st.lists(st.sampled_from([*"\"'*^:(){}-+,;%\\ \0\ud800", "NEAR", "AND", "NOT", "tags", "x"])).map("".join))
def test_no_query_is_syntax(stocked, text):
    assert stocked.search(f"zeppelin {text}", character=text, account=text, rule=text) == []


def test_a_characters_record_adds_up_their_fights(stocked):
    odile, tansy = stocked.career("odile"), stocked.career("TANSY")
    assert (odile.name, odile.fights, odile.taken, odile.falls) == ("Odile Marsh", (1, 2), 0, 0)
    assert (odile.dealt, tansy.taken, tansy.dealt, tansy.falls) == (12, 12, 0, 1)
    assert (odile.slips, tansy.slips) == ((("halving", 2),), ())
    with pytest.raises(PbpError, match="No archived fight"):
        stocked.career("Od")


def test_the_benchmark_compares_searches_that_find_alike():
    assert len(search_times(small=26, large=27, repeats=1)) == 8
