"""frenzy, frenzy-action, healing, raging-up and cannot-act."""

import pytest

from tests.replay.table import (
    P,
    T,
    Y,
    act,
    attack,
    diceless,
    gift,
    marker,
    mistake,
    notice,
    roll,
    rolled,
    ruled,
    spend,
    split,
    tally,
)

CALM = {"rage": 6, "gnosis": 6}
FRENZY, CHOKE = act("frenzy", Y), act("choke", Y)
BERSERK = ruled("frenzy", Y, frenzy="berserk")
HURT = {"wounds": {"lethal": 3}}


def rage_roll(successes, pool=6):
    return act("rage-roll", Y, **roll(successes, pool, at=6))


def felled(levels=8, kind="lethal", who=Y):
    return ruled("takes", who, levels=levels, damage_type=kind)


def rage_up(successes, **stated):
    return act("raging-up", Y, **roll(successes, 5, **{"at": 8, **stated}))


def heal(successes=1, pool=5, actor=Y, **stated):
    return act("healing", actor, **roll(successes, pool, **{"at": 8, "levels": 1, **stated}))


@pytest.mark.parametrize(("successes", "frenzy"), [(3, None), (4, "berserk"), (5, "berserk"), (6, "thrall")])
def test_four_successes_are_a_frenzy_and_six_the_thrall(successes, frenzy):
    fight = rolled(rage_roll(successes), y=CALM)
    assert (fight[Y].frenzy, fight.found) == (frenzy, [notice(2, "frenzy")] if frenzy else [])


def test_a_frenzy_that_the_post_names_is_no_finding():
    assert rolled([rage_roll(4), FRENZY], y=CALM).found == []


def test_denying_a_frenzy_is_one_mistake():
    fight = rolled([rage_roll(4), act("no-frenzy", Y)], marker(2), attack(weapon="sword", **roll(1, 6)), y=CALM)
    assert (fight.found, fight[Y].frenzy) == ([mistake(2, "frenzy")], "berserk")
    assert fight.said == "4 successes on a Rage roll is a frenzy."


def test_a_berserker_with_more_rage_than_gnosis_is_a_notice():
    fight = rolled([rage_roll(4, 5), FRENZY])
    assert fight.found == [notice(2, "frenzy")]
    assert "friend from foe" in fight.said


def test_under_rage_four_a_frenzy_takes_a_ruling():
    fight = rolled(act("rage-roll", Y, pool=3, at=6, faces=(10, 10, 7), got=5, notes="specialty"), y={"rage": 3})
    assert (fight.found, fight[Y].frenzy) == ([notice(2, "frenzy")], None)


@pytest.mark.parametrize(("successes", "found", "frenzy"), [(5, [], None), (6, [mistake(2, "frenzy")], "thrall")])
def test_willpower_chokes_a_frenzy_but_never_the_thrall(successes, found, frenzy):
    fight = rolled([rage_roll(successes), spend("willpower", 1, "choke"), CHOKE], y=CALM)
    assert (fight.found, fight[Y].frenzy, fight[Y].willpower) == (found, frenzy, 4)


@pytest.mark.parametrize(("successes", "frenzy"), [(1, None), (0, "berserk")])
def test_a_willpower_roll_leaves_a_frenzy(successes, frenzy):
    assert (
        rolled(BERSERK, act("roll", Y, attempt="willpower", **roll(successes, 5, at=5), notes="leaving-frenzy"))[
            Y
        ].frenzy
        == frenzy
    )


def test_a_berserker_may_bite_claw_and_buy_actions():
    assert diceless(BERSERK, [spend("rage", 1, "action"), attack(pool=7), attack(weapon="bite", pool=7)]).found == []


@pytest.mark.parametrize(
    "deed",
    [
        attack(weapon="sword"),
        attack(weapon="grapple"),
        attack(weapon="kick"),
        gift("razor claws"),
        [split(2), attack(pool=5), attack(pool=4)],
    ],
)
def test_a_berserker_may_do_nothing_else(deed):
    fight = diceless(BERSERK, deed)
    assert fight.found == [mistake(3, "frenzy-action")]
    assert "A Garou in frenzy" in fight.said


def test_a_fox_frenzy_shifts_to_lupus_for_nothing():
    fight = diceless(ruled("frenzy", Y, frenzy="fox"), act("shift", Y, form="lupus"))
    assert (fight.found, fight[Y].frenzy, fight[Y].form) == ([], "fox", "lupus")


def test_a_stamina_roll_heals_one_level():
    assert rolled(heal(3), y=HURT).wounds(Y) == (0, 2, 0)
    fight = rolled([heal(3, levels=3), tally(lethal=0)], y=HURT)
    assert (fight.found, fight.wounds(Y)) == ([mistake(2, "healing", 3, 1)], (0, 2, 0))


@pytest.mark.parametrize(
    ("post", "sheet", "why"),
    [
        (heal(0), HURT, "no success"),
        (heal(1, 2), {**HURT, "form": "homid"}, "Only a metis"),
        (heal(damage_type="aggravated"), {"wounds": {"aggravated": 3}}, "Aggravated damage does not regenerate"),
        (heal(1, 2), {**HURT, "nature": "mortal", "form": None}, "A mortal"),
    ],
)
def test_forbidden_healing_has_no_effect(post, sheet, why):
    fight = rolled(post, y=sheet)
    assert (fight.found, sum(fight.wounds(Y))) == ([mistake(2, "healing", 1, 0)], 3)
    assert why in fight.said


