"""Quick heads-up scores in the array simulator, for progress reports and the best response."""

import numpy as np

from bots.training.games import Games, NetworkPlayer
from bots.training.league import Lineup, Player, Role, duel

_TABLES = 1000
# About the length of a heads-up game.
_ROUNDS_REMEMBERED = 10


def duels(tables: int, rival: Player, rng: np.random.Generator, *, history: bool = False) -> Games:
    """With `history`, the players see earlier rounds, though card counts are still drawn afresh."""

    def seat(_table: int, rng: np.random.Generator) -> Lineup:
        lineup = duel(rival, rng)
        if not history:
            return lineup
        return lineup._replace(shows_history=True, is_rematch=rng.random() > 1 / _ROUNDS_REMEMBERED)

    return Games(tables, seat, rng)


def rounds_won(
    player: NetworkPlayer,
    rival: NetworkPlayer | None,
    rounds: int,
    rng: np.random.Generator,
    *,
    history: bool = False,
) -> float:
    """The share that `player` wins. With no `rival`, it plays against `odds`."""
    games = duels(min(_TABLES, rounds), Player(Role.SCRIPTED), rng, history=history)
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
