"""Quick heads-up scores in the array simulator, for progress reports and the best response."""

import numpy as np

from bots.training.games import Games, NetworkPlayer
from bots.training.league import Lineup, Player, Role
from game.rules import STANDARD_RULES

_COUNTS = range(STANDARD_RULES.start_cards, STANDARD_RULES.lose_at)
_TABLES = 1000


class SingleRounds:
    """Balanced heads-up rounds: each seat is as likely to open, and to hold any of 2 to 7 cards."""

    def __init__(self, player: Player, rival: Player) -> None:
        self.players = [player, rival]

    def __call__(self, table: int, rng: np.random.Generator) -> Lineup:
        own, rivals = divmod(int(rng.integers(len(_COUNTS) ** 2)), len(_COUNTS))
        # With a limit that both have passed already, the first reveal ends the game.
        return Lineup(self.players, [_COUNTS[own], _COUNTS[rivals]], lose_at=0)


def rounds_won(
    seats: SingleRounds,
    player: NetworkPlayer,
    rival: NetworkPlayer,
    rounds: int,
    rng: np.random.Generator,
) -> float:
    """The share that `player` wins. `rival` plays the other seat, unless that one is scripted."""
    games = Games(min(_TABLES, rounds), seats, rng)
    # Each table plays the same number of rounds, or short rounds would count for too much.
    quota = rounds // len(games.roles)
    while len(rows := np.flatnonzero(games.rounds_lost.sum(axis=1) < quota)):
        is_own = games.bidding.to_move[rows] == 0
        if len(own := rows[is_own]):
            games.play(own, games.network_moves(own, player))
        if len(others := rows[~is_own]):
            if seats.players[1].role is Role.SCRIPTED:
                games.play(others, games.scripted_moves(others))
            else:
                games.play(others, games.network_moves(others, rival))
    return float(games.rounds_lost[:, 1].sum() / games.rounds_lost.sum())
