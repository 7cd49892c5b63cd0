"""The exact chance of a bid, by counting deals."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import comb

from game.rules.bids import ALL_BIDS, Bid
from game.rules.cards import DECK, Card, card_set


def chance(bid: Bid, hand: Iterable[Card], unseen: int) -> float:
    """The chance that `hand` and `unseen` more cards from the rest of the deck make the bid."""
    return _chance(bid, _known_cards(hand, unseen), unseen)


def chances(hand: Iterable[Card], unseen: int) -> tuple[float, ...]:
    """`chance` for every bid, in the order of `ALL_BIDS`."""
    known = _known_cards(hand, unseen)
    return tuple(_chance(bid, known, unseen) for bid in ALL_BIDS)


def _known_cards(hand: Iterable[Card], unseen: int) -> frozenset[Card]:
    known = card_set(hand)
    rest = len(DECK) - len(known)
    if not 0 <= unseen <= rest:
        raise ValueError(f"unseen must be from 0 to {rest}, the cards left; got {unseen}.")
    return known


def _chance(bid: Bid, known: frozenset[Card], unseen: int) -> float:
    shortfalls = []
    for need in bid.needs:
        held = len(need.cards & known)
        if held < need.count:
            shortfalls.append((need.count - held, len(need.cards) - held))
    return _share_of_deals(tuple(sorted(shortfalls)), len(DECK) - len(known), unseen)


@lru_cache(maxsize=1 << 15)
def _share_of_deals(shortfalls: tuple[tuple[int, int], ...], rest: int, unseen: int) -> float:
    """The share of deals that cover each `(cards short, cards that would do)`.

    `ways[n]` counts the ways to cover the shortfalls so far with exactly n useful cards. The
    deal is then filled up from the cards that are of no use.
    """
    ways = Counter({0: 1})
    for short, outs in shortfalls:
        extended: Counter[int] = Counter()
        for drawn, count in ways.items():
            for extra in range(short, min(outs, unseen - drawn) + 1):
                extended[drawn + extra] += count * comb(outs, extra)
        ways = extended
    useless = rest - sum(outs for _, outs in shortfalls)
    deals = sum(count * comb(useless, unseen - drawn) for drawn, count in ways.items())
    return deals / comb(rest, unseen)
