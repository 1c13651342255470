"""The shipped model, and what happens without it."""

import pickle

import numpy as np
import pytest

from parsers.reading.tagger.model import MODEL, load_model
from pbp import PbpError


def test_it_is_small():
    assert MODEL.stat().st_size < 25e6


def test_a_missing_one_says_how_to_reinstall(tmp_path):
    with pytest.raises(PbpError, match=r"is missing\. Reinstall pbp"):
        load_model(tmp_path / "model.npz")


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 0xFF]) + data[middle + 1 :]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], flipped, lambda data: pickle.dumps({"index": []})],
    ids=["empty", "cut short", "one byte changed", "a pickle"],
)
def test_so_does_a_damaged_one(tmp_path, damage):
    (tmp_path / "model.npz").write_bytes(damage(MODEL.read_bytes()))
    with pytest.raises(PbpError, match=r"is damaged\. Reinstall pbp"):
        load_model(tmp_path / "model.npz")


def test_and_one_that_is_some_other_file_of_arrays(tmp_path):
    np.savez(tmp_path / "model.npz", weights=np.zeros(3))
    with pytest.raises(PbpError, match="is damaged"):
        load_model(tmp_path / "model.npz")
