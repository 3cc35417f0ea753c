"""Time a dense tICA map against scoring each patch. Both use one thread."""

from collections.abc import Callable
from time import process_time

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from threadpoolctl import threadpool_limits

from gazeact.subspaces import torus_pooling
from gazeact.tica.filters import energies
from gazeact.tica.model import TicaSaliency
from gazeact.tica.pooling import PooledSvm, constrain


def best_of(runs: int, work: Callable[..., np.ndarray], *given: object) -> tuple[float, np.ndarray]:
    seconds = []
    for _ in range(runs):
        start, result = process_time(), work(*given)
        seconds.append(process_time() - start)
    return min(seconds), result


def main() -> None:
    rng, near = np.random.default_rng(0), torus_pooling(16, 5)
    filters = rng.normal(0, 1e-3, (256, 41, 41, 3)).astype(np.float32)
    filters -= filters.mean(axis=(1, 2, 3), keepdims=True)
    svm = PooledSvm(constrain(near, near), rng.normal(0, 0.1, 256).astype(np.float32), 0, 1)
    model = TicaSaliency(filters, svm.pooling, svm.weights, svm.bias)

    def by_patch(image: np.ndarray) -> np.ndarray:
        """A row of patches at a time, with whitening already folded into the filters."""
        rows = sliding_window_view(np.pad(image, [(20, 20), (20, 20), (0, 0)], "edge"), (41, 41, 3))
        return np.stack([svm.scores(energies(filters, row)) for row in rows])

    for size in (200, 267), (384, 512):
        image = rng.integers(256, size=(*size, 3), dtype=np.uint8)
        (fast, ours), (slow, plain) = best_of(3, model.scores, image), best_of(2, by_patch, image)
        print(
            f"{size[1]}×{size[0]}: {fast:.3f} s against {slow:.2f} s ({slow / fast:.0f}x), "
            f"largest difference {abs(ours - plain).max() / np.ptp(plain):.0e} of the range"
        )


if __name__ == "__main__":
    torch.set_num_threads(1)
    with threadpool_limits(1):
        main()
