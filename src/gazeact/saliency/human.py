"""Human gaze as a saliency model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np


def gaze_map(
    points: np.ndarray, shape: tuple[int, ...], sigma: float, weights: np.ndarray | float = 1
) -> np.ndarray:
    """A Gaussian of `sigma` pixels on each point, scaled to a maximum of 1. Zero without points."""
    down, across = (
        np.exp(-0.5 * ((np.arange(pixels)[:, None] - points[axis]) / sigma) ** 2)
        for pixels, axis in zip(shape[:2], "yx", strict=True)
    )
    total = (down * weights) @ across.T
    return (total / max(total.max(), 1)).astype(np.float32)


@dataclass(frozen=True)
class HumanGaze:
    """The gaze of one clip, blurred by `sigma` pixels and by `frames` in time."""

    points: np.ndarray
    sigma: float
    frames: float = 0

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        reach, times = int(3 * self.frames), np.ascontiguousarray(self.points["frame"])
        for index, frame in enumerate(frames):
            near = self.points[slice(*np.searchsorted(times, [index - reach, index + reach + 1]))]
            weights = np.exp(-0.5 * ((near["frame"] - index) / (self.frames or 1)) ** 2)
            yield gaze_map(near, frame.shape, self.sigma, weights)
