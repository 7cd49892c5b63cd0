"""A check on the review: the weaker a bot, the more of its moves should be called mistakes.

python -m bots.review.calibration [GAMES]
"""

import sys
from collections import Counter
from random import Random

from bots.levels import LEVELS
from bots.review.judgement import Verdict, judge
from game.rules import Reveal, apply_move, new_game, next_round, parse_move, seat_view


def verdicts_by_level(games: int, seed: int) -> dict[str, Counter[Verdict]]:
    """One bot of each level at a table, in a fresh order for each game."""
    rng = Random(seed)
    verdicts: dict[str, Counter[Verdict]] = {level: Counter() for level in LEVELS}
    for _ in range(games):
        seated = rng.sample(list(LEVELS), len(LEVELS))
        state = new_game(len(seated), rng)
        history: list[Reveal] = []
        while not state.outcome:
            if (seat := state.to_move) is not None:
                view = seat_view(state, seat, history)
                move = parse_move(LEVELS[seated[seat]](view, rng))
                verdicts[seated[seat]][judge(view, move).verdict] += 1
                state = apply_move(state, seat, move)
            elif state.reveal:
                history.append(state.reveal)
                state = next_round(state, rng)
    return verdicts


if __name__ == "__main__":
    for level, counts in verdicts_by_level(int(sys.argv[1]) if sys.argv[1:] else 200, 1).items():
        shares = (f"{counts[verdict] / counts.total():.1%} {verdict}" for verdict in Verdict)
        print(f"{level}: {counts.total()} moves, {', '.join(shares)}")
