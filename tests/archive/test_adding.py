from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.forums.copies.merge import interleave
from pbp.archive.history import audit_with_history
from pbp.archive.merges import with_copy
from pbp.archive.record import StoredFight
from pbp.auditor import audit_thread
from pbp.model.board import Board, Ruling
from pbp.model.errors import PbpError
from tests.archive.fights import (
    BOARD,
    ODILE,
    POSTS,
    SHEETS,
    START,
    TANSY,
    edit_notices,
    edited,
    forum,
    pasted,
    reddit,
    slips,
)  # fmt: skip

RAISED = (replace(ODILE, traits={**ODILE.traits, "brawl": 5}), TANSY)


def texts(thread):
    return [post.text for post in thread.posts]


@pytest.mark.parametrize("source", [pasted, forum, reddit])
def test_a_fight_comes_back_as_it_was_ruled_and_adding_it_again_writes_nothing(archive, path, source):
    added = archive.add(source(), SHEETS, BOARD)
    assert archive.audit(added.fight.key) == added.audit == audit_thread(source(), SHEETS, BOARD)
    assert slips(added.audit) == [(5, "halving")]
    before = path.read_bytes()
    assert archive.add(source(), SHEETS, BOARD).status == "unchanged"
    assert path.read_bytes() == before


def test_house_rules_given_again_are_no_change(archive):
    board = replace(BOARD, house={"words": {"wins": "successes"}})
    archive.add(pasted(), SHEETS, board)
    assert archive.add(pasted(), SHEETS, board).status == "unchanged"


def test_pages_in_any_order_make_the_whole_thread(archive):
    assert archive.add(forum(pages={3}), SHEETS, BOARD).audit.thread.missing == ("pages 1-2 of 3",)
    assert archive.add(forum(pages={1})).audit.thread.missing == ("page 2 of 3",)
    added = archive.add(forum(pages={2}))
    assert (added.status, added.posts.new) == ("updated", 2)
    assert added.audit == audit_thread(forum(), SHEETS, BOARD)


@pytest.mark.parametrize("fewer", [forum(pages={2}), forum(pages={1, 3}), pasted(POSTS[:3]), pasted(POSTS[2:4])])
def test_adding_fewer_changes_nothing(archive, fewer):
    archive.add(forum() if fewer.site == "proboards" else pasted(), SHEETS, BOARD)
    assert archive.add(fewer).status == "unchanged"


def test_an_old_copy_does_not_make_a_thread_look_whole(archive):
    longer = (*POSTS, *POSTS[:2])
    archive.add(forum(longer, pages={1, 4}))
    assert archive.add(forum(POSTS[:4], pages={2})).audit.thread.missing == ("page 3 of 4",)


def test_the_second_thread_of_a_fight_is_not_missed_from_the_first(archive):
    dice = forum([("pikestaff", "Back in an hour.")], id=8, start=START + timedelta(hours=30))
    archive.add(interleave(forum(), dice), SHEETS, BOARD)
    audit = archive.add(forum()).audit
    assert (len(audit.posts), edit_notices(audit)) == (7, [])


def test_a_later_paste_that_repeats_one_post_is_added_after(archive):
    first, second = (
        (*POSTS[:2], ("pikestaff", "No dodge."), POSTS[3]),
        (*POSTS[4:], ("pikestaff", "No dodge."), POSTS[2]),
    )
    archive.add(pasted(first))
    assert texts(archive.add(pasted(second)).audit.thread) == [text for _, text in (*first, *second)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from([pasted, forum]), st.lists(st.sets(st.integers(1, 6), max_size=5), min_size=1, max_size=4))
def test_no_run_of_copies_loses_a_post(source, omissions):
    record, seen = StoredFight(replace(source(), posts=())), set()
    for omitted in omissions:
        kept = [post for number, post in enumerate(POSTS, 1) if number not in omitted]
        record = with_copy(record, pasted(kept) if source is pasted else forum(without=omitted), START)
        seen |= {text for _, text in kept}
    assert {version.text for entry in record.entries for version in entry.versions} == seen


