"""Time extraction and encoding with each mask applied first, on a few training clips."""

import time
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.clipstore import open_clips
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.describe import make_extractor
from gazeact.descriptors.record import Keep, empty, join
from gazeact.descriptors.source import Source
from gazeact.encoding import vocabulary
from gazeact.encoding.bags import histograms
from gazeact.encoding.masks import UNPRUNED, parse_point, survivors
from gazeact.gaze.points import cell_centres
from gazeact.parallel import Workers
from gazeact.progress import progress
from gazeact.reporting.markup import write_csv

LAST_FRAME = 99


def replay(kept: np.ndarray) -> Keep:
    """Answers that were worked out before. An extractor asks in the order that it stores."""
    answers = iter(kept)
    return lambda centres: np.fromiter(answers, bool, len(centres))


def main(
    source: Dataset,
    kind: str,
    options: dict,
    model: Path | list,
    shrink: float,
    descriptors: list[Path],
    priorities: list[Path],
    codebook: Path,
    points: list[str],
    count: int,
    output: Path,
) -> None:
    extractor, books = (
        make_extractor(kind, **({"model": model} if model else options)),
        vocabulary.load(codebook),
    )
    train = [clip for clip in read_clips(source) if clip.split == "train"]
    videos = {
        train[i].name: Source(train[i].path, end=LAST_FRAME, shrink=shrink)
        for i in cell_centres(len(train), count)
    }
    costs = {}
    with open_clips(descriptors, "descriptor batch") as clips, Workers() as workers:
        for point in progress([UNPRUNED, *points], "timing", "point"):  # the first is a warm-up
            own = [path for path in priorities if path.stem == parse_point(point)[0]]
            kept, began = (
                survivors(point, own, {name: clips[name] for name in videos}),
                time.process_time(),
            )
            for name, video in videos.items():
                found = join(
                    [empty(extractor), *video.describe(extractor, replay(kept[name]), workers)]
                )
                histograms(vocabulary.assign(books, found), np.ones(len(found)), 1)
            frames = sum(video.length for video in videos.values())
            costs[point] = kind, *parse_point(point), 1000 * (time.process_time() - began) / frames
    columns = ["descriptor", "method", "coverage", "cpu_ms_per_frame"]
    write_csv(pd.DataFrame(costs.values(), columns=columns), output)
