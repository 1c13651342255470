"""The signs in a post's text that make a move a guess, with the tagger's part played by the test."""

import pytest

from parsers.reading.moves.draft import Draft
from parsers.reading.moves.fields import assemble
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.plain_signs import doubt_on_plain_signs
from parsers.reading.moves.rules_of_thumb import name_dice_by_the_next_sum, settle_splits
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.passage import Passage
from parsers.reading.text.scanner import scan
from parsers.reading.text.zones import split_lines
from pbp.model.kind import Kind
from pbp.model.thread import Post
from pbp.rules.loading import load_rule_set

LEXICON = Lexicon(load_rule_set("diceless").vocabulary, ())


def drafted(text, kind, roles, note="", post=1, voice="player", parts="", **chances):
    """`roles` are those of the text's numbers in turn, with "-" for one that is left out."""
    tokens = scan(split_lines(text), text, LEXICON, ())
    passage = Passage(Post("osk", text, post), tokens, voice, ())
    numbers = [token for token in tokens if token.kind == "number"]
    figures = [(role, token) for role, token in zip(roles.split(), numbers, strict=True) if role != "-"]
    draft = Draft(Kind(kind), figures[0][1])
    draft.is_roll, draft.notes, draft.chances = kind not in ("takes", "spend"), set(note.split()), chances
    for role, token in figures:
        draft.add(role, token)
    draft.parts = dict(zip(draft.tokens("term", "spend"), parts.split(), strict=False))
    return Layout(passage, [draft]), draft


def guessed(*reading, **setting):
    layout, draft = drafted(*reading, **setting)
    doubt_on_plain_signs(layout, [draft])
    return " ".join(draft.guessed)


@pytest.mark.parametrize(
    ("text", "kind", "roles", "note", "guess"),
    [
        ("Claw: 7 dice, 4 successes", "attack", "pool successes", "", ""),
        ("Claw: 7 dice, 4 successes, and then 5", "attack", "pool successes -", "", "figures"),
        ("Claw: 7 dice, 4 successes + 1 Willpower", "attack", "pool successes -", "willpower", ""),
        ("Claw: 7 dice, 5 successes incl. Willpower", "attack", "pool successes", "", "figures"),
        ("Claw: 7 dice, 5 successes incl. Willpower", "attack", "pool successes", "willpower", ""),
        ("Ghoul (5/7) dodges, 8 and 2", "defense", "pool face face", "", "figures"),
        ("Rolled 3d10 : 7, 2, 5, total 14 1 success", "attack", "- successes", "", ""),
        ("He takes 4 - 2 = 2", "takes", "takes - -", "", "figures"),
        ("Dodge: 6 dice\nHealing, 2 successes", "defense", "pool successes", "", "figures"),
        ("If I spent 3 Rage he would be sorry", "spend", "spend", "", "kind"),
        ("May I spend 3 Rage?", "spend", "spend", "", "kind"),
        ("If it lands: 9 dice, 5 successes", "damage", "pool successes", "", ""),
        ("Claw: 4 dice, 0 successes. A botch.", "attack", "pool successes", "botch", ""),
        ("Claw: 4 dice, 0 successes.\nHis was a botch.", "attack", "pool successes", "botch", "figures"),
        ("It is silver. Damage: 8 dice, 4 successes.", "damage", "pool successes", "silver", ""),
        ("Damage: 8 dice, 4 successes.\nThe other has silver.", "damage", "pool successes", "silver", "weapon"),
        ("Willpower on the claw.\nDamage: 8 dice, 4 successes.", "damage", "pool successes", "willpower", "figures"),
        ("Claw: 4 dice, 0 successes. Is that a botch?", "attack", "pool successes", "botch", "figures"),
        ("Claw: 4 dice, 0 successes. Else it would be a botch.", "attack", "pool successes", "botch", "figures"),
        ("Claw: 7 dice, 4 good, 2 successes", "attack", "pool counted successes", "", "figures"),
        ("Claw: 7 dice, 4 - 1 = 3 successes", "attack", "pool counted term successes", "", ""),
        ("Dex 3 + Firearms 3, and a pistol of 4 dice", "attack", "term term pool", "", "figures"),
        ("Dex 3 + Firearms 3 = 4 dice", "attack", "term term pool", "", ""),
        ("Dex 4, Brawl 2, Str 6, claw 1 = 9 dice", "damage", "term term term term pool", "", "figures"),
        ("Damage: 7 + 2 is how it goes if she stands still", "damage", "term term", "", "kind"),
        ("Initiative: a 3 and her 8 make 11", "initiative", "face face total", "", "figures"),
        ("Claw: a 9 and a 1, so 1 hit", "attack", "face face successes", "", ""),
        ("Claw: a 9 and a 1, so 1 hit. The ones eat it.", "attack", "face face successes", "", "figures"),
        ("Soak: die 4, total 4", "soak", "face face", "", "figures"),
    ],
)
def test_a_plain_sign(text, kind, roles, note, guess):
    assert guessed(text, kind, roles, note) == guess


