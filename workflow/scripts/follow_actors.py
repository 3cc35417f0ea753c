"""The recommended model's boxes: the actor's track through all key frames, at some of them."""

from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.config.thesis import LatentSvm
from gazeact.labels import Labels
from gazeact.recognition.predictions import read_predictions, write_predictions
from gazeact.recognition.tracks import salient_track


def main(
    labels: Path,
    summaries: list[Path],
    predictions: Path,
    boxes: LatentSvm,
    settings: dict,
    output: Path,
) -> None:
    test, scores = Labels.load(labels).test, read_predictions(predictions)["scores"]
    with open_clips(summaries, "summaries") as stored:
        clips = [stored[name] for name in test.clips]
        frames = np.stack([clip["frames"][:] for clip in clips])
        tracks = [
            salient_track(clip["actor"], *boxes.sizes, boxes.smoothness)[clip["rows"][:]]
            for clip in clips
        ]
    by_class = np.stack([tracks] * len(test.classes), axis=1)
    write_predictions(output, settings, test, scores=scores, boxes=by_class, frames=frames)
