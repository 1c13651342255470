"""Totems, merits, flaws and Gifts: what a sheet adds to a character, and what a Gift does to another."""

import pytest

from pbp.rules.loading import load_rule_set
from pbp.sheets.lines import understood
from tests.stage import claw, faces, sheets, staged

FENRIS = "Totem: Fenris (+1 Dexterity)"
SUMP = "Sump (fomor): Str 4, Dex 3, Sta 4, Brawl 3, Rage 4, Willpower 4"


@pytest.mark.parametrize("totem", [FENRIS, "Totem: Great Fenris", "Totem: Heron (Dex +1)"])
@pytest.mark.parametrize("pool", ["Dex 5 + Brawl 3", "Dex 4 + Brawl 3 + totem 1", "Dex 4 + 1 + Brawl 3", "5 + 3"])
def test_a_totems_dot_passes_however_it_is_written(totem, pool):
    assert staged("", f"Wenna attacks Osk with claw: {pool} = 8 dice, 4 successes", wenna=totem).found == []


def test_it_passes_left_out_and_is_a_mistake_twice_over():
    assert staged("", claw("Osk"), wenna=FENRIS).found == []
    assert staged("", claw("Osk", dexterity=6), wenna=FENRIS).slips == [(2, "trait-value")]


def test_a_slip_beside_it_is_named_for_what_it_is():
    fight = staged("Ruling: Wenna takes 2 aggravated", claw("Osk", dexterity=5), wenna=FENRIS)
    assert fight.slips == [(2, "wound-penalty")]


def test_it_does_not_cover_for_another_part_that_is_one_too_many():
    blow = claw("Osk") + "\nWenna deals damage: Str 7 + claw 1 + carry 4 = 12 dice, 6 successes"
    assert staged("", blow, wenna="Totem: Bear").slips == [(2, "carry-over")]


def test_it_counts_in_initiative_and_in_what_pbp_works_out():
    posts = "Wenna rolls initiative: Wits 3 + Dex 5 = 8", "Wenna attacks Osk with claw: declared"
    fight = staged("", *posts, wenna=FENRIS)
    assert (fight.found, fight.audit.posts[2].actions[0].resolved_pool) == ([], 8)


@pytest.mark.parametrize(
    ("line", "boxes", "penalty"), [("Merits: Huge Size", 8, 0), ("", 7, 1), ("Deformity: weak immune system", 6, 1)]
)
def test_the_health_track_follows_the_sheet(line, boxes, penalty):
    fight = staged("Ruling: Wenna takes 2 aggravated", "Wenna attacks Osk with claw: declared", wenna=line)
    assert (fight["Wenna"].boxes, fight.audit.posts[1].actions[0].resolved_pool) == (boxes, 7 - penalty)


def test_a_deformitys_soak_stacks_with_a_gifts():
    ward = "Osk uses Troll Skin: Stamina 6 = 6 dice, 3 successes"
    soak = "Osk soaks Wenna: Stamina 6 + Troll Skin 3 + hide 1 = 10 dice, 5 successes"
    assert staged("", ward, claw("Osk"), soak, osk="Deformity: Tough Hide").found == []


def test_a_flaws_difficulty_needs_no_excuse():
    roll = f"Wenna attacks Osk with claw: Dex 4 + Brawl 3 = 7 dice, difficulty 7, {faces(7, 2)}"
    assert staged("", roll, rules="rolled").found == [(2, "notice", "difficulty")]
    assert staged("", roll, rules="rolled", wenna="Deformity: Hunchback").found == []


def test_a_board_adds_a_merit_in_its_settings_alone():
    bite = "Wenna attacks Osk with bite: 7 dice, 4 successes\nWenna deals damage: 7 + 1 + 3 + 2 = 13 dice, 7 successes"
    house = {"modifiers": {"Iron Jaw": {"weapons": "bite", "damage": 2}}}
    assert staged("", bite, wenna="Merits: Iron Jaw", house=house).found == []
    assert staged("", bite, house=house).slips == [(2, "damage-pool")]


def test_an_unknown_merit_is_taken_as_posted_and_asked_about_once():
    quick = claw("Osk", dexterity=5)
    fight = staged("", quick, "Round 2", quick, "Round 3", quick, wenna="Merits: Quicksilver Blood")
    assert (fight.mistakes, sum(each.question is not None for each in fight.audit.findings)) == ([], 1)
    assert staged("", claw("Osk"), wenna="Merits: Quicksilver Blood").found == []


