"""Which points have enough structure to be tracked."""

from typing import Any

import numpy as np

from gazeact.descriptors.planes import MARGIN, area, fill_margins, floats, level, mirror, planes
from gazeact.jit import kernel, leaf
from gazeact.lanes import LANES, RAMP, higher, load, lowest, splat, sqrt, store, where

QUALITY = 0.001  # the share of its level's strongest corner that a point must exceed


@kernel()
def corner_pyramid(grey: np.ndarray, levels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The structure tensor's smaller eigenvalue at each pixel, and each level's threshold."""
    strengths, thresholds = floats(area(levels)), np.empty(len(levels), np.float32)
    for index in range(len(levels)):
        image, out = level(grey, levels, index), level(strengths, levels, index)
        thresholds[index] = QUALITY * _smaller_eigenvalues(image, levels[index, 0], out)
    return strengths, thresholds


@kernel()
def _smaller_eigenvalues(image: np.ndarray, width: int, out: np.ndarray) -> float:
    """From 3×3 Sobel derivatives summed over 3×3 pixels. Returns the largest."""
    height, _, pitch = image.shape
    products, largest = planes(4, 3, pitch), splat(0)  # a ring of rows
    for y in range(height + 1):
        if y < height:
            up, down = mirror(y - 1, height), mirror(y + 1, height)
            for x in range(MARGIN, MARGIN + width, LANES):
                rising = load(image, (up, 0, x + 1)) - load(image, (down, 0, x - 1))
                falling = load(image, (down, 0, x + 1)) - load(image, (up, 0, x - 1))
                dx = (
                    falling + rising + 2 * (load(image, (y, 0, x + 1)) - load(image, (y, 0, x - 1)))
                )
                dy = falling - rising + 2 * (load(image, (down, 0, x)) - load(image, (up, 0, x)))
                store(products, (y % 4, 0, x), dx * dx)
                store(products, (y % 4, 1, x), dx * dy)
                store(products, (y % 4, 2, x), dy * dy)
            fill_margins(products, y % 4, width, 1, True)
        if y > 0:
            rows = mirror(y - 2, height) % 4, (y - 1) % 4, mirror(y, height) % 4
            for x in range(MARGIN, MARGIN + width, LANES):
                xx, xy = _block(products, rows, 0, x), _block(products, rows, 1, x)
                yy = _block(products, rows, 2, x)
                smaller = 0.5 * (xx + yy - sqrt((xx - yy) * (xx - yy) + 4 * xy * xy))
                store(out, (y - 1, 0, x), smaller)
                largest = higher(largest, where(load(RAMP, 0) < MARGIN + width - x, smaller, 0))
    return -lowest(0 - largest)


@leaf
def _block(image: np.ndarray, rows: tuple[int, int, int], channel: int, x: int) -> Any:
    value = splat(0)
    for row in range(3):
        for step in range(-1, 2):
            value += load(image, (rows[row], channel, x + step))
    return value
