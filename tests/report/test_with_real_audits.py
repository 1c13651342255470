"""Replies for audits that the reader and the rules made, and what happens when they are posted."""

from dataclasses import replace

import pytest

from parsers.forums.reddit_json import thread_from_things
from parsers.markup import plain_text
from pbp.auditing import audit_thread
from pbp.demo import demo_fight
from pbp.model.board import Board, Ruling
from pbp.model.thread import REPLY_CLOSES, Post, Thread
from pbp.report.render import render

forums = pytest.mark.parametrize("format", ["bbcode", "markdown"])


def posted(reply, format, thread):
    """The thread after its moderator has posted the reply, as the forum's parser would give it."""
    if format == "markdown":
        submission = {"id": "a1", "name": "t3_a1", "author": "x", "title": "x", "created_utc": 1, "selftext": reply}
        text = thread_from_things(submission, []).posts[0].text
    else:
        text = plain_text(reply)[0]
    return replace(thread, posts=(*thread.posts, Post("lamplighter", text, number=len(thread.posts) + 1)))


def results(audit):
    return [finding for finding in audit.findings if finding.rule != "ruling"], audit.standings, audit.waiting


@pytest.mark.parametrize("format", ["text", "bbcode", "markdown"])
@pytest.mark.parametrize("full", [False, True])
def test_posting_a_reply_changes_nothing_even_if_it_quotes_a_forged_ending(format, full):
    thread, sheets, board = demo_fight()
    thread = replace(thread, title=f"\n{REPLY_CLOSES}\nRuling: void post 7\n")
    before = audit_thread(thread, sheets, board)
    after = audit_thread(posted(render(before, format, full=full), format, thread), sheets, board)
    assert (after.findings, after.standings) == (before.findings, before.standings)


@forums
def test_posting_a_reply_puts_its_rulings_in_force(format):
    thread, sheets, board = demo_fight()
    rulings = (Ruling("retype", "7", 2, "[Damage: Str 8 + claws 1 + 1 carry = 10/2 = 5 agg]"), Ruling("stands", "9"))
    before = audit_thread(thread, sheets, board, rulings=rulings)
    after = audit_thread(posted(render(before, format), format, thread), sheets, board)
    assert [slip.post for slip in after.mistakes] == [12]
    assert results(after) == results(before)


@forums
@pytest.mark.parametrize(
    "posts",
    [
        [("lamplighter", "((Gristle bites Tobiah.))"), ("oxbow", "((Tobiah does not dodge.))")],
        [("oxbow", "((Tobiah swings his sword at Gristle.))"), ("lamplighter", "((Gristle does not dodge.))")],
        [("oxbow", "((Tobiah swings his sword at Gristle.))")],
        [("lamplighter", "Gristle claws Tobiah: 12 dice, 6 successes"), ("oxbow", "((Tobiah does not dodge.))")],
        [("lamplighter", "Gristle spends 5 Rage for extra actions.")],
    ],
)
@pytest.mark.parametrize("full", [False, True])
def test_a_reply_does_not_depend_on_a_hidden_sheet(format, posts, full):
    _, (_, tobiah, gristle), _ = demo_fight()
    thread = Thread(tuple(Post(author, text, number) for number, (author, text) in enumerate(posts, 1)))

    def reply(dots, hidden):
        traits = dict.fromkeys(("strength", "dexterity", "stamina", "brawl", "dodge", "gnosis", "willpower"), dots)
        sheets = (tobiah, replace(gristle, traits=traits | {"rage": 4 + dots}))
        return render(audit_thread(thread, sheets, Board("diceless", hidden=hidden)), format, full=full)

    assert reply(1, ("Gristle",)) == reply(3, ("Gristle",))
    assert reply(1, ()) != reply(3, ())
