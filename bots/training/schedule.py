"""How training changes as it goes. Between the steps named here, values follow a straight line."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from bots.training.league import COMPANY, STRANGERS, Matchmaker, league
from bots.training.learner import Pace

# The first stage teaches the basics, by the critic alone. The second mends holes, with probes.
BASIC_STEPS = 18_000
STEPS = 35_000

# Each stage is bold at first, and then settles.
PACES = {
    # Actor rate, critic rate, entropy, pull, curious, blind, slow, wildness, evenness.
    0: Pace(1.4e-3, 4e-3, 0.05, 0.2, 0.08, 0.06, 0.25, 0.5, 0.3),
    3000: Pace(1e-3, 2.5e-3, 0.035, 0.2, 0.05, 0.03, 0.25, 0.5, 0.25),
    10_000: Pace(7e-4, 1.8e-3, 0.025, 0.2, 0.03, 0.015, 0.2, 0.5, 0.2),
    BASIC_STEPS: Pace(2e-4, 6e-4, 0.018, 0.2, 0.02, 0.01, 0.12, 0.5, 0.2),
    BASIC_STEPS + 100: Pace(1.1e-3, 2.5e-3, 0.018, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    26_000: Pace(9e-4, 2e-3, 0.016, 0.2, 0.03, 0.01, 0.15, 0.5, 0.2),
    STEPS: Pace(3e-4, 8e-4, 0.014, 0.2, 0.02, 0.01, 0.12, 0.5, 0.2),
}
# Factors on the league's weights. With its worst holes mended, it can afford to lean against plain
# players before it has seen any of their cards.
SCRIPTED_STRANGERS = {22_000: 1, 22_100: 3}
# Adapting to a rival opens holes of its own, and meeting itself with history narrows them.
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
