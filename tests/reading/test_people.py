"""Who is who, where the posts leave it to be understood."""

import pytest

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.sheets.files import sheets_from
from tests.reading.conftest import SHEETS


def cast_in(audit, post):
    return [(each.kind, each.actor, each.target) for each in audit.posts[post - 1].actions]


@pytest.mark.parametrize("title", ["the fomor", "the thing", "the brute"])
def test_an_enemy_is_one_character_whatever_it_is_called(wenna_posts, title):
    audit = wenna_posts(
        "She waits.\n=== Warden\nThe night porter unfolds.\nPorter (fomor): Str 4, Dex 3, Sta 4, Brawl 2\n"
        f"=== birchwood\nWenna claws {title}: Dex 3 + Brawl 3 = 6/2 = 3",
        "diceless",
    )
    assert cast_in(audit, 4) == [("attack", "Wenna Birch", "Porter")]


def test_a_newcomer_is_not_taken_for_the_enemy_already_there(wenna_posts):
    audit = wenna_posts(
        "She waits.\n=== Warden\nPorter (fomor): Str 4, Dex 3, Sta 4, Brawl 2\n"
        "The porter punches Osk: 5 dice, 3 successes.\n"
        "=== Warden\nA mastiff comes down the stairs. The mastiff bites Wenna: 6 dice, 3 successes.",
        "diceless",
    )
    assert cast_in(audit, 4) == [("attack", "Mastiff", "Wenna Birch")]


def test_an_enemy_that_is_never_named_is_one_character(wenna_posts):
    audit = wenna_posts(
        "She waits.\n=== Warden\nIt bites Wenna: 6 dice, 3 successes.\n"
        "=== Warden\nRound 2\nIt bites Osk: 6 dice, 3 successes.",
        "diceless",
    )
    assert [cast_in(audit, post)[-1] for post in (3, 4)] == [
        ("attack", "Enemy", "Wenna Birch"),
        ("attack", "Enemy", "Osk Tarn"),
    ]


@pytest.mark.parametrize("account", ["u/birchwood", "@Birchwood"])
def test_an_account_plays_its_character_however_it_is_written(account):
    thread = f"=== Warden\nWenna and Osk are in Crinos.\n=== {account}\nHe bites. Dodge: 5 dice, 3 successes"
    sheets, board = sheets_from("cast.txt", SHEETS), Board("diceless", moderators=("Warden",))
    audit = audit_thread(parse_thread([("fight.txt", thread.encode())]), sheets, board)
    [line] = audit.posts[1].lines
    assert line.reading.startswith("Wenna Birch dodges")
    assert "guessing the actor" not in line.reading


def test_a_name_with_the_moves_own_verb_is_its_actor(wenna_posts):
    audit = wenna_posts(
        "Wenna claws Cotter: 6 dice, 3 successes. Damage 9 dice, 5 agg.\n"
        "=== Warden\nCotter soaks 2, takes 3. Lurleen soaks 1, takes 2.",
        "diceless",
    )
    assert [actor for kind, actor, _ in cast_in(audit, 3) if kind == "soak"] == ["Cotter", "Lurleen"]


def test_an_account_that_is_named_after_a_character_plays_them():
    thread = b"=== Warden\nRound 1. Osk is in Crinos.\n=== wenna_writes\nClaw at the ghoul: 5 dice, 3 successes"
    sheets = sheets_from("cast.txt", SHEETS.replace(b"Player: birchwood\n", b"").replace(b"Player: tarnish\n", b""))
    audit = audit_thread(parse_thread([("fight.txt", thread)]), sheets, Board("diceless", moderators=("Warden",)))
    assert cast_in(audit, 2) == [("attack", "Wenna Birch", "Ghoul")]
