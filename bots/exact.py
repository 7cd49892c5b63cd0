"""The exact chance of every bid and every need, for many hands at once, by table look-up.

A chance depends only on the hand's size, the number of unseen cards, and a *shape*: for each
need, how many cards it is short and how many would do. There are few shapes.
"""

from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.tables import BIDS, CARD_FITS, NEED_COUNT, NEED_INDEX, NEEDS, Floats, Ints
from game.rules import ALL_BIDS, DECK

_SIZES = len(DECK) + 1
# Each need of a claim, as (cards needed, cards that would do).
_Demands = tuple[tuple[int, int], ...]


class _Lookup(NamedTuple):
    first_shape: Ints  # [claim]
    strides: Floats  # [need, claim]: how far each card held moves the claim's shape
    chances: Floats  # [cards held, cards unseen, shape]


def exact_chances(hands: Floats, unseen: Ints) -> Floats:
    """[hand, claim], where the claims are the 372 bids and then the `NEEDS`."""
    first_shape, strides, chances = _lookup()
    held = np.minimum(hands @ CARD_FITS, NEED_COUNT)
    row = (hands.sum(axis=1).astype(np.int64) * _SIZES + unseen) * chances.shape[2]
    index = (held @ strides).astype(np.int64)
    index += first_shape
    index += row[:, None]
    looked_up: Floats = chances.take(index)
    return looked_up


@cache
def public_chances() -> Floats:
    """[cards in play, bid]: the chances for somebody who sees no cards."""
    no_cards = np.zeros((_SIZES, len(DECK)), np.float32)
    return exact_chances(no_cards, np.arange(_SIZES))[:, :BIDS].copy()


@cache
def _lookup() -> _Lookup:
    claims = [bid.needs for bid in ALL_BIDS] + [(need,) for need in NEEDS]
    first_shape = np.zeros(len(claims), np.int64)
    strides = np.zeros((len(NEEDS), len(claims)), np.float32)
    starts: dict[_Demands, int] = {}
    shapes: list[_Demands] = []
    for column, needs in enumerate(claims):
        demands = tuple((need.count, len(need.cards)) for need in needs)
        if demands not in starts:
            starts[demands] = len(shapes)
            shapes += _shapes(demands)
        first_shape[column] = starts[demands]
        stride = 1
        for need in reversed(needs):
            strides[NEED_INDEX[need], column] = stride
            stride *= need.count + 1
    choose = np.array([[comb(n, k) for k in range(_SIZES)] for n in range(_SIZES)], np.float64)
    shares = {shape: _share_of_deals(shape, choose) for shape in set(shapes)}
    return _Lookup(first_shape, strides, np.stack([shares[shape] for shape in shapes], axis=2))


def _shapes(demands: _Demands) -> list[_Demands]:
    """What is still wanted, for each way of holding some of it."""
    left = [[(count - held, outs - held) for held in range(count + 1)] for count, outs in demands]
    return [tuple(sorted(want for want in wants if want[0])) for wants in product(*left)]


def _share_of_deals(shape: _Demands, choose: NDArray[np.float64]) -> Floats:
    """[cards held, cards unseen]. Counts are whole numbers below 2**53, so they are exact."""
    ways = np.ones(1)
    for short, outs in shape:
        ways = np.convolve(ways, np.where(np.arange(outs + 1) < short, 0, choose[outs, : outs + 1]))
    rest = len(DECK) - np.arange(_SIZES)
    fillers = choose[np.maximum(rest - sum(outs for _, outs in shape), 0)]
    deals = np.zeros((_SIZES, _SIZES))
    for useful, count in enumerate(ways):
        deals[:, useful:] += count * fillers[:, : _SIZES - useful]
    share: Floats = (deals / np.maximum(choose[rest], 1)).astype(np.float32)
    return share
