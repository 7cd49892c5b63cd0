"""`python -m bots.arena.speed` times each level's moves at the fullest table there can be."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import quantiles
from time import perf_counter

from bots.levels import LEVELS
from game.rules import (
    MAX_PLAYERS,
    STANDARD_RULES,
    Reveal,
    Rules,
    View,
    apply_move,
    new_game,
    parse_move,
    seat_view,
)

MOVES = 2000
LAST_ROUND = Rules(start_cards=STANDARD_RULES.lose_at - 1)
# So many rounds must be lost before every hand is full.
EARLIER_ROUNDS = MAX_PLAYERS * (LAST_ROUND.start_cards - STANDARD_RULES.start_cards)


def fullest_views(rng: Random) -> Iterator[View]:
    """Views with 49 cards in play and a whole game's history, from rounds among all the levels."""
    bots = list(LEVELS.values())
    history: deque[Reveal] = deque(maxlen=EARLIER_ROUNDS)
    while True:
        state = new_game(MAX_PLAYERS, rng, LAST_ROUND)
        while (seat := state.to_move) is not None:
            if len(history) == EARLIER_ROUNDS:
                yield seat_view(state, seat, history)
            move = bots[seat % len(bots)](seat_view(state, seat), rng)
            state = apply_move(state, seat, parse_move(move))
        if state.reveal:
            history.append(state.reveal)


def main() -> None:
    rng = Random(0)
    views = list(islice(fullest_views(rng), MOVES))
    for level, bot in LEVELS.items():
        milliseconds = []
        for view in views:
            started = perf_counter()
            bot(view, rng)
            milliseconds.append(1000 * (perf_counter() - started))
        percentiles = quantiles(milliseconds, n=100)
        print(f"{level:<6}  median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms")


if __name__ == "__main__":
    main()
