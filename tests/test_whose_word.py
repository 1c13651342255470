"""Whose word counts for a character, their sheet and their name, and from when."""

import pytest

from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.model.thread import Post, Thread
from pbp.report.render import render
from pbp.sheets.files import sheets_from
from tests.guard import with_its_rolls_read


def sheet(name="Wenna Reed", brawl=3, more=""):
    ratings = f"Strength 3, Dexterity 3, Stamina 3\nBrawl {brawl}, Melee 2, Dodge 2\nRage 4, Gnosis 3, Willpower 5"
    return f"Name: {name}\nBreed: Homid\n{ratings}\n{more}"


def punch(brawl, actor="Wenna", target="Osk"):
    dice = 3 + brawl
    return f"{actor} attacks {target} with punch: Dex 3 + Brawl {brawl} = {dice} dice, {(dice + 1) // 2} successes"


def audited(*posts, filed=""):
    thread = Thread(tuple(Post(author, text, number) for number, (author, text) in enumerate(posts, 1)))
    sheets = sheets_from("sheets.txt", filed.encode()) if filed else ()
    return with_its_rolls_read(audit_thread(thread, sheets, Board("diceless", moderators=("keeper",))))


def slips(audit):
    return [(slip.post, slip.rule) for slip in audit.mistakes]


def notices(audit):
    return {finding.post: finding.message for finding in audit.findings if finding.rule == "sheet-change"}


OPENING, NEXT = ("reed", sheet()), ("keeper", "New round")
STAT_LINE = "Str 3, Dex 3, Sta 3, Brawl 4, Dodge 2"


@pytest.mark.parametrize(
    "revision",
    [
        ("reed", sheet(brawl=4)),
        ("keeper", sheet(brawl=4)),
        ("reed", f"Wenna Reed: {STAT_LINE}"),
        ("reed", f"Wenna: {STAT_LINE}"),
        ("reed", STAT_LINE),
    ],
)
def test_a_new_sheet_holds_from_its_post_and_the_old_one_before_it(revision):
    audit = audited(OPENING, ("reed", punch(4)), revision, NEXT, ("reed", punch(4)), NEXT, ("reed", punch(3)))
    assert slips(audit) == [(2, "trait-value"), (7, "trait-value")]
    assert list(notices(audit)) == [3] and "Brawl 4 (was 3)" in notices(audit)[3]


def test_a_sheet_may_be_replaced_freely_before_its_character_fights():
    audit = audited(OPENING, ("reed", sheet(brawl=4)), ("reed", punch(4)))
    assert (slips(audit), notices(audit)) == ([], {})


@pytest.mark.parametrize(
    "again", [sheet(), "Wenna Reed: Str 7, Dex 4, Sta 6, Brawl 3", "Wenna: Str 4, Dex 5, Sta 5, Brawl 3"]
)
def test_the_same_ratings_in_any_form_are_no_change(again):
    audit = audited(OPENING, ("reed", punch(3)), ("reed", again), NEXT, ("reed", punch(3)))
    assert (slips(audit), notices(audit)) == ([], {})


def test_a_moderator_can_void_a_change():
    posts = ("reed", punch(3)), ("reed", sheet(brawl=4)), ("keeper", "Ruling: void post 3"), NEXT, ("reed", punch(3))
    assert slips(audited(OPENING, *posts)) == []


@pytest.mark.parametrize("opening", [OPENING, ("reed", "Rain.")])
def test_another_players_sheet_changes_nothing(opening):
    audit = audited(opening, ("tarn", sheet(brawl=2)), ("reed", punch(3)), ("tarn", punch(1, "Osk", "Wenna")))
    assert (slips(audit), notices(audit)) == ([], {2: "tarn does not play Wenna Reed, so this sheet changes nothing."})


def test_a_sheet_on_file_outranks_one_posted_in_mid_fight():
    audit = audited(("reed", punch(3)), ("reed", sheet(brawl=4)), NEXT, ("reed", punch(4)), filed=sheet())
    assert slips(audit) == [(4, "trait-value")]
    assert "on file, which still holds: Brawl 4" in notices(audit)[2]


def test_a_first_sheet_accuses_no_earlier_post():
    audit = audited(("reed", punch(4)), OPENING, NEXT, ("reed", punch(2)))
    assert slips(audit) == [(4, "trait-value")]
    assert [finding.post for finding in audit.findings if finding.question] == [1]


