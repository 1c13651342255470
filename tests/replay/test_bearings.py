"""What is no proof once a fight is long or crowded enough for pbp to have missed a move."""

import pytest

from pbp.model.sheet import SheetWeapon
from tests.replay.table import (
    MODERATOR,
    T,
    Y,
    act,
    attack,
    by,
    damage,
    defend,
    diceless,
    marker,
    roll,
    rolled,
    soak,
    spend,
    split,
    takes,
    tally,
)
from tests.stage import claw, staged

CLAW = attack(pool=7, got=4)


def after_a_skirmish(*posts, play=diceless, **setting):
    """Four blows that hurt nobody, in the post after the first marker. The first of `posts` is post 4."""
    swings = [attack(f"Rat {number}", T, "bite", got=0) for number in range(4)]
    return play(by(MODERATOR, *swings), marker(2), *posts, **setting)


def asked(outcome):
    return [(each.post, each.rule) for each in outcome.audit.findings if each.question and each.rule != "missing-fact"]


def wound(levels):
    """Two posts, in which Ysolde takes this much by her own word."""
    blow = by(MODERATOR, act("hazard", Y, incoming=levels + 3, damage_type="aggravated", cause="fire"))
    return blow, [soak(Y, pool=5, got=3), takes(Y, levels)]


@pytest.mark.parametrize(
    ("post", "rule"),
    [
        (attack(pool=7, got=3), "halving"),
        (attack(dex=4, brawl=4, pool=8, got=4), "trait-value"),
        ([CLAW, damage(strength=7, weapon=1, carry=4, pool=12, got=6)], "carry-over"),
        (by(MODERATOR, attack("Rat 1", T, pool=7, got=3)), "halving"),
        ([CLAW, CLAW], "action-count"),
    ],
)
def test_what_is_proved_in_any_fight(post, rule):
    assert after_a_skirmish(post).slips == [(4, rule)]


@pytest.mark.parametrize(
    "posts",
    [
        [attack(got=5)],
        [[CLAW, damage(pool=10, got=5)]],
        [attack(pool=8, got=4)],
        [CLAW, defend(pool=5, got=4, notes="willpower"), damage(pool=8, got=4)],
        [[CLAW, damage(pool=11, got=6)], [soak(pool=6, got=3), takes(T, 3, "lethal")]],
        [CLAW, CLAW],
        [[CLAW, damage(strength=7, weapon=1, carry=1, pool=9, got=5)]],
        [attack(strength=None, pool=7, got=4)],
        [spend("rage", 2, "action"), spend("rage", 2, "action", notes="another")],
        [wound(1)[0], [soak(Y, pool=5, got=3), takes(Y, 2)]],
        [spend("gnosis", 1, "other"), CLAW, tally(gnosis=4)],
    ],
    ids=[
        "a lone count",
        "a bare total that is short",
        "a bare total that is too large",
        "damage after a miss",
        "a wound of another type",
        "a second attack in another post",
        "too little carry-over",
        "a trait that is only named",
        "a limit across posts",
        "too large a wound",
        "an old spend",
    ],
)
def test_what_is_proved_only_in_a_short_exchange(posts):
    assert diceless(*posts).slips
    tangled = after_a_skirmish(*posts)
    assert (tangled.slips, len(asked(tangled))) == ([], 1)


def test_the_storytellers_move_is_held_against_the_record_only_in_a_short_exchange():
    post = by(MODERATOR, attack(dex=4, brawl=4, pool=8, got=4))
    assert (diceless(post).slips, after_a_skirmish(post).slips) == ([(2, "trait-value")], [])


def test_a_shift_below_excuses_a_soak_unless_its_stamina_is_the_old_forms():
    def fight(**stated):
        blow = by(MODERATOR, act("hazard", Y, incoming=3, damage_type="lethal"))
        below = [spend("rage", 1, "shift"), act("shift", Y, form="crinos")]
        return diceless(blow, [soak(Y, **stated), *below], y={"form": "homid"})

    assert (fight(sta=2, got=1).slips, fight(pool=2, got=1).slips) == ([(3, "soak-form")], [])


