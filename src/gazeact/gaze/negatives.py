"""Non-fixations: places that nobody looked at (§3.3)."""

import cv2
import numpy as np

from gazeact.gaze.points import in_frame, make_points

FARTHEST_SHARE = 0.05


def non_fixations(
    points: np.ndarray,
    frames: np.ndarray,
    size: tuple[int, int],
    distance: float,
    rng: np.random.Generator,
) -> np.ndarray:
    """One point for each entry of `frames`, at least `distance` pixels from that frame's `points`.

    Where under 5% of a frame is that far away, the farthest 5% serves.
    """
    width, height = size
    drawn = [points[:0]]
    for frame, count in zip(*np.unique(frames, return_counts=True), strict=True):
        fixations = in_frame(points, frame)
        unseen = np.ones((height, width), np.uint8)
        unseen[fixations["y"], fixations["x"]] = 0
        away = cv2.distanceTransform(unseen, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        y, x = np.nonzero(away >= min(distance, np.quantile(away, 1 - FARTHEST_SHARE)))
        chosen = rng.integers(len(x), size=count)
        drawn.append(make_points(frame, x[chosen], y[chosen]))
    return np.concatenate(drawn)
