"""Improved Fisher vectors (Perronnin et al., 2010), from statistics that add over blocks."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

_ITERATIONS = 25
_VARIANCE_FLOOR = 1e-3  # of the mean variance
_BLOCK = 2048  # rows at a time, to stay in the cache
_NEGLIGIBLE = -30  # a log posterior; lower ones would bring slow subnormal floats


@dataclass(frozen=True)
class FisherEncoder:
    """A PCA to half the size, then a mixture of diagonal Gaussians."""

    centre: np.ndarray  # (D,)
    axes: np.ndarray  # (D, d)
    priors: np.ndarray  # (gaussians,)
    means: np.ndarray  # (gaussians, d)
    variances: np.ndarray  # (gaussians, d)

    @classmethod
    def fit(cls, samples: np.ndarray, gaussians: int, rng: np.random.Generator) -> Self:
        """Fit (n, D) samples by EM from random rows. The shapes do not depend on n."""
        if not len(samples):
            samples = np.zeros((1, samples.shape[1]), np.float32)
        count, size = samples.shape
        centre = samples.mean(axis=0, dtype=np.float64)
        centred = samples - centre
        axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, : max(size // 2, 1)]
        points = centred @ axes
        spread = points.var(axis=0)
        floor = _VARIANCE_FLOOR * spread.mean() if spread.mean() > 1e-12 else 1.0
        encoder = cls(
            centre.astype(np.float32),
            axes.astype(np.float32),
            np.full(gaussians, 1 / gaussians),
            points[rng.choice(count, gaussians, replace=count < gaussians)],
            np.tile(spread + floor, (gaussians, 1)),
        )
        for _ in range(_ITERATIONS):
            mass, first, second = encoder._moments(encoder.statistics(samples, np.ones(count)))
            mass = mass + 1e-6
            means = first / mass
            variances = np.maximum(second / mass - means**2, floor)
            priors = mass[:, 0] / mass.sum()
            encoder = replace(encoder, priors=priors, means=means, variances=variances)
        return encoder

    def statistics(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each Gaussian's weighted sums of 1, x and x² over (n, D) values, flattened."""
        precisions = 1 / self.variances
        offsets = (self.means**2 * precisions + np.log(self.variances)).sum(axis=1)
        log_density = np.column_stack(  # linear in (1, x, x²)
            [np.log(self.priors) - offsets / 2, self.means * precisions, -precisions / 2]
        ).astype(np.float32)
        sums = np.zeros(log_density.shape)
        for start in range(0, len(values), _BLOCK):
            rows = slice(start, start + _BLOCK)
            points = (values[rows].astype(np.float32, copy=False) - self.centre) @ self.axes
            powers = np.hstack([np.ones_like(points[:, :1]), points, points**2])
            logs = log_density @ powers.T
            posteriors = np.exp(np.maximum(logs - logs.max(axis=0), _NEGLIGIBLE))
            posteriors *= weights[rows].astype(np.float32) / posteriors.sum(axis=0)
            sums += posteriors @ powers
        return sums.ravel()

    def vector(self, statistics: np.ndarray) -> np.ndarray:
        """The gradients by all means, then by all deviations, after a signed root and L2."""
        mass, first, second = self._moments(statistics)
        by_mean = (first - mass * self.means) / np.sqrt(self.variances)
        scatter = (second - 2 * first * self.means + mass * self.means**2) / self.variances
        gradient = np.stack([by_mean, (scatter - mass) / np.sqrt(2)])
        gradient = (gradient / np.sqrt(self.priors)[:, None]).ravel()
        rooted = np.sign(gradient) * np.sqrt(np.abs(gradient))
        return (rooted / (np.linalg.norm(rooted) or 1)).astype(np.float32)

    def _moments(self, statistics: np.ndarray) -> list[np.ndarray]:
        gaussians, size = self.means.shape
        return np.split(statistics.reshape(gaussians, -1), [1, 1 + size], axis=1)
