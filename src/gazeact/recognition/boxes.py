"""Boxes of a fixed size on a grid of features: their content, and the exact search over them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazeact.jit import kernel


@dataclass(frozen=True)
class BoxSpace:
    """Every place of a box in some clips. Boxes are (clips, frames) indices of those places."""

    features: np.ndarray  # (clips, frames, rows, columns, channels), float32
    saliency: np.ndarray  # (clips, frames, rows, columns)
    box: tuple[int, int]  # width and height in cells

    def __getitem__(self, clips: np.ndarray) -> Self:
        return type(self)(self.features[clips], self.saliency[clips], self.box)

    @cached_property
    def concentration(self) -> np.ndarray:
        """(clips, frames, places): the mean saliency in the box (eq. 28)."""
        windows = sliding_window_view(self.saliency, self.box[::-1], axis=(2, 3))
        return windows.mean(axis=(4, 5), dtype=float).reshape(*self.saliency.shape[:2], -1)

    def most_salient(self) -> np.ndarray:
        """The boxes of eq. 34."""
        return self.concentration.argmax(axis=2)

    def corners(self, boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The row and the column of each box's top left cell."""
        return np.divmod(boxes, self.features.shape[3] - self.box[0] + 1)

    def sides(self, boxes: np.ndarray) -> np.ndarray:
        """(..., 4): each box's left, top, width and height, in cells."""
        top, left = self.corners(boxes)
        return np.stack(np.broadcast_arrays(left, top, *self.box), axis=-1)

    def represent(self, boxes: np.ndarray) -> np.ndarray:
        """(clips, values): the features in the boxes, concatenated (eqs. 24 and 25)."""
        shape = (*self.box[::-1], self.features.shape[4])
        windows = sliding_window_view(self.features, shape, axis=(2, 3, 4))
        clip, frame = np.indices(boxes.shape)
        return windows[clip, frame, *self.corners(boxes)].reshape(len(boxes), -1).astype(float)

    def responses(self, weights: np.ndarray) -> np.ndarray:
        """(clips, frames, places): each frame's weights times the box's features."""
        clips, frames, rows, _, channels = self.features.shape
        lines = np.ascontiguousarray(self.features).reshape(clips, frames, rows, -1)
        filters = weights.astype(lines.dtype).reshape(frames, self.box[1], -1)
        return _correlate(lines, filters, channels).reshape(clips, frames, -1)

    def search(
        self, responses: np.ndarray, labels: np.ndarray, lam: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The boxes that maximise y wᵀR + λM for labels y = ±1, and that maximum (eq. 45).

        The sum separates over frames, so the best box of each frame is the exact answer.
        """
        gains = labels[:, None, None] * responses + lam * self.concentration
        return gains.argmax(axis=2), gains.max(axis=2).sum(axis=1)


@kernel(fastmath=True)
def _correlate(lines: np.ndarray, filters: np.ndarray, channels: int) -> np.ndarray:
    clips, frames, rows, length = lines.shape
    _, height, span = filters.shape
    out = np.zeros((clips, frames, rows - height + 1, (length - span) // channels + 1))
    for clip, frame, top, left in np.ndindex(out.shape):
        for row in range(height):
            line, weights = lines[clip, frame, top + row, left * channels :], filters[frame, row]
            total = np.float32(0)
            for i in range(span):
                total += line[i] * weights[i]
            out[clip, frame, top, left] += total
    return out
