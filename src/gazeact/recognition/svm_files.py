"""A fitted latent SVM, stored with its answers for the test clips."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gazeact.labels import Labels
from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.latent_svm import SaliencySvm
from gazeact.recognition.predictions import write_predictions
from gazeact.storage import write_hdf5

log = logging.getLogger(__name__)


def write_svm(
    model: SaliencySvm,
    trials: pd.DataFrame,
    space: BoxSpace,
    labels: Labels,
    settings: Mapping[str, Any],
    paths: Sequence[Path],
    **arrays: np.ndarray,
) -> None:
    """Write the predictions for the test clips' `space`, with any further arrays, and the model."""
    log.info("λ = %g, C = %g", model.lam, model.c)
    scores, boxes = model.predict(space)
    sides = space.sides(boxes)
    write_predictions(paths[0], settings, labels.test, scores=scores, boxes=sides, **arrays)
    with write_hdf5(paths[1], "svm", settings) as file:
        file.update(weights=model.weights, classes=labels.classes, trials=trials.to_records(False))
        file.attrs.update({"lambda": model.lam, "c": model.c, "box": space.settings.largest})
