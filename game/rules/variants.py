"""The deck and the bids that follow from the house rules, worked out once for each mix."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal

from game.rules.bids import ALL_BIDS, FEWEST_OF_A_KIND, Bid, Kind, Ladder, WildKind
from game.rules.cards import DECK, JOKERS, Card, Hand, Rank, Suit

FlushRule = Literal["high", "low", "suit", "none"]

_TWOS: Final = tuple(card for card in DECK if card.rank is Rank.TWO)
_STANDARD_FLUSHES: Final = tuple(bid for bid in ALL_BIDS if bid.kind is Kind.FLUSH)
_FLUSHES: Final[dict[FlushRule, tuple[Bid, ...]]] = {
    "high": _STANDARD_FLUSHES,
    "low": tuple(sorted(_STANDARD_FLUSHES, key=lambda bid: -bid.ranks[0])),
    "suit": tuple(Bid(Kind.FLUSH, (), suit) for suit in Suit),
    "none": (),
}
_OF_A_KIND: Final = {
    count: tuple(Bid(WildKind.OF_A_KIND, (rank,), count=count) for rank in Rank)
    for count in range(FEWEST_OF_A_KIND, len(Suit) + len(_TWOS) + len(JOKERS) + 1)
}

# By notation, every bid that some rules have.
KNOWN_BIDS: Final = {
    str(bid): bid for bids in (ALL_BIDS, _FLUSHES["suit"], *_OF_A_KIND.values()) for bid in bids
}


@dataclass(frozen=True)
class Variant:
    deck: Hand
    cards: frozenset[Card]
    wild_cards: frozenset[Card]
    ladder: Ladder


@lru_cache(maxsize=64)  # Room for all 40.
def variant_of(wild_twos: bool, jokers: int, flush: FlushRule) -> Variant:
    deck = DECK + JOKERS[:jokers]
    wild_cards = frozenset(JOKERS[:jokers] + (_TWOS if wild_twos else ()))
    bids: list[Bid] = []
    for kind in Kind:
        bids += _FLUSHES[flush] if kind is Kind.FLUSH else (b for b in ALL_BIDS if b.kind is kind)
    for count in range(FEWEST_OF_A_KIND, len(Suit) + len(wild_cards) + 1):
        bids += _OF_A_KIND[count]
    return Variant(deck, frozenset(deck), wild_cards, Ladder(bids))
