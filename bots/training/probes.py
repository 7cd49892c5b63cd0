"""Correcting the critic, by trying a few raises on the network that would have to answer them.

The critic can only guess at that answer, and its guesses are worst for the raises that are seldom
made. An actor that goes by the critic alone never learns how those raises can exploit it.
"""

from typing import NamedTuple

import numpy as np

from bots.learned.network import Network
from bots.learned.policy import decide, probabilities
from bots.learned.shortlist import Shortlist
from bots.tables import Floats, Ints
from bots.training.critic import Critic, turned
from bots.training.games import Games
from bots.training.hindsight import hindsight
from bots.training.sampling import spread_sample

PROBES = 2
# A raise is probed by its probability to this power.
REACH = 0.4
# The critic judges this many draws from the raises that might come in answer.
ANSWERS = 4
# A probe counts for the inverse of its chance, up to this. The very rarest raises are therefore
# corrected only in part, which keeps one probe from swamping a step.
GREATEST_WEIGHT = 40


class Probes(NamedTuple):
    places: Ints  # [row, probe]: among the row's raises
    weights: Floats  # [row, probe]
    outcomes: Floats  # [row, probe, turns after the mover]: the chance that this seat loses

    def correct(self, judged: Floats) -> Floats:
        """The critic's `judged[row, raise, seat]`, moved so that on average its errors cancel."""
        rows = np.arange(len(judged))[:, None]
        errors = self.outcomes - judged[rows, self.places]
        corrected = judged.copy()
        np.add.at(corrected, (rows, self.places), self.weights[:, :, None] * errors)
        return corrected


def probe(
    games: Games, rows: Ints, bids: Ints, logits: Floats, rival: Network, critic: Critic
) -> Probes:
    """Try some of `bids[row]`, chosen by their `logits`, on `rival`. The games do not move."""
    shares, index = probabilities(REACH * logits), np.arange(len(rows))[:, None]
    places = spread_sample(shares, PROBES, games.rng)
    outcomes = [
        _answered(games.after(rows, bid), rows, rival, critic) for bid in bids[index, places].T
    ]
    weights = np.minimum(1 / (PROBES * shares[index, places]), GREATEST_WEIGHT)
    return Probes(places, weights, np.stack(outcomes, axis=1))


def _answered(games: Games, rows: Ints, rival: Network, critic: Critic) -> Floats:
    """[row, turns after the last bidder]: the chance of losing, with `rival` to answer the bid."""
    seen = games.observe(rows)
    options, logits, _ = decide(rival, seen)
    # Where no raise is allowed these draws mean nothing, and the call takes all the weight.
    columns = 1 + spread_sample(probabilities(logits[:, 1:]), ANSWERS, games.rng)
    drawn = np.arange(len(rows))[:, None], np.insert(columns, 0, 0, axis=1)
    answers = Shortlist._make(field[drawn] for field in options)
    outcomes = critic.outcomes(games, rows, hindsight(games, rows, seen, answers))
    calls = probabilities(logits)[:, :1]
    expected = calls * outcomes[:, 0] + (1 - calls) * outcomes[:, 1:].mean(axis=1)
    return turned(expected, np.full(len(rows), -1), games.bidding.players[rows])