@pytest.mark.parametrize("line", ["Flaws: Cursed Luck", "Merits: Ambidextrous"])
def test_what_could_give_no_dice_excuses_none(line):
    assert staged("", claw("Osk", dexterity=5), wenna=line).slips == [(2, "trait-value")]


def test_an_unknown_gift_is_reported_once_and_one_that_changes_nothing_never():
    twice = "", "Wenna uses Moth Wing", "Round 2", "Wenna uses Moth Wing"
    assert staged(*twice, wenna="Gifts: Moth Wing").found == [(2, "unchecked", "missing-fact")]
    assert staged("", "Wenna uses hares leap", "Wenna has: Gnosis 3 of 4", wenna="Gifts: hares leap").found == []


def test_the_sheet_says_what_each_thing_comes_to():
    wenna = sheets(f"{FENRIS}\nMerits: Huge Size, Ambidextrous, Quicksilver Blood")[0]
    lines = understood(wenna, load_rule_set("diceless"))
    assert lines["Totem"] == ["Fenris (+1 Dexterity) [+1 Dexterity]"]
    assert [line.partition("[")[2] for line in lines["Merits"]] == [
        "+1 health box]",
        "changes no figure]",
        "no rule for it]",
    ]


def test_a_healing_gift_heals_its_target_once_however_often_it_is_told():
    touch = "Wenna uses Mother's Touch on Osk: Intelligence 3 + Medicine 3 = 6 dice, 3 successes"
    hurt = "Ruling: Osk takes 6 aggravated", touch
    assert staged(*hurt).wounds("Osk") == staged(*hurt, "Osk heals 3").wounds("Osk") == (0, 0, 3)


def test_a_gift_that_is_declared_and_then_rolled_is_paid_for_and_felt_once():
    roll = "Wenna uses Mother's Touch on Osk: Intelligence 3 + Medicine 3 = 6 dice, 3 successes"
    fight = staged("Ruling: Osk takes 6 aggravated", "Wenna uses Mother's Touch on Osk", roll)
    assert (fight["Wenna"].gnosis, fight.wounds("Osk")) == (3, (0, 0, 3))


def test_a_talen_heals_whoever_takes_it():
    assert staged("Ruling: Wenna takes 5 aggravated", "Wenna uses Gaia's Breath").wounds("Wenna") == (0, 0, 1)


def test_a_curse_drains_its_target_and_not_its_user():
    calm = "Wenna uses Calm on Osk: Charisma 2 + Empathy 2 = 4 dice, 2 successes"
    fight = staged("", calm, wenna="Gifts: Calm")
    assert (fight["Osk"].rage, fight["Wenna"].rage, fight["Wenna"].gnosis) == (4, 5, 3)


def test_a_gift_takes_dice_from_its_target_for_its_turns():
    wind = "Wenna uses Cutting Wind on Osk: Dex 4 + Occult 3 = 7 dice, 4 successes"
    weaker = "Osk attacks Wenna with claw: Dex 3 + Brawl 3 - 2 = 4 dice, 2 successes"
    assert staged("", wind, weaker).found == []
    assert [each[0] for each in staged("", wind, "Round 2", "Round 3", "Round 4", weaker).found] == [6]


def test_a_gift_whose_roll_is_an_attack_wounds():
    fight = staged("", "Wenna uses Wasp Talons on Osk: Dex 4 + Brawl 3 = 7 dice, 4 successes", "Osk does not defend")
    assert (fight.wounds("Osk"), fight["Wenna"].rage, fight.found) == ((0, 0, 3), 4, [])


@pytest.mark.parametrize(("kind", "passes"), [("melee", True), ("natural", False)])
def test_a_merit_may_apply_to_a_whole_kind_of_weapon(kind, passes):
    fight = staged(
        "",
        "Wenna attacks Osk with flail: Dex 4 + Melee 2 = 6 dice, 3 successes\n"
        "Wenna damages Osk with flail: 12 dice, 6 successes",
        wenna="Merits: Iron Thews\nWeapons: flail (Str+2 lethal)",
        house={"modifiers": {"Iron Thews": {"weapons": kind, "damage": 1}}},
    )
    assert (fight.audit.findings == ()) is passes
