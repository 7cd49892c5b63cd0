"""What a move's extra risk is called. That is its risk above the best move's."""

from collections.abc import Sequence
from enum import StrEnum
from math import exp
from statistics import fmean

# Two risks that differ by this much may differ only by the luck of the imagined deals.
NOISE = 0.04
# Each this much extra risk, beyond the noise, makes a move's accuracy 2.7 times smaller.
ACCURACY_SCALE = 0.2


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_good(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)

    @property
    def is_mistake(self) -> bool:
        return self in (Grade.MISTAKE, Grade.BLUNDER)


MOST_EXTRA_RISK = {Grade.BEST: NOISE, Grade.GOOD: 0.12, Grade.INACCURACY: 0.22, Grade.MISTAKE: 0.4}


class Fault(StrEnum):
    """A kind of mistake."""

    CALLS_TOO_SOON = "calls_too_soon"
    # A raise that was too likely to be caught, was needlessly high, or should have been a call.
    OVERBIDS = "overbids"
    # The others' bids pointed to a better raise.
    IGNORES_BIDDING = "ignores_bidding"
    # A raise that was safe for now, but left the next player an easy one.
    UNDERBIDS = "underbids"


class Verdict(StrEnum):
    SOUND = "sound"
    BLUFF = "bluff"
    MISTAKE = "mistake"


def grade_of(extra_risk: float) -> Grade:
    fitting = (grade for grade, most in MOST_EXTRA_RISK.items() if extra_risk <= most)
    return next(fitting, Grade.BLUNDER)


def accuracy(extra_risks: Sequence[float]) -> float:
    """From 0 to 100: the mean over some moves, of which a best one scores 100."""
    return 100 * fmean(exp(min(NOISE - extra, 0) / ACCURACY_SCALE) for extra in extra_risks)
