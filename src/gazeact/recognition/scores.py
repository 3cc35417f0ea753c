"""How well (clips, classes) scores match boolean targets, in percent."""

from collections.abc import Callable

import numpy as np

Metric = Callable[[np.ndarray, np.ndarray], float]


def accuracy(scores: np.ndarray, targets: np.ndarray) -> float:
    """The share of clips whose best class is theirs."""
    return float(100 * targets[np.arange(len(scores)), scores.argmax(axis=1)].mean())


def confusion(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Rows are true classes and sum to 100. That of a class with no clip is NaN."""
    counts = targets.T @ np.eye(scores.shape[1])[scores.argmax(axis=1)]
    totals = counts.sum(axis=1, keepdims=True)
    return 100 * counts / np.where(totals, totals, np.nan)


def mean_class_accuracy(scores: np.ndarray, targets: np.ndarray) -> float:
    """The accuracy of each class that has clips, averaged."""
    return float(np.nanmean(confusion(scores, targets).diagonal()))


def average_precisions(
    scores: np.ndarray, relevant: np.ndarray, counts: np.ndarray, eleven_point: bool = False
) -> np.ndarray:
    """One class's AP from 0 to 1, for each row of `counts`, which says how often each clip occurs.

    Tied clips are retrieved together. The eleven-point variant is the mean of the best precision at
    or beyond recalls of 0, 0.1, ... 1. With no relevant clip the result is NaN.
    """
    order = np.argsort(-scores)
    ends = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    hits = (counts * relevant)[:, order].cumsum(axis=1)[:, ends]
    precision = hits / counts[:, order].cumsum(axis=1)[:, ends].clip(min=1)
    total = np.where(hits[:, -1], hits[:, -1], np.nan)
    if eleven_point:
        reached = (10 * hits >= tenths * hits[:, -1:] for tenths in range(11))
        return np.mean([(precision * each).max(axis=1) for each in reached], axis=0) + 0 * total
    return (precision * np.diff(hits, prepend=0)).sum(axis=1) / total


def mean_average_precisions(
    scores: np.ndarray, targets: np.ndarray, counts: np.ndarray, eleven_point: bool = False
) -> np.ndarray:
    """For each row of `counts`, the AP of each class that has clips, averaged."""
    pairs = zip(scores.T, targets.T, strict=True)
    each = np.ma.masked_invalid([average_precisions(s, t, counts, eleven_point) for s, t in pairs])
    return 100 * each.mean(axis=0).filled(np.nan)


def mean_average_precision(
    scores: np.ndarray, targets: np.ndarray, eleven_point: bool = False
) -> float:
    """With each clip counted once."""
    once = np.ones((1, len(scores)), int)
    return float(mean_average_precisions(scores, targets, once, eleven_point)[0])


METRICS: dict[str, Metric] = {
    "accuracy": accuracy,
    "mean_class_accuracy": mean_class_accuracy,
    "map": mean_average_precision,
}
