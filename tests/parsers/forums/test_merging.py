from itertools import permutations

import pytest

from parsers.forums.copies.merge import interleave, merge_threads
from pbp.model.errors import PbpError
from tests.parsers.forums.samples import comment, gaps, more, page, page_of, read, reddit_json, row, texts


def links(selected, last):
    items = (f'<li class="{"state-selected" * (n == selected)}"><a>{n}</a></li>' for n in range(1, last + 1))
    return f'<ul class="ui-pagination">{"".join(items)}</ul>'


@pytest.mark.parametrize("order", list(permutations([1, 2, 3])))
def test_pages_in_any_order_and_repeated(order):
    thread = read(*(page_of(n, 5) for n in (*order, 2)))
    assert [(post.number, post.id) for post in thread.posts] == [(n, str(n)) for n in range(1, 6)]
    assert (thread.missing, gaps(thread)) == ((), [])


@pytest.mark.parametrize(
    ("pages", "missing", "after_gap"),
    [
        ([1, 3, 4, 5], ("page 2 of 5",), ["5"]),
        ([2, 5], ("page 1 of 5", "pages 3-4 of 5"), ["3", "9"]),
        ([1, 2, 3, 4], ("page 5 of 5",), []),
    ],
)
def test_missing_pages_are_named(pages, missing, after_gap):
    thread = read(*(page_of(n, 10) for n in pages))
    assert (thread.missing, gaps(thread)) == (missing, after_gap)


def test_a_page_saved_before_it_was_full():
    thread = read(page_of(2, 4), page_of(1, 1))
    assert (thread.missing, gaps(thread)) == (("the end of page 1 of 2",), ["3"])


def test_a_last_page_saved_before_the_latest_post():
    assert read(page_of(1, 4), page_of(2, 3)).missing == ("1 of the thread's 4 posts",)


def test_page_links_beat_stale_inline_data():
    assert read(page_of(1, 6), page_of(3, 6, lm_page=1, links=links(3, 3))).missing == ("page 2 of 3",)


def test_page_links_are_enough_without_inline_data():
    assert read(page_of(1, 4, lm_total=None, lm_page=None, links=links(1, 2))).missing == ("page 2 of 2",)


def test_with_no_page_numbers_the_count_still_shows_a_lack():
    thread = read(page_of(2, 4, lm_page=None))
    assert (thread.missing, gaps(thread)) == (("2 of the thread's 4 posts",), ["3"])


def test_the_later_save_of_a_post_wins_in_either_order():
    old, new = page(row(1, "3 dice"), serverDate=1), page(row(1, "4 dice"), serverDate=2)
    assert texts(read(old, new)) == texts(read(new, old)) == ["4 dice"]


def test_copies_merged_one_by_one_become_whole():
    two = merge_threads(read(page_of(3, 6)), read(page_of(1, 6)))
    assert (two.missing, gaps(two)) == (("page 2 of 3",), ["5"])
    assert merge_threads(two, read(page_of(2, 6))) == read(*(page_of(n, 6) for n in (1, 2, 3)))


def test_a_deleted_post_is_kept_and_does_not_hide_a_missing_page():
    thread = merge_threads(read(page_of(1, 2)), read(page(row(1), row(3), total=3)))
    assert (texts(thread), thread.missing) == (["post 1", "post 2", "post 3"], ("page 2 of 2",))


def test_a_pasted_page_fills_in_for_a_saved_one():
    thread = read(page_of(1, 3), "Post by Ivo on Jan 1, 2027 1:00:00 GMT\nlast")
    assert (texts(thread), thread.complete) == (["post 1", "post 2", "last"], True)


def test_different_threads_do_not_merge():
    with pytest.raises(PbpError, match="different threads"):
        merge_threads(read(page(row(1))), read(page(row(2), thread_id=10)))


def test_reddit_copies_are_as_whole_as_the_newer():
    whole = read(reddit_json(comment("a", replies=[comment("b", "a", at=2)]), num_comments=2))
    cut = read(reddit_json(comment("a", replies=[more("a", "b", "c")]), num_comments=3))
    assert merge_threads(cut, whole) == whole
    assert texts(merge_threads(whole, cut)) == ["Round 1", "a", "b"]
    assert not merge_threads(whole, cut).complete


@pytest.mark.parametrize(
    ("older", "newer", "merged"),
    [
        ("a:1 b:2", "a:1 b:2 a:3", "1 2 3"),
        ("a:1 b:2 a:3", "a:1 b:edited a:3 b:4", "1 edited 3 4"),
        ("a:1 b:2 a:3", "a:3 b:4 a:5", "1 2 3 4 5"),
        ("a:1 b:2", "a:3 b:4", "1 2 3 4"),
        ("a:1 b:dodge", "a:3 b:dodge", "1 dodge 3 dodge"),
        ("a:1 b:dodge a:3", "a:4 b:dodge a:6", "1 dodge 3 4 dodge 6"),
    ],
)
def test_transcripts_are_lined_up_by_their_words(older, newer, merged):
    copies = (read("=== " + copy.replace(" ", "\n=== ").replace(":", "\n")) for copy in (older, newer))
    assert texts(merge_threads(*copies)) == merged.split()


def test_a_second_thread_is_merged_by_time_and_survives_a_newer_copy():
    dice = read(page(row(2, "dice"), total=3, thread_id=10))
    fight = interleave(read(page(row(1), row(3))), dice)
    assert [(post.number, post.text, post.aside) for post in fight.posts] == [
        (1, "post 1", False),
        (2, "dice", True),
        (3, "post 3", False),
    ]
    assert fight.missing == ("page 2 of 2 in the second thread", "the end of page 1 of 2 in the second thread")
    later = merge_threads(fight, read(page(row(1), row(3), row(4))))
    assert (texts(later), later.missing) == (["post 1", "dice", "post 3", "post 4"], fight.missing)


@pytest.mark.parametrize(("other", "cause"), [("=== Oda\nClaw", "no times"), (page(row(1)), "fight's own")], ids=[1, 2])
def test_a_second_thread_that_cannot_be_merged(other, cause):
    with pytest.raises(PbpError, match=cause):
        interleave(read(page(row(1))), read(other))


def pasted(*posts):
    return "".join(f"Post by {who} on Jan 1, 2027 {time} GMT\n{text}\n" for who, time, text in posts)


@pytest.mark.parametrize("time", ["1:07:30", "3:00:00"])
def test_a_later_page_that_only_repeats_a_post_is_a_new_post(time):
    first = pasted(("Oda", "0:10:00", "Claw"), ("Ivo", "1:00:00", "No dodge."))
    assert texts(read(first, pasted(("Ivo", time, "No dodge.")))) == ["Claw", "No dodge.", "No dodge."]


def test_copies_made_in_two_time_zones_are_one_thread():
    here, there = (pasted(("Oda", f"{hour}:10:00", "Claw"), ("Ivo", f"{hour}:20:00", "No dodge.")) for hour in (1, 6))
    assert texts(read(here, there)) == ["Claw", "No dodge."]


def test_a_copy_without_seconds_is_matched_to_the_minute():
    older, newer = read(pasted(("Oda", "1:10:42", "Claw"))), read(pasted(("Oda", "1:10", "Bite")))
    assert texts(merge_threads(older, newer)) == ["Bite"]
