"""What is proved, what is asked, and how a doubt heals."""

import pytest

from pbp.model.answer import Answer
from tests.replay.table import (
    MODERATOR,
    P,
    T,
    Y,
    act,
    attack,
    by,
    damage,
    defend,
    diceless,
    marker,
    mistake,
    roll,
    rolled,
    ruled,
    soak,
    spend,
    stand,
    takes,
    tally,
    unchecked,
)

WRONG_TRAIT = {"dex": 5, "brawl": 3, "pool": 8, "got": 4}
WRONG_HALF = {"dex": 4, "brawl": 3, "pool": 7, "got": 3}
CLAW = attack(pool=7, got=4)


def questions(fight):
    return [finding.question for finding in fight.audit.findings if finding.question]


def answer(line):
    return by(MODERATOR, act("ruling", ruling=Answer.parse(line)))


def enemy(*actions):
    return by(MODERATOR, *actions)


@pytest.mark.parametrize("guessed", ["actor", "kind", "figures"])
def test_a_slip_in_a_move_that_the_reader_guessed_at_is_asked_under_its_own_rule(guessed):
    assert diceless(attack(**WRONG_TRAIT)).found == [mistake(2, "trait-value", 5, 4)]
    fight = diceless(attack(**WRONG_TRAIT, guessed=guessed))
    assert (fight.found, len(questions(fight))) == ([unchecked(2, "trait-value")], 1)


@pytest.mark.parametrize("guessed", ["actor", "target", "weapon"])
def test_a_lines_own_sum_is_wrong_whoever_it_is_by(guessed):
    assert diceless(attack(**WRONG_HALF, guessed=guessed)).slips == [(2, "halving")]


def test_a_guessed_weapon_touches_only_what_rests_on_it():
    assert diceless(attack(**WRONG_TRAIT, guessed="weapon")).slips == [(2, "trait-value")]
    bashing = damage(pool=11, got=6, damage_type="bashing")
    assert diceless([CLAW, bashing]).slips == [(2, "damage-type")]
    fight = diceless([{**CLAW, "guessed": "weapon"}, bashing])
    assert (fight.found, questions(fight)[0].choices[0].ruling) == (
        [unchecked(2, "damage-type")],
        "Ruling: post 2 line 1 move 1 is with claw",
    )


def test_a_storytellers_plain_move_is_trusted():
    assert diceless(enemy(attack(**WRONG_TRAIT))).slips == [(2, "trait-value")]


def test_a_figure_that_no_slip_would_give_is_only_asked_about():
    assert diceless(attack(pool=7, got=1)).found == [unchecked(2, "halving")]


def test_a_doubt_that_changes_nothing_is_not_asked():
    assert diceless(attack(pool=7, got=4, guessed="figures"), stand()).found == []


def test_one_doubt_is_one_question_however_many_figures_hang_on_it():
    fight = diceless(
        [spend("gnosis", 1, guessed="figures"), attack(pool=7, got=4)], tally(gnosis=4), spend("gnosis", 5)
    )
    assert fight.found[0] == unchecked(3, "status")
    assert len(questions(fight)) == 1


def test_who_acts_is_asked_by_name_and_each_answer_replays_the_fight():
    move = enemy(attack(T, Y, dex=4, brawl=2, pool=6, got=3, guessed="actor", stand_ins=("Ghoul",)))
    ghoul = enemy(act("initiative", "Ghoul", total=9))
    (question,) = questions(diceless(ghoul, move))
    assert question.text == "Who attacks in post 3: Torvald or Ghoul?"
    torvald, other = (diceless(ghoul, move, answer(choice.ruling)) for choice in question.choices)
    assert torvald.slips == [(3, "trait-value")]
    assert (other.mistakes, questions(other), other.audit.exchanges[0].attacker) == ([], [], "Ghoul")


def test_a_moderator_can_call_a_possible_slip_or_clear_it():
    move = attack(**WRONG_HALF, guessed="figures")
    slip, right = (diceless(move, answer(choice.ruling)) for choice in questions(diceless(move))[0].choices)
    assert (slip.slips, slip.successes(2)) == ([(2, "halving")], 4)
    assert (right.found, right.successes(2)) == ([(3, "notice", "ruling")], 3)


@pytest.mark.parametrize("line", ["post 2 line 4 is a slip", "post 2 line 1 is by Nobody", "post 9 line 1 is right"])
def test_an_answer_that_fits_nothing_is_refused(line):
    fight = diceless(attack(**WRONG_HALF), answer(f"Ruling: {line}"))
    assert (fight.slips, "not applied" in fight.said) == ([(2, "halving")], True)


def test_an_enemy_who_takes_a_penalty_is_wounded():
    swing = enemy(attack("Ghoul", Y, "punch", dex=3, brawl=3, wounds=-1, pool=5, got=3))
    fight = diceless(swing, marker(2), swing, sheets=())
    assert (fight.mistakes, fight.wounds("Ghoul"), fight["Ghoul"].unsure) == ([], (0, 2, 0), True)
    assert [each for each in fight.found if each[2] == "wound-penalty"] == [unchecked(2, "wound-penalty")]


