"""The rules as arrays, for judging many hands at once.

Cards are numbered as in `rules.deck`, and bids as in `rules.bids`. A set of cards is a row of
flags. The module's constants and functions are those of the standard game.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.rules import DECK, STANDARD_RULES, Card, Need, Rank, Rules, Suit
from game.rules.variants import FlushRule

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

MOST_NEEDS = 5
# Every need that a standard bid can have: ranks, single cards, and the bodies of flushes.
NEEDS = (
    *(Need(count, rank) for rank in Rank for count in range(1, 5)),
    *(Need(1, card.rank, card.suit) for card in DECK),
    *(Need(4, suit=suit, below=top) for top in Rank if top >= Rank.SIX for suit in Suit),
)


class Tables:
    """The deck and the bids of one mix of rules. Get it from `tables_of`."""

    def __init__(self, rules: Rules) -> None:
        self.bids = rules.bids
        self.card_index = {card: index for index, card in enumerate(rules.deck)}
        self.bid_index = {bid: index for index, bid in enumerate(self.bids)}
        # One number past the bids: a call where it stands for a move, and nothing for a last bid.
        self.no_bid = len(self.bids)
        # [last bid]: the number of the lowest raise, or `no_bid` where there is none.
        self.first_raise = np.array(
            [self.no_bid - len(rules.raises_over(last)) for last in (*self.bids, None)]
        )
        self.wild_cards = rules.wild_cards
        self.wild = self.card_row(rules.wild_cards)

        self.needs = tuple(dict.fromkeys([*NEEDS, *(n for bid in self.bids for n in bid.needs)]))
        self.need_index = {need: index for index, need in enumerate(self.needs)}
        self.need_count = np.array([need.count for need in self.needs], np.float32)
        # [card, need]. A wild card fits none: it makes up for what is short.
        self.card_fits = np.column_stack(
            [self.card_row(need.cards - rules.wild_cards) for need in self.needs]
        )
        # [bid, MOST_NEEDS], filled up with the number past the needs.
        self.needs_of_bid = np.full((len(self.bids), MOST_NEEDS), len(self.needs))
        for row, bid in zip(self.needs_of_bid, self.bids, strict=True):
            row[: len(bid.needs)] = [self.need_index[need] for need in bid.needs]

    def card_row(self, cards: Iterable[Card]) -> Floats:
        row = np.zeros(len(self.card_index), np.float32)
        row[[self.card_index[card] for card in cards]] = 1
        return row

    def bids_made(self, pools: Floats) -> Flags:
        """[pool, bid]"""
        short = np.zeros((len(self.needs) + 1, len(pools)), np.uint8)
        short[:-1] = np.maximum(self.need_count - pools @ self.card_fits, 0).T
        wild = (pools @ self.wild).astype(np.uint8)
        made: Flags = (short[self.needs_of_bid].sum(axis=1, dtype=np.uint8) <= wild).T
        return made

    def best_raise(self, chances: Floats) -> Floats:
        """[row, last bid]: the greatest of a row's chances among the raises over that bid."""
        from_top = np.zeros((len(chances), self.no_bid + 1), np.float32)
        np.maximum.accumulate(chances[:, self.no_bid - 1 :: -1], axis=1, out=from_top[:, 1:])
        best: Floats = from_top.take(self.no_bid - self.first_raise, axis=1)
        return best


def tables_of(rules: Rules) -> Tables:
    return _tables(rules.wild_twos, rules.jokers, rules.flush)


@cache  # There are 40 mixes.
def _tables(wild_twos: bool, jokers: int, flush: FlushRule) -> Tables:
    return Tables(Rules(wild_twos=wild_twos, jokers=jokers, flush=flush))


STANDARD_TABLES = tables_of(STANDARD_RULES)

BIDS = CALL_INDEX = NO_BID = STANDARD_TABLES.no_bid
CARD_INDEX, BID_INDEX = STANDARD_TABLES.card_index, STANDARD_TABLES.bid_index
LEVEL = np.array([bid.level for bid in STANDARD_TABLES.bids] + [-1])
# [last bid, bid]
IS_RAISE = LEVEL[None, :BIDS] > LEVEL[:, None]
# [need, bid]
NEEDED_BY = np.zeros((len(NEEDS), BIDS), np.float32)
for _index, _bid in enumerate(STANDARD_TABLES.bids):
    NEEDED_BY[[STANDARD_TABLES.need_index[need] for need in _bid.needs], _index] = 1

card_row = STANDARD_TABLES.card_row
bids_made = STANDARD_TABLES.bids_made
best_raise = STANDARD_TABLES.best_raise


def needs_met(pools: Floats) -> Flags:
    """[pool, need]"""
    met: Flags = pools @ STANDARD_TABLES.card_fits >= STANDARD_TABLES.need_count
    return met
