import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import norm

from gazeact.encoding.fisher import FisherEncoder


def test_blocks_add_up_to_the_plain_definition():
    rng = np.random.default_rng(0)
    encoder = FisherEncoder(**vars(FisherEncoder.fit(rng.random((500, 8), np.float32), 3, rng)))
    values, weights = rng.random((60, 8), np.float32), rng.random(60)
    gradient, deviations = np.zeros((2, 3, 4)), np.sqrt(encoder.variances)
    for point, weight in zip((values - encoder.centre) @ encoder.axes, weights, strict=True):
        logs = norm.logpdf(point, encoder.means, deviations).sum(axis=1) + np.log(encoder.priors)
        share = weight * softmax(logs) / np.sqrt(encoder.priors)
        z = (point - encoder.means) / deviations
        gradient += share[:, None] * np.stack([z, (z**2 - 1) / np.sqrt(2)])
    expected = np.sign(gradient) * np.sqrt(np.abs(gradient) / np.abs(gradient).sum())
    blocks = slice(0), slice(25), slice(25, None)
    statistics = sum(encoder.statistics(values[rows], weights[rows]) for rows in blocks)
    np.testing.assert_allclose(encoder.vector(statistics), expected.ravel(), atol=1e-4)


def test_fit_recovers_two_clusters():
    rng = np.random.default_rng(0)
    samples = rng.normal(size=(3000, 2)) + np.outer(np.arange(3000) < 900, [10, 0])
    encoder = FisherEncoder.fit(samples, 2, rng)
    np.testing.assert_allclose(np.sort(encoder.priors), [0.3, 0.7], atol=0.01)
    np.testing.assert_allclose(encoder.variances, 1, atol=0.15)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_few_samples_and_no_rows(count):
    rng = np.random.default_rng(0)
    values = rng.random((20, 8), np.float32)
    encoder = FisherEncoder.fit(values[:count], 5, rng)
    vector = encoder.vector(encoder.statistics(values, np.ones(20)))
    assert (vector.shape, vector.dtype) == ((40,), np.float32)
    assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-5)
    assert not encoder.vector(encoder.statistics(values[:0], np.ones(0))).any()
