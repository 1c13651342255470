"""Spirits, vampires, fomori, animals and extras, from one line of the Storyteller's."""

import pytest

from pbp.report.render import render
from pbp.rules.loading import load_rule_set
from tests.stage import claw, faces, staged

MURK = "Murk (Bane): Willpower 6, Rage 8, Gnosis 4, Essence 18"
VESNA = "Vesna (vampire): Str 3, Dex 3, Sta 4, Brawl 3, Dodge 2, Celerity 2, Fortitude 2, Blood 10"
SUMP = "Sump (fomor): Str 4, Dex 3, Sta 4, Brawl 3"
BITE = "Vesna attacks Wenna with bite: Dex 3 + Brawl 3 = 6 dice, 3 successes"


def clawed(target):
    """For 6 aggravated, unless they soak some."""
    return claw(target), f"{target} does not defend"


def test_a_spirit_attacks_with_willpower_and_damages_with_rage():
    fight = staged(MURK, "Murk attacks Wenna: declared", "Wenna does not defend")
    steps = [step.working for step in fight.audit.exchanges[0].steps]
    assert steps[:2] == ["Willpower 6, 3 successes", "Rage 8 + carry-over 2 = 10 dice, 5 successes"]
    assert (fight.wounds("Wenna"), fight.found) == ((0, 0, 2), [])


def test_a_spirit_soaks_with_willpower_and_loses_essence_with_no_penalty():
    fight = staged(MURK, *clawed("Murk"), "Murk attacks Osk: Willpower 6 = 6 dice, 3 successes")
    assert (fight["Murk"].essence, fight["Murk"].health, fight.found) == (15, "Essence 15/18", [])
    assert "[ ]" not in next(line for line in render(fight.audit, "text").splitlines() if "Essence 15/18" in line)


def test_a_spirit_pays_for_its_charms_and_is_out_at_no_essence():
    assert staged(MURK, "Murk spends 2 Essence")["Murk"].essence == 16
    spent = staged(MURK, "Ruling: Murk has 2 Essence", *clawed("Murk"))["Murk"]
    assert (spent.essence, spent.condition) == (0, "incapacitated")


def test_a_tally_of_essence_makes_a_spirit_of_one_with_no_stat_line():
    fight = staged("Wisp attacks Osk: 4 dice, 2 successes", "Wisp has: Essence 9 of 14")
    assert (fight["Wisp"].essence, fight["Wisp"].boxes, fight.mistakes) == (9, 14, [])


def test_a_spirit_buys_no_actions():
    assert staged(MURK, "Murk spends 1 Rage for actions").found == [(2, "notice", "action-count")]


def test_a_vampire_soaks_aggravated_with_fortitude_alone():
    assert staged(VESNA, *clawed("Vesna")).wounds("Vesna") == (0, 0, 5)
    with_stamina = staged(VESNA, claw("Vesna"), "Vesna soaks Wenna: Stamina 4 + Fortitude 2 = 6 dice, 3 successes")
    assert with_stamina.slips == [(3, "soak-form")]


def test_a_vampire_with_no_powers_given_is_only_asked_about():
    plain = "Vesna (vampire): Str 3, Dex 3, Sta 4, Brawl 3"
    fight = staged(plain, claw("Vesna"), "Vesna soaks Wenna: Stamina 4 = 4 dice, 2 successes")
    assert (fight.mistakes, (3, "unchecked", "soak-form") in fight.found) == ([], True)


def test_bullets_are_bashing_to_a_vampire_and_halved_after_the_soak():
    shot = "Wenna attacks Vesna with rifle: Dex 4 + Firearms 2 = 6 dice, 3 successes"
    assert staged(VESNA, shot, "Vesna does not defend").wounds("Vesna") == (1, 0, 0)
    assert staged(VESNA, f"{shot}, at the head", "Vesna does not defend").wounds("Vesna") == (0, 2, 0)


def test_celerity_gives_an_action_a_dot():
    assert staged(VESNA, "\n".join([BITE] * 3)).found == []
    slower = staged(VESNA.replace("Celerity 2", "Celerity 1"), "\n".join([BITE] * 3))
    assert [each[2] for each in slower.found] == ["action-count"]


def test_blood_is_counted_and_may_raise_a_trait():
    stronger = "Vesna spends 2 Blood\nVesna attacks Wenna with punch: Dex 5 + Brawl 3 = 8 dice, 4 successes"
    fight = staged(VESNA.replace("Celerity 2, ", ""), stronger)
    assert (fight["Vesna"].blood, fight.found) == (8, [])
    assert staged(VESNA.replace("Celerity 2, ", ""), stronger.partition("\n")[2]).slips == [(2, "trait-value")]


