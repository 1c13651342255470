"""Never a second reply, and never one dropped in silence."""

from dataclasses import replace

import pytest

from parsers.forums.reddit import client as reddit_live_client
from pbp.report.reply import FORUMS
from tests.watch.scene import BAD_PUNCH, DODGE, OPENING, PUNCH
from tests.watch.stand_in import ACCESS_TOKEN, CLIENT_SECRET, PASSWORD, refusal

EXPIRED = 401, {}, {"www-authenticate": 'Bearer realm="reddit", error="invalid_token"'}
UNKNOWN = {
    "500": (500, {}),
    "504": (504, {}),
    "408": (408, {}),
    "time-out": "hang",
    "closed connection": None,
    "not JSON": (200, b"<html>"),
    "reply() gives None": (200, {"json": {"errors": [], "data": {"things": []}}}),
}


@pytest.fixture
def punch(machine, quarry):
    return machine.say("quarry", "thornback", BAD_PUNCH)


@pytest.fixture
def fail_to_answer(reddit, monkeypatch):
    """Makes the next comment end in one of UNKNOWN. `stored` is told the comment's id, if Reddit is to store it."""

    def arrange(name, stored=None):
        def fault(normal):
            if stored:
                stored(normal()[1]["json"]["data"]["things"][0]["data"]["id"])
            if UNKNOWN[name] != "hang":
                return UNKNOWN[name]
            return reddit.closing.wait() and None

        if UNKNOWN[name] == "hang":
            monkeypatch.setattr(reddit_live_client, "TIMEOUT_SECONDS", 1)
        reddit.faults["comment"].append(fault)

    return arrange


@pytest.mark.parametrize("name", UNKNOWN)
def test_stored_and_then_failed(machine, reddit, punch, fail_to_answer, name):
    fail_to_answer(name, stored=lambda id: None)
    machine.watch()
    reddit.edit(punch, PUNCH)
    machine.watch()
    (reply,) = reddit.replies()
    assert (reddit.count("comment"), machine.outbox) == (1, [])
    assert "no mistakes" in reply["body"]  # it found the reply's id, and so could edit it


@pytest.mark.parametrize("name", UNKNOWN)
def test_failed_and_not_stored(machine, reddit, punch, fail_to_answer, name):
    fail_to_answer(name)
    machine.watch()
    machine.watch()
    (item,) = machine.outbox
    assert (reddit.count("comment"), reddit.replies()) == (1, [])
    assert "1 mistake" in item.text and punch in item.url and "Check that it is not in the thread" in item.reason
    assert len(machine.logged(str(item.path))) == 1


def test_a_reply_that_a_filter_hides_is_found_in_the_history(machine, reddit, punch, fail_to_answer):
    fail_to_answer("500", stored=reddit.filtered.add)
    machine.watch()
    assert machine.outbox == [] and machine.logged("did reach Reddit")


def test_a_reply_is_found_in_the_thread_when_the_history_is_down(machine, reddit, punch, fail_to_answer):
    fail_to_answer("500", stored=lambda id: reddit.faults["history"].extend([lambda normal: (503, {})] * 3))
    machine.watch()
    assert machine.outbox == [] and machine.logged("did reach Reddit")


def test_a_reply_that_shows_up_late_is_taken_back_out_of_the_outbox(machine, reddit, punch, fail_to_answer):
    fail_to_answer("500", stored=reddit.lagging.add)
    machine.watch()
    assert len(machine.outbox) == 1
    reddit.lagging.clear()
    machine.watch()
    assert (machine.outbox, reddit.count("comment")) == ([], 1)


def test_deleted_words_leave_the_outbox_too(machine, reddit, punch, fail_to_answer):
    fail_to_answer("500")
    machine.watch()
    reddit.delete(punch)
    machine.watch()
    assert machine.outbox == []
    assert not any(b"punches Oskar" in path.read_bytes() for path in machine.folder.glob("fights.db*"))


def killed_at(machine, request, *, handled):
    def kill(normal):
        if handled:
            normal()
        process.kill()
        process.wait()

    machine.reddit.faults[request].append(kill)
    with machine.start("--once") as process:
        output = process.communicate(timeout=120)[0]
    assert not machine.reddit.faults[request], output


def test_killed_before_the_intent_is_recorded(machine, reddit, punch):
    killed_at(machine, "history", handled=False)
    machine.watch()
    assert (len(reddit.replies()), machine.outbox) == (1, [])


def test_killed_before_reddit_has_the_reply(machine, reddit, punch):
    killed_at(machine, "comment", handled=False)
    machine.watch()
    (item,) = machine.outbox
    assert reddit.count("comment") == 1 and "1 mistake" in item.text and machine.logged("TO POST")


