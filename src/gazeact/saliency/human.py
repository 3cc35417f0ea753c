"""Human gaze as a saliency model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from gazeact.gaze.points import in_frame


def gaze_map(points: np.ndarray, shape: tuple[int, ...], sigma: float) -> np.ndarray:
    """A Gaussian of `sigma` pixels on each point, scaled to a maximum of 1. Zero without points."""
    down, across = (
        np.exp(-0.5 * ((np.arange(pixels)[:, None] - points[axis]) / sigma) ** 2)
        for pixels, axis in zip(shape[:2], "yx", strict=True)
    )
    total = down @ across.T
    return (total / max(total.max(), 1)).astype(np.float32)


@dataclass(frozen=True)
class HumanGaze:
    """The blurred gaze of one clip."""

    points: np.ndarray
    sigma: float

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        for index, frame in enumerate(frames):
            yield gaze_map(in_frame(self.points, index), frame.shape, self.sigma)
