import pytest


def rolls(audit, post=2):
    return [(a.kind, a.actor, a.target, a.pool, a.successes) for a in audit.posts[post - 1].actions]


@pytest.mark.parametrize(
    "line",
    [
        "Claw at Osk: Dex 3 + Brawl 3 = 6/2 = 3",
        "((clawing osk. 3 (Dex) + 3 (Brawl) = 6, halved is 3 sux))",
        "(Wenna claws Osk (Dex 2 + 1 Crinos + Brawl 3 = 6 ÷ 2 = 3",
        "[spoiler=Rolls]Claw vs. Osk — (Dex+Brawl) is (3+3) is 6 dice for 3 suxx[/spoiler]",
        "I claw Osk with a Dexterity of three and a Brawl of three, six dice, which halve to three successes.",
        "3 successes, claws at Osk (Dexterty 3 + Brwl 3 = 6, halved)",
        "Attack: claw\nTarget: Osk\nDexterity: 3\nBrawl: 3\nTotal: 6\nSuccesses: 3",
        "CLAW > TARN | DEX3 BRAWL3 | 6D | 3S",
    ],
)
def test_one_attack_in_many_hands(wenna_posts, line):
    audit = wenna_posts(line, "diceless")
    assert (rolls(audit), audit.findings) == ([("attack", "Wenna Birch", "Osk Tarn", 6, 3)], ())


def test_each_figure_is_tied_to_its_words(wenna_posts):
    post = wenna_posts("She is 40, and tired. Claw at Osk: Dex 3 + Brawl 5 = 8/2 = 4", "diceless").posts[1]
    marked = [(post.post.text[mark.start : mark.end], mark.verdict) for mark in post.marks]
    assert marked == [("3", "right"), ("5", "wrong"), ("8", "right"), ("4", "right")]


@pytest.mark.parametrize(
    "words",
    [
        "She has spent 12 winters and all her willpower on this, and 3 of the 4 doors are locked.",
        '"Wenna spends 3 Rage," she says. "Claw at Osk, 9 dice."',
        "[s]Claw at Osk: Dex 9 + Brawl 9 = 18/2 = 2[/s]",
        "[quote]Wenna and Osk are in Crinos.[/quote]",
        "Resist Pain (Level One). System: the player spends one Willpower.",
        "((Next round I might spend 3 Rage.))",
        "((Would a claw at Osk be 9 dice?))",
        "((Your damage should be 9 dice, I think.))",
        "!roll 6 6",
    ],
)
def test_what_is_not_mechanics_changes_nothing(wenna_posts, words):
    audit = wenna_posts(words, "diceless")
    assert (rolls(audit), audit.findings) == ([], ())


@pytest.mark.parametrize(
    "line", ["frobnicate 4 + 4 + 9 = 17 / 2 = 9", "((zorch 7 dice, 4 successes))", "9, 2, 7, 7, 4"]
)
def test_what_looks_like_mechanics_is_never_dropped_in_silence(wenna_posts, line):
    audit = wenna_posts(line, "diceless")
    assert audit.mistakes == ()
    assert any(finding.level == "unchecked" and "Claw at NAME" in finding.message for finding in audit.findings)


def test_a_storytellers_heading_names_the_actor(wenna_posts):
    post = "Ready.\n=== Warden\nGuard 1\nPunches Wenna: 5 dice, 3 successes\nGuard 2\nPunches Osk: 4 dice, 2 successes"
    assert rolls(wenna_posts(post, "diceless"), 3) == [
        ("attack", "Guard 1", "Wenna Birch", 5, 3),
        ("attack", "Guard 2", "Osk Tarn", 4, 2),
    ]


