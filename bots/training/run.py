"""One training run: its learners, its league of past selves, and its checkpoints."""

from concurrent.futures import ThreadPoolExecutor
from math import ceil, isqrt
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
from bots.training.models import (
    WIDE_CRITIC,
    alike,
    frozen,
    meet,
    new_actor,
    new_critic,
    trail,
    trainable,
    widened,
)
from bots.training.schedule import (
    POLISHING_FROM,
    PROBING_FROM,
    RAW_STEPS,
    STEPS,
    Stage,
    matchmaker,
    pace,
)
from bots.training.scoring import rounds_won

# Raise this when a run comes to hold other things, so that older checkpoints are refused.
CHECKPOINT_FORMAT = 2
BASIC_TABLES = 1100
# Probing is slow, so several learners share it, each in a thread, and meet after every step.
LEARNERS = 2
PROBING_TABLES = 900
STEPS_PER_RIVAL = 25
REPORT_ROUNDS = 3000
# The model is a trailing average of the actor, which circles the play that it is after.
AVERAGED_SHARE = 0.08


class Run:
    """All that training needs to go on. Pickled whole, it resumes exactly.

    Given a model to `polish`, it takes the early snapshots, and then skips to the last stage.
    """

    def __init__(self, seed: int, steps: int, polish: Network | None = None) -> None:
        self.format = CHECKPOINT_FORMAT
        self.seed, self.steps, self.step = seed, steps, 0
        self.polish, self.stage = polish, Stage.BASICS
        self.rng = np.random.default_rng(seed)
        games, actor = Games(BASIC_TABLES, league, self.rng), new_actor(self.rng)
        self.learners = [Learner(games, actor, new_critic(self.rng))]
        self.model = frozen(actor)
        self.past_selves = [frozen(actor)]
        self.rival = self.past_selves[0]
        self.raw_selves = self.past_selves.copy()
        self.earlier_moves, self.cpu_seconds = 0, 0.0

    @classmethod
    def resume(
        cls, checkpoint: Path, seed: int, steps: int, polish: Network | None = None
    ) -> "Run":
        """The run kept in `checkpoint`, or a new one if there is no such file yet."""
        if not checkpoint.exists():
            return cls(seed, steps, polish)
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
        if not alike(run.polish, polish):
            began = "with another model to --polish" if run.polish else "without --polish"
            raise ValueError(f"{checkpoint} began {began}.")
        return run

    def advance(self, steps: int) -> None:
        started = process_time()
        with ThreadPoolExecutor(LEARNERS) as threads:
            for _ in range(steps):
                if self.step >= self.steps:
                    break
                self._begin_any_stage_due()
                for learner in self.learners:
                    learner.games.matchmaker = matchmaker(self._scheduled)
                rival = NetworkPlayer(self.rival, probabilities)
                list(threads.map(methodcaller("step", pace(self._scheduled), rival), self.learners))
                meet([learner.actor for learner in self.learners])
                meet([learner.critic.network for learner in self.learners])
                self.step += 1
                self._remember(self.learners[0].actor)
        self.cpu_seconds += process_time() - started

    @property
    def _scheduled(self) -> float:
        """A run of another length goes through the same schedule, faster or slower."""
        return self.step * STEPS / self.steps

    @property
    def _moves(self) -> int:
        return self.earlier_moves + sum(learner.moves for learner in self.learners)

    def _begin_any_stage_due(self) -> None:
        if self.stage is Stage.BASICS and self.polish and self._scheduled >= RAW_STEPS:
            self.model = frozen(self.polish)
            self.step = ceil(POLISHING_FROM * self.steps / STEPS)
            self._begin_polishing()
        if self.stage is Stage.BASICS and self._scheduled >= PROBING_FROM:
            self._begin_probing()
        if self.stage is Stage.PROBING and self._scheduled >= POLISHING_FROM:
            self._begin_polishing()

    def _begin_probing(self) -> None:
        self.stage = Stage.PROBING
        (first,) = self.learners
        self.model = frozen(widened(first.actor, self.rng))
        self._share_out(first.critic.network)

    def _begin_polishing(self) -> None:
        """Only the model and the early snapshots carry over, so a run can skip to here."""
        self.stage = Stage.POLISHING
        self.rng = np.random.default_rng([self.seed, POLISHING_FROM])
        self.rival = frozen(self.model)
        self.past_selves = [*self.raw_selves, self.rival]
        self._share_out(new_critic(self.rng, WIDE_CRITIC))

    def _share_out(self, critic: Network) -> None:
        """Give a copy of the model and of the critic to each of the learners that will probe."""
        self.earlier_moves = self._moves
        self.learners = [
            Learner(
                Games(PROBING_TABLES, league, rng),
                trainable(self.model.weights),
                trainable(frozen(critic).weights),
                probes=True,
            )
            for rng in self.rng.spawn(LEARNERS)
        ]

    def _remember(self, actor: Network) -> None:
        # The learners count from the start of their stage, so each stage has its own average.
        trail(self.model, actor, 1 / (1 + AVERAGED_SHARE * self.learners[0].steps))
        # Snapshots thin out with age, so that the early ones keep a fair share of the league.
        if self.step == 10 * isqrt(self.step // 10) ** 2:
            self.past_selves.append(frozen(actor))
            if self._scheduled <= RAW_STEPS:
                self.raw_selves.append(self.past_selves[-1])
        if self.step % STEPS_PER_RIVAL == 0:
            self.rival = self.past_selves[self.rng.integers(len(self.past_selves))]

    def report(self) -> str:
        # Its own generator, so that looking does not change the run.
        rng = np.random.default_rng(self.step)
        won = rounds_won(NetworkPlayer(self.model, as_played), None, REPORT_ROUNDS, rng)
        return (
            f"Step {self.step:,} of {self.steps:,}, {self._moves:,} moves, "
            f"{self.cpu_seconds / 60:.1f} CPU minutes. "
            f"With no history, it wins {won:.0%} of rounds against odds."
        )

    def save(self, checkpoint: Path) -> None:
        # Written beside it first, so that an interruption cannot leave half a checkpoint.
        draft = checkpoint.with_name(checkpoint.name + ".part")
        torch.save(self, draft)
        draft.replace(checkpoint)
