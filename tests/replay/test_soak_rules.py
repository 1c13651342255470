"""soak-form, soak-silver, soak-armor, soak-stacking, armor-wear, damage-taken and status."""

import pytest

from pbp.model.board import Ruling
from pbp.model.sheet import SheetArmor
from tests.replay.table import (
    P,
    T,
    Y,
    act,
    attack,
    damage,
    diceless,
    gift,
    hazard,
    marker,
    mistake,
    notice,
    play,
    roll,
    rolled,
    ruled,
    soak,
    spend,
    takes,
    tally,
)

VEST = {"armor": SheetArmor("vest", 2)}
HOMID = {"form": "homid"}
LUNA = gift("luna's armor", T, pool=8, got=4)
TROLL = gift("troll skin", T, pool=8, got=4)


@pytest.mark.parametrize("kind", ["lethal", "aggravated"])
def test_diceless_breed_form_has_no_stamina_against_worse_than_bashing(kind):
    fight = diceless(hazard(T, 4, kind), [soak(sta=3, got=2), takes(T, 2)], t=HOMID)
    assert fight.found == [mistake(3, "soak-form", 3, 0)]
    assert f"In Homid, Torvald cannot soak {kind} damage with Stamina" in fight.said
    assert sum(fight.wounds(T)) == 4


@pytest.mark.parametrize("kind", ["bashing", "lethal", "aggravated"])
def test_rolled_breed_form_may_soak_anything_under_some_reading(kind):
    fight = rolled(hazard(T, 4, kind), [soak(sta=3, **roll(2, 3)), takes(T, 2)], t=HOMID)
    assert (fight.found, sum(fight.wounds(T))) == ([], 2)


def test_pbps_own_reading_gives_rolled_breed_form_no_soak_against_aggravated():
    assert rolled(hazard(T, 4, "aggravated"), t={"form": "homid", **VEST}).waiting == [(T, "soak", 2, 6)]


def test_a_metis_soaks_in_breed_form():
    assert diceless(hazard(T, 4, "aggravated"), t={"breed": "metis"}).wounds(T) == (0, 0, 1)


def test_a_mortal_soaks_only_bashing_with_stamina():
    assert rolled(hazard(P, 3, "bashing"), soak(P, sta=3, **roll(2, 3))).wounds(P) == (1, 0, 0)
    fight = rolled(hazard(P, 3, "lethal"), soak(P, sta=3, **roll(2, 3)))
    assert (fight.found, fight.wounds(P)) == ([mistake(3, "soak-form", 3, 0)], (0, 3, 0))


def test_other_creatures_soak_as_the_posts_say():
    fight = rolled(hazard(P, 3, "aggravated"), soak(P, sta=3, **roll(2, 3)), p={"nature": "other"})
    assert (fight.found, fight.wounds(P)) == ([], (0, 0, 1))


@pytest.mark.parametrize("rules", ["diceless", "rolled"])
def test_a_crinos_has_no_stamina_against_silver(rules):
    fight = play(
        rules, [attack(weapon="klaive", **roll(1, 6)), damage(**roll(4, 9))], [soak(sta=6, **roll(3, 6)), takes(T, 1)]
    )
    assert (fight.found, fight.wounds(T)) == ([mistake(3, "soak-silver", 6, 0)], (0, 0, 4))
    assert "cannot soak silver" in fight.said


@pytest.mark.parametrize(("what", "found"), [("bat", []), ("knife", [mistake(3, "soak-silver", 3, 0)])])
def test_diceless_breed_form_soaks_only_blunt_silver(what, found):
    assert diceless(attack(P, T, what, notes="silver"), soak(sta=3, got=2), t=HOMID).found == found


def test_lunas_armor_soaks_silver_and_troll_skin_does_not():
    silver = hazard(T, 4, "aggravated", notes="silver")
    assert diceless(LUNA, silver, soak(luna=4, got=2)).wounds(T) == (0, 0, 2)
    fight = diceless(TROLL, silver, soak(troll=4, got=2))
    assert (fight.found, fight.wounds(T)) == ([mistake(4, "soak-silver", 4, 0)], (0, 0, 4))


def test_rolled_armor_meets_silver_or_nothing_does():
    silver = hazard(T, 4, "aggravated", notes="silver")
    assert rolled(silver, t=VEST).waiting == [(T, "soak", 2, 6)]
    assert rolled(silver, [soak(armor=2, **roll(2, 2)), takes(T, 2)], t=VEST).found == []
    fight = rolled(silver, takes(T, 4), t=VEST)
    assert (fight.mistakes, fight.wounds(T)) == ([], (0, 0, 4))


@pytest.mark.parametrize("cause", ["fire", "electricity", "poison", "disease", "suffocation"])
def test_armor_is_no_use_against_the_last_row(cause):
    fight = diceless(hazard(T, 5, "aggravated", cause), [soak(sta=6, armor=2, pool=8, got=4), takes(T, 1)], t=VEST)
    assert (fight.found, fight.wounds(T)) == ([mistake(3, "soak-armor", 8, 6)], (0, 0, 2))
    assert f"Armor does not soak {cause}" in fight.said


def test_a_called_shot_passes_armor_once_it_is_ruled_to():
    ruling, soaked = act("ruling", ruling=Ruling("ignores-armor", "2")), soak(sta=6, armor=2, pool=8, got=4)
    assert diceless(attack(), ruling, soaked, t=VEST).mistakes == [mistake(4, "soak-armor", 8, 6)]
    late = diceless(attack(), soaked, ruling, t=VEST)
    assert (late.mistakes, late.wounds(T)) == ([], (0, 0, 3))


