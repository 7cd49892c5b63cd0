"""How far can a bot be exploited? Train a fresh network against nothing else, and see what it wins.

python -m bots.training.best_response hard --minutes 20
"""

from argparse import ArgumentParser
from time import process_time

import numpy as np

from bots.arena.results import wilson_interval
from bots.learned.network import Network
from bots.learned.policy import SHIPPED_MODEL, as_played, probabilities
from bots.tables import Floats
from bots.training.games import NetworkPlayer
from bots.training.league import Player, Role
from bots.training.learner import Learner, Pace
from bots.training.models import frozen, model_argument, new_actor, new_critic, trainable
from bots.training.scoring import duels, rounds_won

TARGETS = {"hard": Player(Role.FROZEN), "odds": Player(Role.SCRIPTED)}
TABLES = 840
REPORTS = 5
REPORT_ROUNDS = 20_000
FINAL_ROUNDS = 100_000


def pace(progress: float) -> Pace:
    cooling = min(1, 2 * (1 - progress))
    return Pace(
        actor_rate=0.002 * cooling,
        critic_rate=0.004 * cooling,
        entropy=0.04 * 0.1**progress,
        # The rival never changes, so there is no circling to damp.
        pull=0,
        curious=0.05,
        blind=0.02 + 0.05 * cooling,
        slow=0,
        wildness=1,
        evenness=0.1 * cooling,
    )


def favourite(logits: Floats) -> Floats:
    """A best response has no need to mix, so it is scored playing its likeliest move."""
    return probabilities(1000 * logits)


def exploit(
    target: Player, model: Network, minutes: float, seed: int, *, warm: bool, history: bool
) -> None:
    rng = np.random.default_rng(seed)
    actor = trainable(model.weights) if warm else new_actor(rng)
    learner = Learner(duels(TABLES, target, rng, history=history), actor, new_critic(rng))
    rival, trained = NetworkPlayer(model, as_played), 0.0
    for report in range(1, REPORTS + 1):
        while trained < minutes * report / REPORTS:
            started = process_time()
            learner.step(pace(trained / minutes), rival)
            trained += (process_time() - started) / 60
        rounds = FINAL_ROUNDS if report == REPORTS else REPORT_ROUNDS
        exploiter = NetworkPlayer(frozen(learner.actor), favourite, wildness=1)
        opponent = rival if target.role is Role.FROZEN else None
        won = rounds_won(exploiter, opponent, rounds, rng, history=history)
        low, high = wilson_interval(round(won * rounds), rounds)
        print(
            f"{trained:5.1f} CPU minutes, {learner.moves:,} moves: "
            f"wins {won:.1%} of {rounds:,} rounds ({low:.1%} to {high:.1%})",
            flush=True,
        )


def main() -> None:
    parser = ArgumentParser(description="Train a best response to a bot, and report its wins.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--minutes", type=float, default=20, help="of CPU time spent training")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--model", type=model_argument, default=str(SHIPPED_MODEL), help="the model to play as hard"
    )
    parser.add_argument(
        "--warm", action="store_true", help="start from that model, not from scratch"
    )
    parser.add_argument("--history", action="store_true", help="let both see earlier rounds")
    options = parser.parse_args()
    if options.minutes <= 0:
        parser.error("--minutes must be above 0.")
    exploit(
        TARGETS[options.target],
        options.model,
        options.minutes,
        options.seed,
        warm=options.warm,
        history=options.history,
    )


if __name__ == "__main__":
    main()
