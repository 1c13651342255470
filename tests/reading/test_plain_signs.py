"""The signs in a post's text that make a move a guess, with the tagger's part played by the test."""

import pytest

from parsers.reading.moves.draft import Draft
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.plain_signs import doubt_on_plain_signs
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.passage import Passage
from parsers.reading.text.scanner import scan
from parsers.reading.text.zones import split_lines
from pbp.model.kind import Kind
from pbp.model.thread import Post
from pbp.rules.loading import load_rule_set

LEXICON = Lexicon(load_rule_set("diceless").vocabulary, ())


def guessed(text, kind, roles, note="", post=1, **chances):
    """`roles` are those of the text's numbers in turn, with "-" for one that is left out."""
    tokens = scan(split_lines(text), text, LEXICON, ())
    passage = Passage(Post("osk", text, post), tokens, "player", ())
    numbers = [token for token in tokens if token.kind == "number"]
    figures = [(role, token) for role, token in zip(roles.split(), numbers, strict=True) if role != "-"]
    draft = Draft(Kind(kind), figures[0][1])
    draft.is_roll, draft.notes, draft.chances = kind not in ("takes", "spend"), set(note.split()), chances
    for role, token in figures:
        draft.add(role, token)
    doubt_on_plain_signs(Layout(passage, [draft]), [draft])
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
    ],
)
def test_a_plain_sign(text, kind, roles, note, guess):
    assert guessed(text, kind, roles, note) == guess


def test_a_close_call_is_a_guess_in_a_long_fight_unless_its_figures_agree():
    def close_call(count, post):
        return guessed(f"Claw: 7 dice, {count} successes", "attack", "pool successes", post=post, figures=0.9)

    assert (close_call(3, post=2), close_call(3, post=9), close_call(4, post=9)) == ("", "figures", "")
