"""One training run: its schedule, its league of past selves, and its checkpoints."""

from pathlib import Path
from pickle import UnpicklingError
from time import process_time
from zipfile import is_zipfile

import numpy as np
import torch

from bots.learned.policy import as_played, probabilities
from bots.training.games import Games, NetworkPlayer
from bots.training.league import league
from bots.training.learner import Learner, Pace
from bots.training.models import frozen, new_actor, trail
from bots.training.scoring import rounds_won

STEPS = 18_000
TABLES = 1100
STEPS_PER_RIVAL = 25
REPORT_ROUNDS = 3000
# The model is a trailing average of the actor, which circles the play that it is after.
AVERAGED_SHARE = 0.08

# The pace at each of these steps, and in a straight line between: bold at first, then settling.
SCHEDULE = {
    # Actor rate, critic rate, entropy, pull, curious, blind, slow, wildness, evenness.
    0: Pace(1.4e-3, 4e-3, 0.05, 0.2, 0.08, 0.06, 0.25, 0.5, 0.3),
    3000: Pace(1e-3, 2.5e-3, 0.035, 0.2, 0.05, 0.03, 0.25, 0.5, 0.25),
    10_000: Pace(7e-4, 1.8e-3, 0.025, 0.2, 0.03, 0.015, 0.2, 0.5, 0.2),
    STEPS: Pace(2e-4, 6e-4, 0.018, 0.2, 0.02, 0.01, 0.12, 0.5, 0.2),
}


def pace(step: float) -> Pace:
    columns = zip(*SCHEDULE.values(), strict=True)
    return Pace(*(float(np.interp(step, list(SCHEDULE), column)) for column in columns))


class Run:
    """All that training needs to go on. Pickled whole, it resumes exactly."""

    def __init__(self, seed: int, steps: int) -> None:
        self.seed, self.steps, self.step = seed, steps, 0
        self.rng = np.random.default_rng(seed)
        self.learner = Learner(Games(TABLES, league, self.rng), new_actor(self.rng))
        self.model = frozen(self.learner.actor)
        self.past_selves = [frozen(self.learner.actor)]
        self.rival = self.past_selves[0]
        self.cpu_seconds = 0.0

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
        if (run.seed, run.steps) != (seed, steps):
            raise ValueError(f"{checkpoint} began with --seed {run.seed} --steps {run.steps}.")
        return run

    def advance(self, steps: int) -> None:
        started = process_time()
        for _ in range(min(steps, self.steps - self.step)):
            # A run of another length goes through the same schedule, faster or slower.
            scheduled = self.step * STEPS / self.steps
            self.learner.step(pace(scheduled), NetworkPlayer(self.rival, probabilities))
            self.step += 1
            trail(self.model, self.learner.actor, 1 / (1 + AVERAGED_SHARE * self.step))
            # Snapshots thin out with age, so the raw early selves keep a fair share of the league.
            if self.step >= 10 * len(self.past_selves) ** 2:
                self.past_selves.append(frozen(self.learner.actor))
            if self.step % STEPS_PER_RIVAL == 0:
                self.rival = self.past_selves[self.rng.integers(len(self.past_selves))]
        self.cpu_seconds += process_time() - started

    def report(self) -> str:
        # Its own generator, so that looking does not change the run.
        rng = np.random.default_rng(self.step)
        won = rounds_won(NetworkPlayer(self.model, as_played), None, REPORT_ROUNDS, rng)
        return (
            f"Step {self.step:,} of {self.steps:,}, {self.learner.moves:,} moves, "
            f"{self.cpu_seconds / 60:.1f} CPU minutes. "
            f"With no history, it wins {won:.0%} of rounds against odds."
        )

    def save(self, checkpoint: Path) -> None:
        # Written beside it first, so that an interruption cannot leave half a checkpoint.
        draft = checkpoint.with_name(checkpoint.name + ".part")
        torch.save(self, draft)
        draft.replace(checkpoint)
