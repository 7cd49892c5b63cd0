"""Bids and the cards that each one needs, and the standard game's 372 in their order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Final, Literal

from game.rules.cards import DECK, Card, Rank, Suit


class Kind(StrEnum):
    """The standard game's kinds of bid, lowest first, by their notation."""

    HIGH = "high"
    PAIR = "pair"
    TWO_PAIR = "two-pair"
    TRIPS = "trips"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full-house"
    QUADS = "quads"
    STRAIGHT_FLUSH = "straight-flush"


class WildKind(StrEnum):
    """The kind that wild cards add above the others."""

    OF_A_KIND = "of-a-kind"


AnyKind = Kind | WildKind

FEWEST_OF_A_KIND: Final = 5
# For the kinds made of equal ranks: how many cards each named rank needs.
SET_SIZES: Final[dict[AnyKind, tuple[int, ...]]] = {
    Kind.HIGH: (1,),
    Kind.PAIR: (2,),
    Kind.TWO_PAIR: (2, 2),
    Kind.TRIPS: (3,),
    Kind.FULL_HOUSE: (3, 2),
    Kind.QUADS: (4,),
}
SUITED_KINDS: Final = (Kind.FLUSH, Kind.STRAIGHT_FLUSH)
LOWEST_TOP_CARD: Final[dict[AnyKind, Rank]] = {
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
        """Every card of the standard deck that would do."""
        return frozenset(
            card
            for card in DECK
            if self.rank in (None, card.rank)
            and self.suit in (None, card.suit)
            and (self.below is None or card.rank < self.below)
        )


@dataclass(frozen=True)
class Bid:
    """A claim about the pool. Get one from `parse_bid`, `ALL_BIDS` or `Rules.bids`."""

    kind: AnyKind
    # Empty for a flush that names only its suit.
    ranks: tuple[Rank, ...]
    suit: Suit | None = None
    # Only for five or more of a kind.
    count: int | None = None

    def __str__(self) -> str:
        return self._notation

    @property
    def details(self) -> list[str]:
        """What the notation has after the kind."""
        extras = [str(extra) for extra in (self.suit, self.count) if extra]
        return [rank.symbol for rank in self.ranks] + extras

    @cached_property
    def _notation(self) -> str:
        return f"{self.kind}:{','.join(self.details)}"

    def __repr__(self) -> str:
        return f"<Bid {self}>"

    @cached_property
    def level(self) -> int:
        """The height in the standard game, from 0 to 314. For any game, see `Rules.level`."""
        return _STANDARD_LADDER.level(self)

    def beats(self, other: "Bid") -> bool:
        """In the standard game. For any game, see `Rules.beats`."""
        return self.level > other.level

    @cached_property
    def needs(self) -> tuple[Need, ...]:
        """What the pool must hold. No card fits two needs, so each is met on its own."""
        if self.kind in SET_SIZES:
            return tuple(map(Need, SET_SIZES[self.kind], self.ranks))
        if self.count:
            return (Need(self.count, self.ranks[0]),)
        if not self.ranks:
            return (Need(5, suit=self.suit),)
        top = self.ranks[0]
        if self.kind is Kind.FLUSH:
            return Need(1, top, self.suit), Need(4, suit=self.suit, below=top)
        run = (Rank(height) if height > 1 else Rank.ACE for height in range(top - 4, top + 1))
        return tuple(Need(1, rank, self.suit) for rank in run)


CALL: Final = "bs"
Move = Bid | Literal["bs"]


class Ladder:
    """The bids of one game, lowest first. Those that differ only by suit share a level."""

    def __init__(self, bids: Iterable[Bid]) -> None:
        self.bids = tuple(bids)
        self.by_notation = {str(bid): bid for bid in self.bids}
        heights = groupby(self.bids, lambda bid: (bid.kind, bid.ranks, bid.count))
        self._levels = {str(bid): n for n, (_, equals) in enumerate(heights) for bid in equals}
        self._level_ends = {self.level(bid): index + 1 for index, bid in enumerate(self.bids)}

    def __contains__(self, bid: Bid) -> bool:
        return str(bid) in self._levels

    def level(self, bid: Bid) -> int:
        try:
            return self._levels[str(bid)]
        except KeyError:
            raise ValueError(f"{bid} is not a bid under these rules.") from None

    def raises_over(self, last: Bid | None) -> tuple[Bid, ...]:
        return self.bids if last is None else self.bids[self._level_ends[self.level(last)] :]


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
_STANDARD_LADDER: Final = Ladder(ALL_BIDS)


def raises_over(last: Bid | None) -> tuple[Bid, ...]:
    """The standard bids that may follow `last`, lowest first. `None` is an unopened round."""
    return _STANDARD_LADDER.raises_over(last)
