"""The networks' outputs on the thesis's grid, read for some clips."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips


def read_grids(
    actions: Sequence[Path], saliency: Sequence[Path], clips: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """(clips, frames, rows, columns, classes) probabilities, and each cell's saliency or else 0."""
    with open_clips(actions, "grid") as classes, open_clips(saliency, "grid") as salient:
        features = np.stack([classes[clip][:] for clip in clips])
        if not saliency:
            return features, np.zeros(features.shape[:-1])
        return features, np.stack([salient[clip][..., 1] for clip in clips])
