"""python -m training.train

Rebuilds the reader's model from the corpus. On one machine, the same corpus and seed give the same model.
"""

import argparse
import json
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from parsers.reading.tagger.model import MODEL
from parsers.reading.tagger.questions import NETWORKS
from training.batches import Batch, batches_of, common_features, labels_used
from training.corpus import LabelledFight, training_fights
from training.network import Network
from training.patterns import mixed_threads
from training.teacher import Lesson, taught

SEED = 7
_MEMBERS = 3
_EPOCHS = {"moves": 12, "names": 5}
_RATE = 6e-3
_DECAY = 0.05


class Course(NamedTuple):
    """All that one network learns from."""

    features: dict[str, list[str]]
    labels: dict[str, list[str]]
    batches: list[Batch]


_courses: dict[str, Course] = {}  # a global, so that forked workers need no copy of it


def course_for(network: str, lessons: Sequence[Lesson], seed: int) -> Course:
    own = [lesson for lesson in lessons if lesson.network == network]
    features, labels = common_features(network, own), labels_used(own)
    return Course(features, labels, list(batches_of(network, own, features, labels, seed)))


def train_member(name: str, course: Course, epochs: int, seed: int) -> dict[str, Any]:
    torch.manual_seed(seed)
    network, order = Network(name, course.features, course.labels), random.Random(seed)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, epochs * len(course.batches) + 1, pct_start=0.1)
    for epoch in range(epochs):
        total = 0.0
        for batch in order.sample(course.batches, len(course.batches)):
            optimizer.zero_grad()
            loss = network(batch)
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"{name}, seed {seed}: pass {epoch + 1} of {epochs}, loss {total:.0f}", flush=True)
    return network.stored()


def _in_a_worker(name: str, epochs: int, seed: int) -> dict[str, Any]:
    return train_member(name, _courses[name], epochs, seed)


def train(fights: Sequence[LabelledFight], path: Path, seed: int = SEED, effort: float = 1.0) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    lessons = [lesson for fight in fights for lesson in taught(fight, seed).lessons]
    _courses.update({name: course_for(name, lessons, seed) for name in NETWORKS})
    del lessons
    with ProcessPoolExecutor(mp_context=get_context("fork")) as workers:
        jobs = [
            [workers.submit(_in_a_worker, name, max(round(epochs * effort), 1), seed + n) for n in range(_MEMBERS)]
            for name, epochs in _EPOCHS.items()
        ]
        networks = [[job.result() for job in members] for members in jobs]
    weights = {part: np.stack([each[part] for each in members]) for members in networks for part in members[0]}
    index = {
        part: {k: v for each in _courses.values() for k, v in getattr(each, part).items()}
        for part in ("features", "labels")
    }
    # Not compressed, since unpacking it would slow every start.
    np.savez(path, index=np.frombuffer(json.dumps(index, ensure_ascii=False).encode(), np.uint8), **weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--effort", type=float, default=1.0, help="the share of the usual passes to make")
    parser.add_argument("--share", type=float, default=1.0, help="of the fights to learn from, for a learning curve")
    parser.add_argument("--without", nargs="*", default=(), metavar="WRITER", help="to measure on them afterwards")
    parser.add_argument("--out", type=Path, default=MODEL)
    options = parser.parse_args()
    fights = [fight for fight in training_fights() if fight.writer not in options.without]
    fights = [fight for fight in fights if random.Random(fight.name).random() < options.share]
    train([*fights, *mixed_threads(options.seed)], options.out, options.seed, options.effort)
    print(f"{options.out}: {options.out.stat().st_size / 1e6:.1f} MB, from {len(fights)} threads")


if __name__ == "__main__":
    main()
