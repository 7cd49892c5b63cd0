"""A short way to write a bot's view."""


def view(hand, card_counts, *bids):
    """Seat 0 opened, and the hand belongs to whoever is to move after these bids."""
    return {
        "seat": len(bids) % len(card_counts),
        "hand": hand.split(),
        "card_counts": card_counts,
        "lose_at": 8,
        "bids": [{"seat": turn % len(card_counts), "bid": bid} for turn, bid in enumerate(bids)],
    }
