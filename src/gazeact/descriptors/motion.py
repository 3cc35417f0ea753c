"""A stream of frames as pyramids, with the flow from each to the next."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from gazeact.descriptors.corners import corner_pyramid
from gazeact.descriptors.flow import pyramid_flow
from gazeact.descriptors.planes import MARGIN, area, plan_levels
from gazeact.descriptors.polynomials import expand_pyramid
from gazeact.parallel import Workers


class Motion(NamedTuple):
    """One frame and its flow to the next, as pyramids."""

    grey: np.ndarray
    flow: np.ndarray
    corners: tuple[np.ndarray, np.ndarray] | None


class Pyramids:
    """The pyramids of one clip, whose first level is its frames over `shrink`."""

    def __init__(self, frames: Iterable[np.ndarray], shrink: float, least: int, most: int) -> None:
        rest = iter(frames)
        first = next(rest, np.empty((0, 0)))
        self._frames = chain([first], rest)
        self.size = first.shape[::-1]
        width, height = (round(side / shrink) for side in self.size)
        self.levels = plan_levels(width, height, least, most)
        self.scales = (shrink * 2 ** (np.arange(len(self.levels)) / 2)).astype(np.float32)

    def motions(
        self, workers: Workers, iterations: int, with_corners: bool = False
    ) -> Iterator[Motion]:
        """One for each frame but the last. Frames too small for any level give none."""

        def expand(frame: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            grey = self.grey(frame)
            return grey, expand_pyramid(grey, self.levels)

        def compare(pair: tuple[tuple[np.ndarray, np.ndarray], ...]) -> Motion:
            (grey, before), (_, after) = pair
            corners = corner_pyramid(grey, self.levels) if with_corners else None
            return Motion(grey, pyramid_flow(before, after, self.levels, iterations), corners)

        if len(self.levels):
            yield from workers.map(compare, pairwise(workers.map(expand, self._frames)))

    def grey(self, frame: np.ndarray) -> np.ndarray:
        """Each level is resized from the one before, and has mirrored margins of one pixel."""
        pyramid = np.empty(area(self.levels), np.uint8)
        for index, (width, height, pitch, offset) in enumerate(self.levels.tolist()):
            rows = pyramid[offset : offset + height * pitch].reshape(height, pitch)
            method = cv2.INTER_LINEAR if index else cv2.INTER_AREA
            frame = cv2.resize(frame, (width, height), interpolation=method)
            padded = rows[:, MARGIN - 1 : MARGIN + width + 1]
            cv2.copyMakeBorder(frame, 0, 0, 1, 1, cv2.BORDER_REFLECT_101, dst=padded)
        return pyramid
