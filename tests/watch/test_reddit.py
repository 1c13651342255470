"""Reading a live thread, through real PRAW."""

import pytest

from pbp.model.errors import PbpError
from pbp.reddit import fetch_reddit
from tests.watch.stand_in import CLIENT_SECRET, REFRESH_TOKEN, listing


def chain(reddit, parent, length):
    ids = []
    for number in range(length):
        ids.append(parent := reddit.say(parent, "thornback", f"Blow {number}"))
    return ids


def ids_at(url, machine):
    thread = fetch_reddit(url, machine.settings)
    assert thread.complete
    return [post.id for post in thread.posts]


def test_a_chain_500_deep_is_read_in_full_and_in_order(machine, reddit, quarry):
    ids = chain(reddit, "quarry", 500)  # all in one second, so only their parents can order them
    assert ids_at(quarry, machine) == ["quarry", *ids]
    assert reddit.count("thread") == 56


def test_comments_behind_load_more_are_read_with_all_below_them(machine, reddit, quarry):
    reddit.width = 3
    ids = [machine.say("quarry", "millrace", f"Top {number}") for number in range(130)]
    ids += chain(reddit, ids[-1], 12)
    assert ids_at(quarry, machine) == ["quarry", *ids]


def test_a_comment_that_load_more_leaves_out_is_fetched_by_itself(machine, reddit, quarry):
    reddit.width = 1
    ids = [machine.say("quarry", "millrace", f"Top {number}") for number in range(3)]
    ids += chain(reddit, ids[-1], 2)
    reddit.faults["more"].append(lambda normal: (200, {"json": {"errors": [], "data": {"things": []}}}))
    assert ids_at(quarry, machine) == ["quarry", *ids]


def test_a_comment_deleted_during_the_read_is_not_missing(machine, reddit, quarry):
    reddit.width = 1
    kept, deleted = (machine.say("quarry", "millrace", word) for word in ("Stay", "Go"))
    reddit.faults["more"].append(lambda normal: reddit.delete(deleted) or normal())
    assert ids_at(quarry, machine) == ["quarry", kept]


def test_a_continuation_that_comes_back_empty_makes_the_thread_incomplete(machine, reddit, quarry):
    chain(reddit, "quarry", 15)
    reddit.faults["thread"] += [lambda normal: normal(), lambda normal: (200, [normal()[1][0], listing([])])]
    thread = fetch_reddit(quarry, machine.settings)
    assert (len(thread.posts), thread.missing) == (11, ("the replies to 1 comment",))


def test_a_comment_link_gives_that_scene_alone(machine, reddit, quarry):
    chain(reddit, "quarry", 3)
    scene = chain(reddit, "quarry", 25)
    assert ids_at(f"{quarry}{scene[1]}/?context=3", machine) == scene[1:]


def test_a_share_link_is_resolved(machine, reddit, quarry):
    first, second = chain(reddit, "quarry", 2)
    reddit.shares = {"Post1": f"{quarry}?share_id=x", "Comment1": f"{quarry}{second}/?share_id=x"}
    assert ids_at("https://www.reddit.com/r/caern/s/Post1", machine) == ["quarry", first, second]
    assert ids_at("https://www.reddit.com/r/caern/s/Comment1", machine) == [second]


def test_a_share_link_to_no_post_is_refused(machine, reddit):
    reddit.shares = {"Lost": "/r/caern/"}
    with pytest.raises(PbpError, match="share link leads to no post"):
        fetch_reddit("https://www.reddit.com/r/caern/s/Lost", machine.settings)


def test_deleted_edited_and_escaped_comments(machine, reddit, quarry):
    deleted, edited = chain(reddit, "quarry", 2)
    reddit.delete(deleted)
    reddit.edit(edited, r"\[Dex 3 \+ Brawl 3\] & 2 < 3")
    _, first, second = fetch_reddit(quarry, machine.settings).posts
    assert (first.deleted, first.text) == (True, "")
    assert (second.edited, second.text) == (True, "[Dex 3 + Brawl 3] & 2 < 3")


def test_reading_needs_no_account(machine, reddit, quarry, monkeypatch):
    monkeypatch.delenv("PBP_REDDIT_PASSWORD")
    assert ids_at(quarry, machine) == ["quarry"]
    assert reddit.requests[0][1]["grant_type"] == "client_credentials"


def test_a_refresh_token_is_preferred_to_a_password(machine, reddit, quarry, monkeypatch):
    monkeypatch.setenv("PBP_REDDIT_REFRESH_TOKEN", REFRESH_TOKEN)
    assert ids_at(quarry, machine) == ["quarry"]
    assert reddit.requests[0][1]["grant_type"] == "refresh_token"


def test_with_no_credentials_it_says_to_save_the_page(machine, reddit, quarry, monkeypatch):
    monkeypatch.delenv("PBP_REDDIT_CLIENT_SECRET")
    with pytest.raises(PbpError, match="save the thread from your browser"):
        fetch_reddit(quarry, machine.settings)
    assert reddit.requests == []


@pytest.mark.parametrize("secret", ["PBP_REDDIT_PASSWORD", "PBP_REDDIT_CLIENT_SECRET"])
def test_a_wrong_secret_is_explained_and_not_shown(machine, quarry, monkeypatch, secret):
    monkeypatch.setenv(secret, "mistyped-secret")
    with pytest.raises(PbpError, match="refused the sign-in") as raised:
        fetch_reddit(quarry, machine.settings)
    assert "mistyped" not in str(raised.value) and CLIENT_SECRET not in str(raised.value)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((403, {}), "error 403"),
        ((404, {}), "no such thread"),
        ((503, {}), "Reddit is failing"),
        ((401, {}), "could not be read"),
        ((200, b"<html>"), "could not be read"),
        ((200, {"kind": "Listing"}), "not a thread"),
        ((429, {}, {"retry-after": "5000"}), "wait 5000 seconds"),
        (None, "could not be reached"),
    ],
)
def test_a_failure_is_one_plain_error(machine, reddit, quarry, answer, words):
    reddit.faults["thread"] += [lambda normal: answer] * 3
    with pytest.raises(PbpError, match=words):
        fetch_reddit(quarry, machine.settings)
