"""What a job asks of a cluster: measured costs, scaled by its input, and doubled on each retry."""

import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gazeact.errors import InputError
from gazeact.video import read_frames

MEMORY_MARGIN = 1.5
CUDA_MB = 3000  # for its libraries; a guess
TIME_MARGIN = 4  # for slower processors and busy file systems
LEAST_MINUTES = 5
MEASURED_EPOCHS = 30


class Cost(NamedTuple):
    """Peak MB, the MB that each unit of `Size.load` adds, and CPU seconds for each MB of input."""

    mb: float = 500
    mb_per_load: float = 0.02
    seconds_per_mb: float = 0.02


class Size(NamedTuple):
    """A job's input in MB, and what its memory grows with."""

    mb: float
    load: float


# The worst of the runs in docs/results.md and docs/benchmarks.md, by rule or script. These stream
# users' video, so their load is a frame's megapixels:
ON_VIDEO = {
    "decode": Cost(300, 100, 1),
    "describe": Cost(300, 700, 5),
    "encode_keys": Cost(600, 150, 8),
    "invariant_maps": Cost(300, 300, 3),
    "readout_maps": Cost(600, 150, 5),
    "time_pruning": Cost(400, 700, 0.02),
    "track": Cost(500, 100, 5),
    "train_isa": Cost(2500, 100, 0.3),
    "transfer_features": Cost(900, 100, 5),
}
# The load of these is the MB of their input:
ON_RESULTS = {
    "align_gaze": Cost(300, 8, 0.1),
    "bag_of_words": Cost(900, 0.02, 0.05),
    "classify": Cost(300, 4, 2),
    "codebook": Cost(1000, 0, 0.1),
    "dense_maps": Cost(600, 0, 0.3),
    "encode": Cost(500, 0.02, 0.05),
    "fit_flexible_svm": Cost(600, 1.5, 0.5),
    "fit_pooling": Cost(700, 0.5, 0.4),
    "fit_svm": Cost(450, 5, 30),
    "fit_transfer_svm": Cost(450, 3.5, 3),
    "grid": Cost(500, 0, 0.3),
    "grid_out_of_fold": Cost(500, 0, 0.3),
    "learn_tica": Cost(800, 0, 0.2),
    "map_images": Cost(700, 0, 0.6),
    "recognise": Cost(300, 1, 0.02),
    "sweep_lambda": Cost(450, 5, 15),
    "train": Cost(500, 0, 3),
    "train_readout": Cost(700, 0, 0.03),
    "vote_at_points": Cost(800, 0, 0.3),
}


def size_of(script: str, paths: Iterable[Path | str]) -> Size:
    """Of a job's files, less pretrained weights, whose cost is fixed."""
    sizes = {p: p.stat().st_size / 1e6 for p in map(Path, paths) if "pretrained" not in p.parts}
    total = sum(sizes.values())
    if script in ON_VIDEO and sizes:
        return Size(total, _megapixels(max(sizes, key=sizes.__getitem__)))
    return Size(total, total)


def memory_mb(script: str, size: Size, attempt: int, on_gpu: bool = False) -> int:
    """In steps of 100."""
    cost = (ON_VIDEO | ON_RESULTS).get(script, Cost())
    need = (cost.mb + cost.mb_per_load * size.load) * MEMORY_MARGIN + CUDA_MB * on_gpu
    return 100 * math.ceil(need / 100) * 2 ** (attempt - 1)


def minutes(script: str, size: Size, attempt: int, epochs: int = MEASURED_EPOCHS) -> int:
    """At least `LEAST_MINUTES`."""
    seconds = (ON_VIDEO | ON_RESULTS).get(script, Cost()).seconds_per_mb * size.mb
    need = LEAST_MINUTES + TIME_MARGIN * seconds * epochs / MEASURED_EPOCHS / 60
    return math.ceil(need) * 2 ** (attempt - 1)


@cache
def _megapixels(video: Path) -> float:
    try:
        return next(read_frames(video)).image[..., 0].size / 1e6
    except InputError:  # which the data check reports
        return 0
