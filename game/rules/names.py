"""What bids are called at the table."""

from game.rules.bids import AnyKind, Bid, Kind
from game.rules.cards import Rank, Suit
from game.rules.phrases import Phrase, gettext_noop

KIND_NAMES = {
    Kind.HIGH: gettext_noop("High card"),
    Kind.PAIR: gettext_noop("Pair"),
    Kind.TWO_PAIR: gettext_noop("Two pair"),
    Kind.TRIPS: gettext_noop("Three of a kind"),
    Kind.STRAIGHT: gettext_noop("Straight"),
    Kind.FLUSH: gettext_noop("Flush"),
    Kind.FULL_HOUSE: gettext_noop("Full house"),
    Kind.QUADS: gettext_noop("Four of a kind"),
    Kind.STRAIGHT_FLUSH: gettext_noop("Straight flush"),
}

# Singular and plural.
RANK_NAMES = {
    Rank.TWO: (gettext_noop("Two"), gettext_noop("Twos")),
    Rank.THREE: (gettext_noop("Three"), gettext_noop("Threes")),
    Rank.FOUR: (gettext_noop("Four"), gettext_noop("Fours")),
    Rank.FIVE: (gettext_noop("Five"), gettext_noop("Fives")),
    Rank.SIX: (gettext_noop("Six"), gettext_noop("Sixes")),
    Rank.SEVEN: (gettext_noop("Seven"), gettext_noop("Sevens")),
    Rank.EIGHT: (gettext_noop("Eight"), gettext_noop("Eights")),
    Rank.NINE: (gettext_noop("Nine"), gettext_noop("Nines")),
    Rank.TEN: (gettext_noop("Ten"), gettext_noop("Tens")),
    Rank.JACK: (gettext_noop("Jack"), gettext_noop("Jacks")),
    Rank.QUEEN: (gettext_noop("Queen"), gettext_noop("Queens")),
    Rank.KING: (gettext_noop("King"), gettext_noop("Kings")),
    Rank.ACE: (gettext_noop("Ace"), gettext_noop("Aces")),
}

SUIT_NAMES = {
    Suit.CLUBS: gettext_noop("clubs"),
    Suit.DIAMONDS: gettext_noop("diamonds"),
    Suit.HEARTS: gettext_noop("hearts"),
    Suit.SPADES: gettext_noop("spades"),
}

_TEMPLATES: dict[AnyKind, str] = {
    Kind.HIGH: gettext_noop("%(rank)s high"),
    Kind.PAIR: gettext_noop("Pair of %(ranks)s"),
    Kind.TWO_PAIR: gettext_noop("Two pair, %(ranks)s and %(others)s"),
    Kind.TRIPS: gettext_noop("Three %(ranks)s"),
    Kind.STRAIGHT: gettext_noop("%(rank)s-high straight"),
    Kind.FLUSH: gettext_noop("%(rank)s-high flush in %(suit)s"),
    Kind.FULL_HOUSE: gettext_noop("%(ranks)s full of %(others)s"),
    Kind.QUADS: gettext_noop("Four %(ranks)s"),
    Kind.STRAIGHT_FLUSH: gettext_noop("%(rank)s-high straight flush in %(suit)s"),
}
_ROYAL_FLUSH = gettext_noop("Royal flush in %(suit)s")
_FLUSH_OF_SUIT = gettext_noop("Flush in %(suit)s")
_OF_A_KIND = {
    5: gettext_noop("Five %(ranks)s"),
    6: gettext_noop("Six %(ranks)s"),
    7: gettext_noop("Seven %(ranks)s"),
    8: gettext_noop("Eight %(ranks)s"),
    9: gettext_noop("Nine %(ranks)s"),
    10: gettext_noop("Ten %(ranks)s"),
    11: gettext_noop("Eleven %(ranks)s"),
    12: gettext_noop("Twelve %(ranks)s"),
}


def bid_phrase(bid: Bid) -> Phrase:
    """The bid's name, ready for translation."""
    suit = Phrase(SUIT_NAMES[bid.suit]) if bid.suit else None
    if not bid.ranks:
        return Phrase(_FLUSH_OF_SUIT, suit=suit)
    singular, plural = RANK_NAMES[bid.ranks[0]]
    return Phrase(
        _template(bid),
        rank=Phrase(singular),
        ranks=Phrase(plural),
        others=Phrase(RANK_NAMES[bid.ranks[-1]][1]),
        suit=suit,
    )


def _template(bid: Bid) -> str:
    if bid.kind is Kind.STRAIGHT_FLUSH and bid.ranks == (Rank.ACE,):
        return _ROYAL_FLUSH
    return _OF_A_KIND[bid.count] if bid.count else _TEMPLATES[bid.kind]


def bid_name(bid: Bid) -> str:
    """The bid's name in English: "Pair of Kings"."""
    return str(bid_phrase(bid))
