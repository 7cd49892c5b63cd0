"""Drawing columns in proportion to each row's shares."""

import numpy as np

from bots.tables import Floats, Ints


def sample(shares: Floats, rng: np.random.Generator) -> Ints:
    """One column for each row."""
    return spread_sample(shares, 1, rng)[:, 0]


def spread_sample(shares: Floats, draws: int, rng: np.random.Generator) -> Ints:
    """[row, draw]: evenly spaced, to leave little to luck."""
    running = shares.cumsum(axis=1)
    marks = (rng.random((len(shares), 1)) + np.arange(draws)) / draws * running[:, -1:]
    columns: Ints = (running[:, None] > marks[:, :, None]).argmax(axis=2)
    return columns
