"""A fight is one fight, however its posts arrive."""

import io

import pytest

from tests.archive.fights import OTHERS, POSTS, edited, transcript
from tests.parsers.forums.samples import copied, whole_page
from tests.web.stand_in_forum import thread_page
from tests.web.visits import paste, press, records

QUESTION = "Is this the same fight?"
ROUND_ONE = (
    ("ferryman", "The ferry drifts off its chain."),
    ("heronwing", "Odile claws Tansy: Dex 4 + Brawl 4 = 8/2 = 4 successes"),
    ("pikestaff", "Tansy dodges: Dex 3 + Dodge 1 = 4/2 = 2 successes"),
    ("heronwing", "Damage: Str 7 + claws 1 + 1 carry = 9/2 = 5 agg"),
)


def select_all(posts, *, first=0, pages="1", marked=()):
    def body(number, text):
        mark = "Last Edit: May 2, 2026 8:00:00 GMT by somebody\n" * (number in marked)
        return f"{text}\n{mark}"

    shown = [copied(who, n, f"{body(n, text)}{who} has won 3 of 4 fights") for n, (who, text) in enumerate(posts, 1)]
    return whole_page(*shown[first:], pages=pages)


def saved(host, posts=POSTS, page=1):
    html = thread_page(host, page, [(who, text.replace("\n", "<br>")) for who, text in posts])
    return io.BytesIO(html.encode()), "page.html"


def texts(visitor):
    return [[post.text for post in record.thread.posts] for record in records(visitor)]


def words_of(*fights):
    return [[text for _, text in posts] for posts in fights]


def edits(visitor):
    return [entry.post.number for record in records(visitor) for entry in record.entries if entry.earlier]


@pytest.mark.parametrize(
    ("later", "fields", "changed"),
    [
        (POSTS, {}, []),
        (POSTS[2:], {}, []),
        (edited(POSTS, 1, "drifts", "slides"), {}, [1]),
        (edited(POSTS, 2, "= 4 s", "= 5 s"), {}, [2]),
        (POSTS, {"name": "Ferry"}, []),
    ],
)
def test_a_later_paste_joins_the_fight(visitor, later, fields, changed):
    fight = paste(visitor, POSTS[:4])
    assert paste(visitor, later, **fields) == fight
    assert (len(texts(visitor)), len(texts(visitor)[0]), edits(visitor)) == (1, 6, changed)
    assert "2 posts added" in visitor.words(fight, "arrived")


def test_only_the_new_posts_draw_the_question(visitor):
    fight = paste(visitor, POSTS[:4])
    question = paste(visitor, POSTS[4:])
    assert QUESTION in visitor.words(question)
    assert texts(visitor) == words_of(POSTS[:4])
    assert press(visitor, question, "Yes, the same fight") == fight
    assert texts(visitor) == words_of(POSTS)
    assert "answered already" in visitor.post(question).json["error"]


def test_a_fights_own_screen_takes_them_without_a_question(visitor):
    fight = paste(visitor, POSTS[:4])
    for post in POSTS[4:]:
        assert press(visitor, fight, "Add to this fight", text=transcript([post])) == fight
    assert texts(visitor) == words_of(POSTS)
    assert QUESTION in visitor.words(press(visitor, fight, "Add to this fight", text=transcript(OTHERS)))


def test_an_unrelated_fight_is_simply_another(visitor):
    paste(visitor, POSTS)
    assert "tannery" in visitor.words(paste(visitor, OTHERS), "post-1")


def test_two_fights_that_open_alike_draw_the_question(visitor):
    paste(visitor, POSTS)
    press(visitor, paste(visitor, (POSTS[0], *OTHERS)), "No, it is a different fight")
    assert texts(visitor) == words_of(POSTS, (POSTS[0], *OTHERS))


