"""Where an image's fixated and unfixated examples are taken (§3.4)."""

import numpy as np

from gazeact.gaze.points import make_points
from gazeact.saliency.human import gaze_map
from gazeact.seeds import at_most


def by_density(
    gaze: np.ndarray,
    size: tuple[int, int],
    sigma: float,
    protocol: str,
    margin: int,
    count: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """For `20/70`: points in the top 20% of the gaze map, and as many in its bottom 70%."""
    top, bottom = (int(share) / 100 for share in protocol.split("/"))
    density = gaze_map(gaze, size[::-1], sigma)
    low, high = np.quantile(density, [bottom, 1 - top])
    regions = (density >= high) & (density > low), density <= low
    fixated, others = (make_points(0, *np.nonzero(region)[::-1]) for region in regions)
    return _balanced(fixated, others, size, margin, count, rng)


def at_fixations(
    gaze: np.ndarray,
    size: tuple[int, int],
    elsewhere: np.ndarray,
    margin: int,
    count: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Kienzle's: the fixated points, and (n, 2) shares of the frame fixated in other images."""
    return _balanced(gaze, make_points(0, *(elsewhere * size).T), size, margin, count, rng)


def _balanced(
    fixated: np.ndarray,
    others: np.ndarray,
    size: tuple[int, int],
    margin: int,
    count: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Patches that pass the image's edge are left out, or padding would teach a centre bias."""

    def inside(points: np.ndarray) -> np.ndarray:
        x, y = points["x"], points["y"]
        return points[np.min([x, y, size[0] - 1 - x, size[1] - 1 - y], axis=0) >= margin]

    fixated, others = inside(fixated), inside(others)
    count = min(count, len(fixated), len(others))
    return at_most(count, fixated, rng), at_most(count, others, rng)
