"""A line that pbp cannot read never gets anyone accused, on that line or on any other."""

from random import Random

import pytest

from tests.generator.garbling import garbled, mechanics_lines
from tests.generator.playing import generate
from tests.generator.sources import transcript
from tests.trial import audit_of

LINES_A_FIGHT = 8


@pytest.mark.parametrize("seed", range(0, 60, 2))
def test_garbling_one_line_of_a_legal_fight_gives_no_mistake(seed):
    fight, chance = generate(seed), Random(seed)
    places = mechanics_lines(fight.posts)
    assert len(places) >= LINES_A_FIGHT
    for place in chance.sample(places, LINES_A_FIGHT):
        posts = garbled(fight.posts, place, chance)
        assert posts != list(fight.posts)
        mistakes = audit_of(fight, transcript(posts)).mistakes
        assert [(place, each.post, each.message) for each in mistakes] == []
