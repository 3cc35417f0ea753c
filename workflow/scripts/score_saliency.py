"""Score a network, the centre prior or the observers' agreement on each clip."""

from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.clipstore import open_clips
from gazeact.footage import open_footage
from gazeact.gaze.points import positions
from gazeact.labels import Labels
from gazeact.progress import progress
from gazeact.saliency.centre import CentrePrior
from gazeact.saliency.evaluation import METRICS, Truth
from gazeact.saliency.strided import StridedMaps
from gazeact.seeds import at_most, generator
from gazeact.tablestore import write_tables

POOLED = 200  # positions from each clip, for the centre prior and for shuffled AUC


def main(
    method: str,
    labels: Path,
    frames: list[Path],
    points: list[Path],
    maps: list[Path],
    sigma: float,
    frames_per_clip: int,
    smoothing: float,
    split: str,
    seed: int,
    settings: dict,
    output: Path,
) -> None:
    table, rows = Labels.load(labels), []
    with (
        open_footage(frames) as footage,
        open_clips(points, "points") as gaze,
        open_clips(maps, "maps") as stored,
    ):
        pool = {
            name: positions(
                at_most(POOLED, gaze[name][:], generator(seed, "pool", name)), clip.geometry.working
            )
            for name, clip in footage.items()
        }
        prior = CentrePrior.fit(np.concatenate([pool[name] for name in table.train.clips]))
        for name in progress((table.test if split else table).clips.tolist(), f"scoring {method}"):
            clip, rng = footage[name], generator(seed, "saliency scores", name)
            elsewhere = np.concatenate([each for other, each in pool.items() if other != name])
            blur = sigma * clip.geometry.scale[1]
            truth = Truth(
                gaze[name][:],
                clip.geometry.working,
                blur,
                at_most(10 * POOLED, elsewhere, rng),
                frames_per_clip,
            )
            if method == "human":
                scores = truth.agreement(rng)
            else:
                model = StridedMaps.stored(stored[name], smoothing * blur) if maps else prior
                scores = truth.score(model, clip.frames)
            rows.append({"clip": name, **scores})
    scored = pd.DataFrame(rows, columns=["clip", *METRICS])
    write_tables(output, "saliency scores", settings, scores=scored)
