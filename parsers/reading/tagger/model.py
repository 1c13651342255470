"""The shipped networks, run with NumPy alone. training/network.py has the same arithmetic, for learning.

A network has several members, trained apart, along the first axis of every array. Where they differ, it is unsure.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from parsers.reading.tagger.questions import IN_A_ROW, NETWORKS, Clues, Features, Odds, at_a_glance
from parsers.reading.text.passage import Passage
from pbp.model.errors import PbpError

Array = NDArray[np.float32]
Item = TypeVar("Item")

MODEL = Path(__file__).with_name("model.npz")
TOKENS = "tokens"  # the table of features that a network reads a post by
_NEGLIGIBLE = 1e-4
_AT_ONCE = 4000  # tokens. A longer post is read in stretches, to bound the memory.
_THREADS = ThreadpoolController()
_NETWORK_OF = {task: network for network, tasks in NETWORKS.items() for task in tasks}


class Model:
    defers = True

    def __init__(self, stored: Mapping[str, Any]) -> None:
        index = json.loads(bytes(stored["index"]))
        self._labels: dict[str, list[str]] = index["labels"]
        self._rows = {
            table: {feature: row for row, feature in enumerate(own, 1)} for table, own in index["features"].items()
        }
        self._weights: dict[str, Any] = {name: _widened(stored[name]) for name in stored if name != "index"}

    def tag(self, task: str, passage: Passage, items: Sequence[Any], clues: Sequence[Clues]) -> list[Odds]:
        chances = np.concatenate([_softmax(self._scores(task, passage, some)) for some in _stretches(clues)])
        odds: list[Odds] = [{} for _ in clues]
        rows, columns = np.nonzero(chances > _NEGLIGIBLE)
        for row, column, chance in zip(rows.tolist(), columns.tolist(), chances[rows, columns].tolist(), strict=True):
            odds[row][self._labels[task][column]] = chance
        return odds

    def rank(
        self, task: str, passage: Passage, item: Any, options: Sequence[Any], clues: Sequence[Clues]
    ) -> list[float]:
        chances: list[float] = (
            _softmax(self._scores(task, passage, clues)[..., 0]).tolist() if len(clues) > 1 else [1.0]
        )
        return chances

    def _scores(self, task: str, passage: Passage, clues: Sequence[Clues]) -> Array:
        # The products are too small to share out: on a busy machine, a second thread makes them five times as slow.
        with _THREADS.limit(limits=1, user_api="blas"):
            states = self._states(_NETWORK_OF[task], passage)
            context = states[:, [place for each in clues for place in each[1:]]].reshape(len(states), len(clues), -1)
            features = self._embedded(task, [each.features for each in clues])
            hidden = np.tanh(features + self._linear(f"{task}.context", context))
            if task in IN_A_ROW:
                hidden = np.concatenate((hidden, self._both_ways(f"{task}.row", hidden)), -1)
            return self._linear(f"{task}.out", hidden)

    def _states(self, network: str, passage: Passage) -> Array:
        """Each token in the light of the whole post. The last is zero, and stands for no token."""
        if network not in passage.states:
            states = []
            for tokens in _stretches(passage.tokens):
                glances = self._embedded(f"{network}.{TOKENS}", [at_a_glance(passage, token) for token in tokens])
                states.append(self._both_ways(f"{network}.post", np.tanh(glances)))
            passage.states[network] = np.concatenate((*states, np.zeros_like(states[0][:, :1])), 1)
        known: Array = passage.states[network]
        return known

    def _embedded(self, table: str, items: Sequence[Features]) -> Array:
        """The sum of each item's features' vectors. Row 0 is zero, so that no sum is empty."""
        row_of = self._rows[table].get
        rows = [[0, *filter(None, map(row_of, features))] for features in items]
        vectors = self._weights[f"{table}.table"].take([row for own in rows for row in own], 1)
        sums: Array = np.add.reduceat(vectors, [0, *accumulate(map(len, rows[:-1]))], 1, np.float32)
        sums *= self._weights[f"{table}.scale"]
        return sums

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return outputs

    def _both_ways(self, name: str, inputs: Array) -> Array:
        """An LSTM forwards and another backwards, stepped together."""
        ways = self._linear(f"{name}.on", inputs), self._linear(f"{name}.back", inputs[:, ::-1])
        driven = np.stack(ways, 1).transpose(2, 0, 1, 3)[..., None, :]  # by step, member and way
        recurrent = self._weights[f"{name}.recurrent"]
        size = recurrent.shape[-2]
        states = np.empty((*driven.shape[:-1], size), np.float32)
        state = cell = np.zeros_like(states[0])
        for step, drive in enumerate(driven):
            # The gates' weights are stored halved, since a sigmoid of x is (1 + tanh(x / 2)) / 2.
            signals = np.tanh(state @ recurrent + drive)
            gates = signals * 0.5 + 0.5
            cell = gates[..., size : 2 * size] * cell + gates[..., :size] * signals[..., 2 * size : 3 * size]
            state = np.multiply(gates[..., 3 * size :], np.tanh(cell), out=states[step])
        return np.concatenate((states[:, :, 0, 0], states[::-1, :, 1, 0]), -1).transpose(1, 0, 2)


def _widened(weights: NDArray[Any]) -> NDArray[Any]:
    """They are stored at half precision, which NumPy is slow to multiply."""
    return weights.astype(np.float32) if weights.dtype == np.float16 else weights


def _stretches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))


def _softmax(scores: Array) -> Array:
    """The members' mean."""
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Array = (odds / odds.sum(-1, keepdims=True)).mean(0)
    return chances


@cache
def load_model(path: Path = MODEL) -> Model:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            return Model(stored)
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError) as error:
        fault = "missing" if isinstance(error, FileNotFoundError) else "damaged"
        raise PbpError(
            f"The reader's model, {path}, is {fault}. Reinstall pbp: download its folder again, "
            'or run "pip install --force-reinstall" on it.'
        ) from error
