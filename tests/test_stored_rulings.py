"""Rulings that are kept outside the thread, and what was learnt, as inputs of the audit."""

from dataclasses import replace

import pytest

from pbp.auditor import audit_thread
from pbp.model.answer import Answer
from pbp.model.board import Board, Lesson, Ruling
from pbp.model.sheet import Sheet
from pbp.model.thread import Post, Thread
from pbp.replay.rulings.stored import anchored, before_an_edit
from pbp.report.render import render
from tests.guard import with_its_rolls_read

TRAITS = {"strength": 3, "dexterity": 3, "stamina": 3, "brawl": 3, "dodge": 2, "rage": 4}
SHEETS = [Sheet("Odile", "heron", traits=TRAITS, form="homid"), Sheet("Fenwick", "otter", traits=TRAITS, form="homid")]
BOARD = Board("diceless", moderators=("warden",))

ATTACK = "Odile attacks Fenwick with punch: Dex 3 + Brawl 3 = 6 dice, 3 successes"
DAMAGE = "Odile damages Fenwick: Strength 3 + carry 2 = 5 dice, 3 successes"
SOAK = "Fenwick soaks: Stamina 3, 2 successes, takes 1"
MISTYPED = DAMAGE.replace("3 successes", "4 successes")


def audited(*posts, rulings=(), lessons=()):
    thread = Thread(tuple(Post(author, text, number) for number, (author, text) in enumerate(posts, 1)))
    return with_its_rolls_read(audit_thread(thread, SHEETS, replace(BOARD, lessons=tuple(lessons)), rulings=rulings))


def wounds(audit):
    return {each.name: each.bashing for each in audit.standings if each.bashing}


def ruling_lines(audit):
    return [line for line in render(audit, "bbcode").splitlines() if line.startswith("Ruling:")]


RETYPED = anchored(Ruling("retype", "1", 2, DAMAGE), Post("heron", f"{ATTACK}\n{MISTYPED}"))


def test_a_retyping_follows_its_words_down_the_post():
    audit = audited(("heron", f"She sighs.\n{ATTACK}\n{MISTYPED}"), ("otter", SOAK), rulings=[RETYPED])
    assert (audit.mistakes, wounds(audit)) == ((), {"Fenwick": 1})
    assert ruling_lines(audit) == [f"Ruling: post 1 line 3 reads: {DAMAGE}"]
    assert [line.written for line in audit.posts[0].lines] == [None, None, MISTYPED]


def test_its_posted_copy_is_moved_too_for_every_moderator():
    reply = render(audited(("heron", f"{ATTACK}\n{MISTYPED}"), ("otter", SOAK), rulings=[RETYPED]), "bbcode")
    posts = [("heron", f"She sighs.\n{ATTACK}\n{MISTYPED}"), ("otter", SOAK), ("warden", reply)]
    audit = audited(*posts, rulings=[RETYPED])
    assert (audit.mistakes, wounds(audit)) == ((), {"Fenwick": 1})
    posts.append(("warden", render(audit, "bbcode")))
    assert audited(*posts).exchanges == audit.exchanges
    assert ruling_lines(audited(*posts, rulings=[RETYPED])) == []


@pytest.mark.parametrize("ruling", [RETYPED, replace(Answer("talk", "1", "", 2), anchor=MISTYPED)])
def test_a_ruling_lapses_with_a_notice_when_its_words_change(ruling):
    audit = audited(("heron", f"{ATTACK}\n{DAMAGE}, bashing"), ("otter", SOAK), rulings=[ruling])
    assert (wounds(audit), ruling_lines(audit)) == ({"Fenwick": 1}, [])
    assert [each.post for each in audit.findings if "lapsed" in each.message] == [1]


def test_a_ruling_that_was_posted_by_hand_follows_its_words_through_an_edit():
    old, new = (Post("heron", f"{story}{ATTACK}\n{MISTYPED}", 1) for story in ("", "She sighs.\n"))
    later = [("otter", SOAK), ("warden", f"Ruling: post 1 line 2 reads: {DAMAGE}")]
    posted = audited(("heron", old.text), *later).posted_rulings
    audit = audited(("heron", new.text), *later, rulings=before_an_edit([], posted, old, new))
    assert (audit.mistakes, wounds(audit)) == ((), {"Fenwick": 1})
    assert before_an_edit([], posted, old, replace(old, text=f"{old.text}\nShe sighs.")) == []


def test_a_line_that_is_ruled_on_again_after_it_has_moved_has_only_the_later_ruling():
    post = Post("heron", f"She sighs.\n{ATTACK}\n{MISTYPED}")
    again = anchored(Ruling("retype", "1", 3, f"{DAMAGE}, bashing"), post)
    assert ruling_lines(audited(("heron", post.text), rulings=[RETYPED, again])) == [
        f"Ruling: post 1 line 3 reads: {DAMAGE}, bashing"
    ]


def test_a_ruling_with_no_anchor_goes_by_its_number():
    assert not audited(("heron", f"{ATTACK}\n{MISTYPED}"), rulings=[Ruling("retype", "1", 2, DAMAGE)]).mistakes


