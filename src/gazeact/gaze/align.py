"""Fixations in seconds and source pixels become points in frames."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from gazeact.footage import Geometry
from gazeact.gaze.points import make_points


class Tally(NamedTuple):
    """How many of a clip's fixations were read, and how many were dropped."""

    read: int = 0
    outside_frame: int = 0
    outside_time: int = 0
    lost: int = 0  # rows without a position, which do not count as read


def align(fixations: pd.DataFrame, geometry: Geometry) -> tuple[np.ndarray, Tally]:
    """One point for each frame that was on screen during each of one clip's fixations.

    Every fixation on a clip of one frame counts, since an image has no duration.
    """
    lost = fixations["x"].isna()
    fixations = fixations[~lost]
    start, end, x, y = (fixations[name].to_numpy(float) for name in ("start", "end", "x", "y"))
    edges, (width, height) = geometry.edges, geometry.source
    if geometry.length == 1:
        edges = np.array([-np.inf, np.inf])
    # Times are rounded so that a fixation which ends with a frame does not reach the next.
    start, end, edges = start.round(6), end.round(6), edges.round(6)
    first = np.searchsorted(edges, start, "right") - 1
    last = np.maximum(first, np.searchsorted(edges, end, "left") - 1)

    in_time = (last >= 0) & (first < geometry.length)
    in_frame = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    first, last = first.clip(min=0), last.clip(max=geometry.length - 1)
    spans = np.where(in_time & in_frame, last - first + 1, 0)
    row = np.repeat(np.arange(len(spans)), spans)
    frame = first[row] + np.arange(len(row)) - (spans.cumsum() - spans)[row]

    subject = pd.factorize(fixations["subject"], sort=True)[0]
    across, down = geometry.scale
    points = make_points(frame, x[row] * across, y[row] * down, subject[row])
    tally = Tally(
        len(spans), int((in_time & ~in_frame).sum()), int((~in_time).sum()), int(lost.sum())
    )
    return np.sort(points), tally  # sorted, so that the order of a file's rows has no effect
