"""One training run: its learners, its league of past selves, and its checkpoints."""

from concurrent.futures import ThreadPoolExecutor
from operator import methodcaller
from pathlib import Path
from pickle import UnpicklingError
from time import process_time
from zipfile import is_zipfile

import numpy as np
import torch

from bots.learned.network import Network
from bots.learned.policy import as_played, probabilities
from bots.training.games import Games, NetworkPlayer
from bots.training.league import league
from bots.training.learner import Learner
from bots.training.models import frozen, meet, new_actor, new_critic, trail, trainable, widened
from bots.training.schedule import BASIC_STEPS, STEPS, matchmaker, pace
from bots.training.scoring import rounds_won

# Raise this when a run comes to hold other things, so that older checkpoints are refused.
CHECKPOINT_FORMAT = 1
BASIC_TABLES = 1100
# Probing is slow, so several learners share it, each in a thread, and meet after every step.
LEARNERS = 2
PROBING_TABLES = 900
STEPS_PER_RIVAL = 25
REPORT_ROUNDS = 3000
# The model is a trailing average of the actor, which circles the play that it is after.
AVERAGED_SHARE = 0.08


class Run:
    """All that training needs to go on. Pickled whole, it resumes exactly."""

    def __init__(self, seed: int, steps: int) -> None:
        self.format = CHECKPOINT_FORMAT
        self.seed, self.steps, self.step = seed, steps, 0
        self.rng = np.random.default_rng(seed)
        games, actor = Games(BASIC_TABLES, league, self.rng), new_actor(self.rng)
        self.learners = [Learner(games, actor, new_critic(self.rng))]
        self.model = frozen(actor)
        self.past_selves = [frozen(actor)]
        self.rival = self.past_selves[0]
        self.basic_moves, self.cpu_seconds = 0, 0.0

    @classmethod
    def resume(cls, checkpoint: Path, seed: int, steps: int) -> "Run":
        """The run kept in `checkpoint`, or a new one if there is no such file yet."""
        if not checkpoint.exists():
            return cls(seed, steps)
        try:
            run = torch.load(checkpoint, weights_only=False) if is_zipfile(checkpoint) else None
        except (AttributeError, ImportError, RuntimeError, UnpicklingError) as error:
            raise ValueError(f"{checkpoint} is not a checkpoint of this code: {error}") from error
        if not isinstance(run, cls):
            raise ValueError(f"{checkpoint} is not a training checkpoint.")
        if getattr(run, "format", None) != CHECKPOINT_FORMAT:
            raise ValueError(f"{checkpoint} is not a checkpoint of this code.")
        if (run.seed, run.steps) != (seed, steps):
            raise ValueError(f"{checkpoint} began with --seed {run.seed} --steps {run.steps}.")
        return run

    def advance(self, steps: int) -> None:
        started = process_time()
        with ThreadPoolExecutor(LEARNERS) as threads:
            for _ in range(min(steps, self.steps - self.step)):
                # A run of another length goes through the same schedule, faster or slower.
                scheduled = self.step * STEPS / self.steps
                if scheduled >= BASIC_STEPS and not self.learners[0].probes:
                    self._begin_probing()
                for learner in self.learners:
                    learner.games.matchmaker = matchmaker(scheduled)
                rival = NetworkPlayer(self.rival, probabilities)
                list(threads.map(methodcaller("step", pace(scheduled), rival), self.learners))
                meet([learner.actor for learner in self.learners])
                meet([learner.critic.network for learner in self.learners])
                self.step += 1
                self._remember(self.learners[0].actor)
        self.cpu_seconds += process_time() - started

    def _begin_probing(self) -> None:
        """Widen the actor, and give a copy to each of the learners that will share the work."""
        (first,) = self.learners
        self.basic_moves = first.moves
        self.model = frozen(widened(first.actor, self.rng))
        self.learners = [
            Learner(
                Games(PROBING_TABLES, league, rng),
                trainable(self.model.weights),
                trainable(frozen(first.critic.network).weights),
                probes=True,
            )
            for rng in self.rng.spawn(LEARNERS)
        ]

    def _remember(self, actor: Network) -> None:
        # The learners count from the start of their stage, so each stage has its own average.
        trail(self.model, actor, 1 / (1 + AVERAGED_SHARE * self.learners[0].steps))
        # Snapshots thin out with age, so the raw early selves keep a fair share of the league.
        if self.step >= 10 * len(self.past_selves) ** 2:
            self.past_selves.append(frozen(actor))
        if self.step % STEPS_PER_RIVAL == 0:
            self.rival = self.past_selves[self.rng.integers(len(self.past_selves))]

    def report(self) -> str:
        # Its own generator, so that looking does not change the run.
        rng = np.random.default_rng(self.step)
        won = rounds_won(NetworkPlayer(self.model, as_played), None, REPORT_ROUNDS, rng)
        moves = self.basic_moves + sum(learner.moves for learner in self.learners)
        return (
            f"Step {self.step:,} of {self.steps:,}, {moves:,} moves, "
            f"{self.cpu_seconds / 60:.1f} CPU minutes. "
            f"With no history, it wins {won:.0%} of rounds against odds."
        )

    def save(self, checkpoint: Path) -> None:
        # Written beside it first, so that an interruption cannot leave half a checkpoint.
        draft = checkpoint.with_name(checkpoint.name + ".part")
        torch.save(self, draft)
        draft.replace(checkpoint)
