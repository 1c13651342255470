"""A line that pbp cannot read never gets anyone accused, on that line or on any other."""

from random import Random

import pytest

from tests.generator.garbling import garbled, mechanics_lines
from tests.generator.playing import generate
from tests.generator.sources import transcript
from tests.trial import audit_of

# Reading is slow, so each fight is cut short a little after the line.
POSTS_BEFORE, POSTS_AFTER = 6, 4


@pytest.mark.parametrize("seed", range(0, 60, 2))
def test_garbling_one_line_of_a_legal_fight_gives_no_mistake(seed):
    fight, chance = generate(seed), Random(seed)
    place = chance.choice(mechanics_lines(fight.posts)[:1] + mechanics_lines(fight.posts[:POSTS_BEFORE]))
    posts = garbled(fight.posts, place, chance)
    assert posts != list(fight.posts)
    audit = audit_of(fight, transcript(posts[: place[0] + 1 + POSTS_AFTER]))
    assert any(action.actor for post in audit.posts for action in post.actions)
    assert [(place, each.post, each.message) for each in audit.mistakes] == []
