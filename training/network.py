"""One of the reader's networks, in PyTorch. parsers/reading/tagger/model.py has the same arithmetic, for running."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from parsers.reading.tagger.model import TOKENS
from parsers.reading.tagger.questions import IN_A_ROW
from training.batches import Bag, Batch, Items

_WIDTH = 64  # of a feature's vector
_MEMORY = 96  # of each direction of the LSTM over a post
_ROW_MEMORY = 48
_DROPOUT = 0.3
_FEATURE_DROPOUT = 0.3
_WORD_DROPOUT = 0.12
_FORGETTING = 0.3  # how often a post is read without what earlier ones give
_SMOOTHING = 0.003
_HAS_BFLOAT = torch.cpu._is_avx512_bf16_supported()  # which halves the time


class BothWays(nn.Module):
    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.on, self.back = nn.LSTM(inputs, size), nn.LSTM(inputs, size)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        """`inputs` are the rows' items end to end, and so is the result."""
        row = torch.repeat_interleave(lengths)
        step = torch.arange(len(row)) - (lengths.cumsum(0) - lengths)[row]
        outputs = []
        for lstm, steps in ((self.on, step), (self.back, lengths[row] - 1 - step)):
            padded = inputs.new_zeros(int(lengths.max()), len(lengths), inputs.shape[1]).index_put((steps, row), inputs)
            with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT):
                outputs.append(lstm(padded)[0][steps, row].float())
        return torch.cat(outputs, 1)

    def stored(self, name: str) -> Iterator[tuple[str, Tensor]]:
        halves = torch.tensor([0.5, 0.5, 1.0, 0.5]).repeat_interleave(self.on.hidden_size)
        weights = {way: dict(lstm.named_parameters()) for way, lstm in (("on", self.on), ("back", self.back))}
        for way, own in weights.items():
            yield f"{name}.{way}.weight", own["weight_ih_l0"].T * halves
            yield f"{name}.{way}.bias", ((own["bias_ih_l0"] + own["bias_hh_l0"]) * halves)[None]
        yield f"{name}.recurrent", torch.stack([own["weight_hh_l0"].T * halves for own in weights.values()])


class Table(nn.EmbeddingBag):
    def __init__(self, features: int, dropout: float, spread: float) -> None:
        super().__init__(features + 1, _WIDTH, mode="sum")
        nn.init.normal_(self.weight, 0, spread)
        self.dropout = dropout

    def summed(self, bag: Bag, forgotten: bool) -> Tensor:
        kept = (torch.rand(len(bag.rows)) > self.dropout) & ~(bag.recalled & forgotten)
        sums: Tensor = self(bag.rows, bag.starts, kept / (1 - self.dropout))
        return sums

    def stored(self, name: str) -> Iterator[tuple[str, Tensor]]:
        scale = self.weight.abs().max() / 127
        table = (self.weight / scale).round().to(torch.int8)
        table[0] = 0
        yield from ((f"{name}.table", table), (f"{name}.scale", scale[None, None]))


class Head(nn.Module):
    """One task's own layers. With one output it ranks options, and with more it labels items."""

    def __init__(self, features: int, outputs: int, in_a_row: bool) -> None:
        super().__init__()
        self.table = Table(features, _FEATURE_DROPOUT, 0.02)
        self.context = nn.Linear(4 * _MEMORY, _WIDTH)
        self.row = BothWays(_WIDTH, _ROW_MEMORY) if in_a_row else None
        self.out = nn.Linear(_WIDTH + 2 * _ROW_MEMORY * in_a_row, outputs)

    def forward(self, states: Tensor, items: Items, forgotten: bool) -> Tensor:
        """The loss."""
        hidden = torch.tanh(self.table.summed(items.bag, forgotten) + self.context(states[items.places].flatten(1)))
        if self.row:
            hidden = torch.cat((hidden, self.row(nn.functional.dropout(hidden, _DROPOUT), items.lengths)), 1)
        scores = self.out(nn.functional.dropout(hidden, _DROPOUT))
        if scores.shape[1] > 1:
            return nn.functional.cross_entropy(scores, items.answers, reduction="sum", label_smoothing=_SMOOTHING)
        odds, choice = scores[:, 0].exp(), torch.repeat_interleave(items.lengths)
        every, right = (
            torch.zeros(len(items.lengths)).index_add(0, choice, each) for each in (odds, odds * items.answers)
        )
        return (every / right).log().sum()  # any of the right options will do

    def stored(self, name: str) -> Iterator[tuple[str, Tensor]]:
        yield from self.table.stored(name)
        for part, layer in (("context", self.context), ("out", self.out)):
            yield from ((f"{name}.{part}.weight", layer.weight.T), (f"{name}.{part}.bias", layer.bias[None]))
        yield from self.row.stored(f"{name}.row") if self.row else ()


class Network(nn.Module):
    def __init__(self, name: str, features: dict[str, list[str]], labels: dict[str, list[str]]) -> None:
        super().__init__()
        self.name = name
        self.tokens = Table(len(features[f"{name}.{TOKENS}"]), _WORD_DROPOUT, 0.2)
        self.post = BothWays(_WIDTH, _MEMORY)
        tasks = [task for task in features if not task.endswith(TOKENS)]
        self.heads = {task: Head(len(features[task]), len(labels.get(task, "1")), task in IN_A_ROW) for task in tasks}
        self.trained = nn.ModuleDict(self.heads)

    def forward(self, batch: Batch) -> Tensor:
        """The loss."""
        forgotten = bool(torch.rand(()) < _FORGETTING)
        states = self.post(
            nn.functional.dropout(torch.tanh(self.tokens.summed(batch.tokens, forgotten)), 0.1), batch.lengths
        )
        states = torch.cat((nn.functional.dropout(states, _DROPOUT), torch.zeros_like(states[:1])))
        return torch.stack([self.heads[task](states, items, forgotten) for task, items in batch.tasks.items()]).sum()

    def stored(self) -> dict[str, Any]:
        parts = [*self.tokens.stored(f"{self.name}.{TOKENS}"), *self.post.stored(f"{self.name}.post")]
        parts += [part for task, head in self.heads.items() for part in head.stored(task)]
        small = ((name, weights.half() if weights.is_floating_point() else weights) for name, weights in parts)
        return {name: np.ascontiguousarray(weights.detach().numpy()) for name, weights in small}
