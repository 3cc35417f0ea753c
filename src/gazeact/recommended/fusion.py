"""One linear classifier over several channels, whose shares are chosen on training folds."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
import pandas as pd

from gazeact.config.recommended import Fusion
from gazeact.labels import Labels
from gazeact.recognition.folds import assign_folds
from gazeact.recognition.scores import mean_average_precision

Vectors = Mapping[str, np.ndarray]  # (clips, values) for each channel
UNSCALED = ("motion",)  # a Fisher vector's values are on one scale already


@dataclass(frozen=True)
class FusedClassifier:
    """Ridge regression to each class, on channels that are standardised and of unit length."""

    arrays: dict[str, np.ndarray]  # `bias`, and each channel's `centre`, `scale` and `weights`

    @classmethod
    def fit(
        cls, vectors: Vectors, labels: Labels, settings: Fusion, rng: np.random.Generator
    ) -> tuple[Self, pd.DataFrame]:
        """The best classifier, and each candidate's mAP on folds, which ties less than accuracy."""
        arrays: dict[str, np.ndarray] = {}
        for name, rows in vectors.items():
            spread = np.ones_like(rows[0]) if name in UNSCALED else rows.std(axis=0) + 1e-6
            arrays |= {f"{name}.centre": rows.mean(axis=0), f"{name}.scale": spread}
        units = cls(arrays)._units(vectors)
        kernels = np.array([rows @ rows.T for rows in units.values()], float)
        folds = [assign_folds(labels, settings.folds, rng) for _ in range(settings.repeats)]

        def validate(shares: np.ndarray, ridge: float) -> list[np.ndarray]:
            kernel = np.tensordot(shares, kernels, 1)
            return [_held_out(kernel, labels.targets, fold, ridge) for fold in folds]

        mixes = product(settings.gist, [1.0], settings.motion)
        candidates = [(np.divide(mix, sum(mix)), r) for mix in mixes for r in settings.ridges]
        scores = [
            np.mean([mean_average_precision(s, labels.targets) for s in validate(*candidate)])
            for candidate in candidates
        ]
        shares, ridge = candidates[int(np.argmax(scores))]
        duals = _duals(np.tensordot(shares, kernels, 1), labels.targets, ridge)
        for (name, rows), share in zip(units.items(), shares, strict=True):
            arrays[f"{name}.weights"] = (share * rows.T @ duals).astype(np.float32)
        arrays["bias"] = np.zeros(len(labels.classes))
        if labels.multi_label:
            arrays["bias"] = -_midpoints(np.mean(validate(shares, ridge), axis=0), labels.targets)
        trials = [(*mix, r, score) for (mix, r), score in zip(candidates, scores, strict=True)]
        return cls(arrays), pd.DataFrame(trials, columns=[*vectors, "ridge", "map"])

    def scores(self, vectors: Vectors) -> np.ndarray:
        """(clips, classes). Where a clip can have any number of labels, 0 is the threshold."""
        parts = (rows @ self.arrays[f"{k}.weights"] for k, rows in self._units(vectors).items())
        return sum(parts, self.arrays["bias"])

    def _units(self, vectors: Vectors) -> dict[str, np.ndarray]:
        units = {}
        for name, rows in vectors.items():
            present = rows.any(axis=1, keepdims=True)  # a clip with no trajectory has no motion
            rows = present * (rows - self.arrays[f"{name}.centre"]) / self.arrays[f"{name}.scale"]
            units[name] = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-6)
        return units


def _duals(kernel: np.ndarray, targets: np.ndarray, ridge: float) -> np.ndarray:
    """Targets are standardised, so that a rare class is not outvoted."""
    standard = (targets - targets.mean(axis=0)) / (targets.std(axis=0) + 1e-9)
    return np.linalg.solve(kernel + ridge * np.eye(len(kernel)), standard)


def _held_out(
    kernel: np.ndarray, targets: np.ndarray, fold: np.ndarray, ridge: float
) -> np.ndarray:
    scores = np.empty(targets.shape)
    for held in fold == np.unique(fold)[:, None]:
        duals = _duals(kernel[np.ix_(~held, ~held)], targets[~held], ridge)
        scores[held] = kernel[np.ix_(held, ~held)] @ duals
    return scores


def _midpoints(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Halfway between the mean score of each class's clips and that of the others."""
    means = [
        (scores * own).sum(axis=0) / own.sum(axis=0).clip(min=1) for own in (targets, ~targets)
    ]
    return np.mean(means, axis=0)
