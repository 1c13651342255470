"""Reviewing a fight: answers, corrections, what they teach, and undoing them."""

from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html

from pbp import audit
from tests.web.stand_in_forum import DODGE, FIGHT, NEXT_ROUND, ODD, OPENING, SHEETS, SLIP
from training.check import audit_as_labelled
from training.corpus import load_fights

ABSENT = "Name: Grendel\nStrength 4, Dexterity 2, Stamina 4\nBrawl 3"


class Screen:
    """One fight's page, used by its buttons."""

    def __init__(self, visitor, text, name):
        self.visitor, self.name = visitor, name
        self.paste(text, "No, it is a different")

    def paste(self, text, if_asked="Yes"):
        self.address = self.visitor.send("/audit", text=text, name=self.name)
        if self.address.startswith("/arrival"):
            self.address = self.press(if_asked)["go"].partition("#")[0]
        self.query = urlsplit(self.address).query.partition("&")[0]

    def words(self, id="verdict"):
        return self.visitor.words(self.address, id)

    @property
    def record(self):
        return self.visitor.desk.record(parse_qs(self.query)["key"][0])

    @property
    def reply(self):
        return self.visitor.read(self.address).get_element_by_id("BBCode-1").text

    def press(self, label, address=None, within="main", **fields):
        page = self.visitor.read(address or self.address).get_element_by_id(within)
        button = page.xpath(".//button[starts-with(normalize-space(), $label)]", label=label)[0]
        form = next(button.iterancestors("form"))
        named = {button.get("name"): button.get("value")} if button.get("name") else {}
        return self.visitor.post(form.action, **{**dict(form.form_values()), **named, **fields}).json

    def editor(self, post, line, more=""):
        return f"/fight/move?{self.query}&post={post}&line={line}{more}"

    def correct(self, post, line, roles, more="", **fields):
        """`roles` has one for each number of the line, in order."""
        address = self.editor(post, line, more)
        numbers = self.visitor.read(address).xpath("//input[starts-with(@name, 'number-')]/@name")
        marked = dict(zip(numbers, roles, strict=True)) if roles else {}
        return self.press("Read it this way", address, **marked, **fields)

    def teach(self):
        choices = {"kind": "attack", "actor": "Odile Marsh", "target": "Fenwick Tarn", "weapon": "punch"}
        return self.correct(2, 1, ["successes", "pool"], **choices)

    def figures(self, post, verdict):
        page = self.visitor.read(self.address).get_element_by_id(f"post-{post}")
        return [button.text for button in page.xpath(f".//button[@class='figure {verdict}']")]


@pytest.fixture
def screen(visitor):
    def open_fight(text, name="Ferry", sheets=SHEETS, moderator="warden"):
        if sheets:
            visitor.send("/board/sheets", text=sheets)
        if moderator:
            visitor.desk.name_moderator(moderator)
        return Screen(visitor, text, name)

    return open_fight


def test_a_move_is_corrected_by_its_numbers_and_both_wordings_are_shown(screen):
    fight = screen(OPENING + ODD.format(3, 6) + DODGE)
    assert "learnt how heron words this" in fight.teach()["said"]
    notation = "Odile Marsh attacks Fenwick Tarn with punch: 6 dice, 3 successes"
    assert f"outta 6)) The Storyteller reads this as {notation}" in fight.words("post-2")
    assert f"Ruling: post 2 line 1 reads: {notation}" in fight.reply
    assert fight.figures(2, "right") == ["6", "3"]


def test_a_slip_in_a_corrected_line_is_quoted_in_its_players_words(screen):
    fight = screen(OPENING + ODD.format(4, 6))
    fight.teach()
    told = fight.reply.partition("Ruling:")[0]
    assert "wallop on Fenwick" in told
    assert "The Storyteller reads this as" in told


