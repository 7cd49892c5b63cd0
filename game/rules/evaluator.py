"""Whether a pool makes a bid, and with which cards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.rules.bids import ALL_BIDS, Bid, Need
from game.rules.cards import Card, Hand, card_set


@dataclass(frozen=True)
class Evidence:
    """The cards of a pool that count towards a bid, and what it still lacks."""

    used: Hand
    missing: tuple[Need, ...]

    @property
    def made(self) -> bool:
        return not self.missing


def can_make(bid: Bid, cards: Iterable[Card]) -> bool:
    pool = card_set(cards)
    return all(len(need.cards & pool) >= need.count for need in bid.needs)


def evidence(bid: Bid, cards: Iterable[Card]) -> Evidence:
    """Where the pool has more than the bid needs, the highest cards are the ones used."""
    pool = card_set(cards)
    used: list[Card] = []
    missing: list[Need] = []
    for need in bid.needs:
        found = sorted(need.cards & pool, reverse=True)[: need.count]
        used += found
        if len(found) < need.count:
            missing.append(replace(need, count=need.count - len(found)))
    return Evidence(tuple(used), tuple(missing))


def best_bid(cards: Iterable[Card]) -> Bid:
    """The highest bid that these cards make."""
    pool = card_set(cards)
    if not pool:
        raise ValueError("No bid can be made from no cards.")
    return next(bid for bid in reversed(ALL_BIDS) if can_make(bid, pool))
