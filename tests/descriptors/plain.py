"""Slow and plain versions of the compiled kernels, and generated motion."""

import cv2
import numpy as np
from scipy import ndimage

from gazeact.descriptors.planes import MARGIN, level


def texture(height, width, seed=0):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(height, width)), 2)
    return (128 + 40 * noise / noise.std()).clip(0, 255).astype(np.uint8)


def sliding(dx, dy, length=18, size=(96, 128)):
    """A texture that moves by whole pixels."""
    image, (height, width) = texture(size[0] + 160, size[1] + 160), size
    corners = [(80 - t * dy, 80 - t * dx) for t in range(length)]
    return np.stack([image[y : y + height, x : x + width] for y, x in corners])


def unpack(pyramid, levels, index):
    """One level as (channels, height, width)."""
    return level(pyramid, levels, index)[:, :, MARGIN : MARGIN + levels[index, 0]].swapaxes(0, 1)


def quadratics(image):
    """The coefficients of x, y, x², y² and xy, by weighted least squares in 15×15 windows."""
    y, x = np.mgrid[-7:8, -7:8].reshape(2, -1)
    root = np.exp(-(x**2 + y**2) / (4 * 1.5**2))
    basis = np.stack([x, y, x * x, y * y, x * y, x**0], axis=1)
    filters = (np.linalg.pinv(basis * root[:, None]) * root)[:5].reshape(5, 15, 15)
    return np.stack([ndimage.correlate(image.astype(float), f, mode="nearest") for f in filters])


def refine(first, second, flow):
    height, width = flow.shape[1:]
    y, x = np.indices((height, width)) + flow[::-1]
    inside = (x >= 0) & (x < width - 1) & (y >= 0) & (y < height - 1)
    moved = np.stack([ndimage.map_coordinates(c, [y, x], order=1) for c in second]) * inside
    xx, yy, xy = np.where(inside, (first + moved) / 2, first)[2:]
    a = np.array([[xx, xy / 2], [xy / 2, yy]])
    b = (first - moved)[:2] / 2 + np.einsum("ijyx,jyx->iyx", a, flow)
    edge = [0.14, 0.14, 0.4472, 0.4472, 0.4472]
    trust = np.outer(*(np.r_[edge, np.ones(n - 10), edge[::-1]] for n in (height, width))) ** 2
    g, h = (
        ndimage.gaussian_filter(part * trust, 1.5, radius=5, mode="nearest", axes=(-2, -1))
        for part in (np.einsum("ijyx,jkyx->ikyx", a, a), np.einsum("ijyx,jyx->iyx", a, b))
    )
    solution = np.array([g[1, 1] * h[0] - g[0, 1] * h[1], g[0, 0] * h[1] - g[0, 1] * h[0]])
    return solution / (g[0, 0] * g[1, 1] - g[0, 1] ** 2 + 1e-3)


def flows(before, after, sizes):
    """The (2, height, width) flow at each (width, height), finest first."""
    found = []
    for index, size in reversed(list(enumerate(sizes))):
        sigma = (2 ** (index / 2) - 1) / 2
        taps = (max(round(5 * sigma) | 1, 3),) * 2
        pair = [
            quadratics(cv2.resize(cv2.GaussianBlur(frame.astype(np.float32), taps, sigma), size))
            for frame in (before, after)
        ]
        seed = found[0] if found else np.zeros((2, 1, 1))
        flow = 2**0.5 * np.stack([cv2.resize(part, size) for part in seed])
        flow = refine(*pair, refine(*pair, flow))
        found.insert(0, ndimage.median_filter(flow, (1, 5, 5), mode="nearest"))
    return found


def gradient(image):
    return [cv2.Sobel(image.astype(np.float32), -1, *axis, ksize=1) for axis in ((1, 0), (0, 1))]


def pixel_histograms(dx, dy, bins, period, still=None):
    """(height, width, bins), with one more bin if there is a `still` threshold."""
    size, place = np.hypot(dx, dy)[..., None], np.arctan2(dy, dx)[..., None] * bins / period
    away = np.abs((place - np.arange(bins) + bins / 2) % bins - bins / 2)
    shares = size * (1 - away).clip(min=0)
    return shares if still is None else np.dstack([shares * (size > still), size <= still])


def cell_sums(pixels, left, top, side, cells):
    """(cells², bins), by x and then y."""
    cell = side // cells
    window = pixels[top : top + cell * cells, left : left + cell * cells]
    return (
        window.reshape(cells, cell, cells, cell, -1)
        .sum((1, 3))
        .swapaxes(0, 1)
        .reshape(cells**2, -1)
    )