def test_the_form_opens_as_the_line_was_read_and_keeps_what_it_has_no_field_for(screen):
    line = "Odile attacks Fenwick with punch: Dex 3 + Brawl 3 = 6 dice, 3 successes, Rage action"
    fight = screen(f"{OPENING}=== heron\nOdile spends 1 Rage for actions; {line}\n")
    form = fight.visitor.read(fight.editor(2, 1, "&move=1")).forms[0]
    assert [value for name, value in form.form_values() if name.startswith("number-")] == [
        *("", "part", "part", "pool", "successes")
    ]
    fight.correct(2, 1, [], "&move=1", weapon="kick")
    assert fight.reply.rstrip().endswith(
        "reads: Odile Marsh spends 1 Rage for actions; Odile Marsh attacks Fenwick Tarn with kick: "
        "Dexterity 3 + Brawl 3 = 6 dice, 3 successes, Rage action"
    )


def test_a_correction_keeps_a_penalty_that_the_rules_do_not_allow(screen):
    fight = screen(f"{OPENING}=== otter\nFenwick soaks: Stamina 2 - 1 wounds = 1 die, 1 success\n")
    fight.correct(2, 1, [], attacker="")
    assert "reads: Fenwick Tarn soaks: Stamina 2 - 1 wounds = 1 die" in fight.reply


def test_a_move_over_two_lines_is_corrected_and_undone_as_one(screen):
    roll = "Odile punches Fenwick, Dex 3 + Brawl 3, diff 6\n7, 8, 2, 9, 3, 4 = 3 successes"
    fight = screen(f"{OPENING}=== heron\n{roll}\n")
    before = fight.reply
    fight.correct(2, 2, [], weapon="kick")
    assert "with kick: Dexterity 3 + Brawl 3, difficulty 6, faces 7 8 2 9 3 4, 3 successes" in fight.reply
    assert [action.kind for action in fight.record.audit.posts[1].actions] == ["attack"]
    fight.press("Undo")
    assert fight.reply == before


def test_a_point_is_shown_with_every_line_of_its_move(screen):
    fight = screen(f"{OPENING}=== heron\nOdile punches Fenwick: 6d10 (7, 8, 2, 9, 3, 4)\n5 successes\n")
    assert "(7, 8, 2, 9, 3, 4) 5 successes" in fight.words()


def test_a_ruling_names_its_line_by_its_words(screen):
    fight = screen(f"{OPENING}=== heron\nOdile punches Fenwick: 6 dice, 4 successes\n")
    fight.press("Leave it out")
    assert "The mistake in “Odile punches Fenwick: 6 dice, 4 successes” is left out" in fight.words()


def test_a_blows_damage_goes_with_its_corrected_attack_and_the_next_blow_stays(screen):
    blow = "Odile attacks Fenwick with punch: 6 dice, 3 successes; Odile damages Fenwick: 4 dice, 2 successes"
    fight = screen(f"{OPENING}=== warden\n{blow}; {blow}\n")
    fight.correct(2, 1, [], "&move=1", actor="Fenwick Tarn", target="Odile Marsh")
    actors = [action.actor for action in fight.record.audit.posts[1].actions]
    assert actors == ["Fenwick Tarn", "Fenwick Tarn", "Odile Marsh", "Odile Marsh"]


def test_the_cast_panel_sets_a_spirits_essence_and_a_vampires_blood(screen):
    cast = "Murk: stock bane\nVesna: stock vampire\nMurk attacks Odile: 6 dice, 3 successes\nVesna spends 1 Blood\n"
    fight = screen(OPENING + cast)
    for name, point in (("Murk", "essence"), ("Vesna", "blood")):
        (form,) = fight.visitor.read(f"/fight/cast?{fight.query}").xpath("//form[.//input[@name=$p]]", p=point)
        said = fight.visitor.post(form.action, **dict(form.form_values()) | {point: "4"}).json["said"]
        assert said == f"Ruled: {name} has 4 {point.title()}."
        assert next(getattr(each, point) for each in fight.record.audit.standings if each.name == name) == 4


def test_a_character_who_is_hidden_in_other_fights_draws_no_warning(screen):
    fight = screen(OPENING + "=== heron\nOdile spends 1 Rage for actions\n", sheets=f"{SHEETS}\n\n{ABSENT}")
    fight.visitor.send("/board", hidden="Grendel")
    assert "Not hidden" not in fight.words("main")
    assert "not in this fight: Grendel" in fight.words("standings")


