"""Quick heads-up scores in the array simulator, for progress reports and the best response."""

import numpy as np

from bots.training.games import Games, NetworkPlayer
from bots.training.league import Player, Role, duel

_TABLES = 1000


def duels(tables: int, rival: Player, rng: np.random.Generator) -> Games:
    return Games(tables, lambda _, rng: duel(rival, rng), rng)


def rounds_won(
    player: NetworkPlayer,
    rival: NetworkPlayer | None,
    rounds: int,
    rng: np.random.Generator,
) -> float:
    """The share that `player` wins. With no `rival`, it plays against `odds`."""
    games = duels(min(_TABLES, rounds), Player(Role.SCRIPTED), rng)
    # Each table plays the same number of rounds, or short rounds would count for too much.
    quota = rounds // len(games.roles)
    while len(rows := np.flatnonzero(games.rounds_lost.sum(axis=1) < quota)):
        is_own = games.bidding.to_move[rows] == 0
        if len(own := rows[is_own]):
            games.play(own, games.network_moves(own, player))
        if len(others := rows[~is_own]):
            if rival is None:
                games.play(others, games.scripted_moves(others))
            else:
                games.play(others, games.network_moves(others, rival))
    return float(games.rounds_lost[:, 1].sum() / games.rounds_lost.sum())
