"""What is struck out is not read, unless it is a die."""

import re

import pytest

from parsers.reading.text.markup import without_markup


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("7, ~~3~~, 9", "7 3 9"),
        ("**9** **6** ~~4~~ ~~3~~", "9 6 4 3"),
        ("8 3 [s]9[/s] [s]1[/s] 4", "8 3 9 1 4"),
        ("~~2~~/~~3~~/6/8", "2 3 6 8"),
        ("~~ Round 2 ~~ and ~~~ 3 ~~~", "2 3"),
        ("so ~~7~~ 6 successes", "6"),
        ("4 + 3 = ~~8~~ 7/2 = 4", "4 3 7 2 4"),
    ],
)
def test_a_struck_number_counts_only_among_faces(text, numbers):
    assert re.findall(r"\d+", without_markup(text)[0]) == numbers.split()
