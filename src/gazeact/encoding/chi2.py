"""χ² distances between all pairs of histograms."""

import numpy as np

from gazeact.jit import kernel, leaf
from gazeact.lanes import LANES, load, splat, total

_EMPTY = 1e-15  # stands in for 0, as a share of the largest bin, so that 0/0 never arises
_BLOCK = 16  # rows that stay in the cache while all others pass by


def chi2_distances(histograms: np.ndarray) -> np.ndarray:
    """The (n, n) sums of (a − b)² / (a + b) over the bins of (n, K) non-negative histograms."""
    count, bins = histograms.shape
    scale = np.float32(2.0 ** np.frexp(histograms.max(initial=0))[1])  # divides without rounding
    padded = np.zeros((count, bins + -bins % (2 * LANES)), np.float32)
    np.divide(histograms, scale, out=padded[:, :bins])
    return scale * _all_pairs(np.maximum(padded, _EMPTY, out=padded))


@kernel()
def _all_pairs(rows: np.ndarray) -> np.ndarray:
    distances = np.zeros((len(rows), len(rows)), np.float32)
    for start in range(0, len(rows), _BLOCK):
        for i in range(start, len(rows)):
            for j in range(start, min(start + _BLOCK, i)):
                distances[i, j] = distances[j, i] = _distance(rows, i, j)
    return distances


@leaf
def _distance(rows: np.ndarray, i: int, j: int) -> float:
    """Division is the bottleneck, so bins go in pairs over a common denominator."""
    sums = splat(0)
    for k in range(0, rows.shape[1], 2 * LANES):
        a, b = load(rows, (i, k)), load(rows, (j, k))
        c, d = load(rows, (i, k + LANES)), load(rows, (j, k + LANES))
        sums += ((a - b) * (a - b) * (c + d) + (c - d) * (c - d) * (a + b)) / ((a + b) * (c + d))
    return total(sums)