def test_rage_with_no_purpose_may_have_paid_for_a_shift():
    def fight(purpose):
        in_crinos = [spend("rage", 1, purpose), attack(dex=4, brawl=3, pool=7, got=4)]
        return diceless(act("form", Y, form="homid"), in_crinos, y={"form": "homid"})

    assert (fight("action").slips, fight(None).slips) == ([(3, "trait-value")], [])


def test_nobody_is_asked_about_the_wounds_of_an_enemy_who_is_out():
    hurt = by(MODERATOR, soak("Ghoul", pool=4, got=2), takes("Ghoul", 4, guessed="actor"))
    posts = ([attack(target="Ghoul", pool=7, got=4), damage(pool=11, got=6)], hurt)
    assert "rest on a guess" in diceless(*posts).said
    assert "rest on a guess" not in diceless(*posts, by(MODERATOR, act("out", "Ghoul"))).said


@pytest.mark.parametrize(("weapon", "is_asked"), [("claw", True), ("~melee", True), ("punch", False), ("", False)])
def test_a_bare_block_of_what_an_enemy_may_cut_with_is_asked_about(weapon, is_asked):
    fight = diceless(by(MODERATOR, attack("Ghoul", T, weapon, pool=6, got=3)), defend(way="block", pool=5, got=3))
    assert (fight.slips, asked(fight)) == ([], [(3, "block")] * is_asked)


def test_a_bought_success_shows_that_its_willpower_was_spent():
    def tallied(got, left):
        return after_a_skirmish(attack(pool=7, got=got, notes="willpower"), marker(3), CLAW, tally(willpower=left))

    assert tallied(5, 5).slips == [(7, "status")]
    assert tallied(4, 5).slips == tallied(5, 3).slips == []


def test_a_rage_action_is_in_the_round_of_the_post_that_bought_it():
    first, second = (attack(pool=7, got=5, notes=notes) for notes in ("willpower", "willpower rage-action"))
    rage = spend("rage", 1, "action")
    assert after_a_skirmish([rage, first], second).slips == [(5, "willpower-once")]
    assert after_a_skirmish(first, [rage, second]).slips == []


@pytest.mark.parametrize(
    ("post", "rule"),
    [
        (spend("rage", 4, "action"), "rage-limit"),
        ([split(2), attack(pool=5, got=3), attack(dex=4, brawl=3, split=-2, pool=5, got=3)], "split-pool"),
    ],
)
def test_a_guess_in_an_earlier_post_does_not_cloud_what_one_post_breaks(post, rule):
    assert after_a_skirmish(spend("willpower", 1, "other", guessed="kind"), post).slips == [(5, rule)]


def test_healing_a_wound_that_pbp_has_not_seen_is_only_asked_about():
    healing = act("healing", Y, pool=5, got=3, levels=1)
    assert (diceless(healing).slips, after_a_skirmish(healing).slips) == ([(2, "healing")], [])


def test_a_penalty_is_proved_by_a_short_history_and_not_by_a_long_one():
    assert after_a_skirmish(*wound(1), *wound(1), CLAW).slips == [(8, "wound-penalty")]
    long = after_a_skirmish(*wound(1), *wound(1), *wound(1), CLAW)
    assert (long.slips, asked(long)) == ([], [(10, "wound-penalty")])


@pytest.mark.parametrize("shown", [tally(aggravated=2), attack(pool=6, got=3)], ids=["a tally", "a penalty"])
def test_the_players_own_figure_bears_a_history_out(shown):
    fight = after_a_skirmish(*wound(1), *wound(1), shown, marker(3), *wound(1), CLAW)
    assert fight.slips == [(12, "wound-penalty")]


