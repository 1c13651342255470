import pytest

from tests.written.scoring import BATCHES, score_batch

# Threads that pbp is known to get wrong without accusing anyone. Mending one means taking it off this list.
SHORTFALLS = {
    "batch04": {"the vest comes through a mauling as good as new"},
    "batch06": {"three actions and a change of shape"},  # the label leaves unresolved a blow that pbp works out
    "batch08": {"048 a parry that hits too hard", "067 skipping the roll", "088 carrying past the dodge"},
    "batch09": {"counted from the very bottom"},
    "batch11": {"a losing parry that cuts anyway", "the duster that never frays"},
    "batch12": {"snow fence, a wolf soaks lead in her own skin"},
    "batch14": {"Headshot at the usual price", "Mending in the wrong skin", "A dent that is not there"},
}


@pytest.mark.parametrize("batch", BATCHES, ids=lambda batch: batch.name)
def test_nobody_is_wrongly_accused_and_the_slips_are_caught(batch):
    scores = score_batch(batch)
    assert {score.name: [mistake.message for mistake in score.false] for score in scores if score.false} == {}
    assert {score.name for score in scores if score.missed or score.wrong_state} == SHORTFALLS.get(batch.name, set())
