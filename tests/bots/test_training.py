"""These need the `train` dependency group."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="the train dependency group is not installed")

from bots.learned.policy import decide, load_network  # noqa: E402
from bots.training.models import frozen, save_network  # noqa: E402
from bots.training.run import Run  # noqa: E402


def test_a_resumed_run_ends_with_the_same_model_as_an_unbroken_one(tmp_path):
    unbroken, broken = Run(seed=1, steps=6), Run(seed=1, steps=6)
    first_weights = frozen(unbroken.learner.actor).weights
    unbroken.advance(6)
    broken.advance(3)
    broken.save(tmp_path / "run")
    resumed = Run.resume(tmp_path / "run", seed=1, steps=6)
    resumed.advance(6)

    for name, weight in resumed.model.weights.items():
        assert np.array_equal(weight, unbroken.model.weights[name])
        assert not np.array_equal(weight, first_weights[name])


def test_a_checkpoint_is_refused_for_another_seed_and_so_is_any_other_file(tmp_path):
    Run(seed=1, steps=6).save(tmp_path / "run")
    with pytest.raises(ValueError, match="began with --seed 1 --steps 6"):
        Run.resume(tmp_path / "run", seed=2, steps=6)
    (tmp_path / "notes").write_text("Buy milk.")
    with pytest.raises(ValueError, match="not a training checkpoint"):
        Run.resume(tmp_path / "notes", seed=1, steps=6)
    np.savez(tmp_path / "model.npz", weight=np.zeros(1))
    with pytest.raises(ValueError, match="not a checkpoint of this code"):
        Run.resume(tmp_path / "model.npz", seed=1, steps=6)


def test_the_saved_model_decides_in_numpy_as_it_did_in_pytorch(tmp_path):
    run = Run(seed=1, steps=3)
    run.advance(3)
    save_network(frozen(run.learner.actor), tmp_path / "model.npz")
    seen = run.learner.games.observe(np.arange(48))
    trained, loaded = (
        decide(run.learner.actor, seen),
        decide(load_network(tmp_path / "model.npz"), seen),
    )
    np.testing.assert_allclose(
        np.sort(trained.logits.detach().numpy()), np.sort(loaded.logits), atol=1e-3
    )
