"""The working and the marks that go with a ruling."""

from tests.replay.table import T, act, attack, damage, hazard, roll, rolled, soak


def steps(fight):
    return [step.working for step in fight.audit.exchanges[-1].steps]


def marks(fight, post):
    return [(mark.verdict, mark.working) for mark in fight.audit.posts[post - 1].marks]


def test_a_pool_posted_ahead_of_its_dice_keeps_its_size():
    fight = rolled(attack(dex=4, brawl=3, pool=7), attack(**roll(1, 7)))
    assert steps(fight) == ["7 dice at difficulty 6: 9, 2, 2, 2, 2, 2, 2 = 1 success"]


def test_a_pool_that_is_counted_as_posted_keeps_its_size():
    fight = rolled(attack(dex=4, brawl=5, **roll(1, 9), guessed="figures"))
    assert steps(fight)[0].startswith("9 dice at difficulty 6")


def test_a_soak_gift_of_unknown_strength_is_not_said_to_fail_against_silver():
    hinted = act("gift-hint", T, gift="luna's armor")
    fight = rolled(hinted, hazard(T, 4, "lethal"), soak(sta=6, luna=2, **roll(1, 8)), t={"gifts": ("Luna's Armor",)})
    assert marks(fight, 4)[1][1] == "Stamina 6 + Luna's armor 2 = 8"


def test_a_term_with_nothing_to_check_it_against_is_not_marked_right():
    fight = rolled(attack(weapon="", **roll(1, 7)), damage(strength=7, weapon=5, **roll(1, 12)))
    assert [verdict for verdict, _ in marks(fight, 3)[:2]] == ["right", "unchecked"]


def test_a_pool_of_one_is_a_die():
    fight = rolled(attack(dex=1, brawl=0, **roll(1, 1)), y={"dexterity": 1, "brawl": 0, "form": "homid"})
    assert steps(fight) == ["Dexterity 1 die at difficulty 6: 9 = 1 success"]
