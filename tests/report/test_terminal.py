from dataclasses import replace

import click
import pytest

from pbp.model.audit import Audit, AuditedPost, Standing, Step, Waiting
from pbp.model.thread import Thread
from pbp.report.render import render
from tests.report.audits import CARRY_OVER, CLAW, ISOLDE, POSTS, TOBIAH, WHO_SOAKS, fight, saying, standing

REPORT = """\
Combat audit: The Salt Barn, posts 1-3 (diceless rules)
3 figures checked: 1 mistake, 1 notice, 1 point not checked, 1 result worked out

To correct
Post 2, Isolde Varga: carry-over
  "Str 7 + claws 1 + 3 carry = 11/2 = 6"
  Carry-over is 2, not 3.
  Working: Damage is 7 + 1 + 2 = 10 dice, 5 successes.

Worth a look
Post 3, oxbow: edited-post
  This post was edited.

Not checked
Post 3, Tobiah Reed: missing-fact
  "+ 2 totem"
  I have no rule for this bonus.

Worked out
Posts 2-3: Isolde Varga's claw hits Tobiah Reed, who takes 1 aggravated.
  Attack: Dexterity 4 + Brawl 4 = 8 dice, 4 successes
  Damage: Strength 7 + claw 1 + carry-over 2 = 10 dice, 5 successes
  Soak: Stamina 6 + totem 2 = 8 dice, 4 successes

In round 1    Form    Health                         Rage  Gnosis  Willpower  Armor
Isolde Varga  Crinos  [ ][ ][ ][ ][ ][ ][ ] Unhurt   4/5   3/3     6/6        -
Tobiah Reed   Crinos  [*][/][/][ ][ ][ ][ ] Injured  4/5   3/3     6/6        2

Tobiah Reed: 1 aggravated and 2 bashing. Aggravated heals with time.

Waiting for: Isolde Varga to defend against Tobiah Reed's bite (dodge: 6 dice).
Still to act in round 1: Tobiah Reed.

End of combat audit (pbp)
"""


def test_the_whole_report():
    assert render(fight(), "text") == REPORT


def test_a_question_is_listed_once_with_its_answers():
    report = render(fight(findings=(WHO_SOAKS,)), "text")
    assert (
        "Questions (to answer one, post its Ruling line)\n"
        "Post 3, Tobiah Reed: missing-fact\n"
        '  "Soak 6"\n'
        "  The soak names nobody.\n"
        "  Who soaks in post 3?\n"
        "    Tobiah  ->  Ruling: post 3 line 1 reads: Tobiah soaks 4\n"
        "    Nobody  ->  Ruling: void post 3\n"
    ) in report
    assert "Not checked" not in report


def test_full_adds_the_working_of_posted_blows():
    audit = fight(exchanges=(replace(CLAW, steps=CLAW.steps[:2]),))
    assert ["Attack: Dexterity" in render(audit, "text", full=full) for full in (False, True)] == [False, True]


def test_colour_changes_no_word_or_column():
    coloured = render(fight(), "text", colour=True)
    assert "\x1b[31m" in coloured
    assert click.unstyle(coloured) == REPORT


def test_a_player_cannot_send_codes_to_the_terminal():
    report = render(saying("\x1b[2J\x9b1m\u202eboo\x07"), "text", explain=True)
    assert "boo" in report
    assert not set(report) & set("\x1b\x9b\u202e\x07")


def test_explain_numbers_the_lines_as_a_ruling_does_and_adds_the_working():
    report = render(fight(), "text", explain=True)
    assert (
        "Post 2 by wickfield, round 1\n"
        "  1 story     | She lunges.\n"
        "  2 mechanics | Str 7 + claws 1 + 3 carry = 11/2 = 6\n"
        "              = damage by Isolde Varga: 11 dice\n"
    ) in report
    assert "Attack: Dexterity 4 + Brawl 4 = 8 dice, 4 successes" in report


def test_explain_starts_at_since():
    report = render(fight(since=3), "text", explain=True)
    assert "Post 3 by oxbow" in report
    assert "Post 2 by" not in report


def test_a_thread_with_no_mechanics():
    audit = Audit(Thread(POSTS[:1]), "rolled", detected=True, posts=(AuditedPost(POSTS[0]),))
    assert render(audit, "text").splitlines() == [
        "Combat audit: post 1 (rolled rules, detected from the thread)",
        "No combat mechanics, so nothing to check",
        "",
        "End of combat audit (pbp)",
    ]


def test_wide_letters_keep_the_columns_straight():
    lines = render(fight(standings=(standing("月影"), standing("Anna"))), "text").splitlines()
    assert [line[: line.index("Crinos")] for line in lines if "Crinos" in line] == ["月影        ", "Anna        "]


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        (Standing("Odile"), "[ ][ ][ ][ ][ ][ ][ ] Unhurt  -     -       -"),
        (standing("Odile", lethal=9, condition="critical"), "[X][X][X][X][X][X][X] Critical"),
        (standing("Odile", boxes=3, bashing=1, health="Bruised", unsure=True), " [/][ ][ ] Bruised (unsure)"),
        (standing("Odile", frenzy="thrall"), "Unhurt, Thrall of the Wyrm"),
    ],
)
def test_standings(state, shown):
    assert shown in render(fight(standings=(state,)), "text")


@pytest.mark.parametrize(
    ("waiting", "said"),
    [
        (
            Waiting(ISOLDE, "damage", 9, 6, TOBIAH, "claw"),
            "roll claw damage against Tobiah Reed (9 dice at difficulty 6)",
        ),
        (Waiting(ISOLDE, "soak", 1, 6, TOBIAH), "soak Tobiah Reed's attack (1 die at difficulty 6)"),
        (Waiting(ISOLDE, "raging-up", 5, 8), "rage up or stay down (5 dice at difficulty 8)"),
        (Waiting(ISOLDE, "defense"), "defend"),
    ],
)
def test_rolled_rules_name_each_roll_that_is_awaited(waiting, said):
    assert f"Waiting for: Isolde Varga to {said}.\n" in render(fight(rules="rolled", waiting=(waiting,)), "text")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"outcome": "missed"}, "Isolde Varga's claw misses Tobiah Reed."),
        ({"levels": 0}, "Isolde Varga's claw hits Tobiah Reed, who takes no damage."),
        ({"outcome": "waiting"}, "Isolde Varga's claw against Tobiah Reed is not settled yet."),
        ({"outcome": "unsure"}, "Isolde Varga's claw against Tobiah Reed could not be settled."),
        ({"attacker": None, "weapon": "fire"}, "Fire hits Tobiah Reed, who takes 1 aggravated."),
    ],
)
def test_results(changes, said):
    assert said in render(fight(exchanges=(replace(CLAW, **changes),)), "text")


def test_a_finished_round_says_so():
    report = render(fight(waiting=(), to_act=()), "text")
    assert "After round 1" in report
    assert "Nobody has a move left in this round." in report


def test_working_that_only_repeats_the_message_is_left_out():
    slip = replace(CARRY_OVER, message="7 dice halve to 4, not 3.", working="7 dice halve to 4.")
    assert render(fight(findings=(slip,)), "text").count("7 dice halve to 4") == 1


def test_a_defence_goes_by_its_own_name():
    blow = replace(CLAW, steps=(Step(3, TOBIAH, "defense", "parry: Dexterity 3 + Melee 2 = 5 dice", True),))
    assert "\n  Parry: Dexterity 3 + Melee 2 = 5 dice\n" in render(fight(exchanges=(blow,)), "text")
