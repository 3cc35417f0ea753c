"""Trajectories drawn on frames of the test clips that have the most."""

from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.drawing import draw_trajectories, save_picture
from gazeact.descriptors.source import Source


def main(source: Dataset, descriptors: list[Path], shrink: float, count: int, output: Path) -> None:
    videos = {clip.name: Source(clip.path, shrink=shrink) for clip in read_clips(source)}
    with open_clips(descriptors, "descriptor batch") as clips:
        names = sorted(clips, key=lambda name: -len(clips[name]["info"]))[:count]
        rows = [draw_trajectories(videos[name].images(), clips[name]) for name in names]
    save_picture(np.vstack(rows), output)
