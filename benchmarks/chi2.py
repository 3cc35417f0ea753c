"""Time `chi2_distances` against scikit-learn. Both use one thread."""

from time import process_time

import numpy as np
from sklearn.metrics.pairwise import additive_chi2_kernel

from gazeact.encoding.chi2 import chi2_distances


def main() -> None:
    rng = np.random.default_rng(0)
    chi2_distances(np.ones((2, 2), np.float32))  # compile
    for count, filled in (300, 1.0), (300, 0.1), (1000, 1.0):
        histograms = rng.random((count, 4000), np.float32) * (rng.random((count, 4000)) < filled)
        histograms /= histograms.sum(axis=1, keepdims=True)
        start = process_time()
        ours = chi2_distances(histograms)
        middle = process_time()
        theirs = -additive_chi2_kernel(histograms)
        fast, slow = middle - start, process_time() - middle
        print(
            f"n={count}, {filled:.0%} filled: {fast:.3f} s against {slow:.2f} s "
            f"({slow / fast:.0f}x), largest difference {np.abs(ours - theirs).max():.1e}"
        )


if __name__ == "__main__":
    main()
