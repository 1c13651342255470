import pytest

from tests.watch.scene import BAD_PUNCH, DODGE, OPENING, PUNCH, SUMMONS
from tests.watch.stand_in import BOT, refusal

LISTED = 'subreddits = ["Caern"]'


@pytest.fixture
def punch(machine, reddit, quarry):
    """A mistake in a thread that is not watched."""
    machine.configure(reddit=LISTED)
    return machine.say("quarry", "thornback", BAD_PUNCH)


@pytest.mark.parametrize(
    "words",
    [SUMMONS, f"Hey /u/{BOT.lower()}, audit this please", f"[u/{BOT}](https://www.reddit.com/user/{BOT}/) **audit**"],
)
def test_a_summons_is_answered_once(machine, reddit, punch, words):
    summons = machine.say(punch, "millrace", words)
    machine.watch()
    assert reddit.unread == []
    reddit.unread.append(summons)  # as if the mark had failed
    machine.watch()
    (reply,) = reddit.replies()
    assert reply["parent_id"] == f"t1_{summons}" and "1 mistake" in reply["body"]
    assert not machine.settings.archive.exists()


def test_a_summons_from_another_subreddit_is_not_answered(machine, reddit):
    machine.configure(reddit=LISTED)
    reddit.submit("far", "Elsewhere", OPENING, subreddit="elsewhere")
    machine.say("far", "millrace", SUMMONS)
    machine.watch()
    assert reddit.count("thread") == 0 and machine.logged("not in the settings")


@pytest.mark.parametrize(
    ("author", "words"),
    [("millrace", f"> {SUMMONS}\n\nWhat does this do?"), ("millrace", f"u/{BOT}2 audit"), (BOT, SUMMONS)],
)
def test_what_only_looks_like_a_summons(machine, reddit, punch, author, words):
    machine.say(punch, author, words)
    assert machine.watch()
    assert reddit.count("comment") == 0 and reddit.unread == []


def test_other_mail_is_left_unread(machine, reddit, punch):
    thanks = machine.say(punch, "millrace", f"Thanks, u/{BOT}")
    machine.watch()
    assert reddit.unread == [thanks]


def test_a_summons_is_found_behind_a_full_page_of_other_mail(machine, reddit, punch):
    machine.say(punch, "millrace", SUMMONS)
    reddit.submit("chat", "Chat", OPENING)
    for _ in range(120):
        reddit.say("chat", "millrace", f"Good bot, u/{BOT}")
    machine.watch()
    assert len(reddit.replies()) == 1


def test_a_stale_summons_is_not_answered(machine, reddit, punch):
    machine.say(punch, "millrace", SUMMONS)
    machine.clock.time += 8 * 86_400
    assert machine.watch()
    assert reddit.replies() == []


def test_a_summons_waits_to_settle_and_for_a_rate_limit(machine, reddit, punch):
    summons = reddit.say(punch, "millrace", SUMMONS)
    reddit.faults["comment"].append(lambda normal: refusal("RATELIMIT", ratelimit=400))
    for _ in range(3):
        machine.watch()
        assert (reddit.replies(), reddit.unread) == ([], [summons])
        machine.clock.time += 250
    machine.watch()
    assert (len(reddit.replies()), reddit.unread) == (1, [])


def test_a_summons_in_a_watched_thread_makes_one_reply_and_not_two(machine, reddit, quarry, punch):
    machine.configure(quarry, reddit=LISTED)
    summons = machine.say(machine.say(punch, "millrace", DODGE), "millrace", SUMMONS)
    machine.watch()
    assert [reply["parent_id"] for reply in reddit.replies()] == [f"t1_{summons}"]


def test_a_summons_in_a_watched_scene_audits_that_scene(machine, reddit, quarry, punch):
    scene = machine.say("quarry", "thornback", PUNCH)
    machine.configure(f"{quarry}{scene}/", reddit=LISTED)
    machine.say(scene, "millrace", SUMMONS)
    machine.watch()
    (reply,) = reddit.replies()
    assert "no mistakes" in reply["body"]


def test_the_answer_to_a_summons_is_corrected_for_a_week(machine, reddit, punch):
    machine.say(punch, "millrace", SUMMONS)
    machine.watch()
    reddit.edit(punch, PUNCH)
    machine.watch()
    assert "no mistakes" in reddit.replies()[0]["body"]
    machine.clock.time += 8 * 86_400
    reads = reddit.count("thread")
    machine.watch()
    assert reddit.count("thread") == reads


def test_a_summons_to_a_thread_that_has_gone_is_reported_and_put_away(machine, reddit, punch):
    machine.say(punch, "millrace", SUMMONS)
    del reddit.posts["quarry"]
    machine.watch()
    assert machine.logged("no longer readable") and reddit.unread == []
