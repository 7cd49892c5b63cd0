"""`python -m bots.arena.speed` times each level's moves at the fullest table that rules allow."""

from argparse import ArgumentParser
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import quantiles
from time import process_time

from bots.arena.entrants import ArenaError
from bots.arena.rule_flags import add_rule_flags, chosen_rules
from bots.levels import LEVELS
from game.rules import (
    STANDARD_RULES,
    Reveal,
    RuleError,
    Rules,
    View,
    apply_move,
    new_game,
    parse_move,
    seat_view,
)

MOVES = 2000


def fullest_views(rng: Random, rules: Rules = STANDARD_RULES) -> Iterator[View]:
    """Views with every hand full and a whole game's history, from rounds among all the levels."""
    bots, last_round = list(LEVELS.values()), replace(rules, start_cards=rules.lose_at - 1)
    # So many rounds must be lost before every hand is full.
    earlier_rounds = rules.most_players * (last_round.start_cards - rules.start_cards)
    history: deque[Reveal] = deque(maxlen=earlier_rounds)
    while True:
        state = new_game(rules.most_players, rng, last_round)
        while (seat := state.to_move) is not None:
            if len(history) == earlier_rounds:
                yield seat_view(state, seat, history)
            move = bots[seat % len(bots)](seat_view(state, seat), rng)
            state = apply_move(state, seat, parse_move(move, rules))
        if state.reveal:
            history.append(state.reveal)


def main() -> None:
    parser = ArgumentParser("python -m bots.arena.speed", description="Time each level's moves.")
    add_rule_flags(parser)
    try:
        rules = chosen_rules(vars(parser.parse_args()))
    except (ArenaError, RuleError) as error:
        parser.error(str(error))
    rng = Random(0)
    views = list(islice(fullest_views(rng, rules), MOVES))
    for level, bot in LEVELS.items():
        milliseconds = []
        for view in views:
            started = process_time()
            bot(view, rng)
            milliseconds.append(1000 * (process_time() - started))
        percentiles = quantiles(milliseconds, n=100)
        print(f"{level:<6}  median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms")


if __name__ == "__main__":
    main()
