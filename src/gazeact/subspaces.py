"""Filters whose pooled energies are sparse: independent subspaces and topographic ICA."""

from collections.abc import Iterable
from itertools import cycle, islice

import numpy as np
from scipy import linalg, sparse

EPSILON = 1e-4  # under every root, to keep it smooth at zero
VARIANCE_FLOOR = 1e-7  # as a share of the largest, so that empty directions are not blown up
BATCH = 4096
GROW, SHRINK, SMALLEST_STEP = 1.1, 0.5, 1e-3


def whitening(blocks: Iterable[np.ndarray], components: int) -> np.ndarray:
    """(components, size) whitened principal axes, strongest first, of blocks of centred rows."""
    moments, count = np.zeros((1, 1)), 0
    for block in blocks:
        moments = moments + block.T @ block
        count += len(block)
    strongest = (len(moments) - components, len(moments) - 1)
    variances, axes = linalg.eigh((moments / count).astype(np.float32), subset_by_index=strongest)
    deviations = np.sqrt(np.maximum(variances, VARIANCE_FLOOR * variances[-1]))
    return np.ascontiguousarray((axes / deviations).T[::-1])


def group_pooling(filters: int, size: int) -> np.ndarray:
    """The pooling matrix of ISA: each unit sums `size` consecutive filters of its own."""
    return np.eye(filters // size, dtype=np.float32).repeat(size, axis=1)


def torus_pooling(side: int, neighbourhood: int) -> np.ndarray:
    """That of topographic ICA: each unit sums the square, of odd width, around it on a torus."""
    apart = abs(np.arange(side) - np.arange(side)[:, None])
    near = np.minimum(apart, side - apart) <= neighbourhood // 2
    return np.kron(near, near).astype(np.float32)


class Energy:
    """The summed root of pooled energies of some filters, as a mean over rows of samples."""

    def __init__(self, filters: np.ndarray, pooling: np.ndarray, samples: np.ndarray) -> None:
        self._pooling, self._samples = sparse.csr_array(pooling), samples
        self._responses = filters @ samples.T
        self._units = np.sqrt(self._pooling @ self._responses**2 + EPSILON)
        self.cost = float(self._units.sum(dtype=np.float64)) / len(samples)

    def gradient(self) -> np.ndarray:
        """Of `cost`, with respect to the filters."""
        slopes = self._responses * (self._pooling.T @ (1 / self._units))
        return slopes @ self._samples / len(self._samples)


def orthogonalise(filters: np.ndarray) -> np.ndarray:
    """The nearest matrix with orthonormal rows."""
    values, vectors = np.linalg.eigh(filters @ filters.T)
    return (vectors / np.sqrt(values)) @ (vectors.T @ filters)


def learn_filters(
    samples: np.ndarray, pooling: np.ndarray, iterations: int, rng: np.random.Generator
) -> np.ndarray:
    """Orthonormal filters, one a column of `pooling`, of least `Energy` on whitened samples.

    Descent cannot move a filter from one pool to another, so it starts from filters that were
    learnt unpooled and then arranged.
    """
    count = pooling.shape[1]
    filters = orthogonalise(rng.standard_normal((count, samples.shape[1]))).astype(samples.dtype)
    batches = cycle(np.array_split(rng.permutation(len(samples)), max(len(samples) // BATCH, 1)))

    def some_batches() -> Iterable[np.ndarray]:
        return (samples[rows] for rows in islice(batches, iterations))

    if np.count_nonzero(pooling) > len(pooling):  # some unit pools several filters
        filters = _descend(filters, group_pooling(count, 1), some_batches())
        filters = filters[_arrange(filters @ samples[next(batches)].T, pooling)]
    return _descend(filters, pooling, some_batches())


def _descend(filters: np.ndarray, pooling: np.ndarray, batches: Iterable[np.ndarray]) -> np.ndarray:
    """Projected gradient. Each step is judged on the next batch, so it shrinks if it fits noise."""
    proposal, step = filters, 1.0
    for batch in batches:
        energy, proposed = Energy(filters, pooling, batch), Energy(proposal, pooling, batch)
        if proposed.cost <= energy.cost:
            filters, energy, step = proposal, proposed, step * GROW
        elif (step := step * SHRINK) < SMALLEST_STEP:
            break
        gradient = energy.gradient()
        tangent = gradient - filters @ gradient.T @ filters
        proposal = orthogonalise(filters - step * tangent)
    return filters


def _arrange(responses: np.ndarray, pooling: np.ndarray) -> np.ndarray:
    """An order of the filters, found by greedy swaps, that pools those which respond together."""
    order = np.arange(len(responses))
    others = 1 - np.eye(len(order))
    together, pooled = np.cov(abs(responses)) * others, pooling.T @ pooling * others
    while True:
        placed = together[np.ix_(order, order)]
        fits = placed @ pooled  # of each filter in each place
        moves = fits - fits.diagonal()[:, None] + placed * pooled
        gains = moves + moves.T
        if not gains.max() > 1e-6:
            return order
        pair = np.array(np.unravel_index(gains.argmax(), gains.shape))
        order[pair] = order[pair[::-1]]
