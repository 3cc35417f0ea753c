import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.svm import LinearSVC

from gazeact.config.thesis import LatentSvm
from gazeact.datasets.records import Clip
from gazeact.labels import Labels
from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.folds import assign_folds
from gazeact.recognition.latent_svm import SaliencySvm
from gazeact.recognition.max_svm import MaxResponseSvm
from gazeact.recognition.selection import box_space, select
from gazeact.recognition.solvers import products, signed_rows, solve_by_sgd, solve_exactly

SMALL = LatentSvm(box=(2, 2))
seeds = st.integers(0, 2**32 - 1)
boxes = st.tuples(st.integers(1, 4), st.integers(1, 3))


def random_space(rng, box, clips=3):
    shape = (clips, 2, 3, 4)
    return BoxSpace(rng.random((*shape, 2), np.float32), rng.random(shape), LatentSvm(box=box))


def every_choice(space, clip):
    """(sides of each frame's box, R, M) for every combination of boxes, by plain slicing."""
    frames, rows, columns, _ = space.features[clip].shape
    width, height = space.settings.box
    places = list(itertools.product(range(columns - width + 1), range(rows - height + 1)))
    for choice in itertools.product(places, repeat=frames):
        cuts = [np.s_[clip, t, y : y + height, x : x + width] for t, (x, y) in enumerate(choice)]
        yield (
            [[x, y, width, height] for x, y in choice],
            np.concatenate([space.features[cut].ravel() for cut in cuts]).astype(float),
            sum(space.saliency[cut].mean() for cut in cuts),
        )


def objective(weights, rows, c):
    return weights @ weights / 2 + c * (1 - rows @ weights).clip(min=0).sum()


def quadratic_program(rows, owners, c):
    """The primal optimum by SLSQP, with one slack for each owner."""
    size, slacks = rows.shape[1], np.eye(max(owners) + 1)[owners]
    matrix = np.hstack([rows, slacks])
    result = minimize(
        lambda v: v[:size] @ v[:size] / 2 + c * v[size:].sum(),
        np.r_[np.zeros(size), np.ones(slacks.shape[1])],
        jac=lambda v: np.r_[v[:size], np.full(slacks.shape[1], c)],
        bounds=[(None, None)] * size + [(0, None)] * slacks.shape[1],
        constraints={"type": "ineq", "fun": lambda v: matrix @ v - 1, "jac": lambda v: matrix},
        method="SLSQP",
        options={"ftol": 1e-12, "maxiter": 500},
    )
    return result.fun


@given(seeds, boxes, st.sampled_from([0, 0.5, 20]))
def test_search_equals_enumeration(seed, box, lam):
    rng = np.random.default_rng(seed)
    space, labels = random_space(rng, box), np.array([1, -1, 1])
    weights = rng.normal(size=4 * box[0] * box[1])
    found, values = space.search(space.responses(weights), labels, lam)
    for clip, y in enumerate(labels):
        sides, r, m = max(every_choice(space, clip), key=lambda c: y * weights @ c[1] + lam * c[2])
        assert space.sides(found)[clip].tolist() == sides
        assert space.represent(found)[clip] == pytest.approx(r)
        assert values[clip] == pytest.approx(y * weights @ r + lam * m, abs=1e-4)


@given(seeds, boxes, st.sampled_from([0, 2.5]))
def test_prediction_searches_over_label_and_boxes(seed, box, lam):
    rng = np.random.default_rng(seed)
    space, model = random_space(rng, box), SaliencySvm(1, lam)
    model.weights = rng.normal(size=(2, 4 * box[0] * box[1] + 1))
    scores, _ = model.predict(space)
    for (clip, label), score in np.ndenumerate(scores):
        w = model.weights[label]
        options = [(w[:-1] @ r + w[-1], m) for _, r, m in every_choice(space, clip)]
        _, expected = max((y * f + lam * m, f) for f, m in options for y in (1, -1))
        assert score == pytest.approx(expected, abs=1e-4)


@given(seeds, st.sampled_from([0.01, 0.1, 1, 10]), st.sampled_from([2, 30]))
def test_exact_step_reaches_the_optimum_of_a_quadratic_program(seed, c, size):
    rng = np.random.default_rng(seed)
    rows = signed_rows(rng.random((20, size)), rng.choice([-1, 1], 20))
    optimum = quadratic_program(rows, np.arange(20), c)
    assert objective(solve_exactly(rows, c), rows, c) == pytest.approx(optimum, rel=1e-5)


