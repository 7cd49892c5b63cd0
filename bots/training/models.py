"""The two networks in PyTorch: their sizes, their first weights, and the files of the actor."""

from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
import torch

from bots.learned.bidding import RANKS
from bots.learned.network import Backend, Network, Tensor
from bots.learned.observation import TABLE_FEATURES, TOPIC_FEATURES
from bots.learned.policy import SHIPPED_MODEL, load_network
from bots.learned.shortlist import MOVE_FEATURES, PARTS
from bots.tables import Ints
from bots.training.hindsight import (
    CRITIC_MOVE_FEATURES,
    CRITIC_TABLE_FEATURES,
    CRITIC_TOPIC_FEATURES,
)
from game.rules import MAX_PLAYERS

_OUTPUT_LAYERS = {"score", "call", "rank_belief", "suit_belief"}
# The other layers are added to one of these, or to `identity`, and share its bias.
_UNBIASED_LAYERS = {"identity", "topic", "table_to_topic", "reread", "parts", "move"}
_Shapes = dict[str, tuple[int, int]]


class Widths(NamedTuple):
    topic: int
    summary: int
    move: int


# A narrow actor learns the basics in less time, and is then widened for the fine points.
NARROW_ACTOR = Widths(topic=32, summary=192, move=32)
WIDE_ACTOR = Widths(topic=48, summary=256, move=48)
NARROW_CRITIC = Widths(topic=32, summary=128, move=48)
WIDE_CRITIC = Widths(topic=48, summary=192, move=48)


def _to_array(tensor: Tensor) -> Tensor:
    return tensor.detach().numpy()


TORCH = Backend(torch.from_numpy, _to_array, torch.relu_, torch.cat)


def new_actor(rng: np.random.Generator, widths: Widths = NARROW_ACTOR) -> Network:
    shapes = _trunk(TOPIC_FEATURES, TABLE_FEATURES, widths) | _scorer(MOVE_FEATURES, widths, 1)
    shapes |= {
        "rank_belief": (widths.topic, 5),
        "suit_belief": (widths.topic, 11),
        "doubt": (widths.summary + MOVE_FEATURES, 64),
        "call": (64, 1),
    }
    return _new_network(shapes, rng)


def new_critic(rng: np.random.Generator, widths: Widths = NARROW_CRITIC) -> Network:
    """For each raise, it gives the log-odds that each seat, from the mover on, loses the round."""
    shapes = _trunk(CRITIC_TOPIC_FEATURES, CRITIC_TABLE_FEATURES, widths)
    return _new_network(shapes | _scorer(CRITIC_MOVE_FEATURES, widths, MAX_PLAYERS), rng)


def widened(actor: Network, rng: np.random.Generator) -> Network:
    """A wide actor that plays as the narrow one does: no new unit feeds an old one yet."""
    narrow, weights = frozen(actor).weights, frozen(new_actor(rng, WIDE_ACTOR)).weights
    # Most layers have their old units first. These three take or give several groups of units.
    topics = _places(RANKS + 1, NARROW_ACTOR.topic, WIDE_ACTOR.topic)
    summary = np.arange(NARROW_ACTOR.summary)
    # The features of the table and of the call follow the units, and so stay last.
    inputs = {
        "summary": np.r_[topics, -TABLE_FEATURES:0],
        "doubt": np.r_[summary, -MOVE_FEATURES:0],
    }
    outputs = {"parts": _places(PARTS, NARROW_ACTOR.move, WIDE_ACTOR.move)}
    for name, weight in weights.items():
        old, new = np.atleast_2d(narrow[name], weight)
        rows = inputs.get(name, np.arange(old.shape[0]))
        columns = outputs.get(name, np.arange(old.shape[1]))
        new[:, columns] = 0
        new[rows[:, None], columns] = old
    return trainable(weights)


def frozen(network: Network) -> Network:
    """A numpy copy, which training no longer changes."""
    array = network.backend.array
    return Network({name: array(weight).copy() for name, weight in network.weights.items()})


def trail(follower: Network, leader: Network, drift: float) -> None:
    """Move a frozen network's weights this share of the way to those of one in training."""
    for name, weight in follower.weights.items():
        weight += drift * (_to_array(leader.weights[name]) - weight)


def trainable(weights: Mapping[str, Tensor]) -> Network:
    tensors = {name: torch.tensor(weight, requires_grad=True) for name, weight in weights.items()}
    return Network(tensors, TORCH)


def meet(networks: Sequence[Network]) -> None:
    """Give networks in training the mean of their weights."""
    with torch.no_grad():
        for weights in zip(*(network.weights.values() for network in networks), strict=True):
            mean = torch.stack(weights).mean(0)
            for weight in weights:
                weight.copy_(mean)


def alike(one: Network | None, other: Network | None) -> bool:
    """Whether two frozen networks have the same weights, or both are missing."""
    if one is None or other is None:
        return one is other
    return all(np.array_equal(weight, other.weights[name]) for name, weight in one.weights.items())


def model_argument(path: str) -> Network:
    """The actor saved in a file that was named on the command line."""
    try:
        model = load_network(Path(path))
    except OSError as error:
        raise ArgumentTypeError(f"{path}: {error.strerror}.") from error
    except (BadZipFile, EOFError, TypeError, ValueError) as error:
        raise ArgumentTypeError(f"{path} is not a model.") from error
    if model.weights.keys() != load_network(SHIPPED_MODEL).weights.keys():
        raise ArgumentTypeError(f"{path} is not a model.")
    return model


def save_network(network: Network, path: Path) -> None:
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **network.weights)


def _places(groups: int, old_width: int, new_width: int) -> Ints:
    """Where the old units lie, once each group of them has been widened."""
    return np.flatnonzero(np.arange(groups * new_width) % new_width < old_width)


def _trunk(topic_features: int, table_features: int, widths: Widths) -> _Shapes:
    topic, summary, _ = widths
    return {
        "identity": (RANKS + 1, topic),
        "topic": (topic_features, topic),
        "table_to_topic": (table_features, topic),
        "summary": ((RANKS + 1) * topic + table_features, summary),
        "deeper": (summary, summary),
        "reread": (topic, topic),
        "summary_to_topic": (summary, topic),
    }


def _scorer(move_features: int, widths: Widths, outputs: int) -> _Shapes:
    topic, summary, width = widths
    return {
        "parts": (topic, PARTS * width),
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
