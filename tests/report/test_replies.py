import re
from dataclasses import replace

import cmarkgfm
import lxml.html
import pytest

from pbp.model.answer import Answer
from pbp.model.board import Ruling
from pbp.model.errors import PbpError
from pbp.model.thread import REPLY_CLOSES, REPLY_OPENS, Thread
from pbp.report.render import render, reply_parts
from tests.report.audits import CARRY_OVER, CLAW, POSTS, fight, saying

forums = pytest.mark.parametrize("format", ["bbcode", "markdown"])
in_words = pytest.mark.parametrize("format", ["text", "bbcode", "markdown"])


def as_forum_counts(part, format):
    return len(part) + 3 * part.count("\n") if format == "bbcode" else len(part)


@in_words
def test_the_verdict_comes_first_and_the_move_last(format):
    reply = render(fight(), format, full=True)
    order = ["3 figures checked", "Carry-over is 2", "was edited", "no rule for", "Soak:", "Injured", "Waiting for"]
    assert [reply.index(words) for words in order] == sorted(reply.index(words) for words in order)
    assert reply.startswith(REPLY_OPENS)
    assert reply.endswith(f"Still to act in round 1: Tobiah Reed.\n\n{REPLY_CLOSES}\n")


@in_words
def test_an_incomplete_thread_is_said_before_the_verdict(format):
    reply = render(fight(thread=Thread(POSTS, missing=("page 2 of 3",))), format)
    assert reply.index("Incomplete") < reply.index("page 2 of 3") < reply.index("figures checked")


@in_words
def test_since_leaves_out_earlier_findings_and_exchanges(format):
    earlier = replace(CLAW, last_post=2, weapon="kick")
    reply = render(fight(since=3, exchanges=(earlier, CLAW)), format)
    assert "post 3 (diceless rules)" in reply
    assert "no mistakes" in reply and "claw hits" in reply
    assert "Carry-over is" not in reply and "kick" not in reply


@in_words
def test_unposted_rulings_follow_the_closing_line(format):
    link = "https://www.reddit.com/r/moot/comments/ab12/the_salt_barn/c4/"
    rulings = (
        Ruling("stands", link),
        Ruling("void", "3"),
        Ruling("ignores-armor", "2"),
        Ruling("retype", "2", 2, "Damage: 10 dice\nRuling: void post 1"),
    )
    after = render(fight(unposted_rulings=rulings), format).split(REPLY_CLOSES)[1]
    assert [line for line in after.splitlines() if line] == [
        f"Ruling: post {link} stands",
        "Ruling: void post 3",
        "Ruling: post 2 ignores armor",
        "Ruling: post 2 line 2 reads: Damage: 10 dice Ruling: void post 1",
    ]


@forums
def test_unposted_answers_follow_it_too_unless_they_give_hidden_wounds(format):
    answers = (
        Answer("by", "2", "[b]Odile", 1),
        Answer("wounds", "3", "Isolde Varga", text="1 lethal"),
        Answer("wounds", "3", "Tobiah", text="2 lethal"),
    )
    after = render(fight(unposted_answers=answers, hidden=("Tobiah Reed",)), format).split(REPLY_CLOSES)[1]
    by, wounds = filter(None, after.splitlines())
    assert by.startswith("Ruling: post 2 line 1 is by ") and by.endswith("Odile") and "[b]" not in by
    assert wounds == "Ruling: after post 3, Isolde Varga has 1 lethal"


def test_bbcode_tags_are_balanced_and_the_working_is_in_a_spoiler():
    reply = render(fight(exchanges=(CLAW, replace(CLAW, steps=CLAW.steps[:2]))), "bbcode", full=True)
    open_tags = []
    for closing, name in re.findall(r"\[(/?)([^\] ]*)", reply):
        if closing:
            assert open_tags.pop() == name
        else:
            open_tags.append(name)
    assert not open_tags
    assert "Attack: Dexterity 4 + Brawl 4" in re.search(r"\[spoiler\](.*)\[/spoiler\]", reply, re.S)[1]
    assert "\n" not in re.search(r"\[table\](.*)\[/table\]", reply, re.S)[1]


def test_markdown_renders_with_a_whole_table_and_visible_first_and_last_lines():
    page = lxml.html.fromstring(cmarkgfm.github_flavored_markdown_to_html(render(fight(), "markdown")))
    assert [[cell.text_content() for cell in row] for row in page.iter("tr")] == [
        ["Character", "Form", "Health", "Rage", "Gnosis", "Willpower", "Armor"],
        ["Isolde Varga", "Crinos", "□□□□□□□ Unhurt", "4/5", "3/3", "6/6", "-"],
        ["Tobiah Reed", "Crinos", "■▨▨□□□□ Injured", "4/5", "3/3", "6/6", "2"],
    ]
    assert page[0].text_content() == "Combat audit: The Salt Barn, posts 1-3 (diceless rules)"
    assert page[-1].text_content() == REPLY_CLOSES
    assert "*" not in page.text_content()


def test_the_working_is_dropped_before_a_reply_is_split():
    posted = replace(CLAW, steps=CLAW.steps[:2])
    (reply,) = reply_parts(fight(exchanges=(posted,) * 100), "markdown", full=True)
    assert "Full working" not in reply
    assert "Carry-over is 2" in reply


@pytest.mark.parametrize(("format", "limit"), [("bbcode", 60_000), ("markdown", 10_000)])
@pytest.mark.parametrize("full", [False, True])
def test_a_long_reply_is_split_between_findings(format, limit, full):
    findings = tuple(replace(CARRY_OVER, quote=f"quote {n}.", message=f"Fix {n}.") for n in range(900))
    parts = reply_parts(fight(findings=findings, unposted_rulings=(Ruling("void", "1"),)), format, full=full)
    assert len(parts) > 1
    for number, part in enumerate(parts, 1):
        assert as_forum_counts(part, format) < limit
        assert part.startswith(REPLY_OPENS) and f"part {number} of {len(parts)}" in part.splitlines()[0]
        assert part.splitlines().count(REPLY_CLOSES) == 1
        assert re.findall(r"quote (\d+)", part) == re.findall(r"Fix (\d+)", part)
    assert re.findall(r"Fix (\d+)", "".join(parts)) == [str(n) for n in range(900)]
    assert [("Injured" in part, "Waiting for" in part, "Ruling:" in part) for part in parts] == [
        *[(False, False, False)] * (len(parts) - 1),
        (True, True, True),
    ]


@forums
def test_one_enormous_finding_still_fits(format):
    parts = reply_parts(replace(saying("|@" * 50_000), unposted_rulings=()), format, full=True)
    assert all(as_forum_counts(part, format) < 10_000 for part in parts)
    assert any("halving" in part for part in parts)


def test_a_ruling_that_cannot_fit_is_refused_rather_than_cut():
    with pytest.raises(PbpError, match="retyped line"):
        reply_parts(fight(unposted_rulings=(Ruling("retype", "2", 1, "word " * 3000),)), "markdown")


def test_unknown_formats():
    with pytest.raises(PbpError, match="bbcode or markdown"):
        reply_parts(fight(), "html")
    with pytest.raises(PbpError, match="no format 'pdf'"):
        render(fight(), "pdf")


@in_words
def test_an_exchange_is_told_once(format):
    reply = render(fight(), format, full=True)
    assert [reply.count(words) for words in ("claw hits", "Attack:", "Soak:", "Full working")] == [1, 1, 1, 0]