def test_a_wound_that_the_player_never_posted_proves_no_penalty():
    assert after_a_skirmish(wound(2)[0], marker(3), CLAW).slips == []
    assert diceless(wound(2)[0], marker(2), marker(3), CLAW).slips == [(5, "wound-penalty")]


def test_a_move_that_was_not_placed_may_have_been_a_healing():
    assert after_a_skirmish(*wound(2), CLAW).slips == [(6, "wound-penalty")]
    assert after_a_skirmish(*wound(2), act("roll", Y, pool=5, got=3), marker(3), CLAW).slips == []


def test_an_enemy_who_takes_a_penalty_is_keeping_count():
    hurt = by(MODERATOR, act("status", "Ghoul", figures={"lethal": 4}))
    fight = diceless(hurt, by(MODERATOR, attack("Ghoul", T, dex=3, brawl=3, wounds=-1, pool=5, got=3)))
    assert (fight.slips, asked(fight)) == ([], [(3, "wound-penalty")])


def test_the_storytellers_bare_roll_for_a_players_character_may_be_an_enemys():
    assert diceless(by(MODERATOR, attack(pool=8, got=4))).slips == []
    assert diceless(attack(pool=8, got=4)).slips == [(2, "pool-total")]


def test_the_storyteller_may_have_set_another_difficulty():
    bite = attack("Rat 1", T, "claw", faces=(9, 7, 2), got=1)
    assert after_a_skirmish(by(MODERATOR, bite), play=rolled).slips == []
    assert after_a_skirmish(by(MODERATOR, bite | {"at": 6}), play=rolled).slips == [(4, "success-count")]


def test_a_bare_pool_that_fits_another_ability_puts_the_weapon_in_doubt():
    armed = {"weapons": (SheetWeapon("sword"),)}
    assert diceless(attack(weapon="sword", pool=7, got=4), y=armed).slips == []
    assert diceless(attack(weapon="sword", pool=8, got=4), y=armed).slips == [(2, "pool-total")]


def test_an_attack_with_no_weapon_and_a_soaks_trait_may_be_a_soak():
    assert diceless(attack(weapon="~", sta=5, pool=5, got=3)).slips == []


def test_one_attack_may_have_been_read_as_two():
    assert diceless([attack(got=4), CLAW]).slips == []


def test_too_little_carry_over_may_follow_a_defense_that_was_missed():
    fight = diceless(CLAW, act("remark", T), damage(strength=7, weapon=1, carry=1, pool=9, got=5))
    assert (fight.slips, asked(fight)) == ([], [(4, "carry-over")])


def test_carry_over_in_the_attacks_own_post_does_not_hang_on_its_target():
    post = [CLAW | {"guessed": "target"}, damage(strength=7, weapon=1, carry=4, pool=12, got=6)]
    assert diceless(post).slips == [(2, "carry-over")]


def test_silver_that_the_reader_is_unsure_of_bars_no_soak():
    def fight(**doubt):
        blow = [attack(weapon="sword", pool=6, got=3), damage(pool=11, got=6, notes="silver", **doubt)]
        return diceless(blow, soak(sta=6, pool=6, got=3))

    assert (fight().slips, fight(guessed="weapon").slips) == ([(3, "soak-silver")], [])


def test_a_soak_that_names_its_damage_type_does_not_hang_on_the_attacker():
    blow = [attack(pool=7, got=4, guessed="actor"), damage(pool=11, got=6)]
    posted = [soak(sta=3, pool=3, got=2), takes(T, 4, "aggravated")]
    assert diceless(blow, posted, t={"form": "homid"}).slips == [(3, "soak-form")]


def test_a_stamina_of_another_form_shows_a_shift_that_was_missed():
    blow = [CLAW, damage(pool=11, got=6)]
    assert diceless(blow, soak(sta=6, pool=6, got=3), t={"form": "homid"}).slips == []


