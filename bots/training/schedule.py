"""How training changes as it goes. Between the steps named here, values are interpolated."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import partial

import numpy as np

from bots.training.league import COMPANY, STRANGERS, Matchmaker, league
from bots.training.learner import Pace


class Stage(Enum):
    BASICS = auto()  # A narrow actor goes by the critic alone.
    PROBING = auto()  # It is widened, and probes correct the critic.
    POLISHING = auto()  # It starts again from its own average, with a new and wider critic.


PROBING_FROM = 18_000
POLISHING_FROM = 35_000
LEANING_UNTIL = 49_000
STEPS = 50_750
# Snapshots from these first steps play least like the model, so polishing keeps them as rivals.
RAW_STEPS = 1700

# In each stage the learning rates start high, and then fall.
PACES = {
    # Actor rate, critic rate, entropy, pull, curious, blind, slow, wildness, evenness.
    0: Pace(1.4e-3, 4e-3, 0.05, 0.2, 0.08, 0.06, 0.25, 0.5, 0.3),
    3000: Pace(1e-3, 2.5e-3, 0.035, 0.2, 0.05, 0.03, 0.25, 0.5, 0.25),
    10_000: Pace(7e-4, 1.8e-3, 0.025, 0.2, 0.03, 0.015, 0.2, 0.5, 0.2),
    PROBING_FROM: Pace(2e-4, 6e-4, 0.018, 0.2, 0.02, 0.01, 0.12, 0.5, 0.2),
    PROBING_FROM + 100: Pace(1.1e-3, 2.5e-3, 0.018, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    26_000: Pace(9e-4, 2e-3, 0.016, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    POLISHING_FROM: Pace(3e-4, 8e-4, 0.014, 0.2, 0.02, 0.01, 0.12, 0.5, 0.2),
    # The actor waits until the new critic has had some training.
    POLISHING_FROM + 1: Pace(0, 4e-3, 0.014, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    35_500: Pace(0, 3e-3, 0.014, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    36_500: Pace(6e-4, 2e-3, 0.013, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    42_000: Pace(5e-4, 1.3e-3, 0.012, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    LEANING_UNTIL: Pace(8e-5, 3e-4, 0.010, 0.2, 0.02, 0.01, 0.12, 0.5, 0.2),
    LEANING_UNTIL + 50: Pace(4e-4, 8e-4, 0.010, 0.1, 0.02, 0.01, 0.12, 0.5, 0.2),
    STEPS: Pace(1.5e-4, 4e-4, 0.010, 0.2, 0.02, 0.01, 0.12, 0.5, 0.2),
}
# Factors on the league's weights. Midway, it meets more scripted rivals without history, to win
# more against plain players. That makes it easier to exploit, so the last steps meet fewer again.
SCRIPTED_STRANGERS = {22_000: 1, 22_100: 3, LEANING_UNTIL: 3, LEANING_UNTIL + 1: 1}
# Adapting to a rival can itself be exploited, and meeting itself with history lessens that.
ITSELF_AS_COMPANY = {28_500: 1, 28_600: 4}


def pace(step: float) -> Pace:
    columns = zip(*PACES.values(), strict=True)
    return Pace(*(_at(step, PACES, column) for column in columns))


def matchmaker(step: float) -> Matchmaker:
    scripted = _at(step, SCRIPTED_STRANGERS, SCRIPTED_STRANGERS.values())
    itself = _at(step, ITSELF_AS_COMPANY, ITSELF_AS_COMPANY.values())
    return partial(
        league,
        strangers=STRANGERS.favouring(scripted=scripted),
        company=COMPANY.favouring(itself=itself),
    )


def _at(step: float, steps: Iterable[int], values: Iterable[float]) -> float:
    return float(np.interp(step, list(steps), list(values)))
