"""A stored ruling changes only once the moderator has seen how, and can be restored."""

import io

import pytest

from tests.archive.fights import POSTS, slips
from tests.web.stand_in_forum import SHEETS
from tests.web.visits import follow, paste, press, records

OFFER = "would change this fight"
NO_CARRY = '[house]\ncarry_over = "none"\n'
BLOW = POSTS[:3]


@pytest.fixture
def settle(home):
    return (home / "config.toml").write_text


def test_a_fight_stays_as_ruled_when_a_house_rule_changes(visitor, settle):
    fight = paste(visitor, BLOW)
    (ruled,) = records(visitor)
    settle(NO_CARRY)
    paste(visitor, BLOW)
    assert records(visitor) == [ruled]
    paste(visitor, (*BLOW, POSTS[5]))
    assert slips(records(visitor)[0].audit) == []
    assert OFFER in visitor.words(fight)


def test_a_fighter_who_gains_a_sheet_and_a_surname_is_the_same_fighter(visitor):
    fight = paste(visitor, [("heron", "Odile punches Fenwick: Dex 3 + Brawl 3 = 6/2 = 4 successes")])
    visitor.send("/board/sheets", text=SHEETS)
    shown = visitor.words(follow(visitor, fight, "See what would change"), "changes")
    assert "Odile Marsh" in shown
    assert "not in the fight" not in shown
    assert "Mistake" not in shown


def test_a_replay_is_shown_first_and_can_be_undone(visitor, settle):
    fight = paste(visitor, BLOW)
    before = records(visitor)
    settle(NO_CARRY)
    preview = follow(visitor, fight, "See what would change")
    assert "Would be found Mistake Post 2, Odile" in visitor.words(preview, "changes")
    assert records(visitor) == before
    press(visitor, preview, "Replay with today's")
    assert slips(records(visitor)[0].audit) == [(2, "carry-over")]
    assert OFFER not in visitor.words(fight)
    preview = follow(visitor, fight, "As it was before a replay")
    assert "Would no longer be found Mistake" in visitor.words(preview, "changes")
    press(visitor, preview, "Restore that ruling")
    assert records(visitor) == before


def test_only_what_was_shown_is_stored(visitor, settle):
    fight = paste(visitor, BLOW)
    settle(NO_CARRY)
    (form,) = visitor.read(follow(visitor, fight, "See what would change")).xpath("//main//form")
    settle('rules = "rolled"')
    assert "nothing was done" in visitor.post(form.action, **dict(form.form_values())).json["error"]
    assert records(visitor)[0].audit.rules == "diceless"


def test_a_ruling_that_a_later_copy_changes_is_told_of_and_kept(visitor, settle):
    voided = (*POSTS, ("ferryman", "Ruling: void post 5"))
    fight = paste(visitor, voided)
    settle('moderators = ["ferryman"]')
    paste(visitor, (*voided, ("heronwing", "She lowers her head.")))
    assert "No longer a mistake, in post 5" in visitor.words(fight, "arrived")
    press(visitor, follow(visitor, fight, "Compare with the ruling before"), "Restore that ruling")
    (record,) = records(visitor)
    assert (len(record.entries), slips(record.audit)) == (8, [(5, "halving")])


def test_no_replay_is_offered_for_a_change_that_does_not_touch_the_fight(visitor, settle):
    fight = paste(visitor, POSTS[:3:2])
    settle(NO_CARRY)
    assert OFFER not in visitor.words(fight)


def test_a_character_is_shown_again_without_a_replay(visitor, settle):
    settle('hidden = ["Tansy"]')
    fight = paste(visitor, BLOW)
    assert "still hides" not in visitor.words(fight)
    settle(NO_CARRY)
    assert "still hides Tansy" in visitor.words(fight)
    press(visitor, fight, "Stop hiding them here")
    (record,) = records(visitor)
    assert (record.audit.hidden, slips(record.audit)) == ((), [])


@pytest.fixture
def backup(visitor):
    fight = paste(visitor, POSTS, name="Ferry")
    content, kept = visitor.client.get("/archive/export?format=json").data, records(visitor)
    visitor.send(fight.replace("/fight", "/archive/forget"))
    return content, kept


@pytest.mark.parametrize("form", ["/audit", "/archive/restore", "/arrival/more?key=demo", "/board/sheets"])
def test_a_backup_is_restored_by_any_form(visitor, backup, form):
    content, kept = backup
    assert "restored: 1 fight added" in visitor.words(visitor.send(form, files=(io.BytesIO(content), "b.json")))
    assert records(visitor) == kept
    assert "1 fight already here" in visitor.words(visitor.send(form, files=(io.BytesIO(content), "b.json")))


def test_a_backup_that_cannot_be_restored_says_why(visitor, backup):
    content, _ = backup
    assert "Nothing was restored" in visitor.post("/audit", files=(io.BytesIO(content[:-99]), "b.json")).json["error"]
    assert "by itself" in visitor.post("/audit", files=(io.BytesIO(content), "b.json"), text="Fog.").json["error"]
    assert "Choose a backup" in visitor.post("/archive/restore", files=(io.BytesIO(b"Fog."), "a.txt")).json["error"]
    assert records(visitor) == []