def test_a_hidden_fighter_stays_hidden_under_a_new_name(screen):
    fight = screen(f"{OPENING}Enter Thug\nThug takes 2 lethal\n")
    fight.visitor.send("/board", hidden="Thug")
    fight.press("Rename", f"/fight/cast?{fight.query}", to="Hendricks")
    assert "Hendricks" in fight.reply
    assert "Hurt" not in fight.reply


def test_a_draft_says_what_it_could_not_check(screen):
    fight = screen(OPENING + DODGE, sheets="")
    text = "Fenwick punches Odile: 6 dice, 3 successes"
    answer = fight.visitor.client.post(
        f"/fight/draft?{fight.query}", data={"token": fight.visitor.token, "author": "otter", "text": text}
    )
    assert "1 figure marked ? could not be checked" in answer.text


@pytest.mark.parametrize(
    ("roles", "fields", "error"),
    [
        (["", ""], {"kind": ""}, "Choose what this is"),
        (["", ""], {"kind": "attack", "actor": ""}, "Choose who"),
        (["", ""], {"kind": "attack", "actor": "Odile Marsh", "target": "Odile Marsh"}, "both sides"),
        (["difficulty", "difficulty"], {"kind": "attack", "actor": "Odile Marsh"}, "Too many numbers"),
        (["", ""], {"kind": "takes", "actor": "Odile Marsh"}, "Mark the number"),
        (["", ""], {"kind": "takes", "actor": "Odile Marsh", "extra": "²"}, "whole number"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(screen, roles, fields, error):
    fight = screen(OPENING + ODD.format(3, 6))
    assert error in fight.correct(2, 1, roles, **fields)["error"]
    assert "Ruling:" not in fight.reply


def test_a_habit_reads_this_fights_other_lines_and_later_fights_until_it_is_forgotten(screen, visitor):
    fight = screen(OPENING + ODD.format(3, 6) + DODGE + NEXT_ROUND + ODD.format(3, 6).replace("enough", "more"))
    assert "1 more line" in fight.teach()["said"]
    assert fight.figures(5, "right") == ["3", "6"]

    later = OPENING.replace("ferry", "bus") + ODD.format(3, 6)
    second = screen(later, "Bus")
    assert "Read by habit" in second.words("post-2")
    assert audit(later.encode()).posts[1].lines[0].by_habit
    assert not audit(later.replace("heron", "otter").encode()).posts[1].lines[0].by_habit

    assert "heron writes “wallop on name 1 ~ a outta b”" in visitor.words("/learnt")
    forgotten = fight.press("Forget", f"/learnt?{fight.query}")["go"]
    assert "Read by habit" not in fight.words("post-5")
    assert not audit(later.encode()).posts[1].lines[0].by_habit
    assert "Read by habit" in second.words("post-2")  # it keeps what it began with
    fight.press("Undo", forgotten)
    assert "Read by habit" in fight.words("post-5")


def test_a_habit_takes_numbers_in_words_too(screen):
    fight = screen(OPENING + ODD.format("three", "six") + DODGE + NEXT_ROUND + ODD.format("Three", 6))
    fight.teach()
    assert fight.figures(5, "right") == ["Three", "6"]


def test_undoing_a_correction_forgets_what_it_taught_and_the_demo_teaches_nothing(screen, visitor):
    fight = screen(OPENING + ODD.format(3, 6))
    fight.teach()
    assert "forgotten" in fight.press("Undo")["said"]
    assert "Nothing yet" in visitor.words(f"/learnt?{fight.query}")
    fight.query = "key=demo"
    assert "learnt" in fight.correct(5, 2, [], weapon="bite")["said"]
    assert "Nothing yet" in visitor.words("/learnt")


def test_a_slip_that_only_a_habit_shows_is_asked_about_and_not_charged(screen):
    fight = screen(OPENING + ODD.format(3, 6) + DODGE + NEXT_ROUND + ODD.format(4, 6))
    fight.teach()
    assert "mistake to correct" not in fight.reply
    assert "1 question for you" in fight.words()
    fight.press("Yes: it is a slip", within="verdict")
    assert "1 mistake to correct" in fight.reply
    assert "question for you" not in fight.words()


def test_corrections_are_exported_without_names_and_the_corpus_reads_them(screen, visitor, tmp_path):
    assert "nothing to export" in visitor.post("/learnt/export").json["error"]
    aside = "@otter, see https://riverside.example/x, and Odile's player heron agrees.\n"
    screen(OPENING + ODD.format(3, 6) + aside + DODGE).teach()
    text = html.fromstring(visitor.post("/learnt/export").json["html"]).get_element_by_id("examples").text.lstrip()
    assert not [name for name in ("odile", "marsh", "fenwick", "heron", "otter", "riverside") if name in text.lower()]
    (tmp_path / "corrections.fight").write_text(text)
    (fight,) = load_fights(tmp_path / "corrections.fight")
    assert [post.text.count("wallop") for post in fight.posts] == [1]
    (attack,) = audit_as_labelled(fight).posts[0].actions
    assert (attack.kind, attack.pool, attack.successes) == ("attack", 6, 3)
    assert attack.target.split()[0] in fight.posts[0].text


def test_a_mistake_that_is_left_out_is_still_one_on_the_page(screen):
    fight = screen(FIGHT)
    before = fight.reply
    fight.press("Leave it out")
    assert "halve" not in fight.reply
    assert "no mistakes" not in fight.reply
    assert "Ruling" not in fight.reply
    assert "Left out of the reply" in fight.words("post-2")
    fight.press("Undo")
    assert fight.reply == before


def test_a_mistake_that_a_reply_gave_is_folded_away(screen):
    fight = screen(FIGHT)
    fight.paste(f"{FIGHT}=== warden\n{fight.reply}")
    assert "halve to 3" in fight.words("given")
    assert "Leave it out" not in fight.words()


def test_undo_brings_back_the_ruling_that_the_undone_one_overruled(screen):
    fight = screen(FIGHT)
    fight.press("Let it stand", within="post-2")
    stands = fight.reply
    fight.press("Void it", within="post-2")
    fight.press("Undo")
    assert fight.reply == stands


def test_undoing_a_posted_ruling_takes_it_back_in_the_next_reply(screen):
    fight = screen(FIGHT)
    fight.press("Let the post stand")
    thread = f"{FIGHT}=== warden\n{fight.reply}"
    fight.paste(thread)
    assert "Posted" in fight.words()
    assert "the next reply takes it back" in fight.press("Undo")["said"]
    assert fight.figures(2, "wrong") == ["4"]
    assert "Ruling: withdraw post 2 stands" in fight.reply
    assert not audit(thread.encode(), name="Another's").mistakes
    thread += f"=== warden\n{fight.reply}"
    assert audit(thread.encode(), name="Another's").mistakes
    fight.paste(thread)
    assert "Ruling:" not in fight.reply


def test_a_retyping_that_was_posted_by_hand_follows_its_words(screen):
    ruling = f"=== warden\nRuling: post 2 line 2 reads: {SLIP.replace('4 successes', '3 successes')}\n"
    fight = screen(FIGHT + ruling)
    fight.paste(FIGHT.replace("She has heard", "She sighs.\nShe has heard") + ruling)
    assert not fight.record.audit.mistakes
    assert "Ruling: post 2 line 3 reads" in fight.reply


def test_a_ruling_that_was_also_posted_by_hand_is_not_said_to_be_undone(screen):
    fight = screen(FIGHT)
    fight.press("Let the post stand")
    fight.paste(f"{FIGHT}=== warden\nRuling: post 2 stands")
    assert "counts until you edit it out" in fight.press("Undo")["said"]


def test_a_correction_lapses_with_a_notice_when_its_line_is_rewritten(screen):
    fight = screen(OPENING + ODD.format(3, 6) + DODGE)
    fight.teach()
    fight.paste(OPENING + ODD.format(3, 6).replace("wallop on Fenwick ~ 3 outta 6", "never mind") + DODGE)
    assert "Lapsed" in fight.words()
    assert "has lapsed" in fight.words("post-2")
    assert "reads:" not in fight.reply


def test_a_slip_that_stands_and_a_sum_with_no_sheets_have_their_own_signs(screen):
    fight = screen(FIGHT, sheets=None)
    fight.press("Let the post stand")
    assert [fight.figures(2, verdict) for verdict in ("notice", "right")] == [["4"], ["6"]]
    assert fight.figures(3, "right") == ["4", "2"]


def test_a_draft_is_by_one_of_the_fights_characters(screen, visitor):
    fight = screen(FIGHT + NEXT_ROUND)
    (voices,) = visitor.read(fight.address).xpath("//select[@name='author']")
    assert [option.text for option in voices][1:] == ["Odile Marsh (heron)", "Fenwick Tarn (otter)", "warden"]
    draft = {"text": "I punch Odile: Dex 3 + Brawl 3 = 6/2 = 3 successes"}
    assert visitor.post(f"/fight/draft?{fight.query}", author="", **draft).json["field"] == "author"
    assert "1 mistake" in visitor.post(f"/fight/draft?{fight.query}", author="otter", **draft).json["html"]


def test_with_no_moderator_the_account_that_posts_a_reply_is_asked_about(screen, visitor):
    fight = screen(FIGHT, moderator=None)
    fight.press("Let the post stand")
    fight.paste(f"{FIGHT}=== warden\n{fight.reply}")
    assert "Is this you? warden posted a ruling" in fight.words()
    long = visitor.read(f"{fight.address}&full=1&since=1").get_element_by_id("BBCode-1").text
    assert "moderator nor" not in long
    assert "changes nothing" not in long

    fight.press("Yes: warden")
    assert visitor.desk.board().moderators == ("warden",)
    assert "Ruling:" not in fight.reply
    fight.press("Undo")
    assert visitor.desk.board().moderators == ()
    fight.press("No: a player")
    assert "Is this you?" not in fight.words()


STORYTELLERS_SHEET = SHEETS.replace("Fenwick Tarn", "Old Brannoch").replace("otter", "warden")
BRAWL = """\
=== warden
A deckhand blocks the gangway. Round 1.
=== heron
Odile punches the deckhand: Dex 3 + Brawl 3 = 6/2 = 3 successes
=== warden
He ducks. Dodge: Dex 2 + Dodge 1 = 3/2 = 2 successes
=== warden
Round 2. Punch at Odile: Dex 2 + Brawl 2 = 4/2 = 2 successes
"""


def test_with_no_moderator_a_storyteller_who_has_a_sheet_is_asked_about_and_not_accused(screen):
    fight = screen(BRAWL, sheets=STORYTELLERS_SHEET, moderator=None)
    assert "Is this you? warden has a character" in fight.words()
    assert "mistake to correct" not in fight.reply
    fight.press("No: a player")
    assert "mistake to correct" in fight.reply
    fight.press("Undo")
    fight.press("Yes: warden")
    assert "mistake to correct" not in fight.reply
    assert "Old Brannoch" not in fight.words("standings")


TWO_NAMES = """\
=== warden
Enter Tall guard; Enter Beanpole; Round 1
Tall guard attacks Odile with punch: 3 + 2 = 5 dice, 3 successes
=== heron
Odile attacks Beanpole with punch: Dex 3 + Brawl 3 = 6 dice, 3 successes
=== warden
Beanpole does not soak; Beanpole takes 3 bashing
"""


def cast_form(fight, label, name, **fields):
    """Presses a button of one fighter's part of the cast panel."""
    return fight.press(label, f"/fight/cast?{fight.query}", **{**({"name": name} if name else {}), **fields})


def fighters(fight):
    return {each.name: each for each in fight.record.audit.standings}


def test_a_merged_name_stays_merged_in_later_fights_until_the_merge_is_undone(screen, visitor):
    fight = screen(TWO_NAMES)
    cast_form(fight, "Merge", "Beanpole", into="Tall guard")
    assert "Beanpole" not in fighters(fight)
    assert fighters(fight)["Tall guard"].bashing == 3
    assert "Ruling: after post 3, merge Beanpole into Tall guard" in fight.reply
    assert "“Beanpole” is Tall guard" in visitor.words("/learnt")
    assert "would change this fight" not in fight.words("main")
    posted = audit(f"{TWO_NAMES}=== warden\n{fight.reply}".encode(), name="Another's")
    assert not [each for each in posted.findings if "not applied" in each.message]

    def later():
        return [each.name for each in audit(TWO_NAMES.replace("Enter Beanpole; ", "").encode()).standings]

    assert "Beanpole" not in later()
    fight.press("Undo")
    assert "Beanpole" in later()
    assert "Beanpole" in fighters(fight)


def test_a_renamed_fighters_move_can_be_corrected(screen):
    fight = screen(TWO_NAMES)
    cast_form(fight, "Rename", "Tall guard", to="Captain Oduya Voss")
    fight.correct(1, 2, [], weapon="kick")
    (blow, _) = fight.record.audit.exchanges
    assert (blow.attacker, blow.weapon) == ("Captain Oduya Voss", "kick")


def test_the_cast_panel_sets_only_what_was_changed_and_adds_and_removes(screen):
    fight = screen(TWO_NAMES)
    cast_form(fight, "Set their state", None, lethal="2", rage="1", form="crinos", trait="strength", rating="4")
    odile = fighters(fight)["Odile Marsh"]
    assert (odile.lethal, odile.rage, odile.form) == (2, 1, "crinos")
    assert "Gnosis" not in fight.reply.partition("Ruling:")[2]
    cast_form(fight, "Remove", "Tall guard")
    cast_form(fight, "Add", None, newcomer="Fomor 1", stats="Str 4, Dex 3, Sta 3")
    assert set(fighters(fight)) == {"Odile Marsh", "Beanpole", "Fomor 1"}
    cast_form(fight, "They are out", "Beanpole")
    assert "out of the fight" in fight.words("standings")
    cast_form(fight, "End the fight", None)
    assert "The fight is over" in fight.words("standings")


@pytest.mark.parametrize(
    ("label", "fields", "error"),
    [
        ("Set their state", {}, "nothing was changed"),
        ("Set their state", {"rage": "lots"}, "whole number"),
        ("Set their state", {"lethal": "9"}, "more wounds than they have health boxes"),
        ("Merge", {"into": ""}, "Choose who"),
        ("Rename", {"to": "Beanpole"}, "in this fight already"),
        ("Rename", {"to": "<b>"}, "Type a new name"),
        ("Add", {"newcomer": "Rat", "stats": "rather large"}, "could not read those figures"),
    ],
)
def test_a_change_to_the_cast_that_cannot_be_made_is_refused(screen, label, fields, error):
    fight = screen(TWO_NAMES)
    assert error in cast_form(fight, label, None, **fields)["error"]
    assert not fight.record.rulings


def test_a_hidden_fighters_state_is_set_and_stays_out_of_the_reply(screen, visitor):
    visitor.desk.change({("hidden",): ["Odile", "Fomor"]})
    fight = screen(TWO_NAMES)
    cast_form(fight, "Add", None, newcomer="Fomor 1", stats="Str 4, Dex 3, Sta 3")
    cast_form(fight, "Set their state", None, rage="1", trait="strength", rating="5")
    assert "Hidden, so not in the reply" in fight.words()
    assert not [words for words in ("1 Rage", "Strength 5", "Str 4") if words in fight.reply]


def test_a_nickname_that_only_one_player_uses_is_learnt_from_a_corrected_target(screen, visitor):
    fight = screen(TWO_NAMES.replace("Enter Beanpole; ", "").rpartition("=== warden")[0])
    assert "“Beanpole” is Tall guard" in fight.correct(2, 1, [], target="Tall guard")["said"]
    fight.press("Undo")
    other = screen(TWO_NAMES.replace("Round 1", "New round"), "Another")
    assert "learnt" not in other.correct(2, 1, [], target="Tall guard")["said"]
