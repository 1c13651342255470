"""A figure that would be right if pbp had placed an earlier move otherwise."""

from tests.replay.table import T, Y, attack, diceless, stand
from tests.stage import claw, staged

CLAW = "Wenna attacks Mudge with claw: 4 successes"
DODGE = "Mudge dodges Wenna: 8 dice, 4 successes"
DAMAGE = "Wenna damages Mudge: 11 dice, 6 successes, aggravated"


def rules(fight):
    return [each.rule for each in fight.audit.mistakes]


def test_a_wound_that_may_be_anothers_proves_no_penalty():
    def fight(doubt):
        return staged(
            "Mudge attacks Wenna with claw: 6 dice, 3 successes\nMudge damages Wenna: 10 dice, 5 successes, lethal\n"
            f"Wenna soaks Mudge: 6 dice, 3 successes\nWenna takes 2 lethal{doubt}",
            claw("Mudge"),
        )

    assert rules(fight("")) == ["wound-penalty"]
    assert rules(fight(": guessing the actor")) == []


def test_damage_after_a_miss_may_be_for_a_second_try_with_as_many_successes():
    assert rules(staged("", CLAW, DODGE, DAMAGE)) == ["missed-attack"]
    assert rules(staged("", CLAW, DODGE, f"{CLAW}\n{DAMAGE}")) == []


def test_damage_in_a_later_round_is_not_held_to_an_old_miss():
    assert rules(staged("", CLAW, DODGE, "Round 2", DAMAGE)) == []


def test_a_second_attack_is_no_recap_of_the_first():
    second = "Wenna spends 1 Rage for actions\nWenna attacks Mudge with claw: action 2, 4 successes"
    assert len(staged("", CLAW, DODGE, second).audit.exchanges) == 2


def test_a_storytellers_roll_with_none_of_a_players_traits_is_not_theirs():
    assert rules(staged("Wenna attacks Osk with claw: Dex 4 + Brawl 4 = 8 dice, 4 successes")) == ["trait-value"]
    assert rules(staged("Wenna attacks Osk with claw: Dex 2 + Brawl 4 = 6 dice, 3 successes")) == []


def test_a_wound_may_be_for_a_blow_that_was_only_guessed_to_be_at_a_packmate():
    def fight(doubt):
        return staged(
            f"Mudge attacks Osk with claw: 4 dice, 2 successes{doubt}\nMudge damages Osk: 8 dice, 4 successes, lethal\n"
            "Marl attacks Wenna with bite: 4 dice, 2 successes\nMarl damages Wenna: 10 dice, 5 successes, lethal",
            "Wenna soaks: 6 dice, 3 successes, takes 1 lethal",
        )

    assert rules(fight("")) == ["damage-taken"]
    assert rules(fight(", guessing the target")) == []


def test_a_defense_against_the_only_open_blow_shows_whom_it_was_aimed_at():
    def fight(*others):
        dodge = "Mudge dodges: 4 dice, 2 successes"
        damage = "Wenna deals damage: Str 7 + weapon 1 + carry 3 = 11 dice, 6 successes"
        return staged("Enter Mudge; Enter Marl", claw("Mudge", more=", guessing the target"), *others, dodge, damage)

    assert rules(fight()) == ["carry-over"]
    assert rules(fight("Osk attacks Marl with claw: 6 dice, 3 successes")) == []


def test_a_wound_from_a_blow_that_no_post_shows_is_unsure():
    assert staged("", "Wenna soaks: 6 dice, 3 successes, takes 2")["Wenna"].unsure


def test_more_carry_over_than_the_attack_has_is_a_slip_whomever_it_was_aimed_at():
    def fight(carry):
        damage = (
            f"Wenna deals damage: Str 7 + weapon 1 + carry {carry} = {8 + carry} dice, {(9 + carry) // 2} successes"
        )
        return staged("Enter Mudge", claw("Mudge", more=", guessing the target"), "Nothing stirs.", damage)

    assert (rules(fight(4)), rules(fight(2))) == (["carry-over"], [])


def test_an_enemys_soak_is_not_handed_to_a_player_who_was_only_guessed_to_be_hit():
    blow = claw("Osk", more=", guessing the target") + "\nWenna deals damage: 11 dice, 6 successes"
    fight = staged("Enter Mudge", blow, "Mudge soaks: 8 dice, 4 successes, guessing the actor, perhaps by Osk")
    assert [each.actor for each in fight.audit.posts[-1].actions] == ["Mudge"]


def test_more_willpower_than_the_sheet_allows_is_a_slip_however_long_the_fight():
    def fight(left):
        rounds = [post for number in range(2, 9) for post in (claw("Mudge"), f"Round {number}")]
        return staged("Enter Mudge", *rounds, f"Wenna has: Willpower {left}")

    assert (rules(fight(6)), rules(fight(4))) == (["status"], [])


def test_a_roll_made_before_the_damage_is_posted_counts_in_full():
    fight = diceless(attack(pool=7, got=4), [stand(T), attack(T, Y, pool=5, got=3)])
    assert (fight.slips, fight.wounds(T), fight.successes(3)) == ([], (0, 0, 3), 3)
