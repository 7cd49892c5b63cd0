"""The 372 bids, their order, and the cards that each one needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Final, Literal

from game.rules.cards import DECK, Card, Rank, Suit


class Kind(StrEnum):
    """The kinds of bid, lowest first, by their notation."""

    HIGH = "high"
    PAIR = "pair"
    TWO_PAIR = "two-pair"
    TRIPS = "trips"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full-house"
    QUADS = "quads"
    STRAIGHT_FLUSH = "straight-flush"


# For the kinds made of equal ranks: how many cards each named rank needs.
SET_SIZES: Final = {
    Kind.HIGH: (1,),
    Kind.PAIR: (2,),
    Kind.TWO_PAIR: (2, 2),
    Kind.TRIPS: (3,),
    Kind.FULL_HOUSE: (3, 2),
    Kind.QUADS: (4,),
}
SUITED_KINDS: Final = (Kind.FLUSH, Kind.STRAIGHT_FLUSH)
LOWEST_TOP_CARD: Final = {
    Kind.STRAIGHT: Rank.FIVE,
    Kind.FLUSH: Rank.SIX,
    Kind.STRAIGHT_FLUSH: Rank.FIVE,
}


@dataclass(frozen=True)
class Need:
    """`count` cards of a rank, of a suit, or of both. `below` caps the rank."""

    count: int
    rank: Rank | None = None
    suit: Suit | None = None
    below: Rank | None = None

    @cached_property
    def cards(self) -> frozenset[Card]:
        """Every card of the deck that would do."""
        return frozenset(
            card
            for card in DECK
            if self.rank in (None, card.rank)
            and self.suit in (None, card.suit)
            and (self.below is None or card.rank < self.below)
        )


@dataclass(frozen=True)
class Bid:
    """A claim about the pool. Get one from `parse_bid` or `ALL_BIDS`."""

    kind: Kind
    ranks: tuple[Rank, ...]
    suit: Suit | None = None

    def __str__(self) -> str:
        return self._notation

    @cached_property
    def _notation(self) -> str:
        details = [rank.symbol for rank in self.ranks]
        if self.suit:
            details.append(self.suit)
        return f"{self.kind}:{','.join(details)}"

    def __repr__(self) -> str:
        return f"<Bid {self}>"

    @cached_property
    def level(self) -> int:
        """The bid's height, from 0 to 314. Bids that differ only by suit share one."""
        return _LEVELS[self.kind, self.ranks]

    def beats(self, other: "Bid") -> bool:
        return self.level > other.level

    @cached_property
    def needs(self) -> tuple[Need, ...]:
        """What the pool must hold. No card fits two needs, so each is met on its own."""
        if self.kind in SET_SIZES:
            return tuple(map(Need, SET_SIZES[self.kind], self.ranks))
        top = self.ranks[0]
        if self.kind is Kind.FLUSH:
            return Need(1, top, self.suit), Need(4, suit=self.suit, below=top)
        run = (Rank(height) if height > 1 else Rank.ACE for height in range(top - 4, top + 1))
        return tuple(Need(1, rank, self.suit) for rank in run)


CALL: Final = "bs"
Move = Bid | Literal["bs"]


def _ranks_of(kind: Kind) -> Iterator[tuple[Rank, ...]]:
    if kind is Kind.TWO_PAIR:
        return ((high, low) for high in Rank for low in Rank if low < high)
    if kind is Kind.FULL_HOUSE:
        return ((three, two) for three in Rank for two in Rank if two != three)
    return ((rank,) for rank in Rank if rank >= LOWEST_TOP_CARD.get(kind, Rank.TWO))


ALL_BIDS: Final = tuple(
    Bid(kind, ranks, suit)
    for kind in Kind
    for ranks in _ranks_of(kind)
    for suit in (tuple(Suit) if kind in SUITED_KINDS else (None,))
)

_LEVELS: Final = {
    height: level
    for level, (height, _) in enumerate(groupby(ALL_BIDS, lambda bid: (bid.kind, bid.ranks)))
}
_END_OF_LEVEL: Final = {bid.level: index + 1 for index, bid in enumerate(ALL_BIDS)}


def raises_over(last: Bid | None) -> tuple[Bid, ...]:
    """The bids that may follow `last`, lowest first. `None` stands for an unopened round."""
    return ALL_BIDS if last is None else ALL_BIDS[_END_OF_LEVEL[last.level] :]
