"""Let the cuboids at gaze, or at its stand-in, vote."""

import logging
from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.config.networks import Precision
from gazeact.config.thesis import Maps
from gazeact.footage import open_footage
from gazeact.inference import Classifier
from gazeact.labels import Labels
from gazeact.progress import progress
from gazeact.recognition.predictions import write_predictions
from gazeact.recognition.voting import vote
from gazeact.seeds import at_most, generator


def main(
    labels: Path,
    frames: list[Path],
    points: list[Path],
    model: Path,
    count: int,
    seed: int,
    device: str,
    precision: Precision,
    settings: dict,
    output: Path,
) -> None:
    test, scores, pointless = Labels.load(labels).test, [], []
    classifier = Classifier.load(model, device, precision)
    with open_footage(frames) as footage, open_clips(points, "points") as gaze:
        for name in progress(test.clips, "voting"):
            voters = at_most(count, gaze[name][:], generator(seed, "voters", name))
            pointless.append(not len(voters))
            if len(voters):
                scores.append(vote(classifier.at(footage[name].frames, voters)))
            else:
                logging.getLogger("gazeact").warning("%s has no points, so a grid votes", name)
                scores.append(vote(classifier.on_grid(footage[name], Maps().grid)))
    write_predictions(
        output, settings, test, scores=np.stack(scores), without_points=np.array(pointless)
    )
