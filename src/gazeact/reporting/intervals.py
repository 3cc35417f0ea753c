"""Bootstrap intervals over test clips."""

from collections.abc import Callable, Sequence

import numpy as np

from gazeact.config.thesis import Intervals
from gazeact.recognition.scores import mean_average_precisions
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
    values = [
        statistic(*(array[draw] for array in arrays)) for draw in _draws(count, intervals, seed)
    ]
    return _summary(statistic(*arrays), np.array(values), count, intervals)


def estimate_map(
    scores: np.ndarray, targets: np.ndarray, eleven_point: bool, intervals: Intervals, seed: int
) -> dict[str, float]:
    """`estimate` for mAP, with all resamples at once."""
    count = len(scores)
    draws = [np.arange(count), *_draws(count, intervals, seed)]
    counts = np.array([np.bincount(draw, minlength=count) for draw in draws])
    values = mean_average_precisions(scores, targets, counts, eleven_point)
    return _summary(values[0], values[1:], count, intervals)


def _draws(count: int, intervals: Intervals, seed: int) -> np.ndarray:
    return generator(seed, "bootstrap").integers(count, size=(intervals.resamples, count))


def _summary(
    value: float, resampled: np.ndarray, count: int, intervals: Intervals
) -> dict[str, float]:
    tail = (1 - intervals.confidence) / 2
    low, high = np.nanquantile(resampled, [tail, 1 - tail])
    return {"value": value, "ci_low": low, "ci_high": high, "n_test": count}
