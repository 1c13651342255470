"""Watching a ProBoards thread, where every reply goes to the outbox."""

import re

import pytest

from pbp.model.errors import PbpError
from tests.watch.forum import PATH, Forum
from tests.watch.scene import BAD_PUNCH, DODGE, OPENING, PUNCH


@pytest.fixture
def forum(machine, reddit):
    machine.configure(reddit.url + PATH)
    forum = Forum(reddit)
    forum.post(10, "lanternjaw", OPENING)
    forum.post(20, "thornback", BAD_PUNCH)
    return forum


def test_the_reply_is_written_once_and_the_forum_is_only_read(machine, reddit, forum):
    assert machine.watch()
    (item,) = machine.outbox
    assert (item.format, item.title) == ("bbcode", "The Quarry") and "1 mistake" in item.text and "[b]" in item.text
    item.path.unlink()
    machine.watch()
    assert machine.outbox == []
    assert {name for name, _ in reddit.requests} == {"GET /robots.txt", f"GET {PATH}"}


def test_new_mechanics_get_a_reply_of_their_own(machine, forum):
    machine.watch()
    forum.post(30, "millrace", DODGE)
    machine.watch()
    assert sorted("no mistakes" in item.text for item in machine.outbox) == [False, True]


def test_a_waiting_reply_follows_an_edit_and_a_deletion(machine, forum):
    machine.watch()
    forum.post(20, "thornback", PUNCH)
    machine.watch()
    (item,) = machine.outbox
    assert "no mistakes" in item.text
    forum.delete(20)
    machine.watch()
    assert machine.outbox == []


def test_a_post_deleted_and_written_again_is_answered_again(machine, forum):
    machine.watch()
    forum.delete(20)
    forum.post(30, "thornback", PUNCH)
    machine.watch()
    (item,) = machine.outbox
    assert "no mistakes" in item.text


def test_an_edit_after_the_reply_was_taken_is_reported_once(machine, forum):
    machine.watch()
    machine.outbox[0].path.unlink()
    forum.post(20, "thornback", PUNCH)
    machine.watch()
    machine.watch()
    assert len(machine.logged("CHECK")) == 1


def test_with_the_archive_lost_neither_a_waiting_nor_a_posted_reply_is_repeated(machine, forum):
    machine.watch()
    (first,) = machine.outbox
    forum.post(30, "millrace", DODGE)
    forum.post(40, "lanternjaw", first.text)
    first.path.unlink()
    for _ in range(2):
        machine.lose_archive()
        machine.watch()
        (second,) = machine.outbox
        assert "no mistakes" in second.text


@pytest.mark.parametrize("page", [(202, b"<script>window.POW_CHALLENGE_DATA={}</script>"), (403, b""), (401, b"")])
def test_a_forum_that_says_no_is_not_asked_again(machine, reddit, forum, page):
    reddit.pages[PATH] = page
    with machine.watcher() as watcher:
        assert not watcher.run_pass()
        watcher.run_pass()
    assert reddit.count(f"GET {PATH}") == 1 and machine.logged("will not ask for it again")


def test_a_dry_run_writes_no_file(machine, forum):
    machine.watch(dry_run=True)
    assert machine.logged("Combat audit:") and not machine.settings.outbox.exists()


def test_a_reply_is_kept_for_later_when_the_outbox_cannot_be_written(machine, forum):
    machine.settings.outbox.write_text("a file in the folder's place")
    assert not machine.watch()
    machine.settings.outbox.unlink()
    assert machine.watch()
    assert len(machine.outbox) == 1


def test_a_hidden_name_that_is_nobody_s_is_logged_and_stays_out_of_the_reply(machine, forum):
    machine.config.write_text('hidden = ["Oscar"]\n' + machine.config.read_text())
    machine.watch()
    (warning,) = machine.logged("CHECK")
    assert '"Oscar"' in warning and "Oscar" not in machine.outbox[0].text


def test_a_moderator_listed_with_an_at_sign_is_known_by_their_own_audit(machine, forum):
    machine.config.write_text(machine.config.read_text().replace('"lanternjaw"', '"@lanternjaw"'))
    forum.post(30, "lanternjaw", "Combat audit: The Quarry, posts 1-2\nEnd of combat audit (pbp)")
    assert machine.watch()
    assert machine.outbox == []


def test_an_early_edit_corrects_the_replies_that_it_touches_and_the_latest(machine, forum):
    machine.watch()
    for round in range(2, 8):
        forum.post(20 + round, "thornback", f"Round {round}\n{PUNCH}")
        machine.watch()
    forum.post(
        20, "thornback", "Tamsin spends 1 Willpower.\n" + PUNCH.replace("= 3 successes", "= 3 + 1 = 4 successes")
    )
    machine.watch()
    changed = [re.search(r"reply to posts? ([\d-]+)", line)[1] for line in machine.logged("was updated")]
    assert (len(machine.outbox), changed) == (7, ["1-2", "6", "7", "8"])


def test_a_damaged_lock_file_is_named_and_the_record_of_replies_is_not_blamed(machine, forum):
    (machine.folder / "fights.db.watching").write_text("not a database at all" * 20)
    with pytest.raises(PbpError, match=r"fights\.db\.watching .* delete it") as refusal:
        machine.watch()
    assert "replies" not in str(refusal.value).replace(str(machine.folder), "")
