from datetime import UTC, datetime

import pytest

from tests.parsers.forums.samples import MENU, copied, gaps, heading, read, texts, whole_page


def test_a_transcript():
    thread = read("=== Oda Reed\n\nClaw\n\n=====\n=== Round 2 ===\n===Волк\n=== ivo\nDodge")
    assert [(p.number, p.author, p.text) for p in thread.posts] == [
        (1, "Oda Reed", "Claw\n=====\n=== Round 2 ==="),
        (2, "Волк", ""),
        (3, "ivo", "Dodge"),
    ]
    assert (thread.site, thread.key, thread.complete) == ("text", None, True)


@pytest.mark.parametrize("text", ["Claw: 4", "[7, 2, 9]", "{claw} 4", "<Oda> claws", "Post by the gate on Sunday"])
def test_text_with_no_headings_is_one_post(text):
    assert [(post.author, post.text) for post in read(text).posts] == [("unknown", text)]


def test_text_above_the_first_heading_is_not_dropped():
    (post,) = read("Soak: 3 successes\n=== Oda\nClaw").posts
    assert (post.text, post.quotes) == ("Claw", ("Soak: 3 successes",))


@pytest.mark.parametrize(
    ("date", "utc"),
    [
        ("Apr 3, 2011 21:51:38 GMT -8", (2011, 4, 4, 5, 51, 38)),
        ("Sept 7, 2025 3:09:20 GMT", (2025, 9, 7, 3, 9, 20)),
        ("Sep 7, 2025 13:09:20 GMT +5:30", (2025, 9, 7, 7, 39, 20)),
        ("Sep 7, 2025 13:09:20 GMT 5.5", (2025, 9, 7, 7, 39, 20)),
        ("Sep 7, 2025 13:09:20 GMT −5", (2025, 9, 7, 18, 9, 20)),
        ("Apr 3, 2011 at 9:51pm", (2011, 4, 3, 21, 51)),
        ("APRIL 3rd, 2011 at 12:05 AM", (2011, 4, 3, 0, 5)),
        ("3 Apr 2011 at 21:51", (2011, 4, 3, 21, 51)),
        ("2011-04-03T21:51:00Z", (2011, 4, 3, 21, 51)),
        ("a few seconds ago", None),
        ("less than a minute ago", None),
        ("about an hour ago", None),
        ("5 minutes ago", None),
        ("yesterday at 9:51pm", None),
        ("01/02/2024 9:00", None),
        ("Feb 31, 2025 1:00:00 GMT", None),
    ],
)
def test_every_spelling_of_a_date(date, utc):
    (post,) = read(f"Post by Oda on the Hill on {date}\nClaw").posts
    assert (post.author, post.text, post.posted) == ("Oda on the Hill", "Claw", utc and datetime(*utc, tzinfo=UTC))


def test_a_heading_with_no_name_or_with_words_after_it():
    (post,) = read("Post by  on May 1, 2026 9:00:00 GMT -5 Claw: 4").posts
    assert (post.author, post.text) == ("Deleted Member", "Claw: 4")


def test_marked_quotes_are_not_dice_rollers():
    (post,) = read("=== Oda\n> Claw: 4\n> > older\n>>> Oda rolls 2 dice:\n>7, 2").posts
    assert (post.text, post.quotes) == (">>> Oda rolls 2 dice:\n>7, 2", ("Claw: 4\nolder",))


def test_a_copied_table():
    assert texts(read("Dex\t4\nStr\t3\nso\nClaw:\t7")) == ["Dex | 4\nStr | 3\nso\nClaw: 7"]


@pytest.mark.parametrize("between", ["\n", " ", ""])
@pytest.mark.parametrize("body", ["She goes for the throat.\nBite: 8/2 = 4", "Bite: [7, 2, 9, 4]"])
def test_text_repeated_by_the_page_is_read_once(body, between):
    assert texts(read(heading("Oda", 1) + body + between + body)) == [body]


def test_the_same_sum_twice_is_two_actions():
    assert texts(read("Claw: 8/2 = 4\nClaw: 8/2 = 4")) == ["Claw: 8/2 = 4\nClaw: 8/2 = 4"]


def test_a_post_repeated_with_its_heading_is_read_once():
    assert texts(read((heading("Oda", 1) + "Claw\n") * 2 + heading("Oda", 2) + "Claw")) == ["Claw", "Claw"]


@pytest.mark.parametrize("menu", [MENU, "Quote\n", ""])
def test_a_select_all_copy_leaves_only_the_posts(menu):
    thread = read(
        whole_page(
            copied("Oda", 1, "Ivo\nis her target.\nClaw: 4", menu=menu),
            copied("Ivo", 2, "Dodge: 2", menu=menu),
            copied("Rat", 3, "Squeak", rank="Guest", menu=menu),
        )
    )
    assert texts(thread) == ["Ivo\nis her target.\nClaw: 4", "Dodge: 2", "Squeak"]
    assert [post.guest for post in thread.posts] == [False, False, True]
    assert (thread.title, thread.missing, gaps(thread)) == ("Salt Marsh", (), [])


@pytest.mark.parametrize("body", ["Claw: 4\nnobody likes this", "Claw: 4, as 3 years ago", "Ivo\ntakes 2 lethal"])
@pytest.mark.parametrize("menu", ["", "May 1, 2026 9:02:00 GMT\nQuote\n"])
def test_a_players_line_is_not_taken_for_furniture(body, menu):
    assert texts(read(f"{heading('Oda', 1)}{body}\n{menu}{heading('Ivo', 2)}Dodge")) == [body, "Dodge"]


def test_a_signature_is_learned_from_an_edit_mark():
    edited = "Claw\nLast Edit: May 1, 2026 9:30:00 GMT by Oda: typo\nRecord: 9 dice"
    thread = read(whole_page(copied("Oda", 1, edited), copied("Oda", 2, "Bite\nRecord: 9 dice")))
    assert [(p.text, p.edited, p.quotes) for p in thread.posts] == [("Claw", True, ()), ("Bite", False, ())]


def test_an_ending_that_may_be_a_signature_is_doubtful():
    thread = read(whole_page(copied("Oda", 1, "Claw\nRecord: 9 dice"), copied("Oda", 2, "Bite\nRecord: 9 dice")))
    assert [(p.text, p.quotes) for p in thread.posts] == [("Claw", ("Record: 9 dice",)), ("Bite", ("Record: 9 dice",))]


def test_pasted_pages_are_counted_and_put_in_order():
    first, second = (whole_page(copied("Oda", n, f"post {n}"), pages="1\n2") for n in (1, 2))
    assert (read(second).missing, gaps(read(second))) == (("1 of the thread's 2 pages",), [1])
    assert read(second, second).missing == ("1 of the thread's 2 pages",)
    for thread in (read(second, first), read(first + second)):
        assert (texts(thread), thread.missing, gaps(thread)) == (["post 1", "post 2"], (), [])


def test_a_closed_spoiler_is_missing_text():
    assert read(heading("Oda", 1) + "Claw\nSPOILER: Click to show").missing == (
        "the text of a closed spoiler in post 1",
    )
