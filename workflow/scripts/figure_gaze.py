"""Figure 5: the mean gaze map of a data set."""

from pathlib import Path

import cv2
import numpy as np

from gazeact.clipstore import open_clips
from gazeact.footage import open_footage
from gazeact.gaze.points import positions
from gazeact.reporting.pictures import show
from gazeact.reporting.plots import drawing

WIDTH, HEIGHT, BLUR = 160, 90, 3


def main(dataset: str, frames: list[Path], points: list[Path], output: Path) -> None:
    counts = np.zeros((HEIGHT, WIDTH))
    with open_footage(frames) as footage, open_clips(points, "points") as gaze:
        for name, clip in footage.items():
            x, y = positions(gaze[name][:], clip.geometry.working).T
            counts += np.histogram2d(y, x, counts.shape, [(0, 1), (0, 1)])[0] / max(len(x), 1)
    density = cv2.GaussianBlur(counts, (0, 0), BLUR)
    with drawing(output, f"Mean gaze on {dataset}", (5, 3.2)) as figure:
        show(figure.subplots(), density / density.max(), cmap="inferno")
