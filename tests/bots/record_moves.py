"""Seeded games among the built-in bots, written out move by move.

`released_moves.json` is this script's output on the released commit f9700ea. Run it from a
checkout of that commit: `PYTHONPATH=. python PATH/TO/record_moves.py`.
"""

import json
from random import Random

from bots.arena.entrants import BUILT_IN
from game.rules import Rules, apply_move, new_game, next_round, parse_move, seat_view

TABLES = [
    ("hard medium", Rules()),
    ("easy hard", Rules()),
    ("odds medium hard easy", Rules()),
    ("hard medium easy odds hard medium hard", Rules()),
    ("medium hard easy", Rules(start_cards=1, lose_at=5, elimination=True)),
    ("hard medium", Rules(start_cards=20, lose_at=24)),
]


def rounds_played(names, rules, rng):
    state, history = new_game(len(names), rng, rules), []
    while True:
        moves = []
        while (seat := state.to_move) is not None:
            moves.append(BUILT_IN[names[seat]](seat_view(state, seat, history), rng))
            state = apply_move(state, seat, parse_move(moves[-1]))
        yield " ".join(moves)
        if state.outcome:
            return
        history.append(state.reveal)
        state = next_round(state, rng)


def games_played():
    return [
        list(rounds_played(names.split(), rules, Random(seed)))
        for seed, (names, rules) in enumerate(TABLES)
    ]


if __name__ == "__main__":
    print(json.dumps(games_played(), indent=1))
