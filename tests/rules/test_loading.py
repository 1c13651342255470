import tomllib

import pytest

from pbp.model.errors import PbpError
from pbp.rules.loading import RULE_SETS, load_rule_set, read_data


def with_house(toml, name="diceless"):
    return load_rule_set(name, tomllib.loads(toml))


def test_the_boards_differ_on_soaking_in_breed_form():
    diceless, rolled = (load_rule_set(name).switches for name in RULE_SETS)
    assert (diceless.diceless, diceless.breed_form_soaks_lethal) == (True, (False,))
    assert (rolled.diceless, rolled.breed_form_soaks_aggravated) == (False, (False, True))


def test_a_rule_set_lists_only_what_differs():
    diceless, rolled = map(read_data, RULE_SETS)
    assert not (diceless.keys() | rolled.keys()) & read_data("base").keys()
    assert all(diceless[key] != rolled[key] for key in diceless)


def test_no_wording_means_two_things():
    rules = load_rule_set("rolled")
    rows = [*rules.weapons.items(), *rules.armor.items(), *rules.gifts.items()]
    wordings = [word for key, row in rows for word in (key, *row.words)]
    assert len(wordings) == len(set(wordings))


def test_a_weapons_ability_follows_from_its_kind():
    weapons = load_rule_set("rolled").weapons
    assert [weapons[key].ability[0] for key in ("claw", "sword", "rifle", "hunting bow", "thrown")] == [
        *("brawl", "melee", "firearms", "archery", "athletics")
    ]


def test_one_value_settles_a_disputed_point_and_a_list_opens_one():
    switches = with_house('specialty = "reroll"\nbotch = ["more-ones", "no-successes"]').switches
    assert (switches.specialty, switches.botch) == (("reroll",), ("more-ones", "no-successes"))


def test_house_rules_leave_the_rule_set_itself_alone():
    assert with_house("weapons.claw.damage = 2\nforms.crinos.strength = 5").weapons["claw"].damage == (2,)
    assert load_rule_set("diceless").weapons["claw"].damage == (1, 2)
    assert load_rule_set("diceless").forms["crinos"].strength == 4


def test_a_changed_row_keeps_its_other_figures():
    crinos = with_house("forms.Crinos.strength = 5").forms["crinos"]
    assert (crinos.strength, crinos.stamina) == (5, 3)


def test_figures_settle_a_row_and_words_do_not():
    weapons = with_house('weapons.spear.damage = 3\nweapons.club.words = "Shillelagh"').weapons
    assert weapons["spear"].settled
    assert not weapons["club"].settled
    assert {"shillelagh", "cudgel"} <= set(weapons["club"].words)


@pytest.mark.parametrize("name", ["Luna’s Armor", "lunas armour", "LUNAS_ARMOR"])
def test_a_row_is_found_however_its_name_is_spelt(name):
    assert with_house(f'gifts."{name}".difficulty = 6').gifts["luna's armor"].difficulty == (6,)


def test_a_boards_own_rows_and_words_reach_the_reader():
    vocabulary = with_house("""
        weapons.Longsword.damage = 3
        armor."Bone Mail" = { dice = 2, words = ["bones"] }
        gifts."Bark Hide".soak = 2
        secondary.Iskakku = "melee"
        words.Wins = "Successes"
        nicknames.Red = "Wren Oakes"
        rollers = [{ format = "Bones: {faces}" }]
    """).vocabulary
    assert vocabulary.weapons["longsword"] == "longsword"
    assert vocabulary.armor["bones"] == "bone mail"
    assert vocabulary.gifts["bark hide"] == "bark hide"
    assert vocabulary.abilities["iskakku"] == "iskakku"
    assert (vocabulary.words, vocabulary.nicknames) == ({"wins": "successes"}, {"red": "Wren Oakes"})
    assert vocabulary.rollers[0].format == "Bones: {faces}"


def test_a_name_line_adds_a_row_that_looks_like_a_misspelling():
    gifts = with_house('gifts."Razor Jaws" = { name = "Razor Jaws", damage = 1 }').gifts
    assert {"razor jaws", "razor claws"} <= gifts.keys()


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('carryover = "none"', "house.carryover is not a known key. The nearest is carry_over."),
        ('split = "halve"', 'house.split should be "ladder", "divide" or "banned", not "halve".'),
        ('split = ["ladder", "divide"]', "house.split should be"),
        ("difficulty = 11", "house.difficulty should be a whole number from 2 to 10, not 11."),
        ("difficulty = true", "not true."),
        ("difficulty = 2026-01-01", "house.difficulty should be a whole number"),
        ('stun = "yes"', "house.stun should be true or false"),
        ("botch = []", "house.botch should be at least one value"),
        ("wound_penalties = [0, 1]", "house.wound_penalties should be 6 numbers"),
        ('willpower_barred = "soke"', '"soak"'),
        ("gifts.new = {dice = {soke = 1}}", "A key of house.gifts.new.dice should be"),
        ("gifts.new = {dice = {soak = 31}}", "house.gifts.new.dice.soak should be a whole number from -30 to 30"),
        ("gifts.new = {successes = 1}", "should be a table, written [house.gifts.new.successes], not 1."),
        ("weapons = 3", "house.weapons should be a table"),
        ("weapons.claw = 2", "house.weapons.claw should be a table"),
        ("weapons.claw.damge = 2", "house.weapons.claw.damge is not a known key. The nearest is damage."),
        ("weapons.bite.form_damage.wolf = 2", 'A key of house.weapons.bite.form_damage should be "homid"'),
        ('weapons.whip.kind = "melee"', "house.weapons.whip has no damage"),
        ('weapons.sword.attribute = "dexterty"', '"dexterity"'),
        ('gifts."Razer Claws".damage = 2', 'is very like "razor claws"'),
        ('gifts.Thorns.weapons = "clw"', 'house.gifts.thorns.weapons should be a known weapon, such as "claw"'),
        ("forms.crinoss.strength = 5", "The nearest is crinos."),
        ("words.wins = 3", "house.words.wins should be some text"),
        ('rollers = [{ format = "{dice}" }]', "{faces}"),
        ('rollers = [{ format = "{pool} dice" }]', "{faces} or {successes}"),
        ('rollers = [{ format = "{faces} {faces}" }]', "only once"),
        ('rollers.format = "{faces}"', "[[house.rollers]]"),
    ],
)
def test_a_wrong_house_rule_names_its_key_and_what_was_expected(toml, message):
    with pytest.raises(PbpError) as error:
        with_house(toml)
    assert message in str(error.value)


def test_an_unknown_rule_set_lists_the_real_ones():
    with pytest.raises(PbpError, match='"diceless" or "rolled"'):
        load_rule_set("../base")
