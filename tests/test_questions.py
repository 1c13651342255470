"""Every question can be answered: each choice's line settles it, posted in the thread or stored with the fight."""

from dataclasses import replace
from random import Random

from parsers.forums.documents import parse_thread
from pbp import render
from pbp.auditor import audit_thread
from pbp.model.answer import Answer
from pbp.model.board import Board
from pbp.model.thread import Post, Thread
from pbp.sheets.files import sheets_from
from tests.generator.cast import STORYTELLER
from tests.generator.garbling import garbled, mechanics_lines
from tests.generator.playing import generate
from tests.generator.sources import transcript
from training.corpus import CORPUS, load_fights

POSTS = 10  # of each fight


def asked(audit):
    return [finding.question for finding in audit.findings if finding.question]


def settle(thread, sheets, board, question, choice):
    stored = audit_thread(thread, sheets, board, rulings=[Answer.parse(choice.ruling)])
    assert [str(answer) for answer in stored.unposted_answers] == [choice.ruling]
    assert question not in asked(stored), choice.ruling

    ruling = Post(board.moderators[0], choice.ruling, len(thread.posts) + 1)
    posted = audit_thread(replace(thread, posts=(*thread.posts, ruling)), sheets, board)
    assert "This ruling is applied." in [each.message for each in posted.findings if each.post == ruling.number]
    assert (posted.standings, posted.mistakes) == (stored.standings, stored.mistakes)


def settle_each(thread, sheets, board):
    """Gives every answer to every question, and returns how many questions there were."""
    # The notation keeps the reader's guesses, and is read many times faster than the posts.
    audit = audit_thread(thread, sheets, board)
    thread, sheets = parse_thread([("moves.txt", render(audit, "moves").encode())]), audit.sheets
    questions = asked(audit_thread(thread, sheets, board))
    assert len(questions) == len(set(questions))
    for question in questions:
        assert len({choice.ruling for choice in question.choices}) == len(question.choices) > 1
        for choice in question.choices:
            settle(thread, sheets, board, question, choice)
    return len(questions)


def garbled_fight(seed):
    fight, chance = generate(seed), Random(seed)
    place = chance.choice(mechanics_lines(fight.posts[:POSTS]))
    sheets = sheets_from("sheets.txt", fight.sheets.encode()) if fight.sheets else ()
    thread = parse_thread(transcript(garbled(fight.posts[:POSTS], place, chance)))
    return thread, sheets, Board(fight.rules, moderators=(STORYTELLER,))


def test_the_questions_on_written_and_garbled_fights():
    fights = [each for each in load_fights(CORPUS / "strangers") if each.storytellers][:4]
    parts = (
        (Thread(tuple(each.posts[:POSTS])), each.sheets, Board(each.rules, moderators=each.storytellers))
        for each in fights
    )
    assert sum(settle_each(*each) for each in parts) + sum(settle_each(*garbled_fight(seed)) for seed in range(8)) > 2


def test_an_answer_finds_its_line_among_a_posts_own_words():
    text = (
        "=== Warden\nRound 1.\n=== osk\nHe limps in.\nOsk claws Wenna: Dex 3 + Brawl 3 - 1 wounds = 5/2 = 3 successes\n"
    )
    thread, board = parse_thread([("fight.txt", text.encode())]), Board("diceless", moderators=("Warden",))
    question = asked(audit_thread(thread, (), board))[0]
    assert question.choices[0].ruling == "Ruling: post 2 line 2 is a slip"
    for choice in question.choices:
        settle(thread, (), board, question, choice)