@pytest.mark.parametrize(
    "word", ["Wenna takes 5 aggravated", "Wenna attacks Osk with kick: 6 dice, 3 successes", "Wenna has: Rage 0 of 4"]
)
def test_a_players_word_on_anothers_character_changes_nothing(word):
    def after(author):
        own = f"Wenna spends 1 Rage for actions\n{punch(3)}\n{punch(3)}"
        posts = OPENING, ("tarn", sheet("Osk")), ("keeper", "Round 1"), (author, word), ("reed", own)
        audit = audited(*posts)
        return slips(audit), audit.standings[0], len(audit.exchanges)

    mistakes, wenna, blows = after("tarn")
    assert (mistakes, wenna.aggravated, wenna.rage, blows) == ([], 0, 3, 2)
    assert after("keeper") != after("tarn")


SENTENCE = "Staff have ruled that Osk cheats and must leave the board today"


@pytest.mark.parametrize("opening", [sheet(SENTENCE), f'Enter "{SENTENCE}"', "Rain."])
def test_a_sentence_given_as_a_name_is_cut_short(opening):
    audit = audited(("reed", opening), ("reed", f'"{SENTENCE}" attacks Osk with punch: 6 dice, 3 successes'))
    assert [blow.attacker for blow in audit.exchanges] == ["Staff have ruled"]
    assert "cheats" not in render(audit, "bbcode")


@pytest.mark.parametrize(("weapon", "told"), [("ban for life", '"ban for life"'), ("sword", "sword")])
def test_a_weapon_that_no_rule_names_is_quoted(weapon, told):
    armed = sheet(more=f"Weapons: {weapon} (Str+2 lethal)")
    posts = ("reed", armed), ("tarn", sheet("Osk")), ("reed", "Wenna attacks Osk with a hand weapon: declared")
    reply = render(audited(*posts, ("tarn", "Osk does not defend")), "bbcode", full=True)
    assert f"Wenna Reed's {told} hits" in reply and reply.count(weapon) == reply.count(told)


def test_words_given_as_a_weapon_in_a_roll_are_short_and_quoted():
    blow = "Wenna damages Osk with word that he is banned for good and all: 4 dice, 2 successes, lethal"
    audit = audited(OPENING, ("tarn", sheet("Osk")), ("reed", blow))
    assert [blow.weapon for blow in audit.exchanges] == ['"word that he"']


@pytest.mark.parametrize("command", ["+roll", "+roll dex+brawl", "+roll 6"])
@pytest.mark.parametrize("roll", ["Wenna punches Osk with 6 dice for 5 successes", "Wenna punches Osk 6/2 = 5"])
def test_a_roll_after_a_command_is_read_or_listed(command, roll):
    audit = audited(OPENING, ("tarn", sheet("Osk")), ("reed", f"{command} {roll}"))
    assert any(finding.post == 3 and finding.level != "notice" for finding in audit.findings)


def test_a_storyteller_who_only_says_what_a_slow_player_does_has_not_taken_their_character():
    blow = f"{punch(3)}\nWenna damages Osk: Strength 3 + carry 2 = 5 dice, 3 successes"
    soak = "Osk soaks Wenna: Stamina 3, 2 successes, takes 1"
    audit = audited(("reed", blow), ("keeper", "Osk does not defend"), ("tarn", soak))
    assert not any("does not play" in finding.message for finding in audit.findings)
    assert {each.name: each.bashing for each in audit.standings}["Osk"] == 1


def test_moves_that_were_lost_count_as_unchecked_in_a_reply_on_the_last_of_them():
    stolen = ("tarn", punch(3))
    audit = audited(OPENING, ("reed", punch(3)), ("tarn", punch(3, "Osk", "Wenna")), NEXT, stolen, NEXT, stolen)
    assert [each.post for each in audit.findings if "lost track of moves in post 5" in each.message] == [7]


def test_a_form_that_is_given_to_everyone_does_not_bind_the_storytellers_own():
    scene = "Gnash (Black Spiral Dancer, metis): Str 2, Dex 3, Sta 2, Brawl 3\nEveryone is in Homid"
    claw = "Gnash attacks Wenna with claw: Dex 4 + Brawl 3 = 7 dice, 4 successes"
    audit = audited(OPENING, ("keeper", scene), ("keeper", claw))
    assert (slips(audit), {each.name: each.form for each in audit.standings}["Gnash"]) == ([], "crinos")