def test_an_ambiguous_name_lists_its_candidates_and_hurts_nobody(wenna_posts):
    twin = "=== Warden\nName: Osk Fell\nBreed: Metis\nStrength 2, Dexterity 2, Stamina 2\nRage 3\n"
    twin += "=== Warden\nOsk Tarn and Osk Fell are in Crinos.\n"
    audit = wenna_posts(f"Ready.\n{twin}=== birchwood\n((Wenna claws Osk))\n=== Warden\nRound 2", "diceless")
    assert any("Osk Tarn and Osk Fell" in finding.message for finding in audit.findings if finding.level == "unchecked")
    assert [standing.aggravated for standing in audit.standings] == [0] * len(audit.standings)


def test_a_board_adds_words_and_nicknames(wenna_posts):
    house = {"words": {"wins": "successes", "gouges": "claws"}, "nicknames": {"Puddle": "Osk Tarn"}}
    audit = wenna_posts("Wenna gouges Puddle: 6 dice, 3 wins", "diceless", house)
    assert rolls(audit) == [("attack", "Wenna Birch", "Osk Tarn", 6, 3)]


def test_a_roll_boxed_in_a_quote_is_pointed_out(wenna_posts):
    [finding] = wenna_posts("[quote]Claw at Osk: 6 dice, 3 successes[/quote]", "diceless").findings
    assert (finding.level, "quote" in finding.message) == ("unchecked", True)


RULEBOOK = """How we fight here
1. Pools. Every pool is made of an Attribute and an Ability, and 6 dice are halved to 3.
2. Rage. A werewolf with Rage 5 can spend 3 Rage for extra actions, and no more.
Willpower may be spent once in a round for 1 success.
Damage: Strength + weapon + carry-over
Soak is rolled on Stamina at difficulty 6, and armor is added to that pool.
Note that silver cannot be soaked with Stamina, so it does 1 level at the least.
Healing 1 level of lethal takes a Stamina roll at difficulty 8.
Gnosis and Rage must not be spent together in 1 round.
So with pools of 7, 5 and 6 the dice rolled are 4, 1, 1.
"""


def test_a_post_that_sets_out_the_rules_holds_no_moves(wenna_posts):
    audit = wenna_posts(RULEBOOK, "diceless")
    assert (audit.posts[1].actions, audit.findings) == ((), ())


def test_a_move_at_the_foot_of_the_rules_is_still_checked(wenna_posts):
    audit = wenna_posts(RULEBOOK + "Claw at Osk: Dex 3 + Brawl 3 = 6/2 = 4 successes", "diceless")
    assert [finding.rule for finding in audit.mistakes] == ["halving"]


def test_what_anyone_may_do_is_not_done_by_the_writer(wenna_posts):
    audit = wenna_posts("Any Garou who is out of breed form can roll Stamina and heal 1 level of lethal.", "diceless")
    assert (audit.posts[1].actions, audit.findings) == ((), ())


def test_two_like_attacks_keep_their_own_targets(wenna_posts):
    post = "Bite at Osk: Dex 3 + Brawl 3 = 6/2 = 3\nBite on Gristle: Dex 3 + Brawl 3 = 6/2 = 3"
    assert [action.target for action in wenna_posts(post, "diceless").posts[1].actions] == ["Osk Tarn", "Gristle"]


@pytest.mark.parametrize(
    "post",
    [
        "claw @ Osk // dex 3 + brawl 3 = 6 dice // diff 6 // 6 3 8 1 10 2 // 2 successes",
        "Claw at Osk, Dex 3 + Brawl 3, 6 dice at 6s: 6, 3, 8, 1, 10, 2. 2 successes",
        "Claw at Osk: Dex 3 + Brawl 3 = 6 dice: 6, 3, 8, 1, 10, 2 = 2 successes, saved by a 10",
        "Claw at Osk: Dex 3 + Brawl 3 = 6 dice, and I throw 6, 3, 8, 1, 10, 2 = 2 successes",
        "Claw at Osk: Dex 3 + Brawl 3 = 6 dice: 6, 3, 8, 1, 10, 2, 3 hits and one fail = 2",
        "1) Claw at Osk\n2) Dex 3 + Brawl 3 = 6: 6, 3, 8, 1, 10, 2\n3) 2 successes",
        "Claw at Osk: Dex 3 + Brawl 3 = 6 dice: 6, 3, 8, 1, 10, 2 = 2 successes, and look, there's a 10 in there",
    ],
)
def test_field_marks_and_asides_are_no_figures(wenna_posts, post):
    [roll] = wenna_posts(post).posts[1].actions
    assert (roll.pool, roll.dice, roll.successes) == (6, (6, 3, 8, 1, 10, 2), 2)


