import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from gazeact.encoding import words as module
from gazeact.encoding.kmeans import learn_codebook
from gazeact.encoding.words import Codebook


@pytest.fixture(params=["bytes", "floats"])
def product(request, monkeypatch):
    if request.param == "floats":
        monkeypatch.setattr(module, "_has_byte_products", lambda: False)
    elif not module._has_byte_products():
        pytest.skip("the processor lacks AVX-512 VNNI")


def histograms(count, dimensions, seed=0):
    """Like descriptors: square roots of histograms that vary in a few directions."""
    mixing = np.random.default_rng(0).normal(size=(6, dimensions))
    counts = np.exp(np.random.default_rng(seed).normal(size=(count, 6)) @ mixing / 2)
    return np.sqrt(counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)


def learn(samples, size, starts=1, seed=0):
    return learn_codebook(samples, size, starts, np.random.default_rng(seed)).words


def distortion(samples, words):
    return cdist(samples, words, "sqeuclidean").min(axis=1).sum()


@pytest.mark.parametrize(
    ("count", "size", "dimensions", "offset"),
    [(5, 1, 30, 0), (4099, 65, 3, 0), (1001, 700, 30, 100), (301, 4000, 96, 0), (63, 64, 199, 0)],
)
def test_assignment_matches_brute_force(product, count, size, dimensions, offset):
    values = histograms(count, dimensions, 1) + offset
    words = histograms(size, dimensions, 2) + offset
    labels = Codebook(words).assign(values)
    distances = cdist(values, words, "sqeuclidean")
    assert labels.dtype == np.int32
    assert (labels == distances.argmin(axis=1)).mean() > 0.98
    assert distances[np.arange(count), labels].sum() <= 1.002 * distances.min(axis=1).sum()


def test_labels_do_not_depend_on_other_rows_or_on_layout(product):
    codebook, values = Codebook(histograms(300, 30, 1)), histograms(200, 30, 2)
    labels = codebook.assign(values)
    assert np.array_equal(codebook.assign(np.asfortranarray(values)[3::2]), labels[3::2])
    assert codebook.assign(values[:0]).shape == (0,)


def test_degenerate_values_get_valid_labels(product):
    values = np.repeat(np.float32([[0], [1e6], [np.nan]]), 30, axis=1)
    for words in (np.zeros((3, 30)), histograms(3, 30)):
        assert set(Codebook(words).assign(values)) <= {0, 1, 2}


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="shape"):
        Codebook(histograms(3, 30)).assign(histograms(3, 31))
    with pytest.raises(ValueError, match="non-empty"):
        Codebook(np.zeros((0, 30)))
    with pytest.raises(ValueError, match="finite"):
        learn(np.full((3, 30), np.nan), 2)
    with pytest.raises(ValueError, match="positive"):
        learn(histograms(3, 30), 2, starts=0)


def test_learning_is_as_good_as_scikit_learn(product):
    samples = histograms(5000, 30)
    with threadpool_limits(1):
        peer = KMeans(200, n_init=1, random_state=0).fit(samples)
    assert distortion(samples, learn(samples, 200)) <= 1.01 * peer.inertia_


def test_planted_clusters_are_found():
    rng = np.random.default_rng(0)
    centres = rng.normal(size=(12, 30))
    samples = np.repeat(centres, 100, axis=0) + rng.normal(0, 0.05, (1200, 30))
    assert cdist(centres, learn(samples, 12, starts=3)).min(axis=1).max() < 0.1


def test_learning_is_repeatable_and_keeps_the_best_start():
    samples = histograms(1000, 30)
    assert np.array_equal(learn(samples, 50), learn(samples, 50))
    rng = np.random.default_rng(1)
    singles = [distortion(samples, learn_codebook(samples, 50, 1, rng).words) for _ in range(8)]
    assert distortion(samples, learn(samples, 50, 8, seed=1)) == min(singles) < max(singles)


def test_few_and_repeated_samples():
    samples = histograms(7, 30)
    assert np.array_equal(learn(samples[:0], 10), np.zeros((1, 30)))
    assert np.array_equal(learn(samples, 10), samples)
    assert np.array_equal(learn(np.tile(samples, (20, 1)), 10), samples)
    assert len(np.unique(learn(np.tile(samples, (20, 1)), 5), axis=0)) == 5
    assert np.allclose(learn(samples, 1), samples.mean(axis=0))
