"""Farnebäck's optical flow, from coarse to fine, with a median filter after each level."""

from typing import Any

import numpy as np

from gazeact.descriptors.median import median_filter
from gazeact.descriptors.planes import (
    MARGIN,
    STEP,
    area,
    clamp,
    fill_margins,
    floats,
    level,
    planes,
    resample,
)
from gazeact.descriptors.polynomials import TERMS, gaussian
from gazeact.jit import kernel, leaf
from gazeact.lanes import (
    LANES,
    RAMP,
    absolute,
    floor,
    higher,
    load,
    lowest,
    splat,
    store,
    where,
)

RADIUS, SIGMA = 5, 1.5  # of the window that constraints are pooled in
REGULARISER = 1e-3
EDGE_TRUST = np.array([0.14, 0.14, 0.4472, 0.4472, 0.4472], np.float32)
_RING = 2 * RADIUS + 1
_REACH = 1024  # pixels of flow beyond which a match counts as outside the frame


@kernel()
def pyramid_flow(
    before: np.ndarray, after: np.ndarray, levels: np.ndarray, iterations: int
) -> np.ndarray:
    """The (dx, dy) pyramid between two frames' `expand_pyramid`."""
    flow = floats(2 * area(levels))
    for index in range(len(levels) - 1, -1, -1):
        width, height, pitch, _ = levels[index]
        field = planes(height, 2, pitch)
        if index == len(levels) - 1:
            field[:] = 0
        else:
            coarser = level(flow, levels, index + 1)
            resample(coarser, levels[index + 1, 0], np.ones(1, np.float32), STEP, field, width)
        for _ in range(iterations):
            _refine(level(before, levels, index), level(after, levels, index), width, field)
        median_filter(field, width, level(flow, levels, index))
    return flow


@kernel()
def _refine(before: np.ndarray, after: np.ndarray, width: int, field: np.ndarray) -> None:
    """Solve each pixel's pooled 2×2 system, in place. Only the window's rows are held."""
    height, _, pitch = field.shape
    taps = gaussian(SIGMA, RADIUS)[RADIUS:]
    ring, pooled = planes(_RING, TERMS, pitch), planes(1, TERMS, pitch)
    across, down, rows = _trust(width), _trust(height), np.empty(_RING, np.int64)
    for y in range(-RADIUS, height):
        if y + RADIUS < height:
            _constrain(before, after, field, y + RADIUS, width, across, down[y + RADIUS], ring)
        if y < 0:
            continue
        for k in range(_RING):
            rows[k] = clamp(y + k - RADIUS, height) % _RING
        lines, line = ring.reshape(_RING, -1), pooled.reshape(-1)
        for x in range(MARGIN, len(line) - MARGIN, LANES):
            value = taps[0] * load(lines, (rows[RADIUS], x))
            for k in range(1, RADIUS + 1):
                pair = load(lines, (rows[RADIUS - k], x)) + load(lines, (rows[RADIUS + k], x))
                value += taps[k] * pair
            store(line, x, value)
        fill_margins(pooled, 0, width, RADIUS, False)
        for x in range(MARGIN, MARGIN + width, LANES):
            xx, xy, yy = (
                _pool(pooled, 0, x, taps),
                _pool(pooled, 1, x, taps),
                _pool(pooled, 2, x, taps),
            )
            hx, hy = _pool(pooled, 3, x, taps), _pool(pooled, 4, x, taps)
            inverse = 1 / (higher(xx * yy - xy * xy, 0) + REGULARISER)
            store(field, (y, 0, x), (yy * hx - xy * hy) * inverse)
            store(field, (y, 1, x), (xx * hy - xy * hx) * inverse)


@leaf
def _pool(row: np.ndarray, term: int, x: int, taps: np.ndarray) -> Any:
    value = taps[0] * load(row, (0, term, x))
    for k in range(1, RADIUS + 1):
        value += taps[k] * (load(row, (0, term, x - k)) + load(row, (0, term, x + k)))
    return value