def test_a_wound_or_a_tally_may_stop_at_the_last_box_or_run_past_it():
    blow = by(MODERATOR, act("hazard", Y, incoming=12, damage_type="aggravated", cause="fire"))
    for levels, counted in ((7, 7), (9, 8)):
        assert diceless(blow, [soak(Y, pool=5, got=3), takes(Y, levels), tally(aggravated=counted)]).slips == []


def test_several_differences_at_once_count_as_posted():
    post = [spend("rage", 1, "action"), attack(dex=5, brawl=3, pool=8, got=4), attack(pool=7, got=3)]
    assert len(diceless(post).slips) == 2
    lost = diceless([*post, damage(strength=7, weapon=1, carry=5, pool=13, got=7)])
    assert (lost.slips, lost.successes(2)) == ([], 7)


def test_loose_ends_are_one_finding_on_the_last_of_their_posts():
    dodge = act("defense", T, way="dodge", pool=5, got=3)
    [loose] = diceless(dodge, marker(2), dodge, marker(3), dodge).audit.findings
    assert (loose.post, loose.message.endswith("posts 2, 4.")) == (6, True)


def test_a_pools_other_readings_do_not_excuse_its_halving():
    early = act("defense", T, way="dodge", pool=5, got=3)
    fight = diceless(early, [CLAW, damage(pool=11, got=4)])
    assert fight.slips == [(3, "halving")]


def test_an_enemy_who_is_said_to_be_down_is_sure():
    blow = [attack(target="Ghoul", **roll(4, 7, guessed="target")), damage(**roll(9, 11))]
    felled = [soak("Ghoul", **roll(1, 3))]
    assert rolled(blow, by(MODERATOR, *felled))["Ghoul"].unsure
    assert not rolled(blow, by(MODERATOR, *felled, act("out", "Ghoul")))["Ghoul"].unsure


def test_an_ability_alone_may_be_only_a_word_about_a_roll():
    assert rolled(act("defense", Y, way="dodge", dodge=1, got=3)).slips == []


def test_a_weapon_that_heads_an_enemys_sum_is_no_term_of_it():
    punch = [attack("Ghoul", T, "punch", pool=4, got=2), damage("Ghoul", weapon=3, bare=1, pool=4, got=2)]
    assert diceless(by(MODERATOR, *punch)).slips == []


GUESSED = ", guessing the actor"
FIVE_FACES = "Osk soaks: faces 8 2 2 2 2, 1 success"


def test_faces_with_no_pool_beside_them_prove_nothing_of_an_actor_who_is_a_guess():
    assert staged("Osk faces 3 lethal", FIVE_FACES, rules="rolled").slips == [(2, "dice-count")]
    assert staged("Osk faces 3 lethal", FIVE_FACES + GUESSED, rules="rolled").slips == []


def test_that_a_player_owes_a_soak_does_not_make_the_storytellers_guessed_one_theirs():
    soak = "...\nOsk soaks: Stamina 4 + armor 4 = 8 dice, 4 successes"
    assert (2, "trait-value") in staged("Osk faces 3 lethal", soak).slips
    assert staged("Osk faces 3 lethal", f"{soak}{GUESSED}, perhaps by Gorn").slips == []


def test_which_enemy_struck_is_all_one_to_the_player_who_soaks():
    blow = f"Gorn attacks Osk: 6 dice, 3 successes{GUESSED}\nGorn deals damage: 10 dice, 5 successes, lethal{GUESSED}"
    assert staged(blow, "Osk soaks: Stamina 6, 3 successes, takes 1 lethal").slips == [(2, "damage-taken")]


def test_a_second_attack_proves_nothing_in_a_post_that_speaks_of_rage():
    twice = f"{claw('Osk')}\n{claw('Osk')}"
    assert (staged("", twice).slips, staged("", f"{twice}\nAll this rage.").slips) == ([(2, "action-count")], [])


