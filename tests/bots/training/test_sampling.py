import numpy as np
import pytest

from bots.training.sampling import sample, spread_sample

SHARES = np.float32([0, 0.5, 0, 0.3, 0.2, 0])


@pytest.mark.parametrize("total", [1, 7])
def test_columns_are_drawn_in_proportion_to_their_shares_and_empty_ones_never(total):
    columns = sample(np.tile(total * SHARES, (5000, 1)), np.random.default_rng(1))
    drawn = np.bincount(columns, minlength=len(SHARES)) / len(columns)
    assert drawn == pytest.approx(SHARES, abs=0.02)
    assert not drawn[SHARES == 0].any()


def test_spread_draws_give_each_column_its_share_in_every_row():
    columns = spread_sample(np.tile(SHARES, (100, 1)), 10, np.random.default_rng(1))
    assert (columns == [1] * 5 + [3] * 3 + [4] * 2).all()
