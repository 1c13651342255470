from functools import cache

import pytest

from tests.written.scoring import BATCHES, score_batch

scores_of = cache(score_batch)


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.name)
def test_nobody_is_wrongly_accused(batch):
    assert {score.name: [each.message for each in score.false] for score in scores_of(batch) if score.false} == {}


def test_nearly_every_slip_is_called_and_most_of_the_rest_are_asked_about():
    scores = [score for batch in BATCHES for score in scores_of(batch)]
    planted = sum(score.planted for score in scores)
    assert sum(len(score.missed) for score in scores) <= 0.07 * planted
    assert sum(len(score.silent) for score in scores) <= 0.02 * planted
    assert sum(bool(score.wrong_state) for score in scores) <= 0.01 * len(scores)
