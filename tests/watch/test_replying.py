"""What the watcher says on Reddit, and when."""

import pytest

from pbp.archive.store import Archive
from pbp.model.board import Ruling
from pbp.model.errors import PbpError
from tests.watch.scene import BAD_PUNCH, DODGE, OPENING, PUNCH, STORY
from tests.watch.stand_in import BOT


def parents(reddit):
    return [reply["parent_id"][3:] for reply in reddit.replies()]


def test_one_reply_goes_under_the_newest_comment_with_mechanics(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    dodge = machine.say(punch, "millrace", DODGE)
    machine.say(dodge, "lanternjaw", STORY)
    assert machine.watch()
    assert parents(reddit) == [dodge]
    assert "1 mistake" in reddit.replies()[0]["body"]
    with Archive(machine.settings.archive) as archive:
        assert len(archive.audit("reddit:quarry").posts) == 4


def test_it_answers_neither_old_posts_nor_itself_nor_story(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", PUNCH)
    machine.watch()
    machine.say(punch, "millrace", STORY)
    machine.say(punch, BOT, DODGE)
    machine.watch()
    assert (parents(reddit), reddit.count("comment"), reddit.count("edit")) == ([punch, punch], 1, 0)


def test_the_next_reply_covers_only_what_is_new(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    dodge = machine.say(reddit.replies()[0]["id"], "millrace", DODGE)
    machine.watch()
    assert parents(reddit) == [punch, dodge]
    assert "no mistakes" in reddit.replies()[1]["body"] and machine.logged("posted the reply to post 4 ")


def test_mechanics_in_the_opening_post_are_answered_under_it(machine, reddit):
    machine.configure(reddit.submit("ambush", "Ambush", PUNCH, author="thornback"))
    machine.clock.time += 300
    machine.watch()
    assert [reply["parent_id"] for reply in reddit.replies()] == ["t3_ambush"]


def test_a_watched_scene_ignores_the_rest_of_the_post(machine, reddit, quarry):
    scene = machine.say("quarry", "thornback", PUNCH)
    machine.say("quarry", "millrace", DODGE)
    machine.configure(f"{quarry}{scene}/")
    machine.watch()
    assert [reply["parent_id"] for reply in reddit.replies()] == [f"t1_{scene}"]


def test_a_thread_listed_under_two_links_gets_one_reply(machine, reddit, quarry):
    machine.configure(quarry, "https://redd.it/quarry")
    punch = machine.say("quarry", "thornback", PUNCH)
    machine.watch()
    assert (parents(reddit), reddit.count("thread")) == ([punch], 1)


def test_a_comment_is_left_to_settle(machine, reddit, quarry):
    punch = reddit.say("quarry", "thornback", BAD_PUNCH)
    machine.clock.time += 199
    machine.watch()
    assert reddit.replies() == []
    reddit.edit(punch, PUNCH)
    machine.clock.time += 2
    machine.watch()
    assert "no mistakes" in reddit.replies()[0]["body"]


def test_a_young_comment_stays_out_of_the_reply_to_an_older_one(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", PUNCH)
    reddit.say(punch, "millrace", DODGE)
    machine.watch()
    (reply,) = reddit.replies()
    assert "Waiting for:** Oskar" in reply["body"] and "archive" not in reply["body"]


def test_mistakes_only(machine, reddit, quarry):
    machine.configure(quarry, reply="mistakes")
    punch = machine.say("quarry", "thornback", PUNCH)
    machine.watch()
    assert reddit.replies() == []
    reddit.edit(punch, BAD_PUNCH)
    machine.watch()
    assert parents(reddit) == [punch]


def test_never_still_archives_and_needs_no_account(machine, reddit, quarry, monkeypatch):
    monkeypatch.delenv("PBP_REDDIT_PASSWORD")
    machine.configure(quarry, reply="never")
    machine.say("quarry", "thornback", BAD_PUNCH)
    assert machine.watch()
    assert reddit.replies() == [] and machine.logged("archived 2 new posts")


def test_replying_with_no_account_is_refused_at_the_start(machine, quarry, monkeypatch):
    monkeypatch.delenv("PBP_REDDIT_PASSWORD")
    with pytest.raises(PbpError, match="needs the bot's account"):
        machine.watch()


def test_an_edit_to_an_answered_comment_edits_the_reply_once(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    reddit.edit(punch, PUNCH)
    machine.watch()
    machine.watch()
    (reply,) = reddit.replies()
    assert "no mistakes" in reply["body"] and reddit.count("edit") == 1


def test_an_edit_that_reddit_does_not_mark_is_seen_too(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", PUNCH)
    machine.watch()
    reddit.comments[punch]["body"] = BAD_PUNCH
    machine.watch()
    assert "1 mistake" in reddit.replies()[0]["body"]


def test_deleting_the_only_roll_withdraws_the_reply_and_leaves_no_copy(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    reddit.delete(punch)
    machine.watch()
    (reply,) = reddit.replies()
    assert reply["body"].startswith("Combat audit: withdrawn")
    assert not any(b"punches Oskar" in path.read_bytes() for path in machine.folder.glob("fights.db*"))


def test_a_deleted_account_s_name_is_taken_out_of_the_reply(machine, reddit, quarry):
    punch = machine.say("quarry", "heron", "I punch Oskar: Dex 3 + Brawl 3 = 6/2 = 3 successes")  # with no sheet
    machine.watch()
    assert "heron" in reddit.replies()[0]["body"]
    reddit.comments[punch]["author"] = "[deleted]"
    machine.watch()
    assert "heron" not in reddit.replies()[0]["body"]


def test_a_covered_comment_that_vanishes_is_taken_out_of_the_reply(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.say("quarry", "millrace", DODGE)
    machine.watch()
    assert "punches" in reddit.replies()[0]["body"]
    reddit.delete(punch)
    machine.watch()
    (reply,) = reddit.replies()
    assert "punches" not in reply["body"] and "withdrawn" not in reply["body"]


def test_a_comment_that_shows_up_late_joins_the_reply_that_spans_it(machine, reddit, quarry):
    reddit.lagging.add(machine.say("quarry", "thornback", BAD_PUNCH))
    machine.say("quarry", "millrace", DODGE)
    machine.watch()
    reddit.lagging.clear()
    machine.watch()
    (reply,) = reddit.replies()
    assert "1 mistake" in reply["body"]


def test_the_archive_s_rulings_apply(machine, reddit, quarry):
    machine.configure(quarry, reply="never")
    machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    with Archive(machine.settings.archive) as archive:
        archive.set_rulings("reddit:quarry", [Ruling("stands", archive.audit("reddit:quarry").posts[1].post.url)])
    machine.configure(quarry)
    machine.watch()
    assert "1 mistake" not in reddit.replies()[0]["body"] and "Ruling: post" in reddit.replies()[0]["body"]


@pytest.mark.parametrize(("author", "replies"), [("lanternjaw", 0), ("thornback", 1)])
def test_only_a_moderator_s_own_audit_counts_as_an_answer(machine, reddit, quarry, author, replies):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.say(punch, author, "Combat audit: The Quarry, posts 1-2\n\nAll is well.\n\nEnd of combat audit (pbp)")
    machine.watch()
    assert len(reddit.replies()) == replies


def test_a_ruling_made_on_the_page_corrects_the_bot_s_comment(machine, reddit, quarry):
    machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    with Archive(machine.settings.archive) as archive:
        archive.set_rulings("reddit:quarry", [Ruling("stands", archive.audit("reddit:quarry").posts[1].post.url)])
    machine.watch()
    machine.watch()
    (reply,) = reddit.replies()
    assert "1 mistake" not in reply["body"] and reddit.count("edit") == 1


def test_a_ruling_posted_later_is_answered_by_taking_the_correction_back(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    machine.say(punch, "lanternjaw", "Ruling: post 2 stands")
    machine.watch()
    machine.watch()
    assert ["Taken back" in reply["body"] for reply in reddit.replies()] == [False, True]


def test_the_hourly_cap_holds_across_restarts_and_delays_rather_than_drops(machine, reddit):
    urls = [reddit.submit(post, post, OPENING) for post in ("one", "two", "three")]
    machine.configure(*urls, reddit="replies_per_hour = 2")
    punches = [machine.say(post, "thornback", PUNCH) for post in ("one", "two", "three")]
    machine.watch()
    machine.watch()
    assert parents(reddit) == punches[:2] and machine.logged("cap of 2 replies an hour")
    machine.clock.time += 3601
    machine.watch()
    assert parents(reddit) == punches


def test_a_dry_run_prints_and_changes_nothing(machine, reddit, quarry):
    machine.say("quarry", "thornback", BAD_PUNCH)
    before = set(machine.folder.iterdir())
    with machine.watcher(dry_run=True) as watcher:
        watcher.run_pass()
        watcher.run_pass()
    assert len(machine.logged("Combat audit:")) == 1
    assert reddit.replies() == [] and set(machine.folder.iterdir()) == before


def test_a_dry_run_knows_what_has_been_answered(machine, reddit, quarry):
    punch = machine.say("quarry", "thornback", BAD_PUNCH)
    machine.watch()
    machine.watch(dry_run=True)
    assert not machine.logged("dry run")
    reddit.edit(punch, PUNCH)
    machine.watch(dry_run=True)
    assert machine.logged("would change") and reddit.count("edit") == 0
    machine.watch()
    assert reddit.count("edit") == 1


def test_a_deleted_posts_title_leaves_the_record_of_replies(machine, reddit, quarry):
    machine.say("quarry", "thornback", PUNCH)
    machine.watch()
    record = machine.folder / "fights.db.replies"
    assert b"The Quarry" in record.read_bytes()
    reddit.posts["quarry"].update(selftext="[deleted]", author="[deleted]")
    machine.watch()
    assert b"The Quarry" not in record.read_bytes()
