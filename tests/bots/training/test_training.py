"""These need the `train` dependency group."""

from argparse import ArgumentTypeError

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="the train dependency group is not installed")

from bots.learned.policy import SHIPPED_MODEL, decide, load_network  # noqa: E402
from bots.training.__main__ import main  # noqa: E402
from bots.training.games import Games  # noqa: E402
from bots.training.league import league  # noqa: E402
from bots.training.models import (  # noqa: E402
    alike,
    frozen,
    model_argument,
    new_actor,
    save_network,
    widened,
)
from bots.training.run import LEARNERS, Run  # noqa: E402
from bots.training.schedule import Stage  # noqa: E402


@pytest.fixture(scope="module")
def unbroken():
    """Three steps of basics, two of probing and two of polishing."""
    run = Run(seed=1, steps=7)
    run.advance(7)
    return run


@pytest.mark.parametrize(
    ("break_at", "stage"), [(3, Stage.BASICS), (4, Stage.PROBING), (6, Stage.POLISHING)]
)
def test_a_resumed_run_ends_with_the_same_model_as_an_unbroken_one(
    tmp_path, unbroken, break_at, stage
):
    broken = Run(seed=1, steps=7)
    broken.advance(break_at)
    assert broken.stage is stage
    assert len(broken.learners) == (1 if stage is Stage.BASICS else LEARNERS)
    broken.save(tmp_path / "run")
    resumed = Run.resume(tmp_path / "run", seed=1, steps=7)
    resumed.advance(7)

    assert alike(resumed.model, unbroken.model)
    seen = unbroken.learners[0].games.observe(np.arange(48))
    assert not np.allclose(*(decide(run.model, seen).shifts for run in (broken, resumed)))


def test_polishing_a_runs_probed_model_ends_as_that_run_does(tmp_path, monkeypatch, unbroken):
    probed = Run(seed=1, steps=7)
    probed.advance(5)
    save_network(probed.model, tmp_path / "probed.npz")
    command = "train run --seed 1 --steps 7 --polish probed.npz --model polished.npz"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", command.split())
    main()
    assert alike(load_network(tmp_path / "polished.npz"), unbroken.model)


def test_a_checkpoint_is_refused_for_another_model_to_polish(tmp_path):
    one, other = (frozen(new_actor(np.random.default_rng(seed))) for seed in (1, 2))
    Run(seed=1, steps=6).save(tmp_path / "plain")
    with pytest.raises(ValueError, match="began without --polish"):
        Run.resume(tmp_path / "plain", seed=1, steps=6, polish=one)
    Run(seed=1, steps=6, polish=one).save(tmp_path / "run")
    assert alike(Run.resume(tmp_path / "run", seed=1, steps=6, polish=one).polish, one)
    for polish in (other, None):
        with pytest.raises(ValueError, match="began with another model to --polish"):
            Run.resume(tmp_path / "run", seed=1, steps=6, polish=polish)


def test_a_file_that_is_no_model_is_refused(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "notes").write_text("Buy milk.")
    (tmp_path / "cut").write_bytes(SHIPPED_MODEL.read_bytes()[:1000])
    np.save(tmp_path / "array", np.zeros(1))
    np.savez(tmp_path / "arrays", weight=np.zeros(1))
    Run(seed=1, steps=6).save(tmp_path / "checkpoint")
    for file in tmp_path.iterdir():
        with pytest.raises(ArgumentTypeError, match="is not a model"):
            model_argument(str(file))
    with pytest.raises(ArgumentTypeError, match="No such file"):
        model_argument(str(tmp_path / "missing"))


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


def test_the_saved_model_decides_in_numpy_as_it_did_in_pytorch(tmp_path, unbroken):
    learner = unbroken.learners[0]
    save_network(frozen(learner.actor), tmp_path / "model.npz")
    seen = learner.games.observe(np.arange(48))
    trained, loaded = (
        decide(learner.actor, seen),
        decide(load_network(tmp_path / "model.npz"), seen),
    )
    np.testing.assert_allclose(
        np.sort(trained.logits.detach().numpy()), np.sort(loaded.logits), atol=1e-3
    )


def test_a_run_makes_a_model_of_the_shipped_shape_and_its_learners_agree(unbroken):
    for name, shipped in load_network(SHIPPED_MODEL).weights.items():
        assert unbroken.model.weights[name].shape == shipped.shape
    first, second = unbroken.learners
    assert all(learner.probes for learner in unbroken.learners)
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