@pytest.mark.parametrize(
    "damage", [f"Str 3 + Potence 2 = 5 dice, {faces(5, 2)}", "Str 3 = 3 dice, faces 8 2 2, 3 successes"]
)
def test_potence_passes_as_dice_or_as_successes(damage):
    punch = f"Vesna attacks Wenna with punch: Dex 3 + Brawl 3 = 6 dice, {faces(6, 1)}\nVesna deals damage: {damage}"
    assert staged(f"{VESNA}, Potence 2", punch, rules="rolled").found == []


@pytest.mark.parametrize(
    ("powers", "levels"), [("", 5), (", Armored Skin", 3), (", Armored Hide", 3), (", armor 2", 4)]
)
def test_a_fomor_soaks_lethal_by_its_powers(powers, levels):
    cut = "Osk attacks Sump with sword: Dex 3 + Melee 3 = 6 dice, 3 successes"
    assert staged(SUMP + powers, cut, "Sump does not defend").wounds("Sump") == (0, levels + 1, 0)


def test_a_fomor_that_soaks_lethal_anyway_is_no_mistake_until_the_board_says_so():
    posts = SUMP + ", Extra Speed", claw("Sump"), "Sump soaks Wenna: Stamina 4 = 4 dice, 2 successes"
    assert staged(*posts).found == []
    assert staged(*posts, house={"creatures": {"fomor": {"may_not_soak": []}}}).slips == [(3, "soak-form")]


def test_regeneration_heals_a_level_a_round_and_only_once_if_it_is_posted():
    hurt = SUMP + ", Regeneration", "Ruling: Sump takes 3 lethal", "Round 2"
    assert staged(*hurt).wounds("Sump") == staged(*hurt, "Sump heals 1 lethal").wounds("Sump") == (0, 2, 0)


def test_a_black_spiral_is_hurt_by_silver_as_any_garou():
    cut = "Osk attacks Rust with klaive: Dex 3 + Melee 3 = 6 dice, 3 successes"
    assert staged("Rust: stock black spiral", cut, "Rust does not defend").wounds("Rust") == (0, 0, 6)


def test_extras_have_a_short_track():
    thugs = "Thugs 1-2 (human extras): Str 3, Dex 3, Sta 2, Brawl 2"
    punch = "Thug 1 attacks Osk with punch: Dex 3 + Brawl 2 - 3 wounds = 2 dice, 1 success"
    fight = staged(thugs, "Ruling: Thug 1 takes 2 bashing", punch, "Ruling: Thug 2 takes 4 lethal")
    assert (fight["Thug 1"].boxes, fight["Thug 1"].health, fight["Thug 2"].condition) == (3, "Crippled", "dead")
    assert {each[2] for each in fight.found} == {"ruling"}


def test_a_stat_line_may_give_its_own_number_of_boxes():
    assert staged(f"{SUMP}, 10 health", *clawed("Sump"))["Sump"].boxes == 10


@pytest.mark.parametrize("name", [name for name, enemy in load_rule_set("diceless").enemies.items() if enemy.stats])
def test_each_stock_enemys_declared_blow_is_worked_out(name):
    weapon = " with claw" if name in ("black spiral", "vampire") else ""
    fight = staged(f"Brutes 1-2: stock {name}", f"Brute 2 attacks Wenna{weapon}: declared", "Wenna does not defend")
    assert [sheet.unread for sheet in fight.audit.sheets if sheet.stock] == [(), ()]
    assert (fight.audit.exchanges[0].outcome, fight.mistakes) == ("landed", [])


def test_a_stock_enemy_takes_changes_and_a_board_adds_its_own():
    house = {"enemies": {"scarecrow": {"stats": "fomor, Str 4, Dex 2, Sta 3, Brawl 2", "wound_penalties": [0, 1]}}}
    (sheet,) = staged("((Straw: stock scarecrow, Str 6, sickle (Str+2 lethal)))", house=house).audit.sheets[2:]
    assert (sheet.name, sheet.traits["strength"], sheet.weapons[0].damage, sheet.unread) == ("Straw", 6, 2, ())
    assert staged("Straw: stock scarecrow", *clawed("Straw"), house=house)["Straw"].boxes == 3


def test_the_essence_of_a_spirit_with_no_stat_line_is_not_taken_for_health_boxes():
    fight = staged(*clawed("Murk"), "Murk soaks Wenna: 6 dice, 3 successes, takes 3", "Murk has: Essence 6")
    assert (fight.mistakes, fight["Murk"].unsure) == ([], True)
    assert [mark.verdict for mark in fight.audit.posts[-1].marks] == ["unchecked"]


def test_fortitude_is_never_said_to_want_activating():
    soak = "Vesna soaks Wenna: Stamina 4 + Fortitude 2 = 6 dice, 3 successes"
    sheetless, unlisted = (staged(line, *clawed("Vesna"), soak).said for line in ("", "Vesna: Str 3, Dex 3, Sta 4"))
    assert "Fortitude" not in sheetless
    assert "Vesna's sheet does not list Fortitude" in unlisted
