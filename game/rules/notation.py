"""Reading cards, bids and moves. `str()` writes them."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

from game.rules.bids import (
    ALL_BIDS,
    CALL,
    LOWEST_TOP_CARD,
    SET_SIZES,
    SUITED_KINDS,
    Bid,
    Kind,
    Move,
)
from game.rules.cards import DECK, Card, Hand, Rank, Suit
from game.rules.errors import Malformed, quoted
from game.rules.phrases import Phrase, gettext_noop

# Not str.lower(), which would also turn the Kelvin sign into a King.
_LOWERCASE = str.maketrans(ascii_uppercase, ascii_lowercase)
_SUIT_SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}
_VARIATION_SELECTORS = ("", "\ufe0e", "\ufe0f")

_RANKS = {rank.symbol.lower(): rank for rank in Rank} | {"10": Rank.TEN}
_SUITS = {suit.value: suit for suit in Suit} | {
    symbol + selector: suit
    for suit in Suit
    for symbol in _SUIT_SYMBOLS[suit]
    for selector in _VARIATION_SELECTORS
}
_CARDS = {str(card): card for card in DECK}
_BIDS = {str(bid): bid for bid in ALL_BIDS}
_SPACE_BEFORE_SUIT = re.compile(rf"(?<=[0-9tjqka])\s+(?={'|'.join(_SUITS)})", re.IGNORECASE)


def parse_card(text: str) -> Card:
    if text in _CARDS:
        return _CARDS[text]
    card = text.strip()
    rank_length = 2 if card.startswith("10") else 1
    rank = _RANKS.get(_folded(card[:rank_length]))
    suit = _SUITS.get(_folded(card[rank_length:]))
    if rank is None or suit is None:
        raise _malformed(
            gettext_noop("%(text)s is not a card. Write a rank and a suit, like Kh or 10c."),
            text=quoted(text),
        )
    return Card(rank, suit)


def parse_cards(cards: str | Iterable[str]) -> Hand:
    """Read `"Kh 2c"` or `["Kh", "2c"]`, keeping the order."""
    if isinstance(cards, str):
        cards = _SPACE_BEFORE_SUIT.sub("", cards).replace(",", " ").split()
    hand = tuple(map(parse_card, cards))
    if len(set(hand)) < len(hand):
        repeated = next(card for index, card in enumerate(hand) if card in hand[:index])
        raise _malformed(gettext_noop("The card %(card)s is repeated."), card=repeated)
    return hand


def parse_move(text: str) -> Move:
    return CALL if _folded(text) == CALL else parse_bid(text)


def parse_bid(text: str) -> Bid:
    if text in _BIDS:
        return _BIDS[text]
    head, _, tail = text.partition(":")
    kind = _parse_kind(head)
    rank_count = len(SET_SIZES[kind]) if kind in SET_SIZES else 1
    details = tail.split(",") if tail.strip() else []
    if len(details) != rank_count + (kind in SUITED_KINDS):
        raise _malformed(
            gettext_noop("%(text)s has the wrong number of details. Write it like %(example)s."),
            text=quoted(text),
            example=next(bid for bid in reversed(ALL_BIDS) if bid.kind is kind),
        )
    ranks = [_parse_rank(detail) for detail in details[:rank_count]]
    suit = _parse_suit(details[-1]) if kind in SUITED_KINDS else None
    return make_bid(kind, ranks, suit)


def make_bid(kind: Kind, ranks: Iterable[Rank], suit: Suit | None = None) -> Bid:
    """The bid with these details, or `Malformed` where the rules have none."""
    ranks = tuple(sorted(ranks, reverse=True) if kind is Kind.TWO_PAIR else ranks)
    if len(set(ranks)) < len(ranks):
        raise _malformed(gettext_noop("A %(kind)s bid needs two different ranks."), kind=kind)
    if ranks[0] < LOWEST_TOP_CARD.get(kind, Rank.TWO):
        raise _malformed(
            gettext_noop("The top card of a %(kind)s is at least a %(rank)s."),
            kind=kind,
            rank=LOWEST_TOP_CARD[kind].symbol,
        )
    return _BIDS[str(Bid(kind, ranks, suit))]


def _parse_kind(text: str) -> Kind:
    try:
        return Kind("-".join(map(_folded, text.split("-"))))
    except ValueError:
        raise _malformed(
            gettext_noop("%(text)s is not a kind of bid. The kinds are %(kinds)s."),
            text=quoted(text),
            kinds=", ".join(Kind),
        ) from None


def _parse_rank(text: str) -> Rank:
    if rank := _RANKS.get(_folded(text)):
        return rank
    raise _malformed(
        gettext_noop("%(text)s is not a rank. Use 2 to 10, J, Q, K or A."), text=quoted(text)
    )


def _parse_suit(text: str) -> Suit:
    if suit := _SUITS.get(_folded(text)):
        return suit
    raise _malformed(gettext_noop("%(text)s is not a suit. Use c, d, h or s."), text=quoted(text))


def _folded(text: str) -> str:
    return text.strip().translate(_LOWERCASE)


def _malformed(template: str, **values: object) -> Malformed:
    return Malformed("malformed_move", Phrase(template, **values))