def test_a_healing_that_another_player_announces_may_be_taken_up():
    hurt = "Ruling: Wenna takes 2 aggravated"
    assert staged(hurt, claw("Osk")).slips == [(2, "wound-penalty")]
    assert staged(hurt, "Osk delays\nWenna heals 2 aggravated", claw("Osk")).slips == []


def test_one_with_no_sheet_whom_a_player_and_the_storyteller_both_move_may_be_two():
    posts = claw("Gorn"), "Ruling: Wenna takes 2 lethal\nRound 2", claw("Gorn")
    assert staged("", *posts, cast=()).slips == [(4, "wound-penalty")]
    assert staged("Wenna dodges: 4 dice, 2 successes", *posts, cast=()).slips == []


def test_a_storytellers_sum_in_a_long_fight_is_wrong_only_by_one_and_in_a_post_that_reads_plainly():
    far_out = by(MODERATOR, attack("Rat 1", T, pool=7, got=2))
    among_guesses = by(MODERATOR, attack("Rat 1", T, pool=7, got=3), attack("Rat 2", T, got=2, guessed="figures"))
    assert diceless(far_out).slips == [(2, "halving")]
    assert (after_a_skirmish(far_out).slips, after_a_skirmish(among_guesses).slips) == ([], [])


def test_the_storyteller_is_held_to_the_record_only_in_the_opening_posts():
    post = by(MODERATOR, attack("Rat 1", T, pool=6, got=3), damage("Rat 1", strength=4, carry=3, pool=7, got=4))
    assert diceless(post).slips == [(2, "carry-over")]
    assert diceless(marker(2), marker(3), marker(4), post).slips == []


@pytest.mark.parametrize(("faces", "slips"), [((7, 2, 3), [(2, "dice-count")]), ((7, 2, 3, 4), [])])
def test_nobody_rolls_twice_the_dice(faces, slips):
    assert rolled(by(MODERATOR, attack("Rat 1", T, pool=2, faces=faces, got=1))).slips == slips


def test_bare_faces_that_are_far_out_prove_nothing_in_a_long_fight():
    claw = attack(faces=(7, 2, 3, 4, 5, 2, 3, 4, 5), got=1)
    assert (rolled(claw).slips, after_a_skirmish(claw, play=rolled).slips) == ([(2, "dice-count")], [])


def test_a_doubtful_attack_on_someone_may_have_healed_them():
    touch = attack(T, Y, got=0, guessed="kind")
    assert after_a_skirmish(*wound(2), touch, marker(3), CLAW).slips == []


def test_a_penalty_is_no_slip_if_the_gift_that_lifts_it_is_a_guess():
    def hurt_and_numb(guessed):
        numb = act("gift", Y, gift="resist pain", guessed=guessed)
        return diceless(*wound(2), numb, marker(2), attack(dex=4, brawl=3, wounds=-1, pool=6, got=3)).slips

    assert (hurt_and_numb(""), hurt_and_numb("kind")) == ([(6, "wound-penalty")], [])


def test_two_forms_for_one_character_in_a_post_settle_neither():
    def claws_as_crinos(*forms):
        return diceless(by(MODERATOR, *(act("form", Y, form=form) for form in forms)), attack(dex=4, brawl=3)).slips

    assert (claws_as_crinos("homid"), claws_as_crinos("crinos", "homid")) == ([(3, "trait-value")], [])


def test_an_unnamed_attack_with_strengths_dice_may_be_a_hold():
    assert diceless(attack(weapon="", pool=10, got=5)).slips == []
    assert diceless(attack(weapon="claw", pool=10, got=5)).slips == [(2, "pool-total")]


def test_one_who_does_not_soak_takes_it_all():
    fire = by(MODERATOR, act("hazard", Y, incoming=4, damage_type="aggravated", cause="fire"))
    assert diceless(fire, [act("no-defense", Y, no_soak=True), takes(Y, 4)]).slips == []
