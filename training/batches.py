"""Examples as tensors."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor

from parsers.reading.tagger.model import TOKENS
from parsers.reading.tagger.questions import RECALLED, Features
from training.corpus import FEWEST_WRITERS
from training.teacher import Lesson

_TOKENS_A_BATCH = 1500
_FEWEST_USES = 12


class Bag(NamedTuple):
    """Several items' features, end to end."""

    rows: Tensor
    starts: Tensor
    recalled: Tensor


class Items(NamedTuple):
    bag: Bag
    places: Tensor  # two for each item, among the batch's tokens
    lengths: Tensor  # of each row of items, or of each choice's options
    answers: Tensor


class Batch(NamedTuple):
    tokens: Bag
    lengths: Tensor
    tasks: dict[str, Items]


def _tables(network: str, lesson: Lesson) -> Iterator[tuple[str, Iterable[Features]]]:
    yield f"{network}.{TOKENS}", lesson.tokens
    for example in lesson.examples:
        yield example.task, (each.features for each in example.clues)


def common_features(network: str, lessons: Sequence[Lesson]) -> dict[str, list[str]]:
    """What hardly any writer does teaches nothing about the next, and lets the network off learning what would."""
    uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for lesson in lessons:
        for table, items in _tables(network, lesson):
            uses[table, lesson.writer].update(feature for features in items for feature in features)
    common = {}
    for table in sorted({table for table, _ in uses}):
        by_writer = [own for (each, _), own in uses.items() if each == table]
        writers, total = Counter(feature for own in by_writer for feature in own), sum(by_writer, Counter[str]())
        common[table] = sorted(
            each for each in total if writers[each] >= FEWEST_WRITERS and total[each] >= _FEWEST_USES
        )
    return common


def labels_used(lessons: Sequence[Lesson]) -> dict[str, list[str]]:
    labels: dict[str, set[str]] = defaultdict(set)
    for example in (example for lesson in lessons for example in lesson.examples):
        labels[example.task].update(answer for answer in example.answers if isinstance(answer, str))
    return {task: sorted(own) for task, own in sorted(labels.items()) if own}


def batches_of(
    network: str, lessons: Sequence[Lesson], features: dict[str, list[str]], labels: dict[str, list[str]], seed: int
) -> Iterator[Batch]:
    """Posts of like length go together, so that little is padding."""
    rows = {table: {feature: row for row, feature in enumerate(own, 1)} for table, own in features.items()}
    chance, group = random.Random(seed), list[Lesson]()
    for lesson in sorted(lessons, key=lambda lesson: len(lesson.tokens) * chance.uniform(1, 1.2)):
        group.append(lesson)
        if len(group) * len(lesson.tokens) >= _TOKENS_A_BATCH:
            yield _batch(network, group, rows, labels)
            group = []
    if group:
        yield _batch(network, group, rows, labels)


def _batch(network: str, lessons: list[Lesson], rows: dict[str, dict[str, int]], labels: dict[str, list[str]]) -> Batch:
    lengths = [len(lesson.tokens) for lesson in lessons]
    asked = [
        (start, each)
        for start, lesson in zip(accumulate([0, *lengths]), lessons, strict=False)
        for each in lesson.examples
    ]
    tasks = {}
    for task in sorted({example.task for _, example in asked}):
        own = [(start, example) for start, example in asked if example.task == task]
        clues = [(start, each) for start, example in own for each in example.clues]
        answers = [answer for _, example in own for answer in example.answers]
        tasks[task] = Items(
            _bag([each.features for _, each in clues], rows[task]),
            torch.tensor([[place if place < 0 else start + place for place in each[1:]] for start, each in clues]),
            torch.tensor([len(example.clues) for _, example in own]),
            torch.tensor([labels[task].index(answer) if isinstance(answer, str) else answer for answer in answers]),
        )
    tokens = [features for lesson in lessons for features in lesson.tokens]
    return Batch(_bag(tokens, rows[f"{network}.{TOKENS}"]), torch.tensor(lengths), tasks)


def _bag(items: Sequence[Features], rows: dict[str, int]) -> Bag:
    known = [sorted(feature for feature in features if feature in rows) for features in items]
    every = [feature for own in known for feature in own]
    return Bag(
        torch.tensor([rows[feature] for feature in every], dtype=torch.long),
        torch.tensor([0, *accumulate(map(len, known[:-1]))]),
        torch.tensor([feature.startswith(RECALLED) for feature in every], dtype=torch.bool),
    )