@kernel()
def _trust(size: int) -> np.ndarray:
    trust = np.ones(size + LANES, np.float32)
    for step in range(min(len(EDGE_TRUST), size)):
        trust[step] *= EDGE_TRUST[step]
        trust[size - 1 - step] *= EDGE_TRUST[step]
    return trust


@leaf
def _constrain(
    before: np.ndarray,
    after: np.ndarray,
    field: np.ndarray,
    y: int,
    width: int,
    across: np.ndarray,
    down: float,
    ring: np.ndarray,
) -> None:
    """One row of the systems AᵀA d = Aᵀb, from the two quadratics that the present flow pairs."""
    slot = y % _RING
    for x in range(MARGIN, MARGIN + width, LANES):
        dx, dy = load(field, (y, 0, x)), load(field, (y, 1, x))
        inside, bx, by, axx, ayy, axy = _warp(after, y, x, width, dx, dy)
        own_xx, own_yy, own_xy = (
            load(before, (y, 2, x)),
            load(before, (y, 3, x)),
            load(before, (y, 4, x)),
        )
        trust = down * load(across, x - MARGIN)
        axx = trust * where(inside, 0.5 * (own_xx + axx), own_xx)
        ayy = trust * where(inside, 0.5 * (own_yy + ayy), own_yy)
        axy = trust * where(inside, 0.25 * (own_xy + axy), 0.5 * own_xy)
        bx = 0.5 * trust * (load(before, (y, 0, x)) - bx) + axx * dx + axy * dy
        by = 0.5 * trust * (load(before, (y, 1, x)) - by) + axy * dx + ayy * dy
        store(ring, (slot, 0, x), axx * axx + axy * axy)
        store(ring, (slot, 1, x), (axx + ayy) * axy)
        store(ring, (slot, 2, x), ayy * ayy + axy * axy)
        store(ring, (slot, 3, x), axx * bx + axy * by)
        store(ring, (slot, 4, x), axy * bx + ayy * by)


@leaf
def _warp(image: np.ndarray, y: int, x: int, width: int, dx: Any, dy: Any) -> Any:
    """Which lanes land inside the image, and its five channels there (elsewhere 0).

    Neighbours mostly share their whole-pixel shift. So in place of a gather, each distinct shift
    is served by plain loads.
    """
    columns, shift_x, shift_y = load(RAMP, 0) + (x - MARGIN), floor(dx), floor(dy)
    inside = (columns < width) & (higher(absolute(dx), absolute(dy)) < _REACH)
    inside = inside & (columns + shift_x > -0.5) & (columns + shift_x < width - 1)
    inside = inside & (y + shift_y > -0.5) & (y + shift_y < len(image) - 1)
    done = np.float32(4 * _REACH**2)
    shifts = where(inside, (shift_y + _REACH) * (2 * _REACH) + shift_x + _REACH, done)
    right, lower = dx - shift_x, dy - shift_y
    a = b = c = d = e = splat(0)
    for _ in range(LANES):
        shift = lowest(shifts)
        if shift == done:
            break
        row, column = divmod(int(shift), 2 * _REACH)
        row, column, now = y + row - _REACH, x + column - _REACH, shifts <= shift
        a = where(now, _bilinear(image, row, 0, column, right, lower), a)
        b = where(now, _bilinear(image, row, 1, column, right, lower), b)
        c = where(now, _bilinear(image, row, 2, column, right, lower), c)
        d = where(now, _bilinear(image, row, 3, column, right, lower), d)
        e = where(now, _bilinear(image, row, 4, column, right, lower), e)
        shifts = where(now, done, shifts)
    return inside, a, b, c, d, e


@leaf
def _bilinear(image: np.ndarray, y: int, channel: int, x: int, right: Any, lower: Any) -> Any:
    top, bottom = load(image, (y, channel, x)), load(image, (y + 1, channel, x))
    top += right * (load(image, (y, channel, x + 1)) - top)
    bottom += right * (load(image, (y + 1, channel, x + 1)) - bottom)
    return top + lower * (bottom - top)
