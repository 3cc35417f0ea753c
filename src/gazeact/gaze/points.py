"""Points in a clip's frames: the form in which every later stage takes gaze."""

import numpy as np
from numpy.typing import ArrayLike

POINT = np.dtype([("frame", "i4"), ("x", "i4"), ("y", "i4"), ("subject", "i4")])


def make_points(frame: ArrayLike, x: ArrayLike, y: ArrayLike, subject: ArrayLike = 0) -> np.ndarray:
    """A record array of `POINT`, sorted by frame. Each position goes to the pixel that holds it."""
    columns = np.broadcast_arrays(frame, np.floor(x), np.floor(y), subject)
    points = np.empty(columns[0].size, POINT)
    for name, column in zip(("frame", "x", "y", "subject"), columns, strict=True):
        points[name] = column.ravel()
    return points[np.argsort(points["frame"], kind="stable")]


def in_frame(points: np.ndarray, frame: int) -> np.ndarray:
    """The points of one frame."""
    first, last = np.searchsorted(points["frame"], [frame, frame + 1])
    return points[first:last]


def positions(points: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """(n, 2) shares of the frame's width and height, which compare across clips."""
    return (np.stack([points["x"], points["y"]], axis=1) + 0.5) / size


def cell_centres(extent: int, cells: int) -> np.ndarray:
    """The index at the middle of each of `cells` equal parts of `range(extent)`."""
    return (2 * np.arange(cells) + 1) * extent // (2 * cells)


def grid_points(size: tuple[int, int], length: int, grid: tuple[int, int, int]) -> np.ndarray:
    """The thesis's grid (§4.2.1) of (across, down, frames) points, by frame, row and column."""
    x, y, frame = map(cell_centres, (*size, length), grid)
    return make_points(frame[:, None, None], x, y[:, None])
