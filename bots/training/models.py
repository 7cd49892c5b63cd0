"""The two networks in PyTorch: their sizes, their first weights, and saving the one that plays."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch

from bots.learned.bidding import RANKS
from bots.learned.network import Backend, Network, Tensor
from bots.learned.observation import TABLE_FEATURES, TOPIC_FEATURES
from bots.learned.shortlist import MOVE_FEATURES, PARTS
from bots.training.hindsight import (
    CRITIC_MOVE_FEATURES,
    CRITIC_TABLE_FEATURES,
    CRITIC_TOPIC_FEATURES,
)
from game.rules import MAX_PLAYERS

TOPIC_WIDTH = 32
_OUTPUT_LAYERS = {"score", "call", "rank_belief", "suit_belief"}
# The other layers are added to one of these, or to `identity`, and share its bias.
_UNBIASED_LAYERS = {"identity", "topic", "table_to_topic", "reread", "parts", "move"}
_Shapes = dict[str, tuple[int, int]]


def _to_array(tensor: Tensor) -> Tensor:
    return tensor.detach().numpy()


TORCH = Backend(torch.from_numpy, _to_array, torch.relu_, torch.cat)


def new_actor(rng: np.random.Generator) -> Network:
    summary = 192
    shapes = _trunk(TOPIC_FEATURES, TABLE_FEATURES, summary) | _scorer(
        MOVE_FEATURES, summary, 32, 1
    )
    shapes |= {
        "rank_belief": (TOPIC_WIDTH, 5),
        "suit_belief": (TOPIC_WIDTH, 11),
        "doubt": (summary + MOVE_FEATURES, 64),
        "call": (64, 1),
    }
    return _new_network(shapes, rng)


def new_critic(rng: np.random.Generator) -> Network:
    """For each raise, it gives the log-odds that each seat, from the mover on, loses the round."""
    summary = 128
    shapes = _trunk(CRITIC_TOPIC_FEATURES, CRITIC_TABLE_FEATURES, summary)
    return _new_network(shapes | _scorer(CRITIC_MOVE_FEATURES, summary, 48, MAX_PLAYERS), rng)


def frozen(network: Network) -> Network:
    """A numpy copy, which training no longer changes."""
    return Network({name: _to_array(weight).copy() for name, weight in network.weights.items()})


def trail(follower: Network, leader: Network, drift: float) -> None:
    """Move a frozen network's weights this share of the way to those of one in training."""
    for name, weight in follower.weights.items():
        weight += drift * (_to_array(leader.weights[name]) - weight)


def trainable(weights: Mapping[str, Tensor]) -> Network:
    tensors = {name: torch.tensor(weight, requires_grad=True) for name, weight in weights.items()}
    return Network(tensors, TORCH)


def save_network(network: Network, path: Path) -> None:
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **network.weights)


def _trunk(topic_features: int, table_features: int, summary: int) -> _Shapes:
    return {
        "identity": (RANKS + 1, TOPIC_WIDTH),
        "topic": (topic_features, TOPIC_WIDTH),
        "table_to_topic": (table_features, TOPIC_WIDTH),
        "summary": ((RANKS + 1) * TOPIC_WIDTH + table_features, summary),
        "deeper": (summary, summary),
        "reread": (TOPIC_WIDTH, TOPIC_WIDTH),
        "summary_to_topic": (summary, TOPIC_WIDTH),
    }


def _scorer(move_features: int, summary: int, width: int, outputs: int) -> _Shapes:
    return {
        "parts": (TOPIC_WIDTH, PARTS * width),
        "move": (move_features, width),
        "summary_to_move": (summary, width),
        "weigh": (width, width),
        "score": (width, outputs),
    }


def _new_network(shapes: _Shapes, rng: np.random.Generator) -> Network:
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        spread = (0.05 if name in _OUTPUT_LAYERS else 1) / inputs**0.5
        weights[name] = rng.normal(0, spread, (inputs, outputs)).astype(np.float32)
        if name not in _UNBIASED_LAYERS:
            weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
    return trainable(weights)
