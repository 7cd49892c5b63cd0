"""The rules as arrays, for judging many hands at once.

Cards are numbered as in `DECK`, and bids as in `ALL_BIDS`. A set of cards is a row of 52 flags.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.rules import ALL_BIDS, DECK, Card

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

CARD_INDEX = {card: index for index, card in enumerate(DECK)}
BID_INDEX = {bid: index for index, bid in enumerate(ALL_BIDS)}

NEEDS = tuple(dict.fromkeys(need for bid in ALL_BIDS for need in bid.needs))
NEED_CARDS = np.array([[card in need.cards for card in DECK] for need in NEEDS], np.float32)
NEED_COUNT = np.array([need.count for need in NEEDS], np.float32)
_NEED_INDEX = {need: index for index, need in enumerate(NEEDS)}
# Each bid's needs, repeated to fill five columns.
_BID_NEEDS = np.array([[_NEED_INDEX[need] for need in (bid.needs * 5)[:5]] for bid in ALL_BIDS])


def card_row(cards: Iterable[Card]) -> Floats:
    row = np.zeros(len(DECK), np.float32)
    row[[CARD_INDEX[card] for card in cards]] = 1
    return row


def bids_made(pools: Floats) -> Flags:
    """`[bid, pool]`: whether the pool makes the bid."""
    met = NEED_COUNT[:, None] <= NEED_CARDS @ pools.T
    made: Flags = np.logical_and.reduce(met[_BID_NEEDS], axis=1)
    return made
