"""The 52 cards."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def symbol(self) -> str:
        return "23456789TJQKA"[self - Rank.TWO]


class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return self.rank.symbol + self.suit

    def __repr__(self) -> str:
        return str(self)


Hand = tuple[Card, ...]

DECK: Hand = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
_ALL_CARDS = frozenset(DECK)
_NOTATION = {card: str(card) for card in DECK}


def notate(cards: Iterable[Card]) -> list[str]:
    return [_NOTATION[card] for card in cards]


def card_set(cards: Iterable[Card]) -> frozenset[Card]:
    """Refuses text, which would match no card and so give wrong answers in silence."""
    held = frozenset(cards)
    if not held <= _ALL_CARDS:
        raise TypeError("These are not cards. Read text such as 'Kh' with parse_cards first.")
    return held
