"""Training needs PyTorch, which only the `train` extra installs."""

import numpy as np
import pytest

from training.corpus import CORPUS, load_fights
from training.score import audit_as_posted, score

pytestmark = pytest.mark.slow

pytest.importorskip("torch")


def test_a_seed_gives_one_model_which_numpy_runs_as_it_was_taught(tmp_path):
    from training.train import train

    fights = load_fights(CORPUS / "drills", CORPUS / "shapes")
    for name in ("one", "two"):
        train(fights, tmp_path / f"{name}.npz", effort=1.5)
    one, two = (np.load(tmp_path / f"{name}.npz") for name in ("one", "two"))
    assert all(np.array_equal(one[part], two[part]) for part in one)
    counts = [score(fight, audit_as_posted(fight, tmp_path / "one.npz")).counts for fight in fights[::4]]
    assert sum(each["rolls right"] for each in counts) > 0.8 * sum(each["rolls"] for each in counts)