def test_killed_after_reddit_has_the_reply(machine, reddit, punch):
    killed_at(machine, "comment", handled=True)
    machine.watch()
    assert (reddit.count("comment"), len(reddit.replies()), machine.outbox) == (1, 1, [])


def test_a_reply_in_flight_reaches_the_outbox_even_if_reddit_never_lets_the_bot_back(machine, reddit, punch):
    killed_at(machine, "comment", handled=False)
    reddit.faults["token"] += [lambda normal: (401, {})] * 9
    assert not machine.watch()
    assert len(machine.outbox) == 1


def test_a_second_watcher_on_one_archive_is_turned_away(machine, reddit, punch):
    rival = []

    def while_sending(normal):
        with machine.start("--once") as process:
            rival.extend([process.communicate(timeout=120)[0], process.returncode])
        return normal()

    reddit.faults["comment"].append(while_sending)
    machine.watch()
    assert rival[1] == 2 and "Another pbp watch" in rival[0]
    assert (reddit.count("comment"), machine.outbox) == (1, [])


@pytest.mark.parametrize("hidden", [False, True], ids=["in the thread", "removed by a moderator"])
def test_a_lost_archive_repeats_nothing_and_misses_nothing(machine, reddit, punch, hidden):
    machine.watch()
    if hidden:
        reddit.filtered.add(reddit.replies()[0]["id"])
    machine.lose_archive()
    machine.watch()
    assert (reddit.count("comment"), reddit.count("edit")) == (1, 0)
    machine.lose_archive()
    dodge = machine.say(punch, "millrace", DODGE)
    machine.watch()
    assert [reply["parent_id"][3:] for reply in reddit.replies()] == [punch, dodge]
    assert "no mistakes" in reddit.replies()[1]["body"]


def test_an_edit_made_while_the_archive_was_lost_is_still_caught(machine, reddit, punch):
    machine.watch()
    machine.lose_archive()
    reddit.edit(punch, PUNCH)
    machine.watch()
    (reply,) = reddit.replies()
    assert "no mistakes" in reply["body"]


def test_a_lost_archive_does_not_send_what_is_in_the_outbox(machine, reddit, punch, fail_to_answer):
    fail_to_answer("500")
    machine.watch()
    machine.lose_archive()
    machine.watch()
    assert (reddit.count("comment"), len(machine.outbox)) == (1, 1)


def test_nothing_is_sent_while_the_history_cannot_be_checked(machine, reddit, punch):
    reddit.faults["history"] += [lambda normal: (503, {})] * 3
    assert not machine.watch()
    assert reddit.replies() == []
    assert machine.watch()
    assert len(reddit.replies()) == 1


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        (refusal("RATELIMIT", "Take a break for 3 seconds before trying again."), 4),
        (refusal("RATELIMIT", "warte kurz", ratelimit=41.5), 42.5),
        ((429, {}, {"retry-after": "7"}), 7),
        ((429, {}), 60),
    ],
)
def test_a_short_rate_limit_is_waited_out(machine, reddit, punch, answer, wait):
    reddit.faults["comment"].append(lambda normal: answer)
    machine.watch()
    assert (machine.clock.slept, len(reddit.replies()), machine.outbox) == ([wait], 1, [])


def test_a_long_rate_limit_is_waited_out_between_passes(machine, reddit, punch):
    reddit.faults["comment"].append(lambda normal: refusal("RATELIMIT", "try again in 9 minutes."))
    machine.watch()
    dodge = machine.say(punch, "millrace", DODGE)
    machine.watch()
    assert (reddit.count("comment"), machine.clock.slept) == (1, []) and machine.logged("will follow later")
    machine.clock.time += 300
    machine.watch()
    (reply,) = reddit.replies()
    assert reply["parent_id"] == f"t1_{dodge}" and "1 mistake" in reply["body"]


def test_an_endless_rate_limit_does_not_hold_up_the_pass(machine, reddit, punch):
    reddit.faults["comment"] += [lambda normal: (429, {}, {"retry-after": "2"})] * 9
    machine.watch()
    assert reddit.count("comment") == 3 and machine.logged("will follow later")


def test_a_rate_limit_on_reading_is_waited_out(machine, reddit, punch):
    reddit.faults["thread"].append(lambda normal: (429, {}, {"retry-after": "12"}))
    assert machine.watch()
    assert (machine.clock.slept, len(reddit.replies())) == ([12], 1)


def test_an_expired_token_is_renewed_and_the_reply_sent(machine, reddit, punch):
    reddit.faults["comment"].append(lambda normal: EXPIRED)
    machine.watch()
    assert (len(reddit.replies()), reddit.count("token")) == (1, 2)


