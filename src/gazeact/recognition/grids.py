"""The networks' outputs on the thesis's grid, read for some clips."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips


def read_grids(
    actions: Sequence[Path], saliency: Sequence[Path], clips: Iterable[str]
) -> tuple[np.ndarray, np.ndarray]:
    """(clips, frames, rows, columns, classes) class probabilities, and each cell's saliency."""
    with open_clips(actions, "grid") as classes, open_clips(saliency, "grid") as salient:
        pairs = [(classes[clip][:], salient[clip][..., 1]) for clip in clips]
    features, saliencies = map(np.stack, zip(*pairs, strict=True))
    return features, saliencies
