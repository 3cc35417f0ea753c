"""Orientation histograms of gradients and flow, in the cells of many windows of one frame.

Each field is swept once from top to bottom, keeping only the last rows of its integral histogram
and skipping tiles that no window touches. A window is read out when the sweep reaches its bottom.
"""

from typing import Any, NamedTuple

import numpy as np

from gazeact.descriptors.planes import MARGIN, mirror, planes
from gazeact.jit import kernel, leaf
from gazeact.lanes import (
    LANES,
    RAMP,
    absolute,
    floor,
    higher,
    load,
    lower,
    splat,
    sqrt,
    store,
    total,
    where,
)

GRADIENT, FLOW, FLOW_X_GRADIENT, FLOW_Y_GRADIENT = range(4)
FLOOR = 0.05  # added to each bin before a root normalisation
_TILE = LANES


class Field(NamedTuple):
    """A vector field, whose magnitudes are split between the two nearest of `bins` directions."""

    source: int
    bins: int
    signed: bool = True

    @property
    def size(self) -> int:
        """Values for each cell. Flow has one more bin, which counts still pixels."""
        return self.bins + (self.source == FLOW)


class Layout(NamedTuple):
    """Square windows of `cells` × `cells` cells, ordered by x and then y."""

    side: int
    cells: int
    still: float  # flow up to this many pixels counts as none
    rooted: bool  # whether each frame's window is L1-normalised and rooted before it is added


