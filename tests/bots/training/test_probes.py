"""These need the `train` dependency group."""

import numpy as np
import pytest

pytest.importorskip("torch", reason="the train dependency group is not installed")

from bots.learned.policy import decide
from bots.training.critic import Critic
from bots.training.games import Games
from bots.training.league import Lineup, Player, Role
from bots.training.learner import Learner
from bots.training.models import frozen, new_actor, new_critic
from bots.training.probes import GREATEST_WEIGHT, probe
from bots.training.schedule import pace

TABLES = 400
ROWS = np.arange(TABLES)
# What the critic makes of any raise: the chance that each seat loses, from the bidder on.
VERDICT = np.float32([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7])


def self_play(players):
    lineup = Lineup([Player(Role.LEARNER)] * players, [3] * players, lose_at=8)
    return Games(TABLES, lambda table, rng: lineup, np.random.default_rng(players))


def probed_openings(players, logits=0, suspicion=0):
    games = self_play(players)
    rival, critic = frozen(new_actor(games.rng)), new_critic(games.rng)
    rival.weights["call_bias"] += suspicion
    critic.weights["score"].detach().zero_()
    critic.weights["score_bias"].detach().numpy()[:] = np.log(VERDICT / (1 - VERDICT))
    bids = decide(rival, games.observe(ROWS)).options.raises
    logits = np.zeros(bids.shape, np.float32) + np.float32(logits)
    probes = probe(games, ROWS, bids, logits, rival, Critic(games, critic))
    rows = ROWS[:, None]
    tried = bids[rows, probes.places]
    return games, probes, tried, games.chances[rows, games.bidding.seat(rows, +1), tried]


@pytest.mark.parametrize("players", [2, 3, 7])
def test_a_probe_that_is_called_names_the_loser_and_leaves_the_games_alone(players):
    games, probes, tried, rivals_chances = probed_openings(players, suspicion=10)
    may_call = rivals_chances < 1
    made = games.made[ROWS[:, None], tried][may_call]
    bidder_loses, caller_loses = probes.outcomes[may_call].T[:2]

    assert 0 < made.mean() < 1
    np.testing.assert_allclose(bidder_loses, ~made, atol=1e-3)
    np.testing.assert_allclose(caller_loses, made, atol=1e-3)
    assert not games.bidding.bids_made.any()


@pytest.mark.parametrize("players", [2, 3, 7])
def test_a_probe_that_is_raised_takes_the_critics_word_from_one_seat_further_on(players):
    _, probes, _, rivals_chances = probed_openings(players, suspicion=-10)
    for outcomes in probes.outcomes[rivals_chances > 0]:
        assert outcomes[:players] == pytest.approx(np.roll(VERDICT[:players], 1), abs=1e-3)


@pytest.mark.parametrize("logits", [[0] * 16 + [-3] * 16, [0] * 2 + [-5] * 4 + [-1e4] * 26])
def test_probes_cancel_a_critics_error_on_rare_raises_as_on_common_ones(logits):
    _, probes, _, _ = probed_openings(2, logits)
    probes = probes._replace(outcomes=np.full_like(probes.outcomes, 0.7))
    corrected = probes.correct(np.full((TABLES, len(logits), 7), 0.5, np.float32))

    for logit in set(logits):
        expected = 0.5 if logit == -1e4 else 0.7
        assert corrected[:, np.equal(logits, logit)].mean() == pytest.approx(expected, abs=0.03)


def test_a_raise_probed_twice_counts_once_and_no_probe_counts_past_the_limit():
    _, probes, _, _ = probed_openings(2, [0] + [-1e4] * 31)
    corrected = probes.correct(np.zeros((TABLES, 32, 7), np.float32))
    np.testing.assert_allclose(corrected[:, 0], probes.outcomes.mean(axis=1), atol=1e-6)

    _, probes, _, _ = probed_openings(2, [0] + [-12] * 31)
    assert probes.weights.max() == GREATEST_WEIGHT


def test_a_step_with_probes_teaches_the_actor_and_the_critic_something_else():
    learned = []
    for probes in (False, True):
        games = self_play(2)
        learner = Learner(games, new_actor(games.rng), new_critic(games.rng), probes=probes)
        learner.step(pace(0), frozen_rival=None)
        learned.append([frozen(learner.actor), frozen(learner.critic.network)])
    for without, with_probes in zip(*learned, strict=True):
        assert not np.array_equal(without.weights["score"], with_probes.weights["score"])