def test_unsure_wounds_are_asked_about_and_an_answer_or_a_tally_sets_them():
    posts = (stand(), takes(T, 2, "lethal", guessed="figures"))
    (question,) = questions(fight := diceless(*posts))
    assert (fight[T].unsure, question.text) == (True, "How hurt is Torvald after post 3?")
    for settled in (answer(question.choices[1].ruling), tally(T, lethal=3)):
        fight = diceless(*posts, settled)
        assert (fight.mistakes, fight.wounds(T), fight[T].unsure) == ([], (0, 3, 0), False)


def test_a_tally_may_leave_off_what_regeneration_could_have_healed():
    def tallied(kind, left, **sheet):
        wound = ruled("takes", T, levels=3, damage_type=kind)
        return diceless(attack(T, Y, pool=5, got=3), wound, marker(2), tally(T, **{kind: left}), t=sheet)

    assert (tallied("lethal", 2).mistakes, tallied("lethal", 2).wounds(T)) == ([], (0, 2, 0))
    assert tallied("lethal", 1).slips == tallied("aggravated", 2).slips == [(5, "status")]


def test_a_soak_answers_the_blow_that_its_figures_fit():
    blows = (
        [attack(**roll(1, 7)), damage(**roll(5, 8))],
        [attack(P, T, "punch", **roll(1, 4)), damage(P, **roll(2, 2))],
    )
    fight = rolled(*blows, [soak(**roll(1, 6)), takes(T, 1)], [soak(**roll(1, 6)), takes(T, 4)])
    assert (fight.found, fight.wounds(T), fight[T].unsure) == ([], (1, 0, 4), False)
    unsettled = rolled(*blows, soak(**roll(1, 6)))
    assert (unsettled[T].unsure, questions(unsettled)[0].text) == (
        True,
        "Whose blow does Torvald's soak in post 4 answer: Perrin or Ysolde?",
    )


def test_a_defense_posted_ahead_of_its_attack_may_lower_the_carry_over():
    lowered = [CLAW, damage(strength=7, weapon=1, carry=0, pool=8, got=4)]
    assert diceless(lowered).slips == [(2, "carry-over")]
    assert diceless(defend(pool=5, got=3), [CLAW, damage(strength=7, weapon=1, carry=1, pool=9, got=5)]).slips == [
        (3, "carry-over")
    ]
    assert diceless(defend(pool=5, got=3), lowered).mistakes == []


def test_the_storytellers_account_is_never_a_fighter():
    fight = diceless(enemy(attack(MODERATOR, Y, "punch", pool=6, got=3)), attack(Y, MODERATOR, pool=7, got=4))
    assert [each.name for each in fight.audit.standings] == [Y]


def test_one_doubtful_line_brings_nobody_into_the_standings():
    doubtful = enemy(defend("Shadow", pool=4, got=2, guessed="actor"))
    assert diceless(doubtful).audit.standings == ()
    assert [each.name for each in diceless(doubtful, doubtful).audit.standings] == ["Shadow"]


@pytest.mark.parametrize(
    "said",
    [
        act("form", T, form="homid"),
        takes(T, 5, "aggravated"),
        tally(T, rage=0, willpower=0),
        spend("willpower", 4, actor=T),
        attack(T, P, pool=5, got=3),
    ],
    ids=lambda said: said["kind"],
)
def test_a_players_word_about_anothers_character_changes_nothing(said):
    own = [spend("willpower", 1, actor=T), attack(T, Y, dex=3, brawl=2, pool=5, counted=3, got=4, notes="willpower")]
    fight, unsaid = diceless(by("ysolde", said), own), diceless(own)
    assert (fight.mistakes, fight[T]) == ([], unsaid[T])


def test_a_wound_that_the_attacker_announces_is_their_own_figure():
    fight = diceless(CLAW, stand(), by("ysolde", takes(T, 4)), attack(T, Y, dex=3, brawl=2, wounds=-1, pool=4, got=2))
    assert [(each.post, each.rule, each.character) for each in fight.audit.mistakes] == [(4, "damage-taken", Y)]


def test_a_character_with_no_sheet_belongs_to_the_account_that_first_acts_for_them():
    first = by("wren", attack("Wren", "Moss", "punch", pool=4, got=2))
    other = by("moss", attack("Moss", "Wren", "punch", pool=4, got=2), act("form", "Wren", form="crinos"))
    assert diceless(first, other, sheets=())["Wren"].form is None
    assert diceless(first, enemy(act("form", "Wren", form="crinos")), sheets=())["Wren"].form == "crinos"


def test_a_gift_whose_dice_come_in_a_later_post_is_paid_for_once():
    announced = act("gift", Y, gift="luna's armor", pool=7)
    assert rolled(announced, {**announced, **roll(2, 7)})[Y].gnosis == 3


def test_a_pool_proves_nothing_once_several_of_that_characters_have_not_fitted():
    far_out = [(marker(number), attack(pool=14, got=7, guessed="figures")) for number in (2, 3, 4)]
    one_too_many = (marker(5), attack(pool=8, got=4))
    assert diceless(*far_out[0], *one_too_many).slips == [(5, "pool-total")]
    assert diceless(*(post for each in far_out for post in each), *one_too_many).slips == []
