"""Holds, knockdowns, flanks, full defense, delays, aborts and pack tactics."""

import pytest

from tests.stage import claw, faces, staged

GRAPPLE = "Osk attacks Wenna with grapple: Str 8 + Brawl 3 = 11 dice, 6 successes"
HELD = "", GRAPPLE, "Wenna does not defend"
ROLLED_HOLD = "", f"Osk attacks Wenna with grapple: Str 8 + Brawl 3 = 11 dice, {faces(11, 3)}", "Wenna does not defend"
SWEPT = (
    "",
    f"Osk attacks Wenna with sweep: Dex 3 + Brawl 3 = 6 dice, difficulty 8, {faces(6, 2)}",
    "Wenna does not defend",
)


def osk_claws(difficulty, note=""):
    return f"Osk attacks Wenna with claw: Dex 3 + Brawl 3 = 6 dice, difficulty {difficulty}, {faces(6, 2)}{note}"


def escape(successes):
    return f"Wenna tries to break free: Str 7 + Brawl 3 = 10 dice, {faces(10, successes)}"


def test_a_grapple_that_lands_holds_and_one_that_is_dodged_does_not():
    assert (staged(*HELD)["Wenna"].states, staged(*HELD).wounds("Wenna")) == (("held by Osk",), (0, 0, 0))
    dodged = staged(*ROLLED_HOLD[:2], f"Wenna dodges Osk: 6 dice, {faces(6, 3)}", rules="rolled")
    assert dodged["Wenna"].states == ()


def test_a_clinch_does_strength_damage_in_later_rounds_with_no_attack():
    squeeze = "Osk damages Wenna: Str 8 = 8 dice, 4 successes"
    fight = staged(*HELD, "Round 2", squeeze, "Round 3", squeeze, "Round 4")
    assert (sum(fight.wounds("Wenna")), fight.found) == (2, [])


@pytest.mark.parametrize("grip", ["Osk rolls", "Osk attacks Wenna with grapple"])
@pytest.mark.parametrize(("successes", "states"), [(4, ()), (3, ("held by Osk",))])
def test_breaking_free_is_a_resisted_roll(grip, successes, states):
    resisted = f"{grip}: Str 8 + Brawl 3 = 11 dice, {faces(11, 3)}"
    fight = staged(*ROLLED_HOLD, escape(successes), resisted, rules="rolled")
    assert (fight["Wenna"].states, fight.found) == (states, [])


def test_with_halving_the_holders_side_is_worked_out():
    weak = "Wenna tries to break free: Str 7 + Brawl 3 = 10 dice, 5 successes"
    assert staged(*HELD, weak)["Wenna"].states == ("held by Osk",)
    assert staged(*HELD, "Ruling: Osk takes 6 lethal", weak)["Wenna"].states == ()
    assert staged(*HELD, weak.replace("10 dice, 5", "11 dice, 6")).slips == [(4, "pool-total")]


@pytest.mark.parametrize(
    "end", ["Wenna gets free", "Osk gets free", "Ruling: Osk is out of the fight", "Ruling: new scene"]
)
def test_a_hold_ends(end):
    assert (staged(*HELD)["Wenna"].states, staged(*HELD, end)["Wenna"].states) == (("held by Osk",), ())


def test_one_who_is_knocked_down_is_easier_to_hit_until_they_stand():
    down = staged(*SWEPT, "Round 2", osk_claws(4), rules="rolled")
    assert (down["Wenna"].states, down.found) == (("knocked down",), [])
    assert staged(*SWEPT, "Wenna stands up", "Round 2", osk_claws(4), rules="rolled").slips == [(6, "difficulty")]


def test_getting_up_may_be_one_part_of_a_split():
    turn = f"Wenna splits into 2\nWenna stands up\nWenna attacks Osk with claw: 7 - 3 split = 4 dice, {faces(4, 1)}"
    assert staged(*SWEPT, turn, rules="rolled").found == []


@pytest.mark.parametrize(("note", "easiest"), [("", 6), (", from the flank", 5), (", from behind", 4)])
def test_flank_and_rear_lower_the_difficulty(note, easiest):
    assert staged("", osk_claws(easiest, note), rules="rolled").found == []
    assert staged("", osk_claws(easiest - 1, note), rules="rolled").slips == [(2, "difficulty")]


def test_or_they_add_dice():
    assert staged("", "Wenna attacks Osk with claw: Dex 4 + Brawl 3 + 2 = 9 dice, 5 successes, from behind").found == []


