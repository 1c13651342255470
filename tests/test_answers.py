import pytest

from pbp.files.codec import decode, encode
from pbp.model.answer import Answer
from pbp.model.board import Ruling
from pbp.model.thread import Post, Thread
from pbp.replay.rulings.stored import on_their_words
from pbp.web.decisions.rulings import new_ruling


@pytest.mark.parametrize(
    "line",
    [
        "Ruling: post 7 line 2 is by Tall guard",
        "Ruling: post 7 line 2 move 3 is against Osk Tarn",
        "Ruling: post https://example.org/post/12/thread line 1 is with heavy pistol",
        "Ruling: post 7 line 2 is only talk",
        "Ruling: post 7 line 2 is a slip",
        "Ruling: post 7 line 2 is right",
        "Ruling: after post 9, Osk has 1 bashing and 2 aggravated",
        "Ruling: after post 9, Osk has no wounds",
    ],
)
def test_an_answer_reads_back_and_is_stored_beside_rulings(line):
    answer = Answer.parse(line)
    assert str(answer) == line
    kept = (answer, Ruling("stands", "7"))
    assert decode(tuple[Answer | Ruling, ...], encode(kept)) == kept


@pytest.mark.parametrize("line", ["post 7 stands", "post 7 line 2 is by", "post 7 line 2 is right about the dodge"])
def test_any_other_line_is_no_answer(line):
    assert Answer.parse(f"Ruling: {line}") is None


def test_the_latest_answer_to_each_question_counts():
    post = Post("Warden", "Claws, 3 successes.\nDodge, 2 successes.", 1)
    given = ("line 1 is a slip", "line 2 is by Osk", "line 1 is right")
    stored = [new_ruling(post, "answer", text=f"Ruling: post 1 {words}") for words in given]
    assert [each.stored for each in on_their_words(stored, Thread((post,)))] == stored[1:]