def test_a_close_call_is_a_guess_in_a_long_fight_unless_its_figures_agree():
    def close_call(count, post):
        return guessed(f"Claw: 7 dice, {count} successes", "attack", "pool successes", post=post, figures=0.9)

    assert (close_call(3, post=2), close_call(3, post=9), close_call(4, post=9)) == ("", "figures", "")


@pytest.mark.parametrize(("parts", "guess"), [("attribute weapon", ""), ("weapon weapon", "figures")])
def test_no_pool_has_two_weapons(parts, guess):
    assert guessed("Might 2 + knife 1 = 3 dice", "damage", "term term pool", parts=parts) == guess


@pytest.mark.parametrize(("text", "guess"), [("Spends 1 Rage", ""), ("(-1 R)", ""), ("(-1 G)", "figures")])
def test_a_spend_is_of_a_point_that_the_post_names(text, guess):
    assert guessed(text, "spend", "spend", parts="rage") == guess


@pytest.mark.parametrize(("text", "guess"), [("Claw: a 9 and a 2", ""), ("Here: a 9 and a 2", "kind")])
def test_a_bots_bare_dice_are_an_attack_only_by_guess(text, guess):
    assert guessed(text, "attack", "face face", voice="bot") == guess


def test_a_guessed_move_in_the_middle_of_a_roll_puts_the_roll_in_doubt():
    layout, roll = drafted("Of 6 dice, the 4 that remain give 2 successes", "attack", "pool - successes")
    wound = Draft(Kind.WOUND, next(token for token in layout.passage.tokens if token.value == 4))
    wound.add("takes", wound.first)
    wound.doubt("figures", 0)
    doubt_on_plain_signs(layout, [roll, wound])
    assert roll.guessed == {"figures"}


@pytest.mark.parametrize(("sum_after", "kind"), [("1 + 1", Kind.DAMAGE), ("5 + 1", Kind.ATTACK)])
def test_bare_dice_after_an_attack_are_the_damage_whose_sum_they_make(sum_after, kind):
    readings = (("7", "attack", "pool"), ("a 9 and a 2", "attack", "face face"), (sum_after, "damage", "term term"))
    drafts = [drafted(*reading)[1] for reading in readings]
    name_dice_by_the_next_sum(drafts)
    assert drafts[1].kind is kind


@pytest.mark.parametrize(
    ("text", "values"), [("(6) + 7 = 13", [6, 7, 13]), ("R2. He grins.", [2]), ("(6) He grins.", [])]
)
def test_only_a_lists_own_mark_is_passed_over(text, values):
    assert [token.value for token in scan(split_lines(text), text, LEXICON, ()) if token.is_figure] == values


@pytest.mark.parametrize(("actions", "guess"), [(2, set()), (3, {"figures"})])
def test_the_rolls_after_a_split_bear_its_number_out(actions, guess):
    layout, split = drafted(
        f"Split in {actions}. Claw on 5 dice, then claw on 4 dice", "split", "split - -", figures=0.5
    )
    split.is_roll, claws = False, [Draft(Kind.ATTACK, each) for each in layout.passage.tokens if each.value in (4, 5)]
    for claw in claws:
        claw.is_roll = True
    settle_splits(Layout(layout.passage, claws), [split, *claws])
    assert split.guessed == guess


@pytest.mark.parametrize(("text", "excused"), [("Kick 6: 2 3 4 7 8 9", True), ("Kick, diff 6: 2 3 4 7 8 9", False)])
def test_a_bare_six_before_six_faces_is_not_held_to_be_the_difficulty(text, excused):
    layout, roll = drafted(text, "attack", "difficulty")
    roll.add("face", next(token for token in layout.passage.tokens if token.faces))
    assert ("excuse" in assemble(layout, roll).notes) == excused