def test_unnamed_text_is_known_again_only_word_for_word(archive):
    first = archive.add(pasted(POSTS[:4], key=None, title=None)).fight
    assert first.title == "The ferry drifts off its chain. Round 1...."
    assert archive.add(pasted(key=None, title=None)).fight.id == first.id
    assert archive.add(pasted((POSTS[0], POSTS[4]), key=None, title=None)).fight.id != first.id


def test_a_fight_keeps_its_sheets_until_told_otherwise(archive, path):
    archive.add(forum(pages={1}), SHEETS, BOARD)
    added = archive.add(forum(), RAISED, BOARD)
    assert (slips(added.audit), added.kept_sheets) == ([(5, "halving")], ("Odile Marsh",))
    audit = audit_with_history(path, forum(), RAISED, BOARD)
    assert slips(audit) == [(5, "halving")]
    assert any("--afresh" in finding.message for finding in audit.findings)
    assert (2, "trait-value") in slips(archive.add(forum(), RAISED, BOARD, afresh=True).audit)


def test_a_character_with_no_sheet_gains_one(archive):
    archive.add(forum(POSTS[:4]), [ODILE], BOARD)
    assert archive.add(forum(), RAISED, BOARD).audit.sheets == SHEETS


def test_a_sheet_edited_in_the_thread_is_kept_as_it_began(archive):
    sheet = (
        "Name: Odile Marsh\nBreed: Homid\nStrength 3, Dexterity 3, Stamina 2\nBrawl 4\nRage 4, Gnosis 3, Willpower 5"
    )
    posts = (("heronwing", sheet), *POSTS)
    archive.add(forum(posts), [TANSY], BOARD)
    audit = archive.add(forum(edited(posts, 1, "Brawl 4", "Brawl 5"))).audit
    assert slips(audit) == [(6, "halving")]
    assert [number for number, _ in edit_notices(audit)] == [1]


def test_a_replay_uses_todays_rules_and_stores_nothing(archive):
    ruled = archive.add(forum(), SHEETS, BOARD).audit
    assert (2, "carry-over") in slips(archive.replay(1, Board("diceless", {"carry_over": "none"})))
    assert (2, "trait-value") in slips(archive.replay(1, sheets=RAISED))
    assert archive.audit(1) == ruled


def test_rulings_apply_to_later_audits(archive, path):
    key = archive.add(forum(), SHEETS, BOARD).fight.key
    stands = Ruling("stands", forum().posts[4].url)
    assert slips(archive.set_rulings(key, [stands])) == []
    assert archive.record(key).rulings == (stands,)
    longer = forum((*POSTS, ("ferryman", "The current takes them.")))
    assert slips(audit_with_history(path, longer, SHEETS, BOARD)) == slips(archive.add(longer).audit) == []
    assert slips(archive.set_rulings(key, [])) == [(5, "halving")]


def test_a_ruling_by_number_follows_its_post_in_a_shorter_copy(archive, path):
    archive.add(pasted(), SHEETS, BOARD)
    archive.set_rulings("ferry", [Ruling("void", "5")])
    audit = audit_with_history(path, pasted(POSTS[3:]), SHEETS, BOARD)
    assert [post.voided for post in audit.posts] == [False, True, False]


def test_a_fight_is_named_by_number_key_link_or_title(archive):
    archive.add(forum())
    archive.add(forum(id=8, title="The Weighbridge"))
    for name in (2, "2", "proboards:sept.example:8", "https://sept.example/thread/8?page=2", "the weighbridge"):
        assert archive.fight(name).title == "The Weighbridge"
    archive.add(forum(id=9))
    with pytest.raises(PbpError, match="could be fight 1 or 3"):
        archive.fight("The Ferry")
    with pytest.raises(PbpError, match="no fight"):
        archive.fight("9" * 30)
