"""Every place and size of a box on a grid, and the sums of maps over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazeact.jit import kernel

FLOOR = 0.5  # the share of a frame's peak saliency below which a cell counts against its box


@dataclass(frozen=True)
class Spans:
    """Every run of cells that a box can cover along one axis, by size and then by start."""

    cells: int
    sizes: np.ndarray  # the candidates, in order
    start: np.ndarray
    size: np.ndarray

    @classmethod
    def of(cls, cells: int, candidates: Sequence[int]) -> Self:
        """The spans of these sizes on an axis of so many cells."""
        sizes = np.unique(candidates)
        if not (len(sizes) and 0 < sizes[0] <= sizes[-1] <= cells):
            raise ValueError(f"boxes of sizes {sizes.tolist()} do not fit {cells} cells")
        start, size = np.array([(at, size) for size in sizes for at in range(cells - size + 1)]).T
        return cls(cells, sizes, start, size)

    def __len__(self) -> int:
        return len(self.start)

    def edges(self, bins: int) -> np.ndarray:
        """(bins + 1, spans): the edges of nearly equal bins of whole cells."""
        return self.start + np.arange(bins + 1)[:, None] * self.size // bins


@dataclass(frozen=True)
class Places:
    """A place is a span down and a span across. They are numbered with the latter fastest."""

    down: Spans
    across: Spans

    @classmethod
    def of(cls, shape: Sequence[int], widths: Sequence[int], heights: Sequence[int]) -> Self:
        """The places on a grid of (rows, columns)."""
        return cls(Spans.of(shape[0], heights), Spans.of(shape[1], widths))

    @cached_property
    def sides(self) -> np.ndarray:
        """(places, 4): left, top, width and height, in cells."""
        y, x = np.indices((len(self.down), len(self.across))).reshape(2, -1)
        starts = [self.across.start[x], self.down.start[y]]
        return np.column_stack([*starts, self.across.size[x], self.down.size[y]])

    def concentration(self, saliency: np.ndarray) -> np.ndarray:
        """(maps, places): the saliency term of (maps, rows, columns).

        For one size it is the mean in the box (eq. 28). A mean would favour the smallest of several
        sizes, so for those it is the sum above a floor, over the mean candidate's area.
        """
        heights, widths = self.down.sizes, self.across.sizes
        if len(heights) == len(widths) == 1:
            windows = sliding_window_view(saliency, (heights[0], widths[0]), axis=(1, 2))
            return windows.mean(axis=(3, 4), dtype=float).reshape(len(saliency), -1)
        excess = saliency.astype(float) - FLOOR * saliency.max(axis=(1, 2), keepdims=True)
        areas = self.sides[:, 2] * self.sides[:, 3] / (heights.mean() * widths.mean())
        means = self.binned(excess[..., None, None])
        return np.multiply(means, areas, out=means)

    def binned(self, maps: np.ndarray) -> np.ndarray:
        """(maps, places): the sum over a box's bins of each one's mean in its own layer of a map.

        `maps` is (maps, rows, columns, bins down, bins across).
        """
        edges = self.down.edges(maps.shape[3]), self.across.edges(maps.shape[4])
        return _binned(np.ascontiguousarray(maps), *edges).reshape(len(maps), -1)

    def pooled(self, features: np.ndarray, boxes: np.ndarray, bins: tuple[int, int]) -> np.ndarray:
        """(n, down, across, channels): the bins' means of n maps of features, in one box each."""
        y, x = np.divmod(boxes, len(self.across))
        return _pooled(features, self.down.edges(bins[1]).T[y], self.across.edges(bins[0]).T[x])


@kernel(fastmath=True)
def _binned(maps: np.ndarray, ys: np.ndarray, xs: np.ndarray) -> np.ndarray:
    count, rows, columns, down, across = maps.shape
    out = np.zeros((count, ys.shape[1], xs.shape[1]))
    integral, strip = np.zeros((down, rows + 1, columns + 1)), np.empty(columns + 1)
    scales = 1 / (xs[1:] - xs[:-1])
    for n, j in np.ndindex(count, across):
        for i, row in np.ndindex(down, rows):
            total = 0.0
            for column in range(columns):
                total += maps[n, row, column, i, j]
                integral[i, row + 1, column + 1] = integral[i, row, column + 1] + total
        for y in range(ys.shape[1]):
            strip[:] = 0
            for i in range(down):
                top, bottom = ys[i, y], ys[i + 1, y]
                scale = 1 / (bottom - top)
                for column in range(columns + 1):
                    strip[column] += (
                        integral[i, bottom, column] - integral[i, top, column]
                    ) * scale
            for x in range(xs.shape[1]):
                left, right = np.uint64(xs[j, x]), np.uint64(xs[j + 1, x])
                out[n, y, x] += (strip[right] - strip[left]) * scales[j, x]
    return out


@kernel(fastmath=True)
def _pooled(features: np.ndarray, ys: np.ndarray, xs: np.ndarray) -> np.ndarray:
    out = np.zeros((len(features), ys.shape[1] - 1, xs.shape[1] - 1, features.shape[3]))
    for n, i, j in np.ndindex(out.shape[:3]):
        mean = out[n, i, j]
        for row in range(ys[n, i], ys[n, i + 1]):
            for column in range(xs[n, j], xs[n, j + 1]):
                for channel in range(len(mean)):
                    mean[channel] += features[n, row, column, channel]
        mean /= (ys[n, i + 1] - ys[n, i]) * (xs[n, j + 1] - xs[n, j])
    return out
