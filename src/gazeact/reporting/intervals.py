"""Bootstrap intervals over test clips."""

from collections.abc import Callable, Sequence

import numpy as np

from gazeact.config.thesis import Intervals
from gazeact.seeds import generator


def estimate(
    statistic: Callable[..., float], arrays: Sequence[np.ndarray], intervals: Intervals, seed: int
) -> dict[str, float]:
    """A statistic of arrays with a row for each clip, and its percentile interval.

    Every method of a table meets the same resamples.
    """
    count = len(arrays[0])
    if not count:
        return {"value": np.nan, "ci_low": np.nan, "ci_high": np.nan, "n_test": 0}
    draws = generator(seed, "bootstrap").integers(count, size=(intervals.resamples, count))
    values = [statistic(*(array[draw] for array in arrays)) for draw in draws]
    tail = (1 - intervals.confidence) / 2
    low, high = np.nanquantile(values, [tail, 1 - tail])
    return {"value": statistic(*arrays), "ci_low": low, "ci_high": high, "n_test": count}
