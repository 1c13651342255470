"""The soak table, whole."""

import pytest

from pbp.model.game import DAMAGE_TYPES, FORMS
from pbp.rules.loading import load_rule_set
from pbp.rules.ruleset import Creature, Power
from pbp.rules.soak import (
    Harm,
    armor_soaks,
    creature_soaks,
    gift_soaks,
    lets_stamina_soak,
    levels_taken,
    stamina_soaks,
    worn_armor,
)

DICELESS, ROLLED = load_rule_set("diceless"), load_rule_set("rolled")
BLOWS = {
    "bashing": Harm("bashing"), "lethal": Harm("lethal"), "aggravated": Harm("aggravated"),
    "silver": Harm("aggravated", silver=True), "blunt silver": Harm("aggravated", silver=True, blunt=True),
}  # fmt: skip
READINGS = {"y": (True,), "n": (False,), "?": (False, True)}
# A letter for each form from Homid to Lupus, for a homid, a metis and a lupus.
STAMINA = [
    (DICELESS, "bashing", "yyyyy yyyyy yyyyy"),
    (DICELESS, "lethal", "nyyyy yyyyy yyyyn"),
    (DICELESS, "aggravated", "nyyyy yyyyy yyyyn"),
    (DICELESS, "silver", "nnnnn nnnnn nnnnn"),
    (DICELESS, "blunt silver", "ynnnn nnnnn nnnny"),
    (ROLLED, "bashing", "yyyyy yyyyy yyyyy"),
    (ROLLED, "lethal", "yyyyy yyyyy yyyyy"),
    (ROLLED, "aggravated", "?yyyy yyyyy yyyy?"),
    (ROLLED, "silver", "ynnnn nnnnn ynnny"),
    (ROLLED, "blunt silver", "ynnnn nnnnn ynnny"),
]


@pytest.mark.parametrize(("rules", "blow", "row"), STAMINA)
def test_where_a_garou_soaks_with_stamina(rules, blow, row):
    found = [
        stamina_soaks(rules.switches, BLOWS[blow], breed, form)
        for breed in ("homid", "metis", "lupus")
        for form in FORMS
    ]
    assert found == [READINGS[letter] for letter in row.replace(" ", "")]


@pytest.mark.parametrize("rules", [DICELESS, ROLLED])
def test_a_mortal_soaks_only_bashing_with_stamina(rules):
    assert [name for name, blow in BLOWS.items() if True in stamina_soaks(rules.switches, blow, None, None)] == [
        "bashing"
    ]


def test_a_creature_soaks_what_it_lists_and_where_the_books_differ_either_way_passes():
    plain, disputed = Creature("ghast"), Creature("ghast", may_soak=("lethal",), may_not_soak=("aggravated",))
    assert [creature_soaks(plain, kind) for kind in DAMAGE_TYPES] == [(True,), (False,), (False,)]
    assert [creature_soaks(disputed, kind) for kind in DAMAGE_TYPES] == [(True,), (True, False), (False, True)]


@pytest.mark.parametrize(("listed", "blows"), [("aggravated", ["aggravated"]), ("silver", ["silver", "blunt silver"])])
def test_a_power_lets_stamina_soak_what_it_lists_and_silver_only_by_name(listed, blows):
    power = Power("Thick Skin", stamina_soaks=(listed,))
    assert [name for name, blow in BLOWS.items() if lets_stamina_soak(power, blow)] == blows


@pytest.mark.parametrize("rules", [DICELESS, ROLLED])
@pytest.mark.parametrize("kind", ["bashing", "lethal", "aggravated"])
def test_armor_and_gifts_meet_any_plain_blow(rules, kind):
    assert (
        armor_soaks(rules.switches, Harm(kind))
        == gift_soaks(rules.switches, Harm(kind), rules.gifts["troll skin"])
        == (True,)
    )


@pytest.mark.parametrize("cause", ["fire", "electricity", "poison", "disease", "suffocation"])
def test_the_last_row_passes_armor_but_not_gifts_or_stamina(cause):
    blow, switches = Harm("aggravated", cause=cause), DICELESS.switches
    assert armor_soaks(switches, blow) == (False,)
    assert (
        gift_soaks(switches, blow, DICELESS.gifts["troll skin"])
        == stamina_soaks(switches, blow, "homid", "crinos")
        == (True,)
    )


@pytest.mark.parametrize(("rules", "readings"), [(DICELESS, (True,)), (ROLLED, (True, False))])
def test_silver_meets_armor_and_only_gifts_that_say_so(rules, readings):
    silver = BLOWS["silver"]
    assert (
        armor_soaks(rules.switches, silver)
        == gift_soaks(rules.switches, silver, rules.gifts["luna's armor"])
        == readings
    )
    assert gift_soaks(rules.switches, silver, rules.gifts["troll skin"]) == (False,)


def test_the_wound_is_damage_less_soak_and_rolled_silver_does_at_least_one():
    assert [levels_taken(ROLLED.switches, 3, soak) for soak in (1, 3, 5)] == [2, 0, 0]
    assert [levels_taken(ROLLED.switches, 3, soak, silver=True) for soak in (1, 3, 5)] == [2, 1, 1]
    assert levels_taken(DICELESS.switches, 3, 5, silver=True) == 0


@pytest.mark.parametrize(
    ("dice", "levels", "in_soak", "wear", "left"),
    [
        (2, 2, True, "in-soak", 2),
        (2, 3, True, "in-soak", 1),
        (2, 9, True, "in-soak", 1),
        (1, 2, True, "in-soak", 0),
        (0, 3, True, "in-soak", 0),
        (2, 3, False, "in-soak", 2),
        (2, 3, False, "always", 1),
        (2, 3, True, "never", 2),
    ],
)
def test_armor_loses_one_die_when_more_levels_get_through_than_it_has(dice, levels, in_soak, wear, left):
    assert worn_armor(dice, levels, in_soak, wear) == left
