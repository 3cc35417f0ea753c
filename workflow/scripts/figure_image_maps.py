"""Figure 23: test images beside the most salient fifth of the gaze map and of each model's."""

from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.footage import open_footage
from gazeact.gaze.points import cell_centres
from gazeact.reporting.pictures import show
from gazeact.reporting.plots import drawing
from gazeact.saliency.human import HumanGaze
from gazeact.saliency.interface import Saliency
from gazeact.saliency.strided import StridedMaps


def main(
    dataset: str,
    frames: list[Path],
    points: list[Path],
    maps: list[Path],
    sigma: float,
    smoothing: float,
    count: int,
    output: Path,
) -> None:
    with ExitStack() as stack:
        images = stack.enter_context(open_footage(frames))
        gaze = stack.enter_context(open_clips(points, "points"))
        stored = {
            method: stack.enter_context(open_clips(list(paths), "maps"))
            for method, paths in groupby(sorted(maps), lambda path: path.parent.name)
        }
        shown = np.array(list(images))[cell_centres(len(images), min(count, len(images)))]
        title, size = f"The most salient 20% of images of {dataset}", (10, 0.3 + 1.6 * len(shown))
        grid = stack.enter_context(drawing(output, title, size)).subplots(
            len(shown), 2 + len(stored), squeeze=False
        )
        for name, row in zip(shown, grid, strict=True):
            image, blur = images[name].frames[0], sigma * images[name].geometry.scale[1]
            models: dict[str, Saliency] = {"gaze": HumanGaze(gaze[name][:], blur)}
            models |= {k: StridedMaps.stored(v[name], smoothing * blur) for k, v in stored.items()}
            show(row[0], image, name[:28])
            for axes, (method, model) in zip(row[1:], models.items(), strict=True):
                saliency = next(model.maps([image]))
                salient = saliency > np.quantile(saliency, 0.8)
                show(axes, np.where(salient[..., None], image, image // 5), method)
