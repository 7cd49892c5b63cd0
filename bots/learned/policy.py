"""From an observation to the odds of each move: read the bids, form a belief, weigh a shortlist."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from bots.learned.belief import believe
from bots.learned.bidding import RANKS
from bots.learned.network import Network, Reading, Tensor
from bots.learned.observation import Observation
from bots.learned.shortlist import BID_PARTS, Shortlist, shortlist
from bots.tables import Flags, Floats

SHIPPED_MODEL = Path(__file__).with_name("hard.npz")
# An untrained network starts out preferring safe moves, and learns how far to depart from that.
_SAFETY_WEIGHT = 2.0
_LEARNED_WEIGHT = 4.0
_FORBIDDEN = np.float32(-1e4)
_FLUSH_HEIGHTS = 9
_RAREST_MOVE = 0.005


class Decision(NamedTuple):
    options: Shortlist
    logits: Tensor  # [row, option]
    shifts: Tensor  # [row, need]: how far the bids have moved each need's log-odds


def load_network(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as stored:
        return Network({name: stored[name] for name in stored.files})


def decide(network: Network, seen: Observation, wildcards: Flags | None = None) -> Decision:
    tensor, array, _, _ = network.backend
    reading = network.read(seen.topics, seen.table)
    shifts = _need_shifts(network, reading, tensor(seen.named_cards))
    options = shortlist(seen, believe(seen.chances, array(shifts)), wildcards)
    return Decision(options, weigh(network, reading, options), shifts)


def weigh(network: Network, reading: Reading, options: Shortlist) -> Tensor:
    """The logit of each option."""
    tensor, _, relu, concatenate = network.backend
    raises = network.score(reading, options.features[:, 1:].copy(), BID_PARTS[options.raises])
    doubt = concatenate([reading.summary, tensor(options.features[:, 0])], 1)
    call = network.layer("call", relu(network.layer("doubt", doubt)))
    start = np.where(options.allowed, _SAFETY_WEIGHT * options.safety, _FORBIDDEN)
    return tensor(start) + _LEARNED_WEIGHT * concatenate([call, raises[:, :, 0]], 1)


def probabilities(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares


def as_played(logits: Floats) -> Floats:
    """`probabilities` without the rarest moves, which training keeps alive only to try them."""
    shares = probabilities(logits)
    shares[shares < _RAREST_MOVE] = 0
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


def _need_shifts(network: Network, reading: Reading, named_cards: Tensor) -> Tensor:
    """In the order of `NEEDS`: so many of a rank, single cards, and the bodies of flushes."""
    rows = len(named_cards)
    ranks = network.layer("rank_belief", reading.topics[:, :RANKS])
    suits = network.layer("suit_belief", reading.topics[:, RANKS:]).swapaxes(1, 2)
    cards = ranks[:, :, 4:] + suits[:, :1] + suits[:, 1:2] * named_cards.reshape(rows, RANKS, -1)
    blocks = [ranks[:, :, :4], cards, suits[:, 2 : 2 + _FLUSH_HEIGHTS]]
    return network.backend.concatenate(blocks, 1).reshape(rows, -1)