def test_only_a_moderator_withdraws_and_withdrawing_nothing_is_harmless():
    posts = [("heron", f"{ATTACK}\n{MISTYPED}"), ("warden", "Ruling: post 1 stands")]
    assert audited(*posts, ("warden", "Ruling: withdraw post 1 stands")).mistakes
    assert not audited(*posts, ("otter", "Ruling: withdraw post 1 stands")).mistakes
    assert not audited(*posts, ("warden", "Ruling: withdraw post 1 is void")).mistakes


@pytest.mark.parametrize("answer", [SOAK, "Fenwick takes 3"])
def test_the_wound_goes_with_a_void_attack(answer):
    posts = [("heron", f"{ATTACK}\n{DAMAGE}"), ("otter", answer.replace("takes 3", "does not soak; Fenwick takes 3"))]
    assert wounds(audited(*posts))
    audit = audited(*posts, rulings=[Ruling("void", "1")])
    assert wounds(audit) == {}
    assert [each.level for each in audit.findings] == ["notice"]


def test_a_wound_that_may_be_another_blows_is_asked_about():
    blow = ("heron", f"{ATTACK}\n{DAMAGE}")
    posts = [blow, ("warden", "Round 2"), blow, ("otter", f"{SOAK}\n{SOAK}")]
    posts[1] = ("heron", "Odile spends 1 Rage for actions")
    void = Ruling("void", "1")
    (asked,) = (each for each in audited(*posts, rulings=[void]).findings if each.question and each.rule == "ruling")
    audit = audited(*posts, rulings=[void, Answer.parse(asked.question.choices[0].ruling)])
    assert wounds(audit) == {"Fenwick": 1}
    assert not [each for each in audit.findings if each.question and each.rule == "ruling"]


HABIT = Lesson(
    "habit", "wallop {name 1} ~ {1} outta {2}", "Odile attacks {name 1} with punch: {2} dice, {1} successes", "heron"
)


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Wallop Fenwick ~ 3 outta 6", True),
        ("She grins. ((wallop Fenwick ~3 outta 6)) Then she waits.", True),
        ("If I wallop Fenwick ~ 3 outta 6", False),
        ("wallop Fenwick ~ 3 outta 6?", False),
        ("wallop Fenwick ~ 3 outta 6 - 1", False),
        ("Last time it was 5. wallop Fenwick ~ 3 outta 6", False),
        ("[s]wallop Fenwick ~ 3 outta 6[/s]", False),
        ("wallop whatever is left over there ~ 3 outta 6", False),
    ],
)
def test_a_habit_reads_only_its_own_wording(line, read):
    assert audited(("heron", line), lessons=[HABIT]).posts[0].lines[0].by_habit is read


@pytest.mark.parametrize(
    "posts",
    [
        [("heron", "wallop Fenwick ~ 4 outta 6")],
        [("heron", "wallop Fenwick ~ 4 outta 7")],
        [("heron", f"wallop Fenwick ~ 3 outta 6\n{DAMAGE.replace('carry 2 = 5', 'carry 3 = 6')}")],
        [("warden", "Round 1"), ("heron", f"wallop Fenwick ~ 3 outta 6\n{ATTACK}")],
    ],
)
def test_a_habit_proves_no_mistake_on_its_own_line_or_a_later_one(posts):
    audit = audited(*posts, lessons=[HABIT])
    assert any(line.by_habit for post in audit.posts for line in post.lines)
    assert [each.rule for each in audit.mistakes] == [each.rule for each in audited(*posts).mistakes]
    assert any(each.level != "notice" for each in audit.findings)


def test_a_wording_that_any_roll_could_have_does_not_change_a_plain_moves_kind():
    block = Lesson(
        "habit",
        "dex {1} + brawl {2} = {3} dice, {4} successes",
        "Odile blocks: {1} + {2} = {3} dice, {4} successes",
        "heron",
    )
    audit = audited(("heron", "Odile punches Fenwick. Dex 3 + Brawl 3 = 6 dice, 3 successes"), lessons=[block])
    assert [action.kind for action in audit.posts[0].actions] == ["attack"]


def test_a_learnt_name_stands_only_for_someone_who_is_here_and_proves_no_mistake():
    attack = ("warden", "Sparks attacks Odile with punch: Dex 4 + Brawl 3 = 7 dice, 4 successes")
    lesson = Lesson("name", "Sparks", "Fenwick")
    assert audited(attack, lessons=[lesson]).posts[0].actions[0].actor == "Sparks"
    own = audited(("otter", attack[1]), lessons=[lesson])
    assert own.posts[0].actions[0].actor == "Fenwick"
    assert own.mistakes == audited(("otter", attack[1])).mistakes


def test_a_stored_ruling_draws_no_notice_when_its_reply_comes_back():
    posts = ("heron", f"{ATTACK}\n{MISTYPED}"), ("warden", "Ruling: post 1 stands")
    assert [each.post for each in audited(*posts).findings if each.rule == "ruling"] == [2]
    assert [each for each in audited(*posts, rulings=[Ruling("stands", "1")]).findings if each.rule == "ruling"] == []


def test_an_account_that_was_given_a_name_keeps_it_until_it_names_another_character():
    lessons = [Lesson("name", "night_owl", "Yevgeny")]
    for text, actor in (
        ("Claws: 7/2 = 4 successes", "Yevgeny"),
        ("Ilya attacks with claw: 7 dice, 4 successes", "Ilya"),
    ):
        assert [action.actor for action in audited(("night_owl", text), lessons=lessons).posts[0].actions] == [actor]
