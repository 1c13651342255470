"""What holds for every thread, tried on generated fights and on arbitrary text."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from parsers.forums.documents import parse_thread
from pbp.auditor import audit_thread
from pbp.model.board import Board
from pbp.model.errors import PbpError
from pbp.report.render import render, reply_parts
from tests.generator.cast import STORYTELLER
from tests.generator.playing import RULE_SETS, generate
from tests.generator.sources import SOURCES, post_by, proboards, reddit, transcript
from tests.generator.story import paragraph
from tests.generator.writing import Block, Post
from tests.trial import audit_of

pytestmark = pytest.mark.slow

SEEDS = range(100, 104)
SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


def findings(audit):
    """All but where in its post each one is, which a question's answers say too."""
    return [replace(each, span=None, question=each.question and each.question.text) for each in audit.findings]


def verdict(audit):
    return findings(audit), audit.standings, audit.waiting


def mistakes(audit, up_to):
    return Counter((found.post, found.rule, found.character) for found in audit.mistakes if found.post <= up_to)


@pytest.mark.parametrize("seed", SEEDS)
def test_pages_in_any_order_give_one_audit(seed):
    fight = generate(seed)
    pages = proboards(fight.posts, page_size=4)
    shuffled = Random(seed).sample(pages, len(pages))
    assert len(pages) > 1
    assert audit_of(fight, pages) == audit_of(fight, shuffled) == audit_of(fight, pages[::-1])


@pytest.mark.parametrize("seed", SEEDS)
def test_all_sources_of_one_fight_agree(seed):
    fight = generate(seed)
    verdicts = {name: verdict(audit_of(fight, source(fight.posts))) for name, source in SOURCES.items()}
    assert verdicts == dict.fromkeys(SOURCES, verdicts["transcript"])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_next_post_never_makes_a_new_mistake_in_an_earlier_one(seed):
    fight = generate(seed)
    whole = audit_of(fight, transcript(fight.posts))
    first = 1 if fight.sheets else 4  # past any sheet in the thread
    for length in Random(seed).choices(range(first, len(fight.posts)), k=4):
        so_far = audit_of(fight, transcript(fight.posts[:length]))
        assert not mistakes(whole, length) - mistakes(so_far, length)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_post_out_of_place_never_makes_a_new_mistake_in_an_earlier_one(seed):
    fight, chance = generate(seed), Random(seed)
    posts = fight.posts[: chance.randint(5, max(5, len(fight.posts)))]
    before = mistakes(audit_of(fight, transcript(posts)), len(posts))
    for stray in chance.choices(fight.posts[4:], k=3):
        assert not mistakes(audit_of(fight, transcript([*posts, stray])), len(posts)) - before


@pytest.mark.parametrize("seed", SEEDS[1::2])
@pytest.mark.parametrize(("source", "markup"), [(post_by, "bbcode"), (proboards, "bbcode"), (reddit, "markdown")])
def test_a_thread_holding_its_own_audit_audits_as_it_did_without(seed, source, markup):
    fight = generate(seed)
    cut = fight.slip.post
    parts = reply_parts(audit_of(fight, source(fight.posts[:cut])), markup)
    replies = [Post(STORYTELLER, (Block("markup", part),)) for part in parts]
    without = audit_of(fight, source(fight.posts))
    holding = audit_of(fight, source([*fight.posts[:cut], *replies, *fight.posts[cut:]]))
    moved = [(f.post + len(replies) * (f.post > cut), f.level, f.rule, f.quote) for f in without.findings]
    assert [(f.post, f.level, f.rule, f.quote) for f in holding.findings] == moved
    assert (holding.standings, holding.waiting) == (without.standings, without.waiting)


@pytest.mark.parametrize("seed", SEEDS)
def test_adding_story_to_posts_never_changes_their_findings(seed):
    fight, chance = generate(seed, story=0), Random(seed)
    plain = audit_of(fight, transcript(fight.posts))
    names = [standing.name.split()[0] for standing in plain.standings]

    def story():
        return Block("story", paragraph(chance, names, chance.randint(1, 4)))

    told = [replace(post, blocks=(story(), *post.blocks, story())) for post in fight.posts]
    assert verdict(audit_of(fight, transcript(told))) == verdict(plain)


def audit_or_refusal(data, rules, sheets=()):
    """Any exception but a PbpError of one line fails the test."""
    try:
        audit = audit_thread(parse_thread([("input", data)]), sheets, Board(rules, moderators=(STORYTELLER,)))
    except PbpError as error:
        assert len(str(error).splitlines()) == 1
        return
    assert audit.posts
    assert all(1 <= finding.post <= len(audit.posts) for finding in audit.findings)
    assert all(render(audit, format) for format in ("text", "bbcode", "markdown", "json", "html"))


PIECES = (
    *"()[]{}<>+-=/÷×*:;,.\"“”'’\n\n\n", "((", "))", "->", "⇒", "0", "1", "2", "7", "10", "-3", "99999999999", "3.5",
    "²", "٣", "6d10", "1d10+6", "[7, 2, 9]", "diff", "dice", "successes", "botch", "Dex", "Str", "Brawl", "Stamina",
    "Rage", "Gnosis", "WP", "spends", "claws", "dodge", "soak", "damage", "takes", "agg", "heals", "split", "Crinos",
    "shifts to", "initiative", "Round", "Ilo", "Dov", "I", "no", "Luna's Armor", "frenzy", "Name:", "Breed:", "OOC:",
    "Ruling:", "Correction:", "post", "void", "[spoiler]", "[/spoiler]", "[quote]", "[roll]", "Combat audit:",
    "\n=== mothwing\n", f"\n=== {STORYTELLER}\n", "\nPost by mothwing on Sept 3, 2025 4:05:06 GMT\n", "<html>",
)  # fmt: skip
ANY_RULES = st.sampled_from((None, *RULE_SETS))


@settings(SEEDED, max_examples=60)
@given(st.binary() | st.text().map(str.encode), ANY_RULES)
def test_any_input_gives_an_audit_or_a_clear_error(data, rules):
    audit_or_refusal(data, rules)


@settings(SEEDED, max_examples=60)
@given(st.lists(st.sampled_from(PIECES), min_size=8, max_size=80), st.sampled_from(("", " ", " ")), ANY_RULES)
def test_any_jumble_of_the_games_words_gives_an_audit_or_a_clear_error(pieces, space, rules):
    audit_or_refusal(space.join(pieces).encode(), rules)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mangled_fight_gives_an_audit_or_a_clear_error(seed):
    fight, chance = generate(seed, story=0), Random(seed)
    words = f"=== {STORYTELLER}\n{fight.sheets}\n{transcript(fight.posts)[0][1].decode()}".split(" ")
    for place in chance.sample(range(len(words)), len(words) // 10):
        words[place] = chance.choice(("", chance.choice(PIECES), chance.choice(words)))
    audit_or_refusal(" ".join(words).encode(), fight.rules)
