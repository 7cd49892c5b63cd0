"""A called round as pages and programs are given it, live or in a finished game's record."""

from typing import Any

from game.rules import Reveal, evidence, notate
from game.stored_state import dump_reveal


def reveal_view(reveal: Reveal) -> dict[str, Any]:
    found = evidence(reveal.bid, reveal.pool)
    return dump_reveal(reveal) | {
        "bid": str(reveal.bid),
        "bidder": reveal.bidder,
        "made": found.made,
        "loser": reveal.loser,
        "used": notate(found.used),
        "missing": [
            {"rank": need.rank.symbol if need.rank else None, "suit": need.suit}
            for need in found.missing
            for _ in range(need.count)
        ],
    }
