"""The corpus is fit to learn from, and the scorer counts as it says."""

from dataclasses import replace
from functools import cache

import pytest

from training.check import audit_as_labelled, main, untied_figures
from training.corpus import ASIDE, CORPUS, CorpusError, load_fights
from training.score import audit_as_posted, score

WRITERS = sorted({path.parent for path in CORPUS.rglob("*.fight")} - {CORPUS / "short", CORPUS / "generated"})
FIGHT = """\
rules: diceless
who: Wenna = Wenna
who: Ghoul = ghoul
=== birchwood
Wenna has had 3 bad nights. Claw at the ghoul: Dex 3 + Brawl 4 = 7/2 = 3 successes
» Wenna attacks Ghoul with claw: Dex 3 + Brawl 4 = 7 dice, 3 successes
» slip: halving
"""

fights_of = cache(load_fights)


@pytest.fixture
def written(tmp_path):
    def load(text):
        (tmp_path / "one.fight").write_text(text, encoding="utf-8")
        return load_fights(tmp_path)[0]

    return load


@pytest.mark.slow
def test_there_are_enough_whole_fights_and_a_fifth_are_set_aside():
    whole = {writer: sum(len(fight.posts) >= 15 for fight in fights_of(writer)) for writer in WRITERS}
    assert sum(whole.values()) >= 200
    assert sum(map(bool, whole.values())) >= 15
    assert sum(count for writer, count in whole.items() if writer.parent == ASIDE) >= sum(whole.values()) / 5


@pytest.mark.slow
@pytest.mark.parametrize("writer", [each for each in WRITERS if each.parent != ASIDE], ids=lambda path: path.name)
def test_true_moves_accuse_nobody_wrongly(writer):
    faults = (fault for fight in fights_of(writer) for fault in score(fight, audit_as_labelled(fight)).faults)
    assert [fault for fault in faults if fault.startswith("false")] == []


def test_a_slip_that_is_called_counts_and_one_under_the_wrong_rule_is_false(written):
    fight = written(FIGHT)
    audit = audit_as_posted(fight)
    right, wrong = score(fight, audit).counts, score(replace(fight, slips=[(1, "pool-total")]), audit).counts
    assert (right["called"], right["false"], right["rolls right"]) == (1, 0, 1)
    assert (wrong["called"], wrong["false"], wrong["accused fights"]) == (0, 1, 1)


def test_a_figure_that_is_not_in_the_post_is_pointed_out(written):
    assert list(untied_figures(written(FIGHT))) == []
    [fault] = untied_figures(written(FIGHT.replace("= 7 dice", "= 8 dice")))
    assert "lacks [8]" in fault


def test_a_label_that_does_not_parse_is_named(written):
    with pytest.raises(CorpusError, match="post 1: Wenna bothers Ghoul"):
        written(FIGHT.replace("attacks", "bothers"))


def test_the_check_passes_only_a_sound_fight_that_is_there(written, tmp_path, capsys):
    written(FIGHT)
    assert main([str(tmp_path)]) == 0
    written(FIGHT.replace("7 dice, 3 successes\n» slip: halving", "7 dice, 4 successes"))
    assert (main([str(tmp_path)]), main([str(tmp_path / "gone")])) == (1, 1)
    assert "gone" in capsys.readouterr().out
