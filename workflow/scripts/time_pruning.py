"""Time extraction and encoding with a point's mask applied first, on a few training clips."""

import time
from pathlib import Path

import numpy as np
import pandas as pd

from gazeact.clipstore import open_clips
from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.descriptors.describe import make_extractor
from gazeact.descriptors.record import Descriptors, Keep, empty, join
from gazeact.descriptors.source import Source
from gazeact.encoding import vocabulary
from gazeact.encoding.bags import histograms
from gazeact.encoding.masks import parse_point, survivors
from gazeact.gaze.points import cell_centres
from gazeact.parallel import Workers
from gazeact.reporting.markup import write_csv

LAST_FRAME = 99
REPEATS = 3  # the best counts, which leaves out compiling and most of other jobs' interference


def replay(kept: np.ndarray) -> Keep:
    """Answers that were worked out before. An extractor asks in the order that it stores."""
    answers = iter(kept)
    return lambda centres: np.fromiter(answers, bool, len(centres))


def encode(books: vocabulary.Vocabulary, found: Descriptors, encoder: str) -> None:
    """The work of `encode.py`, for descriptors in memory."""
    weights = np.ones(len(found))
    if encoder == "words":
        histograms(vocabulary.assign(books, found), weights, 1)
    else:
        for name, fisher in books.items():
            fisher.vector(fisher.statistics(found.channels[name], weights))


def main(
    source: Dataset,
    kind: str,
    point: str,
    options: dict,
    model: Path | list,
    shrink: float,
    descriptors: list[Path],
    priorities: list[Path],
    codebook: Path,
    encoder: str,
    count: int,
    output: Path,
) -> None:
    extractor = make_extractor(kind, **({"model": model} if model else options))
    books, train = vocabulary.load(codebook), [c for c in read_clips(source) if c.split == "train"]
    chosen = [train[index] for index in cell_centres(len(train), count)]
    with open_clips(descriptors, "descriptor batch") as clips:
        kept = survivors(point, priorities, {clip.name: clips[clip.name] for clip in chosen})

    def cost() -> float:
        began, frames = time.process_time(), 0
        for clip in chosen:
            video = Source(clip.path, end=LAST_FRAME, shrink=shrink)
            with Workers() as workers:
                parts = video.describe(extractor, replay(kept[clip.name]), workers)
                encode(books, join([empty(extractor), *parts]), encoder)
            frames += video.length
        return 1000 * (time.process_time() - began) / frames

    row = kind, *parse_point(point), min(cost() for _ in range(REPEATS))
    write_csv(
        pd.DataFrame([row], columns=["descriptor", "method", "coverage", "cpu_ms_per_frame"]),
        output,
    )
