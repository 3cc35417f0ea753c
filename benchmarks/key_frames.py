"""What key frames cost in accuracy: `key_frames.py MODEL ROOT`, for a `table` set of videos.

The test clips are scored at 160×90, on 16 frames each, with σ at 1/32 of the width.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from gazeact.config.datasets import Dataset
from gazeact.config.recommended import EVERY
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import read_gaze
from gazeact.footage import Geometry, Rescaler
from gazeact.gaze.align import align
from gazeact.gaze.points import cell_centres, in_frame
from gazeact.parallel import Workers
from gazeact.recommended.saliency import SaliencyModel
from gazeact.recommended.shots import moments
from gazeact.saliency import metrics
from gazeact.saliency.human import gaze_map
from gazeact.video import read_frames

SIZE, FRAMES = (160, 90), 16


def scores(maps: Iterable[np.ndarray], gaze: list[np.ndarray]) -> Iterator[dict[str, float]]:
    for small, points in zip(maps, gaze, strict=True):
        if len(points):
            saliency, blurred = cv2.resize(small, SIZE), gaze_map(points, SIZE[::-1], SIZE[0] / 32)
            at_points = {f.__name__: f(saliency, points) for f in (metrics.auc, metrics.nss)}
            yield at_points | {"cc": metrics.cc(saliency, blurred)}


def main(model: SaliencyModel, source: Dataset) -> None:
    rows = []
    for clip in (clip for clip in read_clips(source) if clip.split == "test"):
        timing = Rescaler(1)
        for frame in read_frames(clip.path):
            timing.note(frame)
        geometry = Geometry(timing.geometry.edges, timing.geometry.source, SIZE)
        points, _ = align(read_gaze(source, [clip]), geometry)
        wanted = cell_centres(geometry.length, min(FRAMES, geometry.length))
        own = (each for each in moments(read_frames(clip.path)) if each.index in wanted)
        carried = enumerate(model.stream(read_frames(clip.path), EVERY, Workers()))
        for name, maps in {
            "every frame": (model.readout.density(model.encoder.key(each)) for each in own),
            "key frames": (each for index, each in carried if index in wanted),
        }.items():
            gaze = [in_frame(points, index) for index in wanted]
            rows += [row | {"model": name, "clip": clip.name} for row in scores(maps, gaze)]
    print(pd.DataFrame(rows).groupby(["model", "clip"]).mean().groupby("model").mean().round(3))


if __name__ == "__main__":
    main(SaliencyModel.load(sys.argv[1]), Dataset(layout="table", root=Path(sys.argv[2])))
