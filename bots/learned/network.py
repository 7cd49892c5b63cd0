"""The layers, written once for numpy, which plays, and for PyTorch, which trains."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from bots.learned.bidding import RANKS, TOPICS
from bots.learned.shortlist import PARTS

# A numpy array or a PyTorch tensor.
Tensor = Any


class Backend(NamedTuple):
    """The little that the two libraries spell differently."""

    tensor: Callable[[Any], Tensor]
    array: Callable[[Tensor], Any]
    relu: Callable[[Tensor], Tensor]
    concatenate: Callable[[list[Tensor], int], Tensor]


def _relu_in_place(values: Tensor) -> Tensor:
    return np.maximum(values, 0, out=values)


NUMPY = Backend(np.asarray, np.asarray, _relu_in_place, np.concatenate)


class Reading(NamedTuple):
    topics: Tensor  # [row, topic, width]
    summary: Tensor  # [row, width]


class Network:
    """Reads a position topic by topic, then scores raises by the topics that they speak of."""

    def __init__(self, weights: Mapping[str, Tensor], backend: Backend = NUMPY) -> None:
        self.weights = weights
        self.backend = backend

    def layer(self, name: str, inputs: Tensor) -> Tensor:
        outputs = inputs @ self.weights[name]
        if (bias := self.weights.get(f"{name}_bias")) is not None:
            outputs += bias
        return outputs

    def read(self, topics: Tensor, table: Tensor) -> Reading:
        layer, (tensor, _, relu, concatenate) = self.layer, self.backend
        table = tensor(table)
        # The suits share one identity and are summed, so the network cannot tell them apart.
        identity = self.weights["identity"][np.minimum(np.arange(TOPICS), RANKS)]
        first = layer("topic", tensor(topics))
        first += identity
        first += layer("table_to_topic", table)[:, None]
        first = relu(first)
        whole = [first[:, :RANKS].reshape(len(table), -1), first[:, RANKS:].sum(1), table]
        summary = relu(layer("summary", concatenate(whole, 1)))
        summary = summary + relu(layer("deeper", summary))
        second = layer("reread", first)
        second += layer("summary_to_topic", summary)[:, None]
        return Reading(first + relu(second), summary)

    def score(self, reading: Reading, features: Tensor, parts: Tensor) -> Tensor:
        """[row, raise, output]"""
        layer, (tensor, _, relu, _) = self.layer, self.backend
        by_part = layer("parts", reading.topics).reshape(len(features), TOPICS * PARTS, -1)
        hidden = layer("move", tensor(features))
        hidden += tensor(parts) @ by_part
        hidden += layer("summary_to_move", reading.summary)[:, None]
        return layer("score", relu(layer("weigh", relu(hidden))))
