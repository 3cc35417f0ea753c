import numpy as np
import pytest
from sklearn.metrics.pairwise import additive_chi2_kernel

from gazeact.encoding.chi2 import chi2_distances


@pytest.mark.parametrize("bins", [1, 33, 4000])
@pytest.mark.parametrize("filled", [0, 0.05, 1])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_matches_scikit_learn(bins, filled, scale):
    rng = np.random.default_rng(0)
    histograms = rng.random((37, bins), np.float32) * (rng.random((37, bins)) < filled) * scale
    histograms[[3, 20]] = 0
    expected = -additive_chi2_kernel(histograms.astype(float))
    np.testing.assert_allclose(chi2_distances(histograms), expected, rtol=1e-5)
