"""A duel whose blows were taken to be at someone who is only talked about."""

from parsers.reading.people.duels import fighters_of_a_misread_duel
from tests.replay.table import MODERATOR, TORVALD, YSOLDE, T, Y, attack, by, defend, marker, reading, soak

AT_A_BYSTANDER = attack(Y, "Landlord", pool=7, got=4)
DODGE = defend(T, pool=5, got=3)


def fighters(*posts):
    readings = [reading(post, number) for number, post in enumerate((marker(1), *posts), 1)]
    return fighters_of_a_misread_duel(readings, (YSOLDE, TORVALD), (MODERATOR,))


def test_the_one_who_answers_shows_that_the_blow_was_astray():
    assert fighters(AT_A_BYSTANDER) is None
    assert fighters(AT_A_BYSTANDER, DODGE) == {Y, T}


def test_an_enemy_who_fights_is_no_bystander():
    assert fighters(AT_A_BYSTANDER, DODGE, by(MODERATOR, soak("Landlord", pool=3, got=2))) is None


def test_a_player_may_be_answering_the_storyteller():
    assert fighters(by(MODERATOR, attack("Dog", T, pool=5, got=3)), AT_A_BYSTANDER, DODGE) is None


def test_an_enemy_who_comes_later_still_fights():
    assert fighters(AT_A_BYSTANDER, DODGE, by(MODERATOR, attack("Dog", T, pool=5, got=3))) == {Y, T, "Dog"}


def test_such_a_duel_is_read_again_as_one(wenna_posts):
    audit = wenna_posts(
        "She hates this pub. Claw at the landlord: Dex 3 + Brawl 3 = 6/2 = 3\n"
        "=== tarnish\nDodge: Dex 4 + Dodge 1 = 5/2 = 3",
        "diceless",
    )
    assert [(each.attacker, each.target, each.outcome) for each in audit.exchanges] == [
        ("Wenna Birch", "Osk Tarn", "missed")
    ]
