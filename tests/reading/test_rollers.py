import pytest

FACES = (8, 3, 6, 1, 10, 2)  # two successes at difficulty 6

ROLLERS = {
    "a sum after the faces": "Claw at Osk: 6d10 ⇒ (8, 3, 6, 1, 10, 2) = 30 2 successes",
    "a count glued to the sum": "Claw at Osk: 6d10 ⇒ (8, 3, 6, 1, 10, 2) = 30(2 hits)",
    "the highest failing face": "Claw at Osk\nRolled 6d10>5 : 8, 3, 6, 1, 10, 2, total 24\n2 successes",
    "a dash before the count": "Wenna rolls 6d10 diff 6: [8, 3, 6, 1, 10, 2] - 2 successes (claw at Osk)",
    "one pool in two rolls": ">>> Wenna rolls 4 10-sided dice: >8, 3, 6, 1\n>>> Wenna rolls 2 10-sided dice: >10, 2\n"
    "claw at Osk, 6 dice, 2 successes",
    "faces run together": "Claw at Osk - (6d10)\n(8361102) = 30\n2 successes",
    "faces joined by plus signs": "Claw at Osk\nRolling 6d10:\n(8+3+6+1+10+2): Total = 30\n2 successes",
    "a count before the ones come off": "Claw at Osk\n/r 6d10 >=6 f1\n(8 3 6 1 10 2, 3 successes, 1 failure) = 2",
    "the label last": "Wenna Request: `[6d10 t6 f1]` Roll: `[8, 3, 6, 1, 10, 2]` Result: `2` Reason: `claw at Osk`",
    "failures struck out": "Claw at Osk\nPool 6, diff. 6\n2 successes\n8, ~~3~~, 6, ~~***1***~~, 10, ~~2~~",
    "emoji faces": "Claw at Osk\n2 successes\n:s8: :f3: :s6: :b1: :s10: :f2:",
    "a count after a colon": "Wenna claws Osk\nroll of 6 dice at difficulty 6: 8, 3, 6, 1, 10, 2: 2",
    "each face in brackets": "Claw at Osk: (6d10)[8][3][6][1][10][2](30) so 2 successes",
    "success times two": "[claw at Osk]\nRoll: 6 d10 TN6 (8, 3, 6, 1, 10, 2) ( success x 2 )",
    "nought for ten": "Claw at Osk.\nWenna -- Dexterity + Brawl 6: 8 3 6 1 0 2 = 2",
    "faces in words": "Claw at Osk, 6 dice: eight, three, six, one, ten, two, so 2 successes",
    "dots between faces": "claw Osk ~ 6d ~ diff 6 ~ 8.3.6.1.10.2 ~ 2 succ",
    "faces as code": "Claw at Osk `6d10: 8 3 6 1 10 2` 2",
    "a table": "| Action | Pool | Diff | Roll | Successes |\n| Claw at Osk | 6 | 6 | 8 3 6 1 10 2 | 2 |",
}


@pytest.mark.parametrize("name", ROLLERS)
def test_a_roll_reads_the_same_from_every_roller(wenna_posts, name):
    audit = wenna_posts(ROLLERS[name])
    [roll] = audit.posts[1].actions
    assert (roll.kind, roll.actor, roll.target) == ("attack", "Wenna Birch", "Osk Tarn")
    assert (roll.pool, roll.dice, roll.successes) == (6, FACES, 2)
    assert audit.findings == ()


@pytest.mark.parametrize(
    "dice",
    [
        '[roll range="1-10"]' * 6,
        "[dice=10]" * 6 + "[rand=5550123]",
        "b2Xy|Qa91-10" + " 1-10" * 5,
        "[roll=88]6d10[/roll]",
    ],
)
def test_dice_with_no_result_are_never_taken_for_faces(wenna_posts, dice):
    audit = wenna_posts(f"Claw at Osk, 6 dice\n{dice}")
    [finding] = audit.findings
    assert audit.posts[1].actions[0].dice is None
    assert (finding.level, finding.rule) == ("unchecked", "unread")
    assert "Webpage, Complete" in finding.message


def test_a_dice_bots_answer_is_the_askers_roll(wenna_posts):
    audit = wenna_posts("Claw at Osk, Dex 3 + Brawl 3\n!roll 6\n=== bones\n6d10: 8, 3, 6, 1, 10, 2")
    [roll] = audit.posts[2].actions
    assert (roll.kind, roll.actor, roll.dice, roll.resolved_successes) == ("attack", "Wenna Birch", FACES, 2)


def test_a_board_adds_its_own_roller(wenna_posts):
    post = "Claw at Osk\nthe bones say 8x3x6x1x10x2 over 6 and grant 2"
    house = {"rollers": [{"format": "the bones say {faces} over {difficulty} and grant {successes}"}]}
    [roll] = wenna_posts(post, house=house).posts[1].actions
    assert (roll.dice, roll.difficulty, roll.successes) == (FACES, 6, 2)
    assert all(action.dice != FACES for action in wenna_posts(post).posts[1].actions)
