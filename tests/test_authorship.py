from dataclasses import replace

import pytest

from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.report.render import render
from tests.parsers.forums.samples import member, page, read, row

SLIP = "Oda claws Ivo: Dex 4 + Brawl 3 = 7/2 = 5 successes"
PARDON = "Ruling: post 1 stands"


def audited(text, moderator="Heron"):
    return audit_thread(read(text), (), Board("diceless", moderators=(moderator,)))


def notices(audit, rule="authorship"):
    return [(finding.post, finding.message) for finding in audit.findings if finding.rule == rule]


def board(*posts):
    return page(row(1, SLIP), *(row(n, text, profile=member(*who)) for n, (who, text) in enumerate(posts, 2)))


@pytest.mark.parametrize("moderator", ["@heron", "Heron"])
def test_a_moderators_display_name_gives_no_authority(moderator):
    audit = audited(board((("Heron", "mimic"), PARDON)), moderator)
    [(post, message)] = notices(audit)
    assert (len(audit.mistakes), post, "only the display name of @mimic" in message) == (1, 2, True)


def test_a_moderators_login_counts_under_any_display_name():
    audit = audited(board((("The Old Bird", "heron"), PARDON)))
    assert (audit.mistakes, notices(audit), notices(audit, "ruling")) == ((), [], [(2, "This ruling is applied.")])


def test_two_accounts_with_one_name_are_told_apart_once():
    audit = audited(board((("Heron",), "Rain."), (("Heron", "mimic"), "Snow."), (("Heron", "mimic"), PARDON)))
    assert [post.author for post in audit.thread.posts] == ["Oda", "Heron", "Heron (@mimic)", "Heron (@mimic)"]
    [(post, message)] = notices(audit)
    assert (len(audit.mistakes), post, "More than one account" in message) == (1, 3, True)


def test_a_guest_under_a_members_name_is_told_apart():
    thread = read(board((("Oda",), "Rain.")))
    thread = replace(thread, posts=(thread.posts[0], replace(thread.posts[1], login=None, guest=True)))
    assert [post.author for post in audit_thread(thread).thread.posts] == ["Oda", "Oda (guest)"]


def pasted(*posts):
    return "".join(f"Post by {who} on Feb {day}, 2027 9:00:00 GMT\n{text}\n" for who, day, text in posts)


@pytest.mark.parametrize(
    "text", [f"=== Oda\n{SLIP}\n=== Heron\n{PARDON}", pasted(("Oda", 3, SLIP), ("Heron", 4, PARDON))]
)
def test_a_ruling_in_pasted_text_is_shown_to_the_moderator_as_such(text):
    audit = audited(text)
    assert audit.mistakes == ()
    assert "from pasted text" in " ".join(render(audit, "text").split())
    assert "pasted" not in render(audit, "bbcode")


@pytest.mark.parametrize("day", [1, 28])
def test_a_ruling_under_a_heading_out_of_order_is_not_applied(day):
    posts = ("Oda", 3, SLIP), ("Oda", 4, "Hm."), ("Heron", day, PARDON), ("Ivo", 5, "Ow."), ("Ivo", 6, "Oof.")
    audit = audited(pasted(*posts))
    assert (len(audit.mistakes), [post for post, _ in notices(audit)]) == (1, [3])
    assert "out of order" in notices(audit, "ruling")[0][1]


def test_text_with_no_headings_says_so():
    [(_, message)] = notices(audited(f"oda:\n{SLIP}\nivo:\nIvo does not dodge."))
    assert message.startswith("No headings were found")


def test_a_player_who_changes_their_display_name_keeps_their_character():
    rows = (row(n, f"Round {n}\n{SLIP}", profile=member(name, "reed")) for n, name in enumerate(("Reed", "Rush"), 1))
    assert [slip.post for slip in audited(page(*rows)).mistakes] == [1, 2]
