"""Inferred boxes in a clip's own pixels, and their overlap with annotated ones."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

SIDES = ["x", "y", "w", "h"]


def to_pixels(
    cells: np.ndarray, frames: np.ndarray, size: Sequence[int], grid: Sequence[int]
) -> pd.DataFrame:
    """One clip's (slots, 4) `SIDES` in grid cells as a table in pixels. `frames` repeat to fit."""
    boxes = pd.DataFrame(cells * np.tile(np.divide(size, grid[:2]), 2), columns=SIDES)
    boxes.insert(0, "frame", np.resize(frames, len(cells)))
    return boxes


def iou(box: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Intersection over union of one box with each of (n, 4) others."""
    low = np.maximum(box[:2], others[:, :2])
    high = np.minimum(box[:2] + box[2:], others[:, :2] + others[:, 2:])
    shared = (high - low).clip(min=0).prod(axis=1)
    return shared / (box[2:].prod() + others[:, 2:].prod(axis=1) - shared)


def overlaps(boxes: pd.DataFrame, annotated: pd.DataFrame) -> list[float]:
    """Each box's IoU with the annotated box of its frame that fits best, or NaN if it has none."""
    frames, actors = annotated["frame"].to_numpy(), annotated[SIDES].to_numpy(float)
    return [
        max(iou(box, actors[frames == frame]), default=np.nan)
        for frame, box in zip(boxes["frame"], boxes[SIDES].to_numpy(float), strict=True)
    ]
