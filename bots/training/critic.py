"""The critic: with all cards in sight, it judges who will lose the round after each move."""

from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from bots.learned.network import Network, Tensor
from bots.learned.observation import one_hot
from bots.tables import Floats, Ints
from bots.training.games import Games
from bots.training.hindsight import Hindsight
from bots.training.models import frozen
from bots.training.optimiser import Optimiser
from game.rules import MAX_PLAYERS

_SEATS = np.arange(MAX_PLAYERS)


class Lesson(NamedTuple):
    raises: Hindsight
    outcomes: Floats  # [row, raise, turns after the mover]
    players: Ints


class Critic:
    """Watches the learner's latest raise at each table, and learns from its next estimate."""

    def __init__(self, games: Games, network: Network) -> None:
        self._games, self.network = games, network
        self._optimiser = Optimiser(self.network)
        tables = len(games.roles)
        self._raises = Hindsight.blank(tables)
        self._bidder = np.zeros(tables, np.int64)
        self._players = np.zeros(tables, np.int64)
        self._news = np.zeros((tables, MAX_PLAYERS), np.float32)
        self._is_watched = np.zeros(tables, np.bool_)
        self._has_news = np.zeros(tables, np.bool_)

    def outcomes(self, games: Games, rows: Ints, known: Hindsight) -> Floats:
        """[row, option, turns after the mover]: the chance that this seat loses the round.

        The `games` are those that it watches, or a probe's copy of them.
        """
        call = one_hot(games.loser_if_called(rows), MAX_PLAYERS)
        # No gradient is needed here, and numpy is the quicker at such narrow products.
        raises = torch.from_numpy(_log_odds(frozen(self.network), known)).sigmoid_().numpy()
        return np.concatenate([call[:, None], raises], axis=1, dtype=np.float32)

    def watch(self, rows: Ints, raises: Hindsight) -> None:
        """The seats to move are about to make these raises."""
        for store, values in zip(self._raises, raises, strict=True):
            store[rows] = values
        self._bidder[rows] = self._games.bidding.to_move[rows]
        self._players[rows] = self._games.bidding.players[rows]
        self._is_watched[rows] = True

    def expect(self, rows: Ints, outcomes: Floats) -> None:
        """Outcomes as judged at a later turn, with seats counted from the one to move there."""
        bidding = self._games.bidding
        self._hear(rows, turned(outcomes, -bidding.to_move[rows], bidding.players[rows]))

    def reveal(self, rows: Ints, losers: Ints) -> None:
        self._hear(rows, one_hot(losers, MAX_PLAYERS).astype(np.float32))

    def learn(self, rate: float, lessons: list[Lesson]) -> None:
        """From the outcomes heard so far, and from any other `lessons`."""
        if len(rows := np.flatnonzero(self._has_news)):
            self._has_news[rows] = False
            raises = Hindsight(*(store[rows] for store in self._raises))
            lessons = [*lessons, Lesson(raises, self._news[rows, None], self._players[rows])]
        if lessons:
            size = sum(lesson.outcomes.size for lesson in lessons)
            loss = sum(self._loss(lesson) * (lesson.outcomes.size / size) for lesson in lessons)
            self._optimiser.descend(loss, rate)

    def _loss(self, lesson: Lesson) -> Tensor:
        return binary_cross_entropy_with_logits(
            _log_odds(self.network, lesson.raises),
            torch.from_numpy(lesson.outcomes),
            weight=torch.from_numpy(lesson.players[:, None, None] > _SEATS).float(),
        )

    def _hear(self, rows: Ints, by_seat: Floats) -> None:
        rows, by_seat = rows[self._is_watched[rows]], by_seat[self._is_watched[rows]]
        self._news[rows] = turned(by_seat, self._bidder[rows], self._players[rows])
        self._is_watched[rows], self._has_news[rows] = False, True


def _log_odds(network: Network, known: Hindsight) -> Tensor:
    return network.score(network.read(known.topics, known.table), known.raises, known.parts)


def turned(by_seat: Floats, first: Ints, players: Ints) -> Floats:
    """Each row, turned round the table so that it starts from column `first`."""
    return np.take_along_axis(by_seat, (first[:, None] + _SEATS) % players[:, None], axis=1)
