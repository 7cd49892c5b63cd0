"""The rules as arrays, for judging many hands at once.

Cards are numbered as in `DECK`, and bids as in `ALL_BIDS`. A set of cards is a row of 52 flags.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.rules import ALL_BIDS, DECK, Card, Need, Rank, Suit

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

BIDS = len(ALL_BIDS)
# One number past the bids: a call where it stands for a move, and nothing where for the last bid.
CALL_INDEX = NO_BID = BIDS

CARD_INDEX = {card: index for index, card in enumerate(DECK)}
BID_INDEX = {bid: index for index, bid in enumerate(ALL_BIDS)}

LEVEL = np.array([bid.level for bid in ALL_BIDS] + [-1])
# [last bid, bid]
IS_RAISE = LEVEL[None, :BIDS] > LEVEL[:, None]
_FIRST_RAISE = BIDS - IS_RAISE.sum(axis=1)

# Every need that a bid can have, in three blocks: ranks, single cards, and the bodies of flushes.
NEEDS = (
    *(Need(count, rank) for rank in Rank for count in range(1, 5)),
    *(Need(1, card.rank, card.suit) for card in DECK),
    *(Need(4, suit=suit, below=top) for top in Rank if top >= Rank.SIX for suit in Suit),
)
NEED_INDEX = {need: index for index, need in enumerate(NEEDS)}
NEED_COUNT = np.array([need.count for need in NEEDS], np.float32)
# [card, need]
CARD_FITS = np.array([[card in need.cards for need in NEEDS] for card in DECK], np.float32)
# [bid, 5]: each bid's needs, repeated to fill the row.
_NEEDS_OF_BID = np.array([[NEED_INDEX[need] for need in (bid.needs * 5)[:5]] for bid in ALL_BIDS])
# [need, bid]
NEEDED_BY = np.zeros((len(NEEDS), BIDS), np.float32)
NEEDED_BY[_NEEDS_OF_BID, np.arange(BIDS)[:, None]] = 1


def card_row(cards: Iterable[Card]) -> Floats:
    row = np.zeros(len(DECK), np.float32)
    row[[CARD_INDEX[card] for card in cards]] = 1
    return row


def needs_met(pools: Floats) -> Flags:
    """[pool, need]"""
    met: Flags = pools @ CARD_FITS >= NEED_COUNT
    return met


def bids_made(pools: Floats) -> Flags:
    """[pool, bid]"""
    by_need = np.ascontiguousarray(needs_met(pools).T)
    made: Flags = by_need[_NEEDS_OF_BID].all(axis=1).T
    return made


def best_raise(chances: Floats) -> Floats:
    """[row, last bid]: the greatest of a row's chances among the raises over that bid."""
    from_top = np.zeros((len(chances), BIDS + 1), np.float32)
    np.maximum.accumulate(chances[:, BIDS - 1 :: -1], axis=1, out=from_top[:, 1:])
    best: Floats = from_top.take(BIDS - _FIRST_RAISE, axis=1)
    return best