def test_exact_step_equals_liblinear():
    rng = np.random.default_rng(0)
    features, labels = rng.random((60, 200)), rng.choice([-1, 1], 60)
    peer = LinearSVC(C=0.1, loss="hinge", tol=1e-9, max_iter=10**6).fit(features, labels)
    ours = solve_exactly(signed_rows(features, labels), 0.1)
    assert ours == pytest.approx(np.append(peer.coef_, peer.intercept_), abs=1e-5)


def test_algorithm_1_approaches_the_same_optimum():
    rng = np.random.default_rng(0)
    rows = signed_rows(rng.random((40, 30)), rng.choice([-1, 1], 40))
    best = objective(solve_exactly(rows, 0.1), rows, 0.1)
    assert best <= objective(solve_by_sgd(rows, 0.1, rng), rows, 0.1) < 1.02 * best


@pytest.mark.parametrize("seed", range(3))
def test_eq_51_is_minimised_over_every_box_of_the_negatives(seed):
    space = random_space(np.random.default_rng(seed), (3, 2), clips=8)
    positive = np.arange(8) % 3 == 0
    (weights,) = MaxResponseSvm(1, 0, iterations=1).fit(space, positive[:, None]).weights
    rows, owners = [], []
    for clip in range(8):
        choices = list(every_choice(space, clip))
        for _, r, _ in [max(choices, key=lambda c: c[2])] if positive[clip] else choices:
            rows.append(np.append(r, 1) * (1 if positive[clip] else -1))
            owners.append(clip)
    rows, owners = np.array(rows), np.array(owners)
    hardest = np.array([min(rows[owners == clip], key=weights.dot) for clip in range(8)])
    optimum = quadratic_program(rows, owners, 1)
    assert objective(weights, hardest, 1) == pytest.approx(optimum, rel=0.01)


def planted(count, rng):
    """Each frame shows the class in a salient box, and a random class in a box that is not."""
    classes = np.arange(count) % 3
    features = rng.random((count, 2, 6, 10, 3), np.float32) * 0.2
    saliency = rng.random((count, 2, 6, 10)) * 0.2
    for clip, frame in np.ndindex(count, 2):
        (actor, other), top = 2 * rng.choice(5, 2, replace=False), rng.integers(5)
        features[clip, frame, top : top + 2, actor : actor + 2, classes[clip]] += 0.8
        features[clip, frame, top : top + 2, other : other + 2, rng.integers(3)] += 0.8
        saliency[clip, frame, top : top + 2, actor : actor + 2] += 0.8
    labels = Labels.of([Clip(str(i), None, "train", (str(k),)) for i, k in enumerate(classes)])
    return features, saliency, labels


def test_cross_validation_finds_that_saliency_matters():
    rng, right = np.random.default_rng(0), {}
    (*train, labels), (*test, truth) = planted(30, rng), planted(60, rng)
    for method in ("no_box", "lambda_inf", "lambda_0", "lambda_cv", "latent_svm"):
        model, _ = select(method, box_space(method, *train, SMALL), labels, SMALL, 0)
        scores, _ = model.predict(box_space(method, *test, SMALL))
        right[method] = np.mean(scores.argmax(axis=1) == truth.targets.argmax(axis=1))
    assert right["lambda_cv"] == right["lambda_inf"] == 1
    assert max(right["no_box"], right["lambda_0"], right["latent_svm"]) < 0.95


def test_a_huge_lambda_equals_an_infinite_one():
    *grids, labels = planted(12, np.random.default_rng(1))
    space = BoxSpace(*grids, SMALL)
    huge, infinite = (SaliencySvm(1, lam).fit(space, labels.targets) for lam in (1e9, math.inf))
    np.testing.assert_allclose(huge.predict(space)[0], infinite.predict(space)[0])


@given(seeds, st.integers(2, 4))
def test_folds_keep_groups_together_and_spread_classes(seed, count):
    clips = [Clip(str(i), None, "train", (str(i // 8),), group=str(i // 2)) for i in range(24)]
    folds = assign_folds(Labels.of(clips), count, np.random.default_rng(seed))
    assert (folds[::2] == folds[1::2]).all()
    assert all(set(own) == set(range(count)) for own in folds.reshape(3, 8))


def test_products_of_long_float32_rows_are_those_of_float64():
    rows = np.random.default_rng(0).normal(size=(5, 10_000)).astype(np.float32)
    wide = rows.astype(float)
    np.testing.assert_allclose(products(rows, rows), wide @ wide.T, rtol=1e-11)
    np.testing.assert_allclose(products(rows, wide[0]), wide @ wide[0], rtol=1e-11)