def test_a_signature_is_no_edit_on_any_day(visitor):
    days = [select_all(POSTS[:3]), select_all(POSTS[:5]), select_all(POSTS, first=3), select_all(POSTS)]
    assert len({visitor.send("/audit", text=day) for day in days}) == 1
    assert (texts(visitor), edits(visitor)) == (words_of(POSTS), [])


def test_an_edit_mark_shows_the_edit_and_not_the_signature(visitor):
    visitor.send("/audit", text=select_all(POSTS[:3]))
    visitor.send("/audit", text=select_all(edited(POSTS[:3], 2, "quillwort", "sedge"), marked={2}))
    visitor.send("/audit", text=select_all(POSTS[:3]))  # the older copy again
    (record,) = records(visitor)
    assert "sedge" in record.entries[1].post.text
    assert (edits(visitor), [f for f in record.audit.findings if f.rule == "edited-post"]) == ([2], [])


def test_a_thread_that_grows_a_second_page_is_whole_again(visitor):
    fight = visitor.send("/audit", text=select_all(POSTS[:3]))
    visitor.send("/audit", text=select_all(POSTS[:4], pages="1\n2"))
    assert not records(visitor)[0].heading.complete
    press(visitor, fight, "Add to this fight", text=select_all(POSTS, first=4, pages="1\n2"))
    assert records(visitor)[0].heading.complete


def test_saved_pages_join_a_pasted_fight_and_keep_its_rulings(visitor):
    fight = paste(visitor, POSTS[:4])
    visitor.send(fight.replace("?", "/rule?"), post="2", kind="void")
    assert visitor.send("/audit", files=saved("one.example")) == fight
    assert visitor.send("/audit", files=[saved("one.example", page=n) for n in (3, 2)]) == fight
    (record,) = records(visitor)
    assert (texts(visitor), edits(visitor)) == (words_of(POSTS), [])
    assert [post.voided for post in record.audit.posts] == [False, True, False, False, False, False]


@pytest.mark.parametrize("when", ["May 2, 2026 8:00:00 GMT", "an hour ago"])
def test_a_paste_brings_a_later_edit_to_a_saved_page(visitor, when):
    def pasted(posts, mark=""):
        times = ("Mar 9, 2026 4:21:00 GMT", "Mar 9, 2026 4:22:00 GMT")
        return "".join(f"Post by {who} on {at}\n{text}\n" for at, (who, text) in zip(times, posts, strict=False)) + mark

    fight = visitor.send("/audit", files=saved("one.example"))
    assert visitor.send("/audit", text=pasted(edited(POSTS, 2, "= 4 s", "= 5 s"), f"Last Edit: {when} by her")) == fight
    visitor.send("/audit", files=saved("one.example"))  # the older page again
    post = records(visitor)[0].entries[1].post
    assert ("= 5 s" in post.text, post.id, edits(visitor)) == (True, "502", [2])


def test_two_unrelated_fights_under_one_name_draw_the_question(visitor):
    first = paste(visitor, POSTS, name="Brawl")
    second = press(visitor, paste(visitor, OTHERS, name="Brawl"), "No, it is a different fight")
    assert texts(visitor) == words_of(POSTS, OTHERS)
    assert paste(visitor, (*OTHERS, ("bellman", "The roof falls in.")), name="Brawl") == second != first


def test_a_wrong_answer_can_be_taken_back(visitor):
    paste(visitor, POSTS, name="Brawl")
    before = records(visitor)
    fight = press(visitor, paste(visitor, OTHERS, name="Brawl"), "Yes, the same fight")
    question = press(visitor, fight, "Take that copy back out")
    assert records(visitor) == before
    press(visitor, question, "No, it is a different fight")
    assert texts(visitor) == words_of(POSTS, OTHERS)


def test_a_copy_is_not_taken_back_over_a_later_ruling(visitor):
    fight = paste(visitor, POSTS[:4])
    undo = visitor.read(paste(visitor, POSTS)).get_element_by_id("arrived").action
    visitor.send(fight.replace("?", "/rule?"), post="5", kind="void")
    assert "were not taken out" in visitor.post(undo).json["error"]
    assert texts(visitor) == words_of(POSTS)


