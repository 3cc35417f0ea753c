"""Moving dead leaves: generated video with the edges, occlusions and spectrum of natural scenes."""

from collections.abc import Iterator

import cv2
import numpy as np

SUBPIXEL_BITS = 4
SMALLEST, LARGEST = 4, 80  # radii in pixels


def moving_leaves(
    rng: np.random.Generator, length: int = 14, side: int = 160, leaves: int = 200
) -> Iterator[np.ndarray]:
    """Square grey frames of polygons that drift over each other, before a camera that may pan."""
    radii = rng.uniform(LARGEST**-2, SMALLEST**-2, leaves) ** -0.5  # the scale-invariant law
    radii[: leaves // 10] = rng.uniform(LARGEST / 4, LARGEST, leaves // 10)  # a backdrop
    angles = np.sort(rng.uniform(0, 2 * np.pi, (leaves, 7)))
    outlines = radii[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], axis=2)
    outlines += rng.uniform(0, side, (leaves, 1, 2))
    pan = rng.laplace(0, 1, 2) * rng.integers(2)
    velocities = pan + rng.laplace(0, rng.exponential(1), (leaves, 1, 2))
    greys = rng.normal(128, rng.uniform(15, 60), leaves).clip(0, 255)
    for time in range(length):
        frame = np.full((side, side), 128, np.uint8)
        corners = ((outlines + time * velocities) * 2**SUBPIXEL_BITS).astype(np.int32)
        for polygon, grey in zip(corners, greys.tolist(), strict=True):
            cv2.fillConvexPoly(frame, polygon, (grey,), cv2.LINE_AA, SUBPIXEL_BITS)
        filmed = cv2.GaussianBlur(frame, (0, 0), 0.8) + rng.normal(0, 1.5, frame.shape)
        yield filmed.round().clip(0, 255).astype(np.uint8)
