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


def average_precision(scores: np.ndarray, relevant: np.ndarray) -> float:
    """The uninterpolated AP of one class, from 0 to 1. Tied clips are retrieved together."""
    ranked, hits = np.sort(-scores), np.sort(-scores[relevant])
    precision = np.searchsorted(hits, hits, "right") / np.searchsorted(ranked, hits, "right")
    return float(precision.mean())


def mean_average_precision(scores: np.ndarray, targets: np.ndarray) -> float:
    """The AP of each class that has clips, averaged."""
    each = [average_precision(s, t) for s, t in zip(scores.T, targets.T, strict=True) if t.any()]
    return 100 * float(np.mean(each)) if each else np.nan


METRICS: dict[str, Metric] = {
    "accuracy": accuracy,
    "mean_class_accuracy": mean_class_accuracy,
    "map": mean_average_precision,
}
