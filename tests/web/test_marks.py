from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.model.audit import AuditedPost, LineReading, Mark
from pbp.model.finding import Finding
from pbp.model.thread import Post
from pbp.web.screen.marks import marked_lines


def lines_of(text, marks=(), findings=(), readings=()):
    return marked_lines(AuditedPost(Post("heron", text, 1), marks=tuple(marks), lines=tuple(readings)), findings)


def verdicts(line):
    return [(piece.text, [figure.verdict for figure in piece.figures]) for piece in line.pieces]


def test_lines_are_numbered_without_the_blank_ones():
    lines = lines_of("One.\n\n \nDex 3", readings=[LineReading(8, 13, "mechanics", "a pool")])
    assert [(line.number, line.text, line.zone) for line in lines] == [(1, "One.", "story"), (2, "Dex 3", "mechanics")]


def test_a_finding_lends_its_words_to_its_mark():
    finding = Finding(1, "mistake", "halving", "Half of 6 is 3.", span=(0, 7))
    (line,) = lines_of("6/2 = 4", [Mark(0, 1, "right", "sum"), Mark(6, 7, "wrong", "halving", "6 / 2")], [finding])
    assert verdicts(line) == [("6", ["right"]), ("/2 = ", []), ("4", ["wrong"])]
    (figure,) = line.pieces[-1].figures
    assert (figure.message, figure.working, figure.finding) == ("Half of 6 is 3.", "6 / 2", 0)


def test_a_finding_with_no_mark_is_marked_and_hides_no_figures_own_verdict():
    finding = Finding(1, "unchecked", "unread", "I could not read this.", span=(0, 7))
    assert verdicts(*lines_of("6/2 = 4", [], [finding])) == [("6/2 = 4", ["unchecked"])]
    (line,) = lines_of("6/2 = 4", [Mark(0, 1, "right", "sum"), Mark(6, 7, "wrong", "halving")], [finding])
    assert verdicts(line) == [("6", ["right"]), ("/2 = ", []), ("4", ["wrong"])]


def test_a_slip_that_was_let_stand_is_not_shown_as_wrong():
    finding = Finding(1, "notice", "halving", "Half of 6 is 3.", span=(6, 7))
    (line,) = lines_of("6/2 = 4", [Mark(6, 7, "wrong", "halving")], [finding])
    assert verdicts(line)[-1] == ("4", ["notice"])


def test_a_spoilers_tags_are_known_only_on_lines_of_their_own():
    lines = lines_of("[spoiler=Dice]\n[spoiler]Dex 3\n[spoiler]\n[/spoiler]")
    assert [line.spoiler for line in lines] == ["Dice", None, "Spoiler", ""]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ab \n", max_size=30), st.lists(st.tuples(st.integers(0, 35), st.integers(0, 35)), max_size=5))
def test_no_word_is_lost_or_repeated_whatever_the_marks(text, spans):
    marks = [Mark(start, end, ("right", "wrong")[start % 2], "sum") for start, end in spans]
    shown = ["".join(piece.text for piece in line.pieces) for line in lines_of(text, marks)]
    assert shown == [line for line in text.split("\n") if line.strip()]
