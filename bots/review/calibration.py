"""A check on the review: the weaker a bot, the more of its moves should be called mistakes.

python -m bots.review.calibration [GAMES]
"""

import sys
from collections import Counter
from collections.abc import Sequence
from random import Random

from bots.levels import LEVELS, Bot
from bots.review.judgement import Verdict, review
from game.rules import (
    STANDARD_RULES,
    Reveal,
    Rules,
    apply_move,
    new_game,
    next_round,
    parse_move,
    seat_view,
)


def verdicts_by_level(games: int, seed: int) -> dict[str, Counter[Verdict]]:
    """One bot of each level at a table, in a fresh order for each game."""
    rng = Random(seed)
    verdicts: dict[str, Counter[Verdict]] = {level: Counter() for level in LEVELS}
    for _ in range(games):
        seated = rng.sample(list(LEVELS), len(LEVELS))
        rounds = play_out([LEVELS[level] for level in seated], rng)
        for seat, level in enumerate(seated):
            verdicts[level].update(
                m.judgement.verdict for m in review(STANDARD_RULES, rounds, seat)
            )
    return verdicts


def play_out(bots: Sequence[Bot], rng: Random, rules: Rules = STANDARD_RULES) -> list[Reveal]:
    """The rounds of one game, in which nobody calls out of turn."""
    state = new_game(len(bots), rng, rules)
    rounds: list[Reveal] = []
    while True:
        while (seat := state.to_move) is not None:
            move = bots[seat](seat_view(state, seat, rounds), rng)
            state = apply_move(state, seat, parse_move(move, rules))
        assert state.reveal is not None
        rounds.append(state.reveal)
        if state.outcome:
            return rounds
        state = next_round(state, rng)


if __name__ == "__main__":
    for level, counts in verdicts_by_level(int(sys.argv[1]) if sys.argv[1:] else 200, 1).items():
        shares = (f"{counts[verdict] / counts.total():.1%} {verdict}" for verdict in Verdict)
        print(f"{level}: {counts.total()} moves, {', '.join(shares)}")
