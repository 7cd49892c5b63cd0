"""The bids as data, in the visitor's language, so that the browser need hold no rules."""

from typing import NamedTuple, TypedDict

from django.utils.translation import gettext, gettext_noop

from game.rules import ALL_BIDS, Bid, Kind, Rank, bid_phrase, parse_bid
from game.rules.names import KIND_NAMES, RANK_NAMES, SUIT_NAMES

ANY = "?"


class Lesson(NamedTuple):
    example: str
    summary: str
    # What the picker asks, once for each detail.
    questions: tuple[str, ...]


_WHICH_RANK = gettext_noop("Which rank?")
_TOP_CARD = gettext_noop("Top card?")
_WHICH_SUIT = gettext_noop("Which suit?")

LESSONS = {
    Kind.HIGH: Lesson("high:K", gettext_noop("One card of a rank."), (_WHICH_RANK,)),
    Kind.PAIR: Lesson("pair:9", gettext_noop("Two cards of a rank."), (_WHICH_RANK,)),
    Kind.TWO_PAIR: Lesson(
        "two-pair:K,5",
        gettext_noop("Two pairs. The higher one counts first."),
        (gettext_noop("First pair?"), gettext_noop("Second pair?")),
    ),
    Kind.TRIPS: Lesson("trips:Q", gettext_noop("Three cards of a rank."), (_WHICH_RANK,)),
    Kind.STRAIGHT: Lesson(
        "straight:9", gettext_noop("Five ranks in a row, in any suits."), (_TOP_CARD,)
    ),
    Kind.FLUSH: Lesson(
        "flush:K,h",
        gettext_noop("The card you name, and four lower ones of its suit."),
        (_TOP_CARD, _WHICH_SUIT),
    ),
    Kind.FULL_HOUSE: Lesson(
        "full-house:5,K",
        gettext_noop("Three of one rank and two of another. The three count first."),
        (gettext_noop("Three of?"), gettext_noop("And two of?")),
    ),
    Kind.QUADS: Lesson("quads:J", gettext_noop("All four cards of a rank."), (_WHICH_RANK,)),
    Kind.STRAIGHT_FLUSH: Lesson(
        "straight-flush:9,s",
        gettext_noop("Five in a row in one suit. Ace-high is the royal flush."),
        (_TOP_CARD, _WHICH_SUIT),
    ),
}


class BidEntry(TypedDict):
    bid: str
    name: str
    level: int
    cards: list[str]
    paths: list[list[str]]


class KindEntry(TypedDict):
    kind: str
    name: str
    summary: str
    questions: list[str]
    example: BidEntry


def catalog() -> dict[str, object]:
    return {
        "bids": [describe_bid(bid) for bid in ALL_BIDS],
        "kinds": describe_kinds(),
        "ranks": [{"rank": rank.symbol, "name": gettext(RANK_NAMES[rank][0])} for rank in Rank],
        "suits": [{"suit": suit, "name": gettext(name)} for suit, name in SUIT_NAMES.items()],
    }


def describe_kinds() -> list[KindEntry]:
    return [
        KindEntry(
            kind=kind,
            name=gettext(KIND_NAMES[kind]),
            summary=gettext(lesson.summary),
            questions=[gettext(question) for question in lesson.questions],
            example=describe_bid(parse_bid(lesson.example)),
        )
        for kind, lesson in LESSONS.items()
    ]


def describe_bid(bid: Bid) -> BidEntry:
    return BidEntry(
        bid=str(bid),
        name=bid_phrase(bid).render(gettext),
        level=bid.level,
        cards=_cards(bid),
        paths=_paths(bid),
    )


def _cards(bid: Bid) -> list[str]:
    """The bid as a picture: `K?` is any King, and `?h` a heart."""
    return [
        (need.rank.symbol if need.rank else ANY) + (need.suit or ANY)
        for need in bid.needs
        for _ in range(need.count)
    ]


def _paths(bid: Bid) -> list[list[str]]:
    """The taps that pick the bid. Two pair can be picked in either order."""
    details = [rank.symbol for rank in bid.ranks] + ([bid.suit] if bid.suit else [])
    orders = [details, details[::-1]] if bid.kind is Kind.TWO_PAIR else [details]
    return [[bid.kind, *order] for order in orders]