def test_a_reply_that_never_left_is_sent_on_the_next_pass(machine, reddit, punch):
    reddit.faults["comment"].append(lambda normal: reddit.faults["token"].append(lambda normal: (503, {})) or EXPIRED)
    assert not machine.watch()
    assert machine.watch()
    assert (len(reddit.replies()), machine.outbox) == (1, [])


@pytest.mark.parametrize("answer", [refusal("THREAD_LOCKED"), refusal("A_NEW_KIND"), (403, {})])
def test_a_refused_reply_goes_to_the_outbox_and_is_not_tried_again(machine, reddit, punch, answer):
    reddit.faults["comment"].append(lambda normal: answer)
    machine.watch()
    machine.watch()
    assert reddit.count("comment") == 1 and "Reddit refused" in machine.outbox[0].reason


def test_an_edit_that_fails_is_made_later(machine, reddit, punch):
    machine.watch()
    reddit.edit(punch, PUNCH)
    reddit.faults["edit"] += [lambda normal: (500, {})] * 3
    assert not machine.watch()
    assert machine.watch()
    assert "no mistakes" in reddit.replies()[0]["body"]


def test_an_edit_that_is_refused_goes_to_the_outbox(machine, reddit, punch):
    machine.watch()
    reddit.edit(punch, PUNCH)
    reddit.faults["edit"].append(lambda normal: refusal("TOO_OLD"))
    machine.watch()
    (item,) = machine.outbox
    assert "no mistakes" in item.text and "cannot edit" in item.reason


def test_locked_deleted_and_failing_threads_do_not_stop_the_others(machine, reddit):
    names = ["failing", "gone", "locked", "deleted", "well"]
    machine.configure(*(reddit.submit(name, f"The {name} one", OPENING) for name in names))
    punches = [machine.say(name, "thornback", PUNCH) for name in names]
    reddit.faults["thread"] += [lambda normal: (500, {})] * 3
    del reddit.posts["gone"]
    reddit.posts["locked"]["locked"] = True
    reddit.posts["deleted"] |= {"selftext": "[deleted]", "author": "[deleted]"}
    assert not machine.watch()
    assert [reply["parent_id"][3:] for reply in reddit.replies()] == punches[-1:]
    assert len(machine.logged("FAILED")) == 2
    assert {item.reason for item in machine.outbox} == {"the thread is locked", "the thread is deleted"}


def test_no_secret_is_logged_or_stored(machine, reddit, punch):
    reddit.faults["token"].append(lambda normal: (200, {"error": f"bad {PASSWORD} {CLIENT_SECRET}"}))
    reddit.faults["comment"].append(lambda normal: None)
    machine.watch()
    machine.watch()
    assert machine.logged("refused the sign-in") and machine.outbox
    kept = "\n".join(machine.log).encode() + b"".join(p.read_bytes() for p in machine.folder.rglob("*") if p.is_file())
    assert not [secret for secret in (PASSWORD, CLIENT_SECRET, ACCESS_TOKEN) if secret.encode() in kept]


class TestAReplyInParts:
    @pytest.fixture
    def flurry(self, machine, quarry, monkeypatch):
        monkeypatch.setitem(FORUMS, "markdown", replace(FORUMS["markdown"], limit=700))
        for _ in range(8):
            last = machine.say("quarry", "thornback", BAD_PUNCH)
        return last

    def assert_whole(self, reddit, flurry):
        replies = reddit.replies()
        assert len(replies) > 1
        assert [reply["parent_id"][3:] for reply in replies] == [flurry, *(reply["id"] for reply in replies[:-1])]
        assert f"part {len(replies)} of {len(replies)}" in replies[-1]["body"]

    def test_it_resumes_after_a_rate_limit_and_a_lost_archive(self, machine, reddit, flurry):
        reddit.faults["comment"] += [lambda normal: normal(), lambda normal: refusal("RATELIMIT", ratelimit=500)]
        machine.watch()
        assert len(reddit.replies()) == 1
        machine.lose_archive()
        machine.watch()
        self.assert_whole(reddit, flurry)

    def test_parts_that_are_no_longer_needed_are_withdrawn(self, machine, reddit, flurry):
        machine.watch()
        self.assert_whole(reddit, flurry)
        for slip in [id for id, comment in reddit.comments.items() if comment["body"] == BAD_PUNCH]:
            reddit.edit(slip, PUNCH if slip == flurry else OPENING)
        machine.watch()
        first, *rest = reddit.replies()
        assert "no mistakes" in first["body"] and all("withdrawn" in reply["body"] for reply in rest)

    def test_when_one_part_is_lost_the_rest_follow_it_to_the_outbox(self, machine, reddit, flurry, fail_to_answer):
        fail_to_answer("500")
        machine.watch()
        assert reddit.count("comment") == 1 and len(machine.outbox) > 1
        assert all(f"of {len(machine.outbox)}" in item.text for item in machine.outbox)
