"""These need the `train` dependency group."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="the train dependency group is not installed")

from bots.learned.policy import SHIPPED_MODEL, decide, load_network  # noqa: E402
from bots.training.games import Games  # noqa: E402
from bots.training.league import league  # noqa: E402
from bots.training.models import frozen, new_actor, save_network, widened  # noqa: E402
from bots.training.run import LEARNERS, Run  # noqa: E402


@pytest.mark.parametrize(("break_at", "learners"), [(3, 1), (5, LEARNERS)])
def test_a_resumed_run_ends_with_the_same_model_as_an_unbroken_one(tmp_path, break_at, learners):
    unbroken, broken = Run(seed=1, steps=6), Run(seed=1, steps=6)
    unbroken.advance(6)
    broken.advance(break_at)
    assert len(broken.learners) == learners
    broken.save(tmp_path / "run")
    resumed = Run.resume(tmp_path / "run", seed=1, steps=6)
    resumed.advance(6)

    for name, weight in resumed.model.weights.items():
        assert np.array_equal(weight, unbroken.model.weights[name])
    seen = unbroken.learners[0].games.observe(np.arange(48))
    assert not np.allclose(*(decide(run.model, seen).shifts for run in (broken, resumed)))


def test_a_checkpoint_is_refused_for_another_seed_and_so_is_any_other_file(tmp_path):
    Run(seed=1, steps=6).save(tmp_path / "run")
    with pytest.raises(ValueError, match="began with --seed 1 --steps 6"):
        Run.resume(tmp_path / "run", seed=2, steps=6)
    older = Run(seed=1, steps=6)
    older.format -= 1
    older.save(tmp_path / "older")
    with pytest.raises(ValueError, match="not a checkpoint of this code"):
        Run.resume(tmp_path / "older", seed=1, steps=6)
    (tmp_path / "notes").write_text("Buy milk.")
    with pytest.raises(ValueError, match="not a training checkpoint"):
        Run.resume(tmp_path / "notes", seed=1, steps=6)
    np.savez(tmp_path / "model.npz", weight=np.zeros(1))
    with pytest.raises(ValueError, match="not a checkpoint of this code"):
        Run.resume(tmp_path / "model.npz", seed=1, steps=6)


def test_the_saved_model_decides_in_numpy_as_it_did_in_pytorch(tmp_path):
    run = Run(seed=1, steps=3)
    run.advance(3)
    learner = run.learners[0]
    save_network(frozen(learner.actor), tmp_path / "model.npz")
    seen = learner.games.observe(np.arange(48))
    trained, loaded = (
        decide(learner.actor, seen),
        decide(load_network(tmp_path / "model.npz"), seen),
    )
    np.testing.assert_allclose(
        np.sort(trained.logits.detach().numpy()), np.sort(loaded.logits), atol=1e-3
    )


def test_a_run_makes_a_model_of_the_shipped_shape_and_its_learners_agree():
    run = Run(seed=1, steps=3)
    run.advance(3)
    for name, shipped in load_network(SHIPPED_MODEL).weights.items():
        assert run.model.weights[name].shape == shipped.shape
    first, second = run.learners
    assert all(learner.probes for learner in run.learners)
    assert not np.array_equal(first.games.hands, second.games.hands)
    for one, other in ((first.actor, second.actor), (first.critic.network, second.critic.network)):
        torch.testing.assert_close(one.weights, other.weights, rtol=0, atol=0)


def test_a_widened_actor_decides_as_it_did_before():
    rng = np.random.default_rng(1)
    games, rows, narrow = Games(50, league, rng), np.arange(50), new_actor(rng)
    with torch.no_grad():
        for weight in narrow.weights.values():  # The biases begin at zero.
            weight += torch.from_numpy(rng.normal(0, 0.02, weight.shape))
    games.play(rows, games.scripted_moves(rows))
    wide = widened(narrow, rng)
    before, after = (decide(frozen(actor), games.observe(rows)) for actor in (narrow, wide))
    assert wide.weights["deeper"].numel() > narrow.weights["deeper"].numel()
    np.testing.assert_allclose(after.shifts, before.shifts, atol=1e-5)
    np.testing.assert_allclose(np.sort(after.logits), np.sort(before.logits), atol=1e-3)
