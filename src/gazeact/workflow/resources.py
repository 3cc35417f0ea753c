"""What a job asks of a cluster: measured costs, scaled by its input, and doubled on each retry."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

MEMORY_MARGIN = 1.5
TIME_MARGIN = 4  # for slower processors and busy file systems
LEAST_MINUTES = 5
MEASURED_EPOCHS = 30


class Cost(NamedTuple):
    """Peak MB, and the MB and CPU seconds that each MB of input adds."""

    mb: float = 300
    mb_per_mb: float = 0
    seconds_per_mb: float = 0.02


# The worst of the runs in docs/results.md, by script. Their input is the users' video:
ON_VIDEO = {
    "decode": Cost(600, 0, 1),
    "describe": Cost(900, 0, 5),
    "encode_keys": Cost(900, 0, 8),
    "invariant_maps": Cost(900, 0, 3),
    "readout_maps": Cost(900, 0, 5),
    "time_pruning": Cost(900, 0, 0.02),
    "track": Cost(900, 0, 5),
    "train_isa": Cost(2500, 0, 0.3),
    "transfer_features": Cost(1200, 0, 5),
}
# And here it is earlier results:
ON_RESULTS = {
    "align_gaze": Cost(600),
    "bag_of_words": Cost(500, 0.02, 0.05),
    "classify": Cost(300, 4, 2),
    "codebook": Cost(1000, 0, 0.1),
    "dense_maps": Cost(600, 0, 0.3),
    "encode": Cost(500, 0.02, 0.05),
    "find_actors": Cost(400),
    "fit_flexible_svm": Cost(500, 4, 0.5),
    "fit_pooling": Cost(700, 0.5, 0.4),
    "fit_svm": Cost(300, 5, 30),
    "grid": Cost(500, 0, 0.3),
    "grid_out_of_fold": Cost(500, 0, 0.3),
    "learn_tica": Cost(800, 0, 0.2),
    "map_images": Cost(700, 0, 0.6),
    "recognise": Cost(300, 1, 0.02),
    "summarise": Cost(500),
    "sweep_lambda": Cost(300, 5, 15),
    "train": Cost(500, 0, 3),
    "train_readout": Cost(700, 0, 0.03),
    "vote_at_points": Cost(500, 0, 0.3),
}


def megabytes(paths: Iterable[Path | str]) -> float:
    """The size of some files, less pretrained weights, whose cost is fixed."""
    return sum(p.stat().st_size for p in map(Path, paths) if "pretrained" not in p.parts) / 1e6


def memory_mb(script: str, size: float, attempt: int) -> int:
    """For a job with `size` MB of input."""
    cost = (ON_VIDEO | ON_RESULTS).get(script, Cost())
    return 100 * math.ceil(
        (cost.mb + cost.mb_per_mb * size) * MEMORY_MARGIN * 2 ** (attempt - 1) / 100
    )


def minutes(script: str, size: float, attempt: int, epochs: int = MEASURED_EPOCHS) -> int:
    """Likewise."""
    seconds = (ON_VIDEO | ON_RESULTS).get(script, Cost()).seconds_per_mb * size
    return math.ceil(LEAST_MINUTES + TIME_MARGIN * seconds * epochs / MEASURED_EPOCHS / 60) * 2 ** (
        attempt - 1
    )
