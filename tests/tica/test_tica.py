from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view
from scipy.optimize import minimize

from gazeact.config.images import PatchSvm, Tica
from gazeact.demo.leaves import moving_leaves
from gazeact.gaze.points import make_points
from gazeact.gaze.protocols import at_fixations, by_density
from gazeact.saliency.human import gaze_map
from gazeact.subspaces import torus_pooling
from gazeact.tica.filters import energies, learn_banks
from gazeact.tica.model import TicaSaliency
from gazeact.tica.pooling import PooledSvm, constrain, learn_pooling

NEAR = torus_pooling(4, 3)


def problem(dtype=np.float64):
    """Energies whose class shows in every third filter, which fixed pooling blurs."""
    rng = np.random.default_rng(0)
    labels = np.resize([1.0, -1.0], 400)
    gains = 1 + 0.3 * labels[:, None] * (np.arange(16) % 3 == 0)
    return ((rng.laplace(size=(400, 16)) * gains) ** 2).astype(dtype), labels


@given(st.integers(1, 330), st.integers(1, 200), st.sampled_from([1, 3]), st.sampled_from([3, 9]))
def test_dense_scores_equal_those_of_each_patch(width, height, channels, side):
    rng = np.random.default_rng(width)
    filters = rng.normal(0, 0.01, (16, side, side, channels)).astype(np.float32)
    filters -= filters.mean(axis=(1, 2, 3), keepdims=True)
    pooling = constrain(NEAR * rng.random(NEAR.shape, np.float32), NEAR)
    svm = PooledSvm(pooling, rng.normal(size=16).astype(np.float32), 0.3, 1)
    image = rng.integers(256, size=(height, width, channels), dtype=np.uint8)

    padded = np.pad(image, [[side // 2] * 2] * 2 + [[0, 0]], "edge")
    patches = sliding_window_view(padded, (side, side, channels)).reshape(height * width, -1)
    expected = svm.scores(energies(filters, patches)).reshape(height, width)
    dense = TicaSaliency(filters, pooling, svm.weights, svm.bias).scores(image)
    np.testing.assert_allclose(dense, expected, atol=2e-3)


def test_the_pooling_gradient_equals_central_differences():
    values, labels = problem()
    svm = PooledSvm.fit(constrain(NEAR, NEAR).astype(float), values, labels, 0.5)
    _, gradient = svm.objective(values, labels)
    for place in zip(*np.nonzero(NEAR), strict=True):
        nudge = np.zeros(NEAR.shape)
        nudge[place] = 1e-6
        up, down = (
            replace(svm, pooling=svm.pooling + sign * nudge).objective(values, labels)[0]
            for sign in (1, -1)
        )
        assert gradient[place] == pytest.approx((up - down) / 2e-6, rel=1e-4, abs=1e-6)


def test_the_svm_step_minimises_the_printed_objective():
    values, labels = problem()
    svm = PooledSvm.fit(constrain(NEAR, NEAR), values, labels, 0.1)
    best = minimize(
        lambda v: replace(svm, weights=v[:-1], bias=v[-1]).objective(values, labels)[0],
        np.zeros(17),
    )
    assert svm.objective(values, labels)[0] == pytest.approx(best.fun, rel=1e-4)


def test_learning_the_pooling_lowers_the_objective_within_the_constraints():
    _, learnt, costs = learn_pooling(NEAR, *problem(np.float32), PatchSvm(cs=(0.1, 1)))
    assert (np.diff(costs) < 1e-3 * costs[0]).all() and costs[1] < 0.99 * costs[0]
    assert learnt.pooling.min() >= 0 and not learnt.pooling[NEAR == 0].any()
    np.testing.assert_allclose(np.linalg.norm(learnt.pooling, axis=1), 1, rtol=1e-5)


def test_neighbours_on_the_lattice_respond_together():
    rng = np.random.default_rng(0)
    image = next(moving_leaves(rng, side=300, leaves=800))
    patches = sliding_window_view(image, (9, 9))[::2, ::2].reshape(-1, 9, 9, 1)
    settings = Tica(patch=9, colour=False, lattice=6, neighbourhood=3, iterations=100)
    banks = learn_banks(lambda: [patches], settings, rng)
    apart, beside = torus_pooling(6, 3) == 0, torus_pooling(6, 3) > np.eye(36)

    def order(bank):
        together = np.corrcoef(energies(bank.filters, patches).T ** 0.5)
        return together[beside].mean() - together[apart].mean()

    assert order(banks["tica"]) > 0.05 > abs(order(banks["ica"]))
    filters, basis = (each.reshape(36, -1) for each in banks["tica"])
    np.testing.assert_allclose(filters @ basis.T, np.eye(36), atol=1e-3)


def test_a_model_comes_back_from_its_file(tmp_path):
    rng = np.random.default_rng(0)
    model = TicaSaliency(rng.random((16, 3, 3, 3), np.float32), NEAR, np.ones(16, np.float32), 2.0)
    model.save(tmp_path / "model.h5", {})
    frames = [rng.integers(256, size=(20, 30, 3), dtype=np.uint8)]
    (before,), (after,) = model.maps(frames), TicaSaliency.load(tmp_path / "model.h5").maps(frames)
    assert (before.min(), before.max()) == (0, 1)
    np.testing.assert_allclose(before, after, atol=1e-6)


@pytest.mark.parametrize(("protocol", "top"), [("20/70", 0.8), ("1/70", 0.99)])
def test_examples_come_from_the_ends_of_the_gaze_map(protocol, top):
    rng, gaze = np.random.default_rng(0), make_points(0, [20, 50], [20, 30])
    fixated, others = by_density(gaze, (80, 60), 6, protocol, 5, 10, rng)
    density = gaze_map(gaze, (60, 80), 6)
    assert len(fixated) == len(others) == 10
    assert density[fixated["y"], fixated["x"]].min() >= np.quantile(density, top)
    assert density[others["y"], others["x"]].max() <= np.quantile(density, 0.7)
    assert others["x"].min() >= 5 and others["y"].max() < 55


def test_an_image_without_gaze_gives_no_examples():
    none = make_points(0, [], [])
    assert not len(by_density(none, (80, 60), 6, "20/70", 5, 10, np.random.default_rng(0))[0])


def test_kienzles_examples_are_fixations_here_and_elsewhere():
    gaze, elsewhere = make_points(0, [20, 1], [20, 30]), np.array([[0.5, 0.5]])
    fixated, others = at_fixations(gaze, (80, 60), elsewhere, 5, 10, np.random.default_rng(0))
    assert fixated[["x", "y"]].tolist() == [(20, 20)] and others[["x", "y"]].tolist() == [(40, 30)]
