"""How the chance of each kind of bid grows with the cards in play."""

from dataclasses import dataclass
from functools import cached_property

from game.learn.catalog import BidEntry, describe_bid
from game.rules import MAX_PLAYERS, MIN_PLAYERS, STANDARD_RULES, Bid, chance, parse_bid

FEWEST_CARDS = MIN_PLAYERS * STANDARD_RULES.start_cards
MOST_CARDS = MAX_PLAYERS * (STANDARD_RULES.lose_at - 1)
CARDS_IN_PLAY = range(FEWEST_CARDS, MOST_CARDS + 1)


@dataclass(frozen=True)
class Curve:
    """One bid's chance for someone who has seen no card."""

    bid: Bid

    @cached_property
    def percents(self) -> dict[int, float]:
        return {cards: 100 * chance(self.bid, (), cards) for cards in CARDS_IN_PLAY}

    @cached_property
    def even_from(self) -> int:
        """The fewest cards with which the bid is true at least half the time."""
        return next(cards for cards, percent in self.percents.items() if percent >= 50)

    @property
    def points(self) -> str:
        """For an SVG polyline, in cards across and percent down from the top."""
        return " ".join(f"{cards},{100 - percent:.1f}" for cards, percent in self.percents.items())

    @property
    def entry(self) -> BidEntry:
        return describe_bid(self.bid)


# Within a kind every bid is as likely as any other, except for flushes: both ends are charted.
CURVES = tuple(
    Curve(parse_bid(bid))
    for bid in (
        "high:K",
        "pair:9",
        "two-pair:K,5",
        "trips:Q",
        "straight:9",
        "flush:6,h",
        "flush:A,h",
        "full-house:5,K",
        "quads:J",
        "straight-flush:9,s",
    )
)
