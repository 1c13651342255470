"""One line from a Storyteller, for one enemy or several."""

import pytest

from pbp.model.sheet import SheetArmor

STATS = "Str 6, Dex 2, Sta 3"


@pytest.mark.parametrize(
    ("lead", "names", "creature"),
    [
        ("Fomor 1-3:", ["Fomor 1", "Fomor 2", "Fomor 3"], "fomor"),
        ("Fomori A-C:", ["Fomor A", "Fomor B", "Fomor C"], "fomor"),
        ("Ghouls 1, 2 and 4:", ["Ghoul 1", "Ghoul 2", "Ghoul 4"], "ghoul"),
        ("Two leeches:", ["Leech 1", "Leech 2"], "vampire"),
        ("Wolves x2:", ["Wolf 1", "Wolf 2"], "animal"),
        ("❖ Loaders (fomori, x2) ❖", ["Loader 1", "Loader 2"], "fomor"),
        ("Grub and Tick (fomori):", ["Grub", "Tick"], "fomor"),
        ("The Dentist // ghoul //", ["Dentist"], "ghoul"),
        ("[spoiler=Sump]fomor;", ["Sump"], "fomor"),
        ("┃ Sump (bloated fomor)\n┃", ["Sump"], "fomor"),
    ],
)
def test_who_and_what_they_are(found, lead, names, creature):
    sheets = [each.sheet for each in found(f"{lead} {STATS}")]
    assert [(s.name, s.creature, s.nature, s.traits["strength"]) for s in sheets] == [
        (name, creature, "other", 6) for name in names
    ]


@pytest.mark.parametrize(
    "before",
    [
        "The shutter rattles up.\n",
        "The shutter rattles up. ",
        "Something is coming up the stairs - ",
        "Round 2: ",
        "Enemies: ",
        "OOC: ",
        "Sump claws Wren: Dex 3 + Brawl 2 = 5/2 = 3\n",
        "Gifts won't help you here.\n",
    ],
)
@pytest.mark.parametrize("line", [f"Fomor 1-2: {STATS}", "Murk (Bane): Willpower 5, Rage 6, Gnosis 3"])
def test_whatever_stands_before_the_line(found, before, line):
    text = before + line
    assert {text[each.start : each.end].strip() for each in found(text)} == {line}
    assert [each.sheet for each in found(text)] == [each.sheet for each in found(line)]


@pytest.mark.parametrize(
    "line",
    [
        "Murk (smog spirit): Willpower 5, Rage 6, Gnosis 3, Essence 14",
        "Murk: Essence 14, Rage 6, Gnosis 3, WP 5",
        "Murk | Rage 6 | Gnosis 3 | Willpower 5 | 14 Essence",
        "Name: Murk\nType: Bane\nWillpower: 5\nRage: 6\nGnosis: 3\nEssence: 14",
    ],
)
def test_a_spirit_has_only_points_and_essence(found, line):
    (only,) = (each.sheet for each in found(line))
    assert (only.name, only.creature, only.stats) == ("Murk", "spirit", {"essence": 14})
    assert only.traits == {"willpower": 5, "rage": 6, "gnosis": 3}


def test_a_vampire_keeps_its_powers_armour_and_description(found):
    line = f"Vesna (elder vampire): {STATS}, Celerity 3, Fortitude ●●, Blood 12, coat 1, reeks of lilies"
    (only,) = (each.sheet for each in found(line))
    assert [(power.kind, power.name, power.rating) for power in only.features] == [
        ("power", "Celerity", 3),
        ("power", "Fortitude", 2),
    ]
    assert (only.creature, only.description, only.stats) == ("vampire", "elder vampire", {"blood": 12})
    assert (only.armor, only.unread) == (SheetArmor("coat", 1), ("reeks of lilies",))


def test_a_gunman_needs_no_strength(found):
    (only,) = found("Driver: Dex 3, Firearms 2, Dodge 1, shotgun, vest 2")
    assert (only.sheet.traits, only.sheet.armor) == ({"dexterity": 3, "firearms": 2, "dodge": 1}, SheetArmor("vest", 2))


def test_a_black_spiral_is_a_garou(found):
    (only,) = found("╔ MOTHER RUST ╗\n║ BSD metis, Crinos: Str 8 | Dex 4 | Sta 6\n║ Brawl 3 | Rage 5")
    assert (only.sheet.name, only.sheet.nature, only.sheet.creature) == ("MOTHER RUST", "garou", "black spiral dancer")
    assert only.sheet.form_traits == {"crinos": {"strength": 8, "dexterity": 4, "stamina": 6}}


@pytest.mark.parametrize(
    "text",
    [
        "Vesna (vampire): Sta 3, Fortitude 2",
        "Vesna soaks: Sta 3 + Fortitude 2 = 5",
        "Fomor 1: Dex 3, Brawl 2, Str 4",
        "Fomor 1: Dex 3, Brawl 2, Dodge 1",
        "Fomor 1: Dex 3, Brawl 2, 3 successes. Str 4, 2 lethal",
        "Murk (Bane): Willpower 3/5, Rage 6/6, Gnosis 3/3",
        "The spirit watches.\nWren: Rage 4, Gnosis 3, Willpower 5",
        "Murk is down to Essence 4.",
    ],
)
def test_an_enemys_roll_or_tally_is_no_sheet(found, text):
    assert found(text) == []


@pytest.mark.parametrize(
    "line",
    ["Nature: Wild Spirit", "Concept: party animal", "Demeanor: Leech", "Tribe: Uktena (Bane Tender)", "Totem: Dog"],
)
def test_only_a_field_about_what_they_are_makes_a_garou_something_else(wren, line):
    assert (wren(line).nature, wren("Species: fomor").nature) == ("garou", "other")


@pytest.mark.parametrize(
    ("line", "strengths"),
    [
        (f"Ghouls 1-2: {STATS}, claws; Tick (fomor): Str 2, Dex 4, Sta 2", {"Ghoul 1": 6, "Ghoul 2": 6, "Tick": 2}),
        (f"Two fomori climb out of the skip, each with {STATS}.", {"Fomor 1": 6, "Fomor 2": 6}),
    ],
)
def test_several_in_one_sentence(found, line, strengths):
    assert {each.sheet.name: each.sheet.traits["strength"] for each in found(line)} == strengths
