"""Exported positions become pixels of the clip that was on display."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gazeact.config.datasets import Export
from gazeact.datasets.records import Clip
from gazeact.datasets.samples import merge_by_frame, undo_centring, undo_letterbox
from gazeact.video import Frame, typical_frame

LONGEST_PERIOD = 0.1  # seconds; video may open slowly and then speed up


def place(rows: pd.DataFrame, clips: Sequence[Clip], export: Export | None) -> list[pd.DataFrame]:
    """Rows of `parse_gaze` in their clips' pixels, with samples merged frame by frame."""
    if not export or (export.in_clip_pixels and not export.columns.time):
        return [rows]
    parts, by_name = [], {clip.name: clip for clip in clips}
    for name, own in rows.groupby("clip"):
        first = typical_frame(by_name[name].path, by_name[name].fps)
        x, y = _to_pixels(own[["x", "y"]].to_numpy(), first, export).T
        own = own.assign(x=x, y=y)
        if export.columns.time:
            parts.append(own[own["x"].isna()])
            own = _merge(own, min(first.duration, LONGEST_PERIOD)).assign(clip=name)
        parts.append(own)
    return parts


def _to_pixels(points: np.ndarray, frame: Frame, export: Export) -> np.ndarray:
    if export.in_clip_pixels:
        return points
    size = np.array(frame.image.shape[1::-1], float)
    area = np.array(export.screen or size, float)
    if export.coordinates == "normalised":
        points = points * (area / 2 if export.origin == "centre" else area)
    if export.origin != "top_left":
        points = points * (1, -1) + area * ((0.5, 0.5) if export.origin == "centre" else (0, 1))
    if not export.screen or export.fit == "stretch":
        return points * (size / area)
    undo = undo_letterbox if export.fit == "letterbox" else undo_centring
    return undo(points, area, size * (frame.pixel_aspect, 1)) * size


def _merge(samples: pd.DataFrame, period: float) -> pd.DataFrame:
    """The median stays on a target even if a saccade was not marked."""
    if (samples["end"] - samples["start"]).median() >= period:
        return samples[samples["fixated"]]
    # A tracker's other sensors add rows without gaze, which must not cut a fixation in two.
    tracked = samples.dropna().sort_values(["subject", "start"])
    return merge_by_frame(tracked, period, robust=True)