def test_full_defense_allows_any_number_of_defenses_at_a_die_less_each():
    blows = "\n".join(f"Thug {n} attacks Wenna with punch: 4 dice, 2 successes" for n in (1, 2, 3))
    dodges = (f"Wenna dodges Thug {n}: {7 - n} dice, {(8 - n) // 2} successes" for n in (1, 2, 3))
    fight = staged(blows, "\n".join(("Wenna goes on full defense", *dodges)))
    assert ([each for each in fight.found if each[0] == 2], fight["Wenna"].states) == ([], ("on full defense",))
    assert staged("", "Wenna goes on full defense", claw("Osk")).found == [(3, "notice", "cannot-act")]
    assert staged("", "Wenna goes on full defense", "Round 2", claw("Osk")).found == []


def test_one_who_delays_acts_last():
    order = "Order of play is Wenna then Osk", "Wenna rolls initiative: 3 + 4 = 7", "Osk rolls initiative: 2 + 3 = 5"
    fight = staged(*order, "Wenna delays")
    assert (fight.audit.to_act, fight["Wenna"].states) == (("Osk", "Wenna"), ("delaying",))


def test_an_abort_gives_up_the_declared_attack():
    dodge = "Osk dodges Wenna: Dex 3 + Dodge 1 = 4 dice, 2 successes, aborted"
    fight = staged("", "Osk attacks Wenna with claw: declared", claw("Osk"), dodge, "Round 2")
    assert (fight.wounds("Wenna"), fight.found) == ((0, 0, 0), [])


@pytest.mark.parametrize(
    ("before", "difficulty", "found"),
    [
        ("", 7, []),
        ("", 6, ["notice"]),
        ("", 5, ["mistake"]),
        ("Wenna spends 1 Willpower to abort\n", 6, []),
        ("Wenna uses Lightning Reflexes\n", 6, []),
    ],
)
def test_an_abort_costs_a_point_of_difficulty_or_of_willpower(before, difficulty, found):
    dodge = f"{before}Wenna dodges Osk: 6 dice, difficulty {difficulty}, {faces(6, 1)}, aborted"
    assert [each[1] for each in staged("", osk_claws(6), dodge, rules="rolled").found] == found


def test_fur_gnarl_strips_soak_dice():
    gnarl = "Wenna attacks Sump with fur gnarl: Dex 4 + Brawl 3 = 7 dice, 4 successes"
    bite = "Osk attacks Sump with punch: Dex 3 + Brawl 3 = 6 dice, 3 successes"
    soak = "Sump does not defend\nSump soaks Osk: Stamina 5 - 2 = 3 dice, 2 successes"
    sump = "Sump (fomor): Str 4, Dex 3, Sta 5, Brawl 3"
    fight = staged(sump, gnarl, "Sump does not defend", bite, soak)
    assert (fight.found, fight["Sump"].states) == ([], ("gnarled",))


def test_a_pack_tactic_needs_its_numbers():
    harry = "Wenna attacks Sump with harrying: Dex 4 + Athletics 2 = 6 dice, 3 successes"
    assert staged("Sump (fomor): Str 4, Dex 3, Sta 5", harry).found == [(2, "notice", "action-count")]


@pytest.mark.parametrize(
    "move",
    [
        "Osk steps sideways: Gnosis 3, 2 successes",
        "Osk attacks Wenna with wishbone: Dex 3 + Brawl 3 = 6 dice, 3 successes",
    ],
)
def test_a_frenzy_bars_stepping_sideways_and_pack_tactics(move):
    assert (staged("", move).slips, staged("Ruling: Osk frenzies", move).slips) == ([], [(2, "frenzy-action")])


def test_a_fox_frenzy_puts_them_in_lupus_and_old_figures_are_no_mistake():
    fox = "Ruling: Wenna is in a fox frenzy"
    assert staged(fox)["Wenna"].form == "lupus"
    assert staged(fox, claw("Osk", dexterity=5)).mistakes == staged(fox, claw("Osk")).mistakes == []


@pytest.mark.parametrize("weapon", ["flamethrower", "molotov", "fire", "taser"])
def test_armor_does_not_soak_a_weapon_that_burns_or_shocks(weapon):
    blow = f"Grub attacks Osk with {weapon}: 4 dice, 2 successes\nGrub deals damage: 8 dice, 4 successes"
    soak = "Osk soaks Grub: Stamina 6 + armor 2 = 8 dice, 4 successes"
    assert staged(blow, soak, osk="Armor: 2").slips == [(2, "soak-armor")]
