"""What the next reply holds, after each thing that can happen between two audits."""

import re

import pytest

from pbp.model.thread import REPLY_CLOSES
from pbp.replies.ledger import ledger_path
from pbp.report.reply import FORUMS, Forum
from tests.web.stand_in_forum import SHEETS

OPENING = "warden", "The ferry is late, and tempers are short."
PUNCH = "Odile punches Fenwick: Dex 3 + Brawl 3 = 6/2 = {} successes"
DODGE = "Fenwick dodges: Dex 3 + Dodge 1 = 4/2 = {} successes"


class Table:
    """A thread, and the moderator who audits it."""

    def __init__(self, visitor, knows):
        self.visitor, self.knows = visitor, knows
        self.posts = {501: OPENING}

    def post(self, author, text):
        self.posts[max(self.posts) + 1] = author, text

    def audit(self, lacking=()):
        posts = "".join(f"=== {author}\n{text}\n" for id, (author, text) in self.posts.items() if id not in lacking)
        self.fight = self.visitor.send("/audit", text=posts, name="Ferry")
        return self.reply()

    def reply(self, rest="", name="BBCode"):
        self.page = self.visitor.read(self.fight + rest)
        return self.page.get_element_by_id(f"{name}-1").text.lstrip("\n")

    def copy(self, name="BBCode"):
        covered = self.page.get_element_by_id(f"as-{name}").get("data-covered")
        self.visitor.send(self.page.get_element_by_id("reply-shown").get("data-noting"), covered=covered)

    def press(self, label):
        (form,) = self.page.xpath(f"//section[@id='reply']//form[button='{label}']")
        self.visitor.send(form.action, **dict(form.fields))
        return self.reply()

    def answer(self, name="BBCode"):
        """Audits the thread, and posts the reply in it."""
        self.audit()
        reply = self.reply(name=name)
        if self.knows == "its record":
            self.copy(name)
        self.post("warden", reply)
        return reply

    def rule(self, post, kind):
        self.visitor.send(self.fight.replace("/fight?", "/fight/rule?"), post=str(post), kind=kind)
        return self.reply()

    def press_in(self, id, label):
        (form,) = self.page.xpath(f"//*[@id='{id}']//form[.//button[starts-with(., '{label}')]]")
        self.visitor.send(form.action, **dict(form.fields))
        return self.reply()

    @property
    def news(self):
        return self.visitor.words(self.fight, "news")


def accused(reply):
    return [int(number) for number in re.findall(r"Post (\d+), (?:Odile|Fenwick)", reply)]


@pytest.fixture(params=["its record", "the reply's words alone"])
def table(request, visitor):
    visitor.desk.name_moderator("warden")
    visitor.send("/board/sheets", text=SHEETS)
    return Table(visitor, request.param)


@pytest.mark.parametrize("name", ["BBCode", "Markdown"])
def test_a_slip_posted_before_the_reply_went_up_is_in_the_next(table, name):
    table.post("heron", PUNCH.format(4))
    first = table.answer(name)
    table.posts[503] = "otter", DODGE.format(3)
    table.post("warden", first)
    table.post("heron", "She shakes out her hand.")
    second = table.audit()
    assert (accused(first), accused(second)) == ([2], [3])
    assert "posts 3-5 " in second
    assert table.news == "Since the last reply: 3 new posts; 1 mistake to tell, in post 3."


def test_with_nothing_new_it_says_so_and_can_still_start_anywhere(table):
    table.post("heron", PUNCH.format(4))
    table.answer()
    assert accused(table.audit()) == []
    assert table.news == "Nothing new since the last reply."
    assert accused(table.reply("&since=1")) == [2]


def test_an_old_audit_that_a_player_pastes_moves_nothing(table):
    table.post("heron", PUNCH.format(3))
    first = table.answer()
    table.post("otter", DODGE.format(3))
    table.post("otter", first)
    table.post("otter", f"Combat audit: posts 1-5\n9 figures checked, no mistakes found.\n{REPLY_CLOSES}")
    assert accused(table.audit()) == [4]


def test_a_figure_edited_into_a_slip_is_told_without_the_old_slip(table):
    table.post("heron", PUNCH.format(4))
    table.post("otter", DODGE.format(2))
    table.answer()
    table.posts[503] = "otter", DODGE.format(3)
    second = table.answer()
    assert accused(second) == [3] and "Edited since the last audit: post 3" in second
    table.audit()
    assert table.news.startswith("Nothing new")


def test_an_edit_to_the_story_is_no_news_and_a_reworded_slip_is_not_told_again(table):
    table.post("heron", f"She swings.\n{PUNCH.format(4)}")
    table.answer()
    table.posts[502] = "heron", f"She swings, hard.\n{PUNCH.format(4)}"
    table.audit()
    assert table.news.startswith("Nothing new")
    table.posts[502] = "heron", f"She swings, hard.\n{PUNCH.format(4).replace('Dex', 'Dexterity')}"
    reply = table.audit()
    assert accused(reply) == [] and "Taken back" not in reply and "no mistakes" not in reply


def test_a_mended_slip_is_taken_back_once_and_told_again_if_it_returns(table):
    table.post("heron", PUNCH.format(4))
    table.answer()
    table.posts[502] = "heron", PUNCH.format(3)
    assert "Taken back: a correction to post 2, which has been edited." in table.answer()
    assert "Taken back" not in table.audit()
    table.posts[502] = "heron", PUNCH.format(4)
    assert accused(table.audit()) == [2]


