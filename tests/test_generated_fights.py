"""pbp against the fight generator. `python -m benchmarks.long_run --show SEED` shows a failing seed's thread.

For a pack's fight, add `--only packs`.
"""

import ast
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from tests.generator.enemies import KINDS
from tests.generator.playing import SETUPS, SLIPS, generate, pack_fight
from tests.generator.sources import SOURCES, transcript
from tests.trial import FALSE_MISTAKE, ONLY_ASKED, SLIP_MISSED, WRONG_STATE, audit_of, comparable, faults, source_for

pytestmark = pytest.mark.slow

RARE = {
    "one weapon at two targets": 1420,
    "a parry that cuts after one that did not": 1758,
    "a parry's damage, which no defense changes": 7679,
    "a parry that names its blade": 2238,
    "Gnosis for speed beside another Gift": 3292,
    "damage taken from a blow that missed": 1341,
    "damage after two misses": 8049,
    "a frenzy on top of the Thrall": 1069,
    "a late defense with a wrong pool": 3263,
    "a wrong soak pool without Stamina": 3621,
    "a soak with no die that counts": 4243,
    "a wound taken with no soak": 4403,
    "a fall in the corrected record alone": 4553,
    "a wrong Stamina that no other form may soak with": 1717,
    "silver that no form may soak": 2057,
    "a shift that falls short after unposted wounds": 1571,
    "damage after an attack that only a slip saved": 4727,
    "spare dice, counted the player's way": 6085,
    "a count on a wrong pool that fits a disputed one": 5713,
    "a split declared for somebody else": 6152,
    "another's Rage action between the parts of a split": 123,
    "a split's first part that fits a Rage action": 6344,
}


WITH_A_SLIP = range(1, 2 * len(SLIPS), 2)
# A slip that is only asked about stays in the fight as posted, and so in its standings.
NOT_WRONG = (set(), {ONLY_ASKED}, {ONLY_ASKED, WRONG_STATE})


@cache
def faults_of(seed):
    fight = generate(seed)
    return faults(fight, audit_of(fight, SOURCES[source_for(seed)](fight.posts)))


@pytest.mark.parametrize("seed", range(0, 48, 2))
def test_a_legal_fight_has_no_mistake_and_ends_as_it_was_played(seed):
    assert faults_of(seed) == []


@pytest.mark.parametrize("seed", WITH_A_SLIP, ids=lambda seed: f"{seed}-{SLIPS[seed // 2]}")
def test_a_slip_is_called_or_asked_about_on_its_own_post(seed):
    assert {fault.kind for fault in faults_of(seed)} in NOT_WRONG


def test_four_slips_in_five_are_called():
    assert sum(faults_of(seed) == [] for seed in WITH_A_SLIP) >= 0.8 * len(WITH_A_SLIP)


@pytest.mark.parametrize("seed", RARE.values(), ids=RARE)
def test_a_rare_turn_of_events_is_followed(seed):
    assert {fault.kind for fault in faults_of(seed)} in NOT_WRONG


# Each run of six seeds meets every kind of enemy.
LEGAL_PACKS = [*range(0, 60, 2), *range(84, 96, 2)]
PACKS_WITH_A_SLIP = [*range(1, 12, 2), *range(37, 48, 2), 53, *range(61, 72, 2)]


def setup_of(seed):
    return f"{seed}-{SETUPS[seed // 2]}"


@cache
def pack_trial(seed):
    fight = pack_fight(seed)
    return fight, audit_of(fight, SOURCES[source_for(seed)](fight.posts))


@pytest.mark.parametrize("seed", LEGAL_PACKS, ids=setup_of)
def test_a_packs_legal_fight_has_no_mistake_and_ends_as_it_was_played(seed):
    assert faults(*pack_trial(seed)) == []


@pytest.mark.parametrize("seed", PACKS_WITH_A_SLIP, ids=setup_of)
def test_a_slip_in_a_packs_fight_is_called_or_asked_about(seed):
    assert {fault.kind for fault in faults(*pack_trial(seed))} in NOT_WRONG


def test_pbp_is_sure_of_four_standings_in_five_where_a_pack_has_sheets():
    trials = [pack_trial(seed) for seed in LEGAL_PACKS]
    known = sum(len(fight.standings or ()) for fight, _ in trials)
    assert sum(len(comparable(*trial)) for trial in trials) >= 0.8 * known > 0


@pytest.mark.parametrize("enemy", KINDS)
def test_a_pack_can_fight_without_sheets_or_markers(enemy):
    for setup in (setup for setup in SETUPS if setup.enemy == enemy):
        fight = pack_fight(0, setup)
        text = fight.sheets + transcript(fight.posts)[0][1].decode()
        assert ("Player:" in text, "round 1" in text.lower()) == (setup.sheets, setup.markers)


def test_each_kind_of_disagreement_is_a_fault():
    fight = generate(3)
    audit = audit_of(fight, transcript(fight.posts))
    elsewhere = replace(fight.slip, post=fight.slip.post + 1)
    wrong_answers = replace(fight, slip=elsewhere, standings={audit.standings[0].name: {"lethal": 8}})
    assert {fault.kind for fault in faults(wrong_answers, audit)} == {FALSE_MISTAKE, SLIP_MISSED, WRONG_STATE}


def test_a_seed_always_gives_the_same_fight():
    assert generate(7) == generate(7) != generate(9)
    assert pack_fight(7) == pack_fight(7) != pack_fight(9)


def test_the_generator_imports_nothing_of_the_product():
    files = Path(__file__).with_name("generator").glob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    packages = {module.split(".")[0] for module in modules}
    assert "tests" in packages
    assert not packages & {"pbp", "parsers"}
