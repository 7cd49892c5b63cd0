"""The exact chance of every bid, for many hands at once, by table look-up.

A chance depends only on the hand's size, its wild cards, the number of unseen cards, and a
*shape*: for each need, how many cards it is short and how many would do. There are few shapes.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from math import comb

import numpy as np
from numpy.typing import NDArray

from bots.tables import BIDS, NEEDS, STANDARD_TABLES, Floats, Ints, Tables
from game.rules import ALL_BIDS, DECK, JOKERS, Need
from game.rules.odds import Shortfalls, ways_to_cover

_SIZES = len(DECK) + 1
_LARGEST_DECK = len(DECK) + len(JOKERS)
_ALL = slice(None)
# Counts of deals are whole numbers below 2**53, so they are exact in these.
_Counts = NDArray[np.float64]
_CHOOSE = np.array(
    [[comb(n, k) for k in range(_LARGEST_DECK + 1)] for n in range(_LARGEST_DECK + 1)], np.float64
)


def bid_chances(tables: Tables, hands: Floats, unseen: int, bids: slice = _ALL) -> Floats:
    """[hand, bid] under any rules, for hands of one size. `bids` picks a run of the columns."""
    shapes = _shapes_of_bids(tables)
    shares = _shares(shapes, int(hands[0].sum()), unseen)
    chances: Floats = shares.take(shapes.of(hands, bids))
    return chances


def exact_chances(hands: Floats, unseen: Ints) -> Floats:
    """[hand, claim] in the standard game. The claims are the 372 bids and then the `NEEDS`."""
    shapes, chances = _standard_lookup()
    index = shapes.of(hands, _ALL)
    index += ((hands.sum(axis=1).astype(np.int64) * _SIZES + unseen) * chances.shape[2])[:, None]
    looked_up: Floats = chances.take(index)
    return looked_up


@cache
def public_chances() -> Floats:
    """[cards in play, bid]: the standard chances for somebody who sees no cards."""
    no_cards = np.zeros((_SIZES, len(DECK)), np.float32)
    return exact_chances(no_cards, np.arange(_SIZES))[:, :BIDS].copy()


class _Shapes:
    """Numbers the shapes that some claims can have, once for each count of wild cards held."""

    def __init__(self, tables: Tables, claims: Sequence[tuple[Need, ...]]) -> None:
        wilds, outs = int(tables.wild.sum()), tables.card_fits.sum(axis=0).astype(int).tolist()
        self.deck_size = len(tables.wild)
        # The wild cards are counted as one more need.
        self._fits = np.column_stack([tables.card_fits, tables.wild])
        self._most = np.append(tables.need_count, np.float32(wilds))
        self._first = np.zeros(len(claims), np.int64)
        # [need, claim]: how far each card held moves the number of the claim's shape.
        self._strides = np.zeros((len(self._most), len(claims)), np.float32)
        starts: dict[Shortfalls, int] = {}
        shapes: list[Shortfalls] = []
        for column, needs in enumerate(claims):
            demands = tuple((need.count, outs[tables.need_index[need]]) for need in needs)
            if demands not in starts:
                starts[demands] = len(shapes)
                shapes += _still_wanted(demands)
            self._first[column] = starts[demands]
            stride = 1
            for need in reversed(needs):
                self._strides[tables.need_index[need], column] = stride
                stride *= need.count + 1
        self._strides[-1] = len(shapes)
        # [wild cards held, shape, cards drawn], and [wild cards held, shape]
        ways = np.stack([_ways_by_wilds_held(shape, wilds) for shape in shapes], axis=1)
        self.ways = ways[:, :, : np.flatnonzero(ways.any(axis=(0, 1)))[-1] + 1].copy()
        self.useful = np.add.outer(
            np.arange(wilds, -1, -1), [sum(outs for _, outs in shape) for shape in shapes]
        )

    def of(self, hands: Floats, claims: slice) -> Ints:
        """[hand, claim]"""
        held = np.minimum(hands @ self._fits, self._most)
        numbers: Ints = (held @ self._strides[:, claims]).astype(np.int64)
        numbers += self._first[claims]
        return numbers


@cache
def _shapes_of_bids(tables: Tables) -> _Shapes:
    return _Shapes(tables, [bid.needs for bid in tables.bids])


@cache
def _standard_lookup() -> tuple[_Shapes, Floats]:
    """The chances are by [cards held, cards unseen, shape]."""
    shapes = _Shapes(STANDARD_TABLES, [bid.needs for bid in ALL_BIDS] + [(n,) for n in NEEDS])
    chances = np.zeros((_SIZES, _SIZES, shapes.useful.size), np.float32)
    for held in range(_SIZES):
        for unseen in range(_SIZES - held):
            chances[held, unseen] = _shares.__wrapped__(shapes, held, unseen)
    return shapes, chances


@lru_cache(maxsize=1024)
def _shares(shapes: _Shapes, held: int, unseen: int) -> Floats:
    """By shape: the share of deals that cover it. Useless cards fill each way up."""
    rest, drawn = shapes.deck_size - held, np.arange(min(unseen + 1, shapes.ways.shape[2]))
    fillers = _CHOOSE[:, unseen - drawn][np.maximum(rest - shapes.useful, 0)]
    deals = np.einsum("wsd,wsd->ws", shapes.ways[:, :, : len(drawn)], fillers)
    shares: Floats = (deals / _CHOOSE[rest, unseen]).astype(np.float32).ravel()
    return shares


def _still_wanted(demands: Shortfalls) -> list[Shortfalls]:
    """The shape for each way of holding some of what is needed."""
    left = [
        [(count - held, max(outs - held, 0)) for held in range(count + 1)]
        for count, outs in demands
    ]
    return [tuple(sorted(want for want in wants if want[0])) for wants in product(*left)]


def _ways_by_wilds_held(shape: Shortfalls, wilds: int) -> _Counts:
    """[wild cards held, n]: how many sets of n useful cards, wild ones too, make the claim."""
    ways = np.zeros((wilds + 1, _LARGEST_DECK))
    for held in range(wilds + 1):
        for drawn, count in ways_to_cover(shape, held, wilds - held).items():
            ways[held, drawn] = count
    return ways
