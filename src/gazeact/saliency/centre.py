"""The centre prior: where people look when the picture is ignored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np


@dataclass(frozen=True)
class CentrePrior:
    """A Gaussian at the frame's centre, with a spread in frame widths and heights."""

    spread: tuple[float, float] = (0.25, 0.25)

    @classmethod
    def fit(cls, positions: np.ndarray) -> Self:
        """The most likely spread for (n, 2) fixations, given as shares of width and height."""
        across, down = np.sqrt(np.mean((positions - 0.5) ** 2, axis=0)).clip(min=0.01)
        return cls((float(across), float(down)))

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        for frame in frames:
            across, down = map(_bell, frame.shape[1::-1], self.spread)
            yield np.outer(down, across)


def _bell(pixels: int, spread: float) -> np.ndarray:
    offset = (np.arange(pixels, dtype=np.float32) + 0.5) / pixels - 0.5
    return np.exp(-0.5 * (offset / spread) ** 2)
