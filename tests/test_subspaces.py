import numpy as np
import pytest

from gazeact.subspaces import (
    Energy,
    group_pooling,
    learn_filters,
    orthogonalise,
    torus_pooling,
    whitening,
)


def test_streamed_whitening_keeps_the_strongest_axes():
    rows = np.random.default_rng(0).standard_normal((5000, 5)) * [1, 9, 0.1, 3, 0.2]
    axes = whitening(np.array_split(rows, 7), 3)
    white = rows @ axes.T
    np.testing.assert_allclose(white.T @ white / len(rows), np.eye(3), atol=1e-4)
    assert abs(axes).argmax(axis=1).tolist() == [1, 3, 0]


def test_a_neighbourhood_wraps_round_the_torus():
    assert np.flatnonzero(torus_pooling(4, 3)[0]).tolist() == [0, 1, 3, 4, 5, 7, 12, 13, 15]


@pytest.mark.parametrize("pooling", [group_pooling(16, 2), torus_pooling(4, 3)])
def test_the_gradient_matches_differences(pooling):
    rng = np.random.default_rng(0)
    filters, samples = rng.standard_normal((16, 5)), rng.standard_normal((50, 5))
    differences = [
        Energy(filters + nudge, pooling, samples).cost
        - Energy(filters - nudge, pooling, samples).cost
        for nudge in 1e-6 * np.eye(filters.size).reshape(-1, *filters.shape)
    ]
    gradient = Energy(filters, pooling, samples).gradient()
    np.testing.assert_allclose(gradient.ravel(), np.divide(differences, 2e-6), atol=1e-6)


def test_isa_recovers_planted_subspaces():
    rng = np.random.default_rng(0)
    sources = rng.standard_normal((20_000, 8)) * rng.exponential(size=(20_000, 4)).repeat(2, axis=1)
    mixing = rng.standard_normal((8, 12))
    axes, pooling = whitening([sources @ mixing], 8), group_pooling(8, 2)
    filters = learn_filters(sources @ mixing @ axes.T, pooling, 200, rng)
    np.testing.assert_allclose(filters, orthogonalise(filters), atol=1e-6)
    shared = pooling @ (filters @ axes @ mixing.T) ** 2 @ pooling.T
    assert sorted(shared.argmax(axis=1)) == [0, 1, 2, 3]
    assert (shared.max(axis=1) > 0.99 * shared.sum(axis=1)).all()