@kernel()
def add_histograms(
    grey: np.ndarray,
    flow: np.ndarray,
    width: int,
    windows: np.ndarray,
    fields: np.ndarray,
    layout: Layout,
    sums: np.ndarray,
) -> None:
    """Add each window's histograms, field after field, to its row of `sums`.

    `windows` has rows of left, top and that row; `fields` has rows of `Field`. The rows of `sums`
    need `LANES` spare values.
    """
    height, _, pitch = grey.shape
    cell, cells = layout.side // layout.cells, layout.cells
    extent = cell * cells
    first, following, tiles = _index(windows, extent, width, height)
    # Differences of rows cancel whatever the ring held before, provided that it is finite.
    ring = planes(extent + 1, width + 1, LANES)
    split, line = planes(1, 3, pitch)[0], np.zeros((cells**2 + 1) * LANES, np.float32)
    rows, offset = np.empty(cells + 1, np.int64), 0
    for source, bins, signed in fields:
        ring[:] = 0
        size, one_hot = bins + (source == FLOW), _one_hot(bins)
        for y in range(height):
            if y % len(ring) == extent:
                _rebase(ring)
            used = tiles[y // _TILE]
            _split_row(grey, flow, y, used, source, bins, signed, layout.still, split)
            _integrate(split, one_hot, used, ring, y)
            for edge in range(cells + 1):
                rows[edge] = (y + 1 - extent + edge * cell) % len(ring)
            window = first[y]
            while window >= 0:
                left, target = windows[window, 0], windows[window, 2]
                _read_window(ring, rows, left, cell, size, line)
                _add_window(line, cells**2 * size, layout.rooted, sums, target, offset)
                window = following[window]
        offset += cells**2 * size


@kernel()
def _index(windows: np.ndarray, extent: int, width: int, height: int) -> Any:
    """The windows that end on each row, as linked lists, and the tiles that they touch."""
    first, following = np.full(height, -1), np.empty(len(windows), np.int64)
    tiles = np.zeros((-(-height // _TILE), -(-width // _TILE)), np.bool_)
    for window in range(len(windows)):
        left, top = windows[window, 0], windows[window, 1]
        right, bottom = left + extent - 1, top + extent - 1
        following[window], first[bottom] = first[bottom], window
        for row in range(top // _TILE, bottom // _TILE + 1):
            for column in range(max(left - 1, 0) // _TILE, right // _TILE + 1):
                tiles[row, column] = True
    return first, following, tiles


@kernel()
def _one_hot(bins: int) -> np.ndarray:
    """For each bin number of `_split_row`, lanes that mark its bin."""
    table = planes(1, 2 * bins + 4, LANES)[0]
    table[:] = 0
    for number in range(2 * bins + 2):
        table[number, number % bins] = 1
    table[2 * bins + 2, bins] = 1
    return table.reshape(-1)


@leaf
def _split_row(
    grey: np.ndarray,
    flow: np.ndarray,
    y: int,
    used: np.ndarray,
    source: int,
    bins: int,
    signed: int,
    still: float,
    split: np.ndarray,
) -> None:
    """Each pixel's lower bin number, its weight, and the weight of the next bin."""
    up, down = mirror(y - 1, len(grey)), mirror(y + 1, len(grey))
    for tile in range(len(used)):
        if not used[tile]:
            continue
        x = MARGIN + tile * _TILE
        if source == GRADIENT:
            dx, dy = _gradient(grey, 0, up, y, down, x)
        elif source == FLOW:
            dx, dy = load(flow, (y, 0, x)), load(flow, (y, 1, x))
        else:
            dx, dy = _gradient(flow, source - FLOW_X_GRADIENT, up, y, down, x)
        size, place = sqrt(dx * dx + dy * dy), _turns(dx, dy) * (bins if signed else 2 * bins)
        if source == FLOW:
            resting = size <= still
            size, place = where(resting, 1, size), where(resting, 2 * bins + 2, place)
        number = floor(place)
        store(split, (0, x), number)
        store(split, (1, x), size * (number + 1 - place))
        store(split, (2, x), size * (place - number))


@leaf
def _gradient(image: np.ndarray, channel: int, up: int, y: int, down: int, x: int) -> Any:
    dx = load(image, (y, channel, x + 1)) - load(image, (y, channel, x - 1))
    return dx, load(image, (down, channel, x)) - load(image, (up, channel, x))


@leaf
def _turns(dx: Any, dy: Any) -> Any:
    """The direction from 0 to 1, by formula 4.4.47 of Abramowitz and Stegun (error 1e-5 rad)."""
    across, down = absolute(dx), absolute(dy)
    ratio = lower(across, down) / (higher(across, down) + 1e-30)
    square = ratio * ratio
    series = 0.1801410 + square * (-0.0851330 + square * 0.0208351)
    turns = ratio * (0.9998660 + square * (-0.3302995 + square * series)) * (0.5 / np.pi)
    turns = where(across < down, 0.25 - turns, turns)
    turns = where(dx < 0, 0.5 - turns, turns)
    return where(dy < 0, 1 - turns, turns)


@leaf
def _integrate(
    split: np.ndarray, one_hot: np.ndarray, used: np.ndarray, ring: np.ndarray, y: int
) -> None:
    """The integral histogram below row `y`, from that above it."""
    running, above, below = splat(0), y % len(ring), (y + 1) % len(ring)
    for tile in range(len(used)):
        if used[tile]:
            for x in range(tile * _TILE, min((tile + 1) * _TILE, ring.shape[1] - 1)):
                at = np.uint64(MARGIN + x)
                number = int(split[0, at]) * LANES
                own, following = load(one_hot, number), load(one_hot, number + LANES)
                running += split[1, at] * own + split[2, at] * following
                store(ring, (below, x + 1, 0), load(ring, (above, x + 1, 0)) + running)


@leaf
def _rebase(ring: np.ndarray) -> None:
    """Subtract the last row from all. That keeps differences, and the sums small and precise."""
    for row in range(len(ring)):
        for x in range(ring.shape[1]):
            store(ring, (row, x, 0), load(ring, (row, x, 0)) - load(ring, (len(ring) - 1, x, 0)))


@leaf
def _read_window(
    ring: np.ndarray, rows: np.ndarray, left: int, cell: int, size: int, line: np.ndarray
) -> None:
    cells = len(rows) - 1
    for column in range(cells):
        x = left + column * cell
        upper = load(ring, (rows[0], x + cell, 0)) - load(ring, (rows[0], x, 0))
        for row in range(cells):
            under = load(ring, (rows[row + 1], x + cell, 0)) - load(ring, (rows[row + 1], x, 0))
            store(line, (column * cells + row) * size, higher(under - upper, 0))
            upper = under


@leaf
def _add_window(
    line: np.ndarray, count: int, rooted: bool, sums: np.ndarray, target: int, offset: int
) -> None:
    norm = splat(0)
    for at in range(0, count, LANES):
        norm += where(load(RAMP, 0) < count - at, load(line, at) + FLOOR, 0)
    inverse = np.float32(1) / total(norm)
    for at in range(0, count, LANES):
        values = sqrt((load(line, at) + FLOOR) * inverse) if rooted else load(line, at)
        values = where(load(RAMP, 0) < count - at, values, 0)
        store(sums, (target, offset + at), load(sums, (target, offset + at)) + values)
