"""Points that stand in for gaze where none was recorded."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from gazeact.footage import Geometry
from gazeact.gaze.points import make_points


def points_in_boxes(
    boxes: pd.DataFrame, geometry: Geometry, count: int, rng: np.random.Generator
) -> np.ndarray:
    """`count` uniform points inside the visible part of each of one clip's annotated boxes."""
    frame = boxes["frame"].to_numpy(int)
    corner = boxes[["x", "y"]].to_numpy(float)
    low = corner.clip(min=0)
    high = np.minimum(corner + boxes[["w", "h"]].to_numpy(float), geometry.source)
    seen = (high > low).all(axis=1) & (frame >= 0) & (frame < geometry.length)
    drawn = rng.uniform(low[seen], high[seen], (count, seen.sum(), 2)) * geometry.scale
    return make_points(frame[seen], drawn[..., 0], drawn[..., 1])


def points_from_maps(
    maps: Iterable[np.ndarray], count: int, rng: np.random.Generator
) -> np.ndarray:
    """`count` points in each frame, drawn in proportion to the saliency above the frame's mean."""
    points = []
    for frame, saliency in enumerate(maps):
        weight = (saliency.astype(float) - saliency.mean()).clip(min=1e-12).ravel()
        pixels = rng.choice(weight.size, count, p=weight / weight.sum())
        y, x = np.unravel_index(pixels, saliency.shape)
        points.append(make_points(frame, x, y))
    return np.concatenate(points)