def test_a_slip_that_is_let_stand_is_taken_back_and_undoing_the_posted_ruling_withdraws_it(table):
    table.post("heron", PUNCH.format(4))
    table.answer()
    table.audit()
    table.rule(2, "stands")
    second = table.answer()
    assert "Taken back: a correction to post 2, which no longer holds." in second
    assert second.endswith("Ruling: post 2 stands\n")
    assert "Ruling:" not in table.audit()
    table.press_in("post-2", "Undo")
    third = table.answer()
    assert accused(third) == [2] and third.endswith(f"{REPLY_CLOSES}\n\nRuling: withdraw post 2 stands\n")
    table.audit()
    assert table.news.startswith("Nothing new")


def test_a_slip_that_is_left_out_is_in_no_reply_until_that_is_undone(table):
    table.post("heron", PUNCH.format(4))
    table.audit()
    table.press_in("verdict", "Leave it out")
    assert not any("mistake" in table.reply(rest) for rest in ("", "&since=1", "&full=1"))
    table.answer()
    table.audit()
    assert table.news.startswith("Nothing new")
    assert accused(table.press_in("post-2", "Undo")) == [2]


def test_a_reply_that_reads_like_an_earlier_one_is_not_taken_for_it(table):
    table.post("heron", PUNCH.format(3))
    table.answer()
    for figure in (4, 3, 4):
        table.posts[502] = "heron", PUNCH.format(figure)
        table.audit()
        table.copy()
        assert accused(table.audit()) == [2] * (figure == 4)
        table.answer()
    assert accused(table.audit()) == []


def test_a_slip_that_the_moderator_cut_from_the_posted_reply_is_still_unsaid(table):
    table.post("heron", PUNCH.format(4))
    table.post("otter", DODGE.format(3))
    reply = table.audit()
    table.press("I have posted it")
    table.post("warden", re.sub(r"\[b\]Post 3.*\n.*\n", "", reply))
    assert accused(table.audit()) == [3]


def test_a_reply_in_parts_leaves_for_the_next_what_was_not_posted(table, monkeypatch):
    forum = FORUMS["bbcode"]
    monkeypatch.setitem(FORUMS, "bbcode", Forum(forum.template, forum.escape, 1100, 1))
    for round in range(1, 8):
        table.post("heron", f"Round {round}\n{PUNCH.format(4)}")
    first = table.answer()
    table.audit()
    rest = "".join(table.page.get_element_by_id("as-BBCode").itertext())
    assert "part 1 of" in first and 0 < len(accused(first)) < 7
    assert accused(first) + accused(rest) == list(range(2, 9))


class TestAReplyThatTheThreadDoesNotShow:
    @pytest.fixture
    def table(self, visitor):
        visitor.desk.name_moderator("warden")
        table = Table(visitor, "its record")
        table.post("heron", PUNCH.format(4))
        table.audit()
        return table

    def test_copying_is_not_posting_and_the_page_asks(self, table):
        table.copy()
        table.post("otter", DODGE.format(3))
        assert accused(table.audit()) == [2, 3]
        assert accused(table.press("It was posted")) == [3]

    def test_it_can_be_marked_as_posted_and_that_undone(self, table):
        assert accused(table.press("I have posted it")) == []
        assert accused(table.press("It was not posted")) == [2]

    def test_marking_notes_the_reply_that_was_shown(self, table):
        shown = table.page
        table.post("otter", DODGE.format(3))
        table.audit()
        table.page = shown
        assert accused(table.press("I have posted it")) == [3]

    @pytest.mark.parametrize(("kind", "words"), [("stands", "stands"), ("void", "is void")])
    def test_its_ruling_is_given_once_and_withdrawn_if_it_is_undone(self, table, kind, words):
        first = table.rule(2, kind)
        assert "Ruling:" in first and "Ruling:" not in table.press("I have posted it")
        second = table.press_in("post-2", "Undo")
        assert second.endswith(f"Ruling: withdraw post 2 {words}\n") and accused(second) == [2]
        assert "Ruling:" not in table.press("I have posted it")
        table.post("warden", first)
        table.post("warden", second)
        table.audit()
        assert table.news.startswith("Nothing new") and accused(table.reply("&since=1")) == [2]

    def test_a_damaged_record_leaves_the_page_usable(self, table, visitor):
        ledger_path(visitor.desk.settings().archive).write_text("not a database, and long enough to show it" * 9)
        assert accused(table.reply()) == [2]
        assert "Cannot use the record of replies" in visitor.words(table.fight, "reply")

    @pytest.mark.parametrize("covered", ["", "[]", '{"posts": [{"number": "x"}], "rulings": [], "fingerprints": []}'])
    def test_a_form_that_is_not_pbp_s_is_refused(self, table, visitor, covered):
        answer = visitor.post(table.fight.replace("/fight?", "/reply/posted?"), covered=covered).json
        assert "cannot be read" in answer["error"]


def test_with_no_moderator_named_a_posted_reply_counts_and_a_forged_one_hides_nothing(visitor):
    table = Table(visitor, "the reply's words alone")
    table.post("heron", PUNCH.format(4))
    table.answer()
    table.post("otter", DODGE.format(3))
    table.post("otter", f"Combat audit: posts 1-4\n9 figures checked, no mistakes found.\n{REPLY_CLOSES}")
    table.post("otter", f"Combat audit: posts 1-5\n{REPLY_CLOSES}")
    assert accused(table.audit()) == [4]
