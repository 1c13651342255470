"""Where a sheet begins and ends in a post, and what is no sheet at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.reading.sheets.finder import _may_hold_a_sheet, find_sheets
from pbp.rules.loading import load_rule_set

WORDS = load_rule_set("diceless").vocabulary
SHEET = "Name: Wren\nBreed: Homid\nStr 2, Dex 4, Sta 3, Wits 3\nBrawl 1\nRage 4\nGifts: Razor Claws"
BLOCK = "Gristle: Str 4, Dex 3, Sta 3, Brawl 2"


def find(text):
    return find_sheets(text, "fernhollow", WORDS)


def covered(text):
    return [text[found.start : found.end].strip() for found in find(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Claw: Dex 4 + Brawl 3 = 7\nDamage: Str 7 + claws 1 = 8\nSoak: Sta 6 + armor 2 = 8",
        "Init: Wits 3 Dex 4\nClaw: Dex 4 Brawl 3\nDamage: Str 7\nSoak: Sta 6",
        "dex 4 brawl 3, 4 sux\nstr 7 claws 1 carry 3\nsta 6 armor 2",
        "Wren's status: Rage 3/5, Gnosis 2/3, Willpower 4/5",
        "Wren - Str 7 Dex 4 Sta 6 - Rage 3/5 WP 4/5",
        "Name: Wren\nBreed: Homid\nForm: Crinos\nRage: 3/5\nAction: claws Gristle",
        "Wren spends 1 Rage to shift to Crinos (Str 7, Dex 4, Sta 6).",
        "Wren is in Crinos: Str 7, Dex 4, Sta 6, Brawl 3, Dodge 2",
        "Wren (Crinos): Str 7, Dex 4, Sta 6",
        "Wren: Str 7, Dex 4, Sta 6",
        "Crinos stats\nStr 7 Dex 4 Sta 6\nBrawl 3 Dodge 2",
        "For example, a Garou with Strength 3, Dexterity 3, Stamina 3 and Brawl 2 rolls 5 dice.",
        "Her strength and dexterity were legend, and her name: a curse on all their breed.",
        "Name:\nBreed:\nStrength OOOOO Dexterity OOOOO Stamina OOOOO",
    ],
)
def test_mechanics_tallies_rules_and_story_are_no_sheet(text):
    assert find(text) == []


@pytest.mark.parametrize(
    "pool", ["Dex 4 + Brawl 3", "Dexterity 4 plus Brawl 3", "Dex (4) + Brawl (3)", "Brawl 3 + Dex 4", "Brawl plus Dex"]
)
def test_an_ordinary_attack_is_turned_away_unread_but_a_stat_block_beside_it_is_found(pool):
    post = f"She finds the strength to stand.\nClaw: {pool} = 7\nDamage: Str 7"
    assert not _may_hold_a_sheet(post.lower())
    assert covered(f"{BLOCK}\n{post}") == [BLOCK]


@pytest.mark.parametrize("sheet", [SHEET, BLOCK])
@pytest.mark.parametrize(
    "after",
    [
        "She steps into the ring.",
        "Round 1",
        "Wren is in Crinos",
        "Wren spends 1 Rage",
        "Razor Claws: 1 Rage",
        "Luna's Armor: Sta 3 + Survival 2 = 5/2 = 3",
        "((Wren claws Gristle))",
        "[Wren claws Gristle]",
        "Claw at Gristle: Dex 4 + Brawl 1 = 5",
        "Claw: Dex 4 + Brawl 1 = 5\n[7, 3, 9, 2, 6]",
        "Initiative: Wits 3 + Dex 4 = 7",
        "Wren's status: Rage 3/4",
        "The door opens.\nWillpower 3/5",
        "Dodge",
    ],
)
def test_a_sheet_ends_before_story_and_mechanics(sheet, after):
    assert covered(f"The rain has stopped.\n{sheet}\n{after}") == [sheet]


def test_a_stat_block_between_sentences():
    assert covered(f"Round 1. {BLOCK}. He punches Wren: 3+2=5/2=3") == [f"{BLOCK}."]


def test_a_stat_block_inside_a_sentence_leaves_its_subject():
    text = "Gristle (Str 4, Dex 3, Sta 3) swings at Wren: 3+2=5"
    assert (find(text)[0].sheet.name, covered(text)) == ("Gristle", ["(Str 4, Dex 3, Sta 3)"])


def test_gift_text_is_part_of_the_sheet():
    text = f"{SHEET}\nRazor Claws (Level One). System: The player spends one Rage. Claws do +1 damage."
    assert covered(f"{text}\n((Wren spends 1 Rage))") == [text]


def test_a_small_sheet_under_a_combat_post_is_its_authors():
    (found,) = find("((Claw: Dex 4 + Brawl 3 = 7/2 = 4))\n\nStr 3 Dex 3 Sta 3\nBrawl 3 Dodge 2")
    assert (found.named, found.sheet.player, found.start) == (False, "fernhollow", 37)


@pytest.mark.parametrize(
    ("text", "strengths"),
    [
        (f"{SHEET}\n{BLOCK}", {"Wren": 2, "Gristle": 4}),
        (f"{BLOCK}\n{SHEET}", {"Gristle": 4, "Wren": 2}),
        (f"{SHEET}\nBram Tolliver\nStr 5, Dex 2, Sta 3", {"Wren": 2, "Bram Tolliver": 5}),
        ("Thugs 1-3: Str 3, Dex 2, Sta 2", {"Thug 1": 3, "Thug 2": 3, "Thug 3": 3}),
        ("Name | Str | Dex | Sta\nThug 1 | 3 | 2 | 2\nThug 2 | 4 | 2 | 3", {"Thug 1": 3, "Thug 2": 4}),
        ("The Ferryman has Strength 5, Dexterity 3 and Stamina 4.", {"Ferryman": 5}),
        ("The tall guard is human: Str 2, Dex 2, Sta 2", {"tall guard": 2}),
        ("Sheet for reference - Nix. Str 2, Dex 3, Sta 3.", {"Nix": 2}),
        ("OOC: stats for the guard: str 2, dex 2, sta 2", {"guard": 2}),
    ],
)
def test_whose_ratings_they_are(text, strengths):
    assert {found.sheet.name: found.sheet.traits["strength"] for found in find(text)} == strengths


WORDINGS = "Str Dex Sta Rage Name Gifts Weapons Armor Crinos Wren five fıve 3 10 3/5 ●●○ OOO İ (( )) [/spoiler]"
FRAGMENTS = [*SHEET.split("\n"), BLOCK, *WORDINGS.split(), *'\n\n\n  ,:.()[]|+=-*"', "[spoiler=Wren]", "Thugs 3-1"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=30), st.sampled_from(["", " ", "\n"]))
def test_any_text_gives_spans_in_order_and_inside_it(fragments, joint):
    text = joint.join(fragments)
    spans = list(dict.fromkeys((f.start, f.end) for f in find_sheets(text, "a", WORDS, sheets_only=True)))
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert edges == sorted(edges)