def test_a_metis_heals_in_breed_form():
    assert rolled(heal(), y={**HURT, "breed": "metis"}).wounds(Y) == (0, 2, 0)


def test_healing_and_raging_up_are_at_eight():
    assert rolled(heal(at=6), y=HURT).found == [mistake(2, "difficulty", 6, 8)]
    assert rolled(felled(), rage_up(2, at=6)).found == [mistake(3, "difficulty", 6, 8)]


def test_a_critical_garou_is_owed_a_rage_roll():
    fight = rolled(felled())
    assert (fight[Y].condition, fight.waiting) == ("critical", [(Y, "raging-up", 5, 8)])


def test_raging_up_heals_a_level_of_any_kind_a_success():
    fight = rolled(felled(9, "aggravated"), rage_up(3, levels=3))
    assert (fight.found, fight.wounds(Y), fight[Y].condition, fight.waiting) == ([], (0, 0, 4), "active", [])
    assert rolled(felled(), rage_up(2, levels=3)).found == [mistake(3, "raging-up", 3, 2)]


@pytest.mark.parametrize(("left", "found"), [(4, []), (6, []), (5, [mistake(4, "status", 5, 4)])])
def test_raging_up_counts_from_a_full_track_or_from_all_the_damage(left, found):
    assert rolled(felled(9), rage_up(3), tally(lethal=left)).found == found


def test_raging_up_is_only_past_incapacitated():
    fight = rolled(felled(7), rage_up(2, levels=2), marker(2), attack(**roll(1, 5)))
    assert (fight.found, fight.wounds(Y)) == ([mistake(3, "raging-up", 2, 0)], (0, 7, 0))
    assert "7 of 7 boxes" in fight.said


def test_raging_up_comes_at_once():
    assert rolled(felled(), marker(2), rage_up(2)).slips == [(4, "raging-up")]


def test_raging_up_is_a_rage_roll_for_frenzy():
    assert rolled(felled(), rage_up(4))[Y].frenzy == "berserk"


def test_raging_up_forfeits_gnosis_spent_that_round():
    fight = rolled(spend("gnosis", 1), felled(), rage_up(2))
    assert (fight.found, fight[Y].gnosis) == ([notice(4, "dual-spending")], 3)


@pytest.mark.parametrize("end", [marker(2), act("no-raging-up", Y)])
def test_without_raging_up_lethal_reverts_to_breed_form_and_aggravated_kills(end):
    fallen = rolled(felled(), end)[Y]
    assert (fallen.condition, fallen.form) == ("critical", "homid")
    assert "eight hours" in fallen.recovery
    assert rolled(felled(8, "aggravated"), end)[Y].condition == "dead"
    assert rolled(felled(), felled(1, "bashing"), end)[Y].condition == "dead"


def test_a_mortal_past_incapacitated_by_lethal_is_dead():
    assert [rolled(felled(*wound, P))[P].condition for wound in ((7, "lethal"), (8, "bashing"), (8, "lethal"))] == [
        "incapacitated",
        "incapacitated",
        "dead",
    ]


@pytest.mark.parametrize(("levels", "condition"), [(7, "incapacitated"), (8, "critical")])
def test_the_fallen_cannot_act(levels, condition):
    fight = diceless(felled(levels), attack(pool=7, got=4))
    assert fight.found == [mistake(3, "cannot-act")]
    assert fight.said == f"Ysolde is {condition} and cannot act."


@pytest.mark.parametrize(("start", "pool"), [((felled(), rage_up(3)), 5), ((rage_roll(4, 5), CHOKE), 7)])
def test_raging_up_or_choking_ends_the_round(start, pool):
    assert rolled(*start, attack(**roll(1, pool))).mistakes == [mistake(4, "cannot-act")]
    assert rolled(*start, marker(2), attack(**roll(1, pool))).mistakes == []


def test_a_guessed_round_lands_no_attack_and_kills_nobody():
    fight = diceless(
        felled(8, "aggravated", T),
        attack(Y, P),
        spend("gnosis", 1),
        attack(P, Y, "punch"),
        spend("gnosis", 1),
        marked=False,
    )
    assert (fight[T].condition, fight.wounds(P)) == ("critical", (0, 0, 0))


def test_each_round_allows_another_healing_roll():
    fight = rolled(heal(), marker(2), heal(), y=HURT)
    assert (fight.found, fight.wounds(Y)) == ([], (0, 1, 0))


def test_a_wrong_halving_on_raging_up_is_caught():
    assert diceless(felled(), act("raging-up", Y, rage=5, pool=5, got=2)).mistakes == [mistake(3, "halving", 2, 3)]


def test_healing_is_once_a_round():
    assert rolled(heal(), marker(2), heal(), y=HURT).wounds(Y) == (0, 1, 0)
    fight = rolled(heal(), heal(), y=HURT)
    assert (fight.found, fight.wounds(Y)) == ([mistake(3, "healing", 1, 0)], (0, 2, 0))


def test_healing_posted_early_may_take_effect_only_at_the_rounds_end():
    assert rolled(heal(), attack(dex=4, brawl=3, wounds=-1, **roll(1, 6)), y={"wounds": {"lethal": 2}}).mistakes == []
