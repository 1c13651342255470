"""The notation reads back to the moves that it was printed from."""

import re
from pathlib import Path

import pytest

import pbp
from parsers.forums.documents import parse_thread
from parsers.reading.notation.parser import NotAMoveError, parse_move
from parsers.reading.notation.phrases import HEADS
from parsers.reading.notation.printer import lines_for
from parsers.reading.text.lexicon import Lexicon
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.model.kind import Kind
from pbp.rules.loading import load_rule_set
from tests.generator.playing import generate
from tests.generator.sources import transcript
from tests.trial import audit_of
from training.corpus import CORPUS, load_fights
from training.score import audit_as_posted

LEXICON = Lexicon(load_rule_set("rolled").vocabulary)
MANUAL = Path(__file__).parents[2].joinpath("docs", "notation.md").read_text(encoding="utf-8")
LINES = """\
Round 2
New round
New scene
Order of play is Osk then Dog 2
Osk has initiative 14
The difficulty is 8
Osk rolls initiative: Wits 3 + Dexterity 4 + Spirit of the Fray 10 = 17
Osk rolls initiative: 7, faces 6, total 13
Osk attacks Dog 2 with claw: Dexterity 4 + Brawl 3 - 1 wounds = 6 dice, 3 successes
Osk attacks with a shot: 4 + 3 = 7 - 2 split = 5 dice, difficulty 8, faces 8 1 2 3 4, 0 successes, action 2, no botch
Osk attacks someone: declared
Osk attacks "Man with a sword": 4 dice
Osk dodges Dog 2: Dexterity + Dodge = 6 dice, 3 before Willpower, 4 successes, with Willpower
Osk blocks: 1 die, 1 success
Osk parries Dog 2: 5 dice, dice not shown
Someone defends: 5 dice, guessing the actor, perhaps by Osk, perhaps by Dog 2
Osk does not defend against Dog 2
Osk does not soak
Osk is knocked down
Osk goes on full defense
Osk stands up
Osk gets free
Osk is no longer blinded
Osk tries to stand: 5 dice
Osk steps sideways: Gnosis 4, 2 successes
Osk spends 1 Blood
Osk has: Essence 9 of 14
Osk attacks Dog 2 with claw: 7 dice, from behind
Osk damages Dog 2 with bite: Strength 3 + Crinos 4 + bite 1 + carry 2 + totem 2 = 12 dice, 6 successes, aggravated
Osk soaks Dog 2: Stamina 6 + armor 2 = 8 dice, 4 successes, against 5, takes 1 lethal
Osk soaks fire: Stamina 6, 3 successes
Osk takes 2 lethal from Dog 2
Osk faces 5 aggravated from fire
Osk heals 1 lethal
Osk regenerates: Stamina 6, 3 successes, heals 1
Osk rages up: Rage 5, 3 successes, heals 3
Osk does not rage up
Osk spends 2 Rage for actions: in all
Osk regains 1 Willpower
Everyone is in Crinos
Osk is in Lupus
Osk may be in Crinos
Osk shifts to Hispo
Osk activates a fetish
Osk uses Mother's Touch on Dog 2: Intelligence 3 + Medicine 2 = 5 dice, 3 successes
Osk may be using Razor Claws
Osk splits into 2 for attack then defense
Osk delays
Osk rolls for frenzy: Rage 5, 3 successes
Osk is in a fox frenzy
Osk does not frenzy
Osk chokes the frenzy
Osk tries to break free of Dog 2: Strength 7 + Brawl 2 = 9 dice, 5 successes
Osk is out of the fight
Osk is rated: Rage 5
Osk has: Rage 3 of 5, Willpower 4, 2 lethal, armor 1
"ratcatcher_9" writes something unread about wounds
""".splitlines()


def parsed(line):
    known = ("Osk", "Wenna", "Dog 2", "ratcatcher_9", "Man with a sword")
    return parse_move(line, 0, LEXICON, lambda words: words.strip('"') if words.strip('"') in known else None)


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_printed_as_it_was_written(line):
    assert [printed for _, printed in lines_for(parsed(line))] == [line]


def test_those_lines_and_the_grammar_cover_every_kind_of_move():
    kinds = set(Kind) - {Kind.RULING_LINE, Kind.DECREE, Kind.CAVEAT}
    assert {move.kind for line in LINES for move in parsed(line)} == {head.type.kind for head in HEADS} == kinds


def test_a_clause_that_a_kind_of_move_has_no_field_for_is_left_out():
    (move,) = parsed("Osk spends 1 Rage: 5 dice, lethal")
    assert [printed for _, printed in lines_for([move])] == ["Osk spends 1 Rage"]


def test_each_figure_knows_its_place_in_the_line():
    line = "Osk attacks Dog 2: Dexterity 4 + Brawl 3 = 7 dice, faces 10 2, 1 success"
    (move,) = parsed(line)
    figures = [*(term.figure for term in move.terms), move.pool, *move.faces, move.successes]
    assert [line[figure.start : figure.end] for figure in figures] == ["4", "3", "7", "10", "2", "1"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Osk attacks the darkness: 5 dice", "names nobody"),
        ("Osk attacks Wenna", "needs a colon"),
        ("Osk attacks Wenna: with great vigour", "no clause"),
        ("Osk has: a bad day", "no part of a tally"),
        ("Osk attacks Wenna: 4 + 3 = lots", "number of dice"),
    ],
)
def test_anything_else_is_refused_with_its_cause(line, cause):
    with pytest.raises(NotAMoveError, match=cause):
        parsed(line)


def test_the_manuals_sample_lines_parse():
    samples = re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines()
    assert [move.kind for line in samples for move in parsed(line)] == ["attack", "soak", "takes"]


def test_a_line_of_notation_is_never_a_guess(wenna_posts):
    audit = wenna_posts("Wenna attacks Osk with claw: Dexterity 3 + Brawl 3 = 6 dice, 2 successes", "diceless")
    assert [(each.rule, each.expected) for each in audit.mistakes] == [("halving", 3)]


def outcome(audit):
    wounds = {each.name: (each.bashing, each.lethal, each.aggravated) for each in audit.standings}
    return [(each.post, each.rule, each.expected) for each in audit.mistakes], wounds


def as_moves(audit):
    return [("moves.txt", pbp.render(audit, "moves").encode())]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_generated_fight_as_moves_gives_the_same_mistakes_and_wounds(seed):
    fight = generate(seed)
    audit = audit_of(fight, transcript(fight.posts))
    assert outcome(audit_of(fight, as_moves(audit))) == outcome(audit)


@pytest.mark.slow
@pytest.mark.parametrize("writer", ["packs", "rollers", "templates"])
def test_so_does_a_written_one(writer):
    for fight in load_fights(*sorted((CORPUS / writer).glob("*.fight"))[:5])[:5]:
        audit, board = audit_as_posted(fight), Board(fight.rules, moderators=fight.storytellers)
        assert outcome(audit_thread(parse_thread(as_moves(audit)), fight.sheets, board)) == outcome(audit), fight.name
