"""python -m training.train

Rebuilds the reader's model from the corpus. On one machine, the same corpus and seed give the same model.
"""

import argparse
import json
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
import torch

from parsers.reading.tagger.model import MODEL
from parsers.reading.tagger.questions import NETWORKS
from training.batches import batches_of, common_features, labels_used
from training.corpus import LabelledFight, training_fights
from training.network import Network
from training.teacher import taught

SEED = 7
EPOCHS = 14
_RATE = 6e-3
_DECAY = 0.05


def train(name: str, fights: Sequence[LabelledFight], epochs: int, seed: int) -> dict[str, Any]:
    """One network's weights, with its features and labels."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    lessons = [lesson for fight in fights for lesson in taught(fight, seed).lessons if lesson.network == name]
    features, labels = common_features(name, lessons), labels_used(lessons)
    batches, network = list(batches_of(name, lessons, features, labels, seed)), Network(name, features, labels)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, epochs * len(batches) + 1, pct_start=0.1)
    order = random.Random(seed)
    for epoch in range(epochs):
        total = 0.0
        for batch in order.sample(batches, len(batches)):
            optimizer.zero_grad()
            loss = network(batch)
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"{name}: pass {epoch + 1} of {epochs}, loss {total / len(lessons):.3f} a post", flush=True)
    return {"weights": network.stored(), "features": features, "labels": labels}


def save(networks: Sequence[dict[str, Any]], path: Path) -> None:
    weights, features, labels = (
        {name: value for network in networks for name, value in network[part].items()}
        for part in ("weights", "features", "labels")
    )
    index = json.dumps({"features": features, "labels": labels}, ensure_ascii=False).encode()
    np.savez_compressed(path, index=np.frombuffer(index, np.uint8), **weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--share", type=float, default=1.0, help="of the fights to learn from, for a learning curve")
    parser.add_argument("--without", nargs="*", default=(), metavar="WRITER", help="to measure on them afterwards")
    parser.add_argument("--out", type=Path, default=MODEL)
    options = parser.parse_args()
    fights = [fight for fight in training_fights() if fight.writer not in options.without]
    fights = [fight for fight in fights if random.Random(fight.name).random() < options.share]
    with ProcessPoolExecutor(len(NETWORKS)) as workers:
        save(
            list(workers.map(train, NETWORKS, repeat(fights), repeat(options.epochs), repeat(options.seed))),
            options.out,
        )
    print(f"{options.out}: {options.out.stat().st_size / 1e6:.1f} MB, from {len(fights)} threads")


if __name__ == "__main__":
    main()
