"""Farnebäck's polynomial expansion: the quadratic that best fits around each pixel."""

import numpy as np

from gazeact.descriptors.planes import (
    MARGIN,
    area,
    clamp,
    fill_margins,
    floats,
    level,
    planes,
    resample,
)
from gazeact.jit import kernel
from gazeact.lanes import LANES, load, splat, store

RADIUS, SIGMA = 7, 1.5
TERMS = 5  # the coefficients of x, y, x², y² and xy


@kernel()
def gaussian(sigma: float, radius: int) -> np.ndarray:
    """Taps that sum to 1."""
    taps = np.empty(2 * radius + 1, np.float32)
    for tap in range(len(taps)):
        taps[tap] = np.exp(-0.5 * ((tap - radius) / sigma) ** 2)
    taps /= taps.sum()
    return taps


# A pixel's weighted moments times the inverse of the basis's Gram matrix give the coefficients.
# Under a separable Gaussian that inverse follows from its second and fourth moments.
_OFFSETS = np.arange(RADIUS + 1)
_BELL = np.exp(-0.5 * (_OFFSETS / SIGMA) ** 2)
_MOMENTS = (_BELL / (2 * _BELL.sum() - 1) * _OFFSETS ** np.arange(3)[:, None]).astype(np.float32)
_SECOND, _FOURTH = (2 * float(_MOMENTS[2] @ _OFFSETS**power) for power in (0, 2))
_LINEAR, _SQUARE, _CROSS = 1 / _SECOND, 1 / (_FOURTH - _SECOND**2), 1 / _SECOND**2


@kernel()
def expand_pyramid(grey: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """The coefficients at each level, each level being blurred and resized from the first."""
    coefficients = floats(TERMS * area(levels))
    for index in range(len(levels)):
        width, height, pitch, _ = levels[index]
        sigma = (2 ** (index / 2) - 1) / 2
        taps = np.array([0.25, 0.5, 0.25], np.float32)
        if index:
            taps = gaussian(sigma, max(round(5 * sigma) // 2, 1))
        image = planes(height, 1, pitch)
        resample(level(grey, levels, 0), levels[0, 0], taps, 1.0, image, width)
        _expand(image, width, level(coefficients, levels, index))
    return coefficients


@kernel()
def _expand(image: np.ndarray, width: int, out: np.ndarray) -> None:
    height, _, pitch = image.shape
    columns = planes(1, 3, pitch)  # the moments of order 0, 1 and 2 in y
    for y in range(height):
        for x in range(MARGIN, MARGIN + width, LANES):
            m0, m1, m2 = _MOMENTS[0, 0] * load(image, (y, 0, x)), splat(0), splat(0)
            for k in range(1, RADIUS + 1):
                above = load(image, (clamp(y - k, height), 0, x))
                below = load(image, (clamp(y + k, height), 0, x))
                m0 += _MOMENTS[0, k] * (below + above)
                m1 += _MOMENTS[1, k] * (below - above)
                m2 += _MOMENTS[2, k] * (below + above)
            store(columns, (0, 0, x), m0)
            store(columns, (0, 1, x), m1)
            store(columns, (0, 2, x), m2)
        fill_margins(columns, 0, width, RADIUS, False)
        for x in range(MARGIN, MARGIN + width, LANES):
            mean = _MOMENTS[0, 0] * load(columns, (0, 0, x))
            my = _MOMENTS[0, 0] * load(columns, (0, 1, x))
            myy = _MOMENTS[0, 0] * load(columns, (0, 2, x))
            mx, mxx, mxy = splat(0), splat(0), splat(0)
            for k in range(1, RADIUS + 1):
                left, right = load(columns, (0, 0, x - k)), load(columns, (0, 0, x + k))
                mean += _MOMENTS[0, k] * (right + left)
                mx += _MOMENTS[1, k] * (right - left)
                mxx += _MOMENTS[2, k] * (right + left)
                left, right = load(columns, (0, 1, x - k)), load(columns, (0, 1, x + k))
                my += _MOMENTS[0, k] * (right + left)
                mxy += _MOMENTS[1, k] * (right - left)
                myy += _MOMENTS[0, k] * (
                    load(columns, (0, 2, x - k)) + load(columns, (0, 2, x + k))
                )
            store(out, (y, 0, x), _LINEAR * mx)
            store(out, (y, 1, x), _LINEAR * my)
            store(out, (y, 2, x), _SQUARE * (mxx - _SECOND * mean))
            store(out, (y, 3, x), _SQUARE * (myy - _SECOND * mean))
            store(out, (y, 4, x), _CROSS * mxy)
