"""What the totems, merits, powers and fetishes on a sheet come to."""

import pytest

from pbp.model.sheet import Sheet, SheetFeature, SheetWeapon
from pbp.rules.features import creature_of, health_levels, power_of, standing_powers, unknown_features
from pbp.rules.homid import with_homid_ratings
from pbp.rules.loading import load_rule_set
from pbp.rules.ruleset import Power, loosely

RULES = load_rule_set("rolled")
USUAL = health_levels(RULES, None)


def feature(kind, name, rating=None, **bonuses):
    return SheetFeature(kind, name, name, rating, bonuses)


def sheet(*features, **more):
    return Sheet("Wenna", features=features, **more)


def power(kind, name, **bonuses):
    return power_of(RULES, sheet(), feature(kind, name, **bonuses))


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Luna’s Armour", "lunas armor"),
        ("LUNA'S  ARMOR", "lunas armor"),
        (" Body-Barbs ", "body barb"),
        ("razor_claws", "razor claw"),
    ],
)
def test_a_name_is_matched_whatever_its_case_spelling_or_number(written, plain):
    assert loosely(written) == plain


@pytest.mark.parametrize(
    ("kind", "written", "row"),
    [
        ("merit", "huge size", "Huge Size"),
        ("deformity", "No Tail", "Tailless"),
        ("totem", "Great Fenris", "Fenris"),
        ("power", "Fortitude", "Fortitude"),
        ("power", "Armor", "Armor Charm"),
        ("fetish", "fang dagger", "Fang Dagger"),
        ("talen", "Bane Arrow", "Bane Arrows"),
        ("gear", "Gaia's Breath", "Gaia's Breath"),
    ],
)
def test_a_feature_is_found_in_the_rules_by_any_of_its_names(kind, written, row):
    assert power(kind, written) is {**RULES.powers, **RULES.modifiers}[row.lower()]


def test_only_a_totem_is_a_totem_and_only_a_totem_is_given_a_title():
    assert [power("merit", "Bear"), power("totem", "Huge Size"), power("merit", "Great Metamorph")] == [None] * 3


def test_a_feature_that_neither_the_rules_nor_the_sheet_explain_is_unknown():
    odd = feature("merit", "Moon-Touched")
    assert unknown_features(RULES, sheet(feature("totem", "Bear"), odd, feature("totem", "Elk", wits=1))) == [odd]


def test_the_sheets_own_figures_explain_a_feature_that_the_rules_lack():
    assert power("totem", "Elk", wits=1, soak=2) == Power("Elk", "totem", lasts="always", traits={"wits": 1}, soak=2)
    assert power("merit or flaw", "Burly", strength=1).kind == "merit"


def test_a_power_that_the_rules_lack_lasts_always():
    assert power("power", "Bone Plates", soak=2).lasts == "always"


def test_plain_gear_and_a_fetish_that_is_listed_as_a_weapon_do_nothing_more():
    assert power("gear", "Rope") == Power("Rope", "merit", lasts="always")
    armed = sheet(weapons=(SheetWeapon("ash spear"),))
    assert power_of(RULES, armed, feature("fetish", "Ash-Spear")) == Power("Ash-Spear", "fetish", lasts="always")
    assert power_of(RULES, armed, feature("fetish", "Ash Drum")) is None


def test_the_sheets_figures_replace_the_rules_own():
    fenris, fortitude = power("totem", "Fenris", dexterity=1), power("power", "Fortitude", soak=3)
    assert (fenris.traits, fenris.one_of) == ({"dexterity": 1}, ())
    assert (fortitude.soak, fortitude.per) == (3, "use")


def test_a_soak_that_the_sheet_does_not_give_stays_as_the_rules_have_it():
    assert power("deformity", "Tough Hide", stamina=1).soak == 1


def test_with_figures_on_the_sheet_a_talen_lasts_always_and_a_power_must_still_be_used():
    assert (power("talen", "Moon Sign", wits=1).lasts, power("power", "Armor", soak=2).lasts) == ("always", "scene")


def test_what_lasts_always_is_part_of_the_character_with_its_dots():
    wenna = sheet(
        feature("power", "Fortitude", 2),
        feature("power", "Blast"),
        feature("merit", "Moon-Touched"),
        feature("fetish", "Ash Spear"),
        gifts=("Razor Claws", "Spirit of the Fray"),
        weapons=(SheetWeapon("fang dagger"), SheetWeapon("ash spear")),
    )
    found = [(each.name, dots) for each, dots in standing_powers(RULES, wenna)]
    assert found == [("Spirit of the Fray", None), ("Fang Dagger", None), ("Fortitude", 2), ("Ash Spear", None)]


def test_a_creature_is_what_its_sheet_says():
    assert creature_of(RULES, sheet(creature="vampire")) == RULES.creatures["vampire"]
    assert [creature_of(RULES, sheet()), creature_of(RULES, None)] == [None, None]


def test_a_merit_or_a_deformity_adds_or_takes_a_box():
    huge, weak = feature("merit", "Huge Size"), feature("deformity", "Weak Immune System")
    found = [health_levels(RULES, sheet(*features)) for features in ([], [huge], [weak], [huge, weak])]
    assert found == [USUAL, USUAL.with_more(1), USUAL.with_more(-1), USUAL]


def test_a_stock_enemy_has_its_own_track_if_it_is_given_one():
    assert health_levels(RULES, sheet(stock="thug")).penalties == (1, 3)
    assert health_levels(RULES, sheet(stock="guard dog")) == USUAL


def test_a_stat_lines_health_gives_the_number_of_boxes_but_not_their_penalties():
    found = [health_levels(RULES, sheet(nature="mortal", stats={"health": boxes})) for boxes in (5, 7, 10)]
    assert [(len(each.names), each.settled) for each in found] == [(5, False), (7, True), (10, False)]


def test_a_garou_has_the_usual_boxes_whatever_the_sheet_calls_health():
    assert health_levels(RULES, sheet(stats={"health": 5})) == USUAL


@pytest.mark.parametrize(("stats", "boxes"), [({"essence": 12, "health": 9}, 12), ({"health": 9}, 9), ({}, 7)])
def test_a_spirit_has_its_essence_or_its_health_or_else_the_sum_of_its_points(stats, boxes):
    spirit = sheet(creature="spirit", stats=stats, traits={"rage": 4, "gnosis": 3, "wits": 2})
    assert len(health_levels(RULES, spirit).names) == boxes


def test_a_spirit_counts_its_essence_down_with_no_penalty_and_has_at_least_one_box():
    levels = health_levels(RULES, sheet(creature="spirit", stats={"essence": 2}))
    assert (levels.names, levels.penalties) == (("Essence 1/2", "Essence 0/2"), ())
    assert len(health_levels(RULES, sheet(creature="spirit")).names) == 1


def test_homid_ratings_are_worked_back_from_another_form_unless_given_or_below_one():
    crinos = {"crinos": {"strength": 5, "dexterity": 4, "stamina": 3}}
    found = with_homid_ratings(sheet(traits={"dexterity": 2}, form_traits=crinos), RULES.forms)
    assert found.traits == {"strength": 1, "dexterity": 2}
