"""Every question can be answered: each choice's line settles it, posted in the thread or stored with the fight."""

from dataclasses import replace
from random import Random

import pytest

from parsers.forums.reading import parse_thread
from pbp.auditing import audit_thread
from pbp.model.answer import Answer
from pbp.model.board import Board
from pbp.model.thread import Post, Thread
from pbp.sheet_files import sheets_from
from tests.generator.cast import STORYTELLER
from tests.generator.garbling import garbled, mechanics_lines
from tests.generator.playing import generate
from tests.generator.sources import transcript
from training.corpus import CORPUS, load_fights


def asked(audit):
    return [finding.question for finding in audit.findings if finding.question]


def settle_each(thread, sheets, board):
    """Gives every answer to every question, and returns how many questions there were."""
    questions = asked(audit_thread(thread, sheets, board))
    assert len(questions) == len(set(questions))
    for question in questions:
        assert len({choice.ruling for choice in question.choices}) == len(question.choices) > 1
        for choice in question.choices:
            stored = audit_thread(thread, sheets, board, rulings=[Answer.parse(choice.ruling)])
            assert [str(answer) for answer in stored.unposted_answers] == [choice.ruling]
            assert question not in asked(stored), choice.ruling

            ruling = Post(board.moderators[0], choice.ruling, len(thread.posts) + 1)
            posted = audit_thread(replace(thread, posts=(*thread.posts, ruling)), sheets, board)
            assert "This ruling is applied." in [each.message for each in posted.findings if each.post == ruling.number]
            assert (posted.standings, posted.mistakes) == (stored.standings, stored.mistakes)
    return len(questions)


def test_the_questions_on_written_fights():
    fights = load_fights(CORPUS / "drills", CORPUS / "crowds")[::3]
    parts = (
        (Thread(tuple(each.posts)), each.sheets, Board(each.rules, moderators=each.storytellers)) for each in fights
    )
    assert sum(settle_each(*each) for each in parts if each[2].moderators) > 5


@pytest.mark.parametrize("first", range(0, 24, 8))
def test_the_questions_on_garbled_fights(first):
    questions = 0
    for seed in range(first, first + 8):
        fight, chance = generate(seed), Random(seed)
        posts = garbled(fight.posts, chance.choice(mechanics_lines(fight.posts)), chance)
        sheets = sheets_from("sheets.txt", fight.sheets.encode()) if fight.sheets else ()
        questions += settle_each(parse_thread(transcript(posts)), sheets, Board(fight.rules, moderators=(STORYTELLER,)))
    assert questions