def test_soak_gifts_do_not_stack():
    start = (LUNA, marker(2), TROLL, hazard(T, 7, "lethal"))
    assert diceless(*start, soak(sta=6, troll=4, pool=10, got=5)).found == []
    fight = diceless(*start, [soak(sta=6, luna=4, troll=4, pool=14, got=7), takes(T, 0)])
    assert (fight.found, fight.wounds(T)) == ([mistake(6, "soak-stacking", 14, 10)], (0, 2, 0))
    assert "do not stack" in fight.said


def test_a_soak_gift_gives_a_die_a_success():
    assert diceless(LUNA, hazard(T, 7, "lethal"), soak(sta=6, luna=8, pool=14, got=7)).found == [
        mistake(4, "soak-stacking", 14, 10)
    ]


@pytest.mark.parametrize(("stamina", "got"), [(6, 4), (3, 3)])
def test_a_soak_gift_rolls_the_forms_stamina_or_homids(stamina, got):
    cast = gift("luna's armor", T, sta=stamina, survival=2, pool=stamina + 2, got=got)
    assert diceless(cast, hazard(T, 7, "lethal"), soak(sta=6, luna=got, pool=6 + got, got=5)).found == []


@pytest.mark.parametrize(("levels", "armor"), [(6, 2), (7, 1)])
def test_armor_loses_a_die_when_more_get_through_than_it_has(levels, armor):
    assert diceless(hazard(T, levels, "bashing"), t=VEST)[T].armor == armor


def test_using_worn_armor_whole_is_one_mistake():
    first = (hazard(T, 7, "bashing"), [soak(pool=8, got=4), takes(T, 3)], marker(2), hazard(T, 5, "bashing"))
    fight = diceless(*first, [soak(sta=6, armor=2, pool=8, got=4), takes(T, 1)], t=VEST)
    assert fight.found == [mistake(6, "armor-wear", 2, 1)]
    assert "worn to 1, not 2" in fight.said


@pytest.mark.parametrize("armor", [2, 1])
def test_armor_that_was_not_in_the_soak_may_wear_or_not(armor):
    burn = (hazard(T, 6, "aggravated", "fire"), [soak(sta=6, got=3), takes(T, 3)])
    assert diceless(*burn, t=VEST)[T].armor == 2
    assert diceless(*burn, tally(T, armor=armor), t=VEST).found == []


def test_rolled_armor_does_not_wear():
    assert rolled(hazard(T, 6, "bashing"), soak(**roll(0, 8)), t=VEST)[T].armor == 2


@pytest.mark.parametrize("tallied", [2, 3])
def test_the_wound_is_damage_less_soak_and_a_tally_may_follow_either(tallied):
    fight = rolled(hazard(T, 5, "lethal"), [soak(**roll(2, 6)), takes(T, 2)], tally(T, lethal=tallied))
    assert (fight.found, fight.wounds(T)) == ([mistake(3, "damage-taken", 2, 3)], (0, 3, 0))
    assert fight.said == "5 damage less 2 soaked is 3: Torvald takes 3, not 2."


def test_a_wound_is_never_below_zero():
    fight = rolled(hazard(T, 1, "lethal"), [soak(**roll(4, 6)), takes(T, 0)], t={"wounds": {"lethal": 1}})
    assert (fight.found, fight.wounds(T)) == ([], (0, 1, 0))


def test_rolled_silver_does_at_least_a_level():
    fight = rolled(hazard(T, 2, "aggravated", notes="silver"), [soak(**roll(3, 3)), takes(T, 0)], t=HOMID)
    assert (fight.found, fight.wounds(T)) == ([mistake(3, "damage-taken", 0, 1)], (0, 0, 1))
    assert "silver always does at least 1" in fight.said


def test_a_first_tally_sets_the_record():
    fight = diceless(tally(rage=2, gnosis=1, lethal=2), attack(pool=6))
    assert (fight.found, fight[Y].rage, fight[Y].gnosis, fight[Y].lethal) == ([], 2, 1, 2)


@pytest.mark.parametrize("later", [3, 2])
def test_a_wrong_tally_is_one_mistake(later):
    fight = diceless(spend("gnosis", 1), tally(gnosis=4), marker(2), [spend("gnosis", 1), tally(gnosis=later)])
    assert (fight.found, fight[Y].gnosis) == ([mistake(3, "status", 4, 3)], 2)
    assert fight.said == "Ysolde has 3 Gnosis left, not 4."


@pytest.mark.parametrize(("rage", "found"), [(4, []), (5, [notice(3, "status")]), (3, [mistake(3, "status", 3, 4)])])
def test_more_rage_than_the_record_is_a_notice(rage, found):
    assert diceless(spend("rage", 1, "action"), tally(rage=rage)).found == found


def test_a_tally_of_wounds_matches_the_record():
    fight = diceless(attack(), ruled("takes", Y, levels=3, damage_type="lethal"), tally(lethal=1))
    assert (fight.found, fight.wounds(Y)) == ([mistake(4, "status", 1, 3)], (0, 3, 0))


def test_a_tally_that_follows_a_forbidden_soak_is_no_new_mistake():
    fight = diceless(
        hazard(T, 4, "lethal"),
        soak(sta=3, got=2),
        marker(2),
        [tally(T, lethal=2), attack(T, Y, "punch", pool=3)],
        t=HOMID,
    )
    assert fight.slips == [(3, "soak-form")]


def test_stamina_against_silver_with_no_attacker_is_a_mistake():
    assert diceless(hazard(T, 4, "aggravated", notes="silver"), soak(sta=6, got=3)).found == [
        mistake(3, "soak-silver", 6, 0)
    ]
