"""A called round as pages and programs are given it, live or in a finished game's record."""

from collections.abc import Iterable

from msgspec import Struct

from game.rules import Need, Reveal, SeatBid, notate


class SeatBidView(Struct):
    seat: int
    bid: str


class MissingCard(Struct):
    """A card that the bid needs and the pool lacks. A null rank or suit is any."""

    rank: str | None
    suit: str | None


class SubstitutionView(Struct):
    """A wild card, and the card that it stood for. A null rank or suit is any."""

    card: str
    rank: str | None
    suit: str | None


class RevealView(Struct):
    round: int
    hands: list[list[str]]
    bids: list[SeatBidView]
    caller: int
    bid: str
    bidder: int
    made: bool
    loser: int
    # The cards that count towards the bid, wild ones included.
    used: list[str]
    missing: list[MissingCard]
    common: list[str]
    # Every wild card of the pool, used or not.
    wild: list[str]
    stood_for: list[SubstitutionView]


def reveal_view(reveal: Reveal) -> RevealView:
    found = reveal.evidence
    return RevealView(
        round=reveal.round,
        hands=[notate(hand) for hand in reveal.hands],
        bids=bid_views(reveal.bids),
        caller=reveal.caller,
        bid=str(reveal.bid),
        bidder=reveal.bidder,
        made=found.made,
        loser=reveal.loser,
        used=notate(found.used),
        missing=[MissingCard(*_face(need)) for need in found.missing for _ in range(need.count)],
        common=notate(reveal.common),
        wild=notate(reveal.wild),
        stood_for=[SubstitutionView(str(card), *_face(need)) for card, need in found.stood_for],
    )


def bid_views(bids: Iterable[SeatBid]) -> list[SeatBidView]:
    return [SeatBidView(seat, str(bid)) for seat, bid in bids]


def _face(need: Need) -> tuple[str | None, str | None]:
    return need.rank.symbol if need.rank else None, need.suit