def test_fights_are_parted_renamed_and_joined_with_their_rulings(visitor):
    fight = paste(visitor, (*POSTS, *OTHERS))
    for post in ("2", "8"):
        visitor.send(fight.replace("?", "/rule?"), post=post, kind="void")
    second = press(visitor, fight, "Part the fight", post="7")
    assert texts(visitor) == words_of(POSTS, OTHERS)
    assert [[ruling.post for ruling in record.rulings] for record in records(visitor)] == [["2"], ["2"]]
    press(visitor, second, "Rename", name="The <Tannery>")
    assert visitor.read(second).findtext(".//h1") == "The <Tannery>"
    assert paste(visitor, OTHERS, name="the <tannery>") == second
    preview = fight.replace("/fight", "/keeping/revise") + "&join=" + records(visitor)[1].key
    press(visitor, preview, "Join The <Tannery> to it")
    assert [[ruling.post for ruling in record.rulings] for record in records(visitor)] == [["2", "8"]]
    assert "quillwort" in visitor.words(second)


def test_a_name_outlasts_the_forums_title(visitor):
    fight = visitor.send("/audit", files=saved("one.example"))
    press(visitor, fight, "Rename", name="Odile and Tansy")
    visitor.send("/audit", files=saved("one.example", page=2))
    assert visitor.read(fight).findtext(".//h1") == "Odile and Tansy"
    assert visitor.post(fight.replace("/fight", "/keeping/rename"), name=" ").json["field"] == "name"


@pytest.mark.parametrize(
    "stories",
    [("Round 2.\n", "", ""), ("She comes on again, low and fast.\n", "He gives ground toward the stern.\n", "")],
)
def test_a_second_round_with_the_same_sums_makes_seven_posts(visitor, stories):
    again = [(who, story + text) for story, (who, text) in zip(stories, ROUND_ONE[1:], strict=True)]
    assert paste(visitor, ROUND_ONE, name="Ferry") == paste(visitor, again, name="Ferry")
    assert (texts(visitor), edits(visitor)) == (words_of((*ROUND_ONE, *again)), [])


@pytest.mark.parametrize(("answer", "posts"), [("new posts", 7), ("the same posts", 4)])
def test_bare_sums_that_repeat_draw_the_question(visitor, answer, posts):
    paste(visitor, ROUND_ONE, name="Ferry")
    press(visitor, paste(visitor, ROUND_ONE[1:], name="Ferry"), f"Yes, and these are {answer}")
    assert list(map(len, texts(visitor))) == [posts]


@pytest.mark.parametrize("page", [1, 2])
def test_a_forum_under_a_second_host_name_draws_the_question_once(visitor, page):
    fight = visitor.send("/audit", files=saved("one.example"))
    visitor.send(fight.replace("?", "/rule?"), post=records(visitor)[0].entries[1].post.url, kind="void")
    assert press(visitor, visitor.send("/audit", files=saved("two.example", page=page)), "Yes, the same fight") == fight
    assert visitor.send("/audit", files=[saved("two.example", page=n) for n in (2, 3)]) == fight
    (record,) = records(visitor)
    assert (record.heading.complete, [r.post for r in record.rulings]) == (True, [record.entries[1].post.url])


def test_another_of_the_forums_threads_is_not_added_to_a_fight(visitor):
    fight = visitor.send("/audit", files=saved("one.example"))
    other = io.BytesIO(saved("one.example", OTHERS)[0].read().replace(b"'thread_id',42", b"'thread_id',43")), "o.html"
    question = press(visitor, fight, "Add to this fight", files=other)
    assert "Yes" not in visitor.words(question)
    press(visitor, question, "No, it is a different fight")
    assert texts(visitor) == words_of(POSTS[:2], OTHERS)
