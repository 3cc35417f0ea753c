"""Maps that a network gave at every few pixels, brought back to the frame's size."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import cv2
import h5py
import numpy as np


@dataclass(frozen=True)
class StridedMaps:
    """One clip's maps, whose cell (i, j) is at pixel `stride // 2 + stride * (i, j)`.

    With a stride of 0 the cells are stretched over the frame, and are not smoothed.
    """

    cells: Iterable[np.ndarray]  # (rows, columns) for each frame
    stride: int
    smoothing: float = 0  # σ in pixels of the frame

    @classmethod
    def stored(cls, maps: h5py.Dataset, smoothing: float = 0) -> Self:
        """A clip's entry in a file of a saliency network's maps."""
        return cls(maps, int(maps.attrs["stride"]), smoothing)

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        step, offset = self.stride, self.stride // 2
        to_frame = np.array([[step, 0, offset], [0, step, offset]], float)
        for cells, frame in zip(self.cells, frames, strict=True):
            size = frame.shape[1::-1]
            if not step:
                yield cv2.resize(cells, size)
                continue
            if self.smoothing:
                cells = cv2.GaussianBlur(cells, (0, 0), self.smoothing / step)
            yield cv2.warpAffine(cells, to_frame, size, borderMode=cv2.BORDER_REPLICATE)
