"""A `state` frame as the engine's own state, so that a bot is shown just what the arena shows."""

from collections.abc import Sequence

from bots.online.sockets import Frame
from game.rules import HOUSE_RULES, GameState, Reveal, Rules, SeatBid, parse_bid, parse_cards


def game_state(state: Frame, history: Sequence[Reveal]) -> GameState:
    """During the bidding. The hands of the other seats are left empty."""
    rules = Rules(**{rule.key: state["rules"][rule.key] for rule in HOUSE_RULES})
    seats, you = state["seats"], state["you"]
    bids = tuple(SeatBid(each["seat"], parse_bid(each["bid"], rules)) for each in state["bids"])
    last_lost = {reveal.loser: reveal.round for reveal in history}
    out = [index for index, seat in enumerate(seats) if seat["out"]]
    return GameState(
        rules=rules,
        card_counts=tuple(seat["cards"] for seat in seats),
        round=state["round"],
        opener=bids[0].seat if bids else state["to_move"],
        hands=tuple(
            parse_cards(you["hand"], rules) if index == you["seat"] else ()
            for index in range(len(seats))
        ),
        bids=bids,
        out=tuple(sorted(out, key=last_lost.__getitem__)),
        common=parse_cards(state["common"], rules),
    )
