"""Replies for audits that the reader and the rules made, and what happens when they are posted."""

from dataclasses import replace

import pytest

from parsers.forums.reddit.listings import thread_from_things
from parsers.markup import plain_text
from pbp.auditor import audit_thread
from pbp.demo import demo_fight
from pbp.model.board import Board, Ruling
from pbp.model.sheet import SheetWeapon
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
        [("lamplighter", "Gristle attacks Tobiah with bite: declared"), ("oxbow", "Tobiah does not defend")],
        [("oxbow", "Tobiah attacks Gristle with sword: declared"), ("lamplighter", "Gristle does not defend")],
        [("oxbow", "Tobiah attacks Gristle with sword: declared")],
        [
            ("lamplighter", "Gristle attacks Tobiah with claw: 12 dice, 6 successes"),
            ("oxbow", "Tobiah does not defend"),
        ],
        [("lamplighter", "Gristle spends 5 Rage for actions")],
    ],
)
@pytest.mark.parametrize("full", [False, True])
def test_a_reply_does_not_depend_on_a_hidden_sheet(format, posts, full):
    _, (_, tobiah, gristle, _), _ = demo_fight()
    thread = Thread(tuple(Post(author, text, number) for number, (author, text) in enumerate(posts, 1)))

    def reply(dots, hidden):
        traits = dict.fromkeys(("strength", "dexterity", "stamina", "brawl", "dodge", "gnosis", "willpower"), dots)
        sheets = (tobiah, replace(gristle, traits=traits | {"rage": 4 + dots}))
        return render(audit_thread(thread, sheets, Board("diceless", hidden=hidden)), format, full=full)

    assert reply(1, ("Gristle",)) == reply(3, ("Gristle",))
    assert reply(1, ()) != reply(3, ())


def told(*lines, hidden=("Gristle",), weapon="grand klaive", **traits):
    """Everything public about some posts of the Storyteller's, whose Gristle has Rage 9 and no Melee."""
    _, (_, tobiah, gristle, _), _ = demo_fight()
    gristle = replace(gristle, traits={**gristle.traits, "rage": 9, **traits}, weapons=(SheetWeapon(weapon),))
    thread = Thread(tuple(Post("lamplighter", text, number) for number, text in enumerate(lines, 1)))
    audit = audit_thread(thread, (tobiah, gristle), Board("diceless", moderators=("lamplighter",), hidden=hidden))
    replies = [render(audit, format, full=full) for format in ("bbcode", "markdown") for full in (False, True)]
    return "\n".join([*replies, render(audit, "html")])


STAB = "Gristle attacks Tobiah with a hand weapon: Dex 3 + Melee 3 = 6 dice, 3 successes"


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        (("Ruling: Gristle takes 8 lethal", "Gristle rages up: heals 3"), "so 5, not 3"),
        (("Gristle rolls for frenzy: Rage 7 = 7 dice, 4 successes\nGristle does not frenzy",), "Rage is 9"),
        (("Gristle rolls for frenzy: Rage 8 = 8 dice, 4 successes",), "5 successes on a Rage roll"),
        (("Gristle rolls for frenzy: declared",), "Rage is above their Gnosis"),
        ((STAB,), "does not list Melee"),
        ((STAB,), "grand klaive"),
    ],
)
def test_what_only_a_hidden_sheet_says_is_kept_back(lines, secret):
    assert secret in told(*lines, hidden=())
    assert secret not in told(*lines)


def test_a_finding_does_not_name_a_hidden_weapon():
    lines = (STAB, "Tobiah does not defend", "Gristle damages Tobiah: 11 dice, 6 successes, bashing")
    assert "This sword does lethal" in told(*lines, weapon="sword", melee=3, hidden=())
    assert "sword" not in told(*lines, weapon="sword", melee=3)


def test_a_hidden_weapon_is_named_once_a_post_has_named_it():
    assert "Gristle's grand klaive" in told(STAB.replace("a hand weapon", "grand klaive"))


@pytest.mark.parametrize(
    ("lines", "trait"),
    [
        (("Gristle attacks Tobiah with claw: declared", "Tobiah parries Gristle: declared"), "brawl"),
        (("Ruling: Tobiah takes 5 lethal", "Gristle uses Mother's Touch on Tobiah"), "medicine"),
        (
            (
                "Round 1\nTobiah has initiative 10\nGristle rolls initiative: faces 4",
                "Tobiah attacks Gristle with sword: declared",
            ),
            "wits",
        ),
        (("Round 1\nTobiah has initiative 10\nGristle rolls initiative: faces 4",), "wits"),
    ],
)
def test_a_rating_cannot_be_worked_back_from_what_befalls_another(lines, trait):
    low, high = (
        {"dexterity": 1, "intelligence": 2, "brawl": 0, trait: dots} for dots in (0, 2 if trait == "brawl" else 5)
    )
    assert told(*lines, **low, hidden=()) != told(*lines, **high, hidden=())
    assert told(*lines, **low) == told(*lines, **high)
