"""Figure 1: one frame, with the descriptors that each mask keeps near it."""

from itertools import islice
from pathlib import Path

import numpy as np

from gazeact.clipstore import open_clips
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.source import Source
from gazeact.encoding.masks import UNPRUNED, read_centres, survivors
from gazeact.reporting.pictures import show
from gazeact.reporting.plots import drawing

COVERAGE, FRAMES_AROUND, COLUMNS = 0.3, 4, 4


def main(
    dataset: str, source: Dataset, descriptors: list[Path], priorities: list[Path], output: Path
) -> None:
    with open_clips(descriptors, "descriptor batch") as clips:
        name = sorted(clips, key=lambda each: len(clips[each]["info"]))[3 * len(clips) // 4]
        centres, middle = read_centres(clips[name]), clips[name].attrs["frames"] // 2
        points: dict[str, list[Path]] = {UNPRUNED: []}
        points |= {f"{path.stem}-{COVERAGE}": [path] for path in priorities}
        kept = {p: survivors(p, own, {name: clips[name]})[name] for p, own in points.items()}
    (path,) = (clip.path for clip in read_clips(source) if clip.name == name)
    image = next(islice(Source(path).images(), middle, None))
    near, lines = np.abs(centres[:, 2] - middle) <= FRAMES_AROUND, -(-len(kept) // COLUMNS)
    with drawing(output, f"Masks on {name} of {dataset}", (12, 0.4 + 2.1 * lines)) as figure:
        for index, (point, rows) in enumerate(kept.items()):
            axes = figure.add_subplot(lines, COLUMNS, index + 1)
            show(axes, image, point)
            x, y = (centres[rows & near, :2] * image.shape[1::-1]).T
            axes.scatter(x, y, s=3, c="lime", lw=0)
