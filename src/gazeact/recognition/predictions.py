"""One method's answers for the test clips."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from gazeact.labels import Labels
from gazeact.storage import read_hdf5, write_hdf5


def write_predictions(
    path: Path, settings: Mapping[str, Any], test: Labels, **arrays: np.ndarray
) -> None:
    """Store `scores` (clips, classes), and any other arrays, with the clips' and classes' names."""
    with write_hdf5(path, "predictions", settings) as file:
        file.update(arrays, clips=test.clips.tolist(), classes=test.classes)


def read_predictions(path: Path) -> dict[str, np.ndarray]:
    """The stored arrays."""
    with read_hdf5(path, "predictions") as file:
        return {name: array[:] for name, array in file.items()}
