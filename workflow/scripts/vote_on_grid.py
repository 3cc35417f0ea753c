"""Let the grid's cuboids vote: all of them, or the salient ones."""

import logging
from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.labels import Labels
from gazeact.recognition.predictions import write_predictions
from gazeact.recognition.voting import vote


def main(
    labels: Path,
    actions: list[Path],
    saliency: list[Path],
    threshold: float | None,
    settings: dict,
    output: Path,
) -> None:
    test, scores = Labels.load(labels).test, []
    with open_clips(actions, "grid") as classes, open_clips(saliency, "grid") as salient:
        for name in test.clips:
            counted = salient[name][..., 1] >= threshold if saliency else None
            if counted is not None and not counted.any():
                logging.getLogger("gazeact").warning("%s: nothing is salient, so all vote", name)
            scores.append(vote(classes[name][:], counted))
    write_predictions(output, settings, test, scores=np.stack(scores))