def test_a_pool_divided_in_half_is_no_split_action(wenna_posts):
    audit = wenna_posts("Claw at Osk: Dex 3 + Brawl 3 = 6 divided in half is 3 successes", "diceless")
    assert (audit.posts[1].actions[0].successes, audit.findings) == (3, ())


def test_a_sum_between_two_rolls_goes_to_the_one_whose_dice_it_makes(wenna_posts):
    post = "Wenna -- Dexterity + Brawl 6: 8 7 2 3 5 4 = 2\nStr 6 + claws 1 + 1 carry\n"
    post += "Wenna -- Damage 6: 9 2 7 3 3 4 6 5 = 3"
    audit = wenna_posts(f"Claw at Osk.\n{post}")
    assert ([(roll.kind, len(roll.dice)) for roll in audit.posts[1].actions], audit.findings) == (
        [("attack", 6), ("damage", 8)],
        (),
    )


def test_a_form_beside_an_initiative_holds_for_it(wenna_posts):
    audit = wenna_posts("Initiative: Wits 3 + Dex 4 = 7\nForm: Lupus", "diceless")
    assert "initiative" in [action.kind for action in audit.posts[1].actions]
    assert audit.findings == ()


def test_a_move_at_the_foot_of_a_very_long_post_is_checked(wenna_posts):
    story = "The rain keeps on, and she waits under the eaves.\n" * 400
    audit = wenna_posts(f"{story}Claw at Osk: Dex 3 + Brawl 3 = 6/2 = 4 successes", "diceless")
    assert [finding.rule for finding in audit.mistakes] == ["halving"]


def test_a_count_above_a_rollers_line_is_that_rolls(wenna_posts):
    audit = wenna_posts("Dodging Osk, 2 successes\nRolled 5d10 : 7, 2, 10, 5, 3, total 27")
    assert rolls(audit) == [("defense", "Wenna Birch", "Osk Tarn", 5, 2)]


def test_a_lone_number_under_the_dice_is_their_count_and_no_list(wenna_posts):
    audit = wenna_posts("Dodging Osk: 7, 2, 10, 5, 3\n3. Close one.")
    assert [(action.dice, action.successes) for action in audit.posts[1].actions] == [((7, 2, 10, 5, 3), 3)]


def test_a_form_that_is_said_of_one_is_not_said_of_all(wenna_posts):
    audit = wenna_posts("Hello.\n=== Warden\n((Osk, you said that you would go in as yourself, so Homid.))")
    assert {each.name: each.form for each in (*audit.standings, *audit.onlookers)}["Wenna Birch"] == "crinos"


def test_willpower_that_adds_a_success_is_not_what_is_rolled(wenna_posts):
    audit = wenna_posts(
        "At Osk. [6 dice, 3 successes, and a Willpower makes 4. 7 plus 3 extra is 10, 5 agg]", "diceless"
    )
    assert ([kind for kind, *_ in rolls(audit)], audit.mistakes) == (["attack", "damage"], ())


@pytest.mark.parametrize("line", ["Initiative: 1d10 + 5 ⇒ (8) + 5 = 13", "Initiative: Rolled 1d10+5 : 8 + 5, total 13"])
def test_the_face_of_a_rollers_initiative_is_its_die(wenna_posts, line):
    assert [action.dice for action in wenna_posts(line).posts[1].actions] == [(8,)]


def test_a_link_in_talk_is_no_roll(wenna_posts):
    audit = wenna_posts("Claw at Osk: 6 dice, 3 successes\nSee https://example.org/map for the yard.", "diceless")
    assert [kind for kind, *_ in rolls(audit)] == ["attack"]
