"""What the critic sees: the mover's observation, and all that is hidden from the mover."""

from typing import NamedTuple

import numpy as np

from bots.learned.bidding import TOPICS
from bots.learned.observation import TABLE_FEATURES, TOPIC_FEATURES, Observation, holdings, one_hot
from bots.learned.shortlist import BID_PARTS, MOVE_FEATURES, Shortlist, on_two_scales
from bots.learned.tells import DOSSIER_SIZE
from bots.tables import Floats, Ints
from bots.training.games import Games
from bots.training.league import Role
from bots.training.styles import Style

CRITIC_TOPIC_FEATURES = TOPIC_FEATURES + 10
CRITIC_TABLE_FEATURES = TABLE_FEATURES + 2 * (len(Role) + len(Style._fields)) + DOSSIER_SIZE
CRITIC_MOVE_FEATURES = MOVE_FEATURES + 9


class Hindsight(NamedTuple):
    topics: Floats
    table: Floats
    raises: Floats  # [row, raise, CRITIC_MOVE_FEATURES]
    parts: Floats

    @classmethod
    def blank(cls, rows: int) -> "Hindsight":
        """Room for one raise in each row."""
        return cls(
            np.zeros((rows, TOPICS, CRITIC_TOPIC_FEATURES), np.float32),
            np.zeros((rows, CRITIC_TABLE_FEATURES), np.float32),
            np.zeros((rows, 1, CRITIC_MOVE_FEATURES), np.float32),
            np.zeros((rows, 1, BID_PARTS.shape[1]), np.float32),
        )

    def of_raises(self, rows: Ints, raises: Ints) -> "Hindsight":
        """Only these rows, and in each only `raises[row]`."""
        kept = rows[:, None], raises
        return Hindsight(self.topics[rows], self.table[rows], self.raises[kept], self.parts[kept])


def hindsight(games: Games, rows: Ints, seen: Observation, options: Shortlist) -> Hindsight:
    before, after = games.bidding.seat(rows, -1), games.bidding.seat(rows, +1)
    cards = np.hstack([holdings(games.hands[rows, after]), holdings(games.pools[rows])])

    table = [seen.table, games.dossier(rows, 0)]
    for seat in (before, after):
        role = games.roles[rows, seat]
        style = games.styles[rows, seat] * (role == Role.SCRIPTED)[:, None]
        table += [one_hot(role, len(Role)).astype(np.float32), style]

    row, raises = rows[:, None], options.raises
    mover, rival = games.bidding.to_move[row], after[:, None]
    # How likely each raise looks to the next seat, and how well either side could go on from it.
    outlook = [
        games.chances[row, rival, raises],
        games.best_raise[row, rival, raises],
        games.best_true_raise[row, rival, raises],
        games.best_true_raise[row, mover, raises],
    ]
    truth = np.where(games.made[row, raises, None], np.float32(1), np.float32(-1))
    return Hindsight(
        topics=np.concatenate([seen.topics, cards.transpose(0, 2, 1)], axis=2),
        table=np.hstack(table),
        raises=np.dstack([options.features[:, 1:], on_two_scales(np.dstack(outlook)), truth]),
        parts=BID_PARTS[raises],
    )
