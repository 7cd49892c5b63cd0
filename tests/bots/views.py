"""A short way to write a bot's view."""


def view(hand, card_counts, *bids, common="", **rules):
    """Seat 0 opened, and the hand belongs to whoever is to move after these bids."""
    seen = {
        "seat": len(bids) % len(card_counts),
        "hand": hand.split(),
        "card_counts": card_counts,
        "lose_at": 8,
        "bids": [{"seat": turn % len(card_counts), "bid": bid} for turn, bid in enumerate(bids)],
    }
    if common:
        seen["common"] = common.split()
        rules["common_cards"] = len(seen["common"])
    return seen | {"rules": rules} if rules else seen


def earlier_round(rivals_hand, bid, made):
    """Seat 0 opened with `bid`, and seat 1 called it."""
    return {
        "hands": [rivals_hand.split(), ["2c", "3d", "5h", "6s"]],
        "bids": [{"seat": 0, "bid": bid}],
        "caller": 1,
        "made": made,
        "loser": int(made),
    }
