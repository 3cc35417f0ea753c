"""Folds of the training clips."""

import numpy as np

from gazeact.labels import Labels
from gazeact.seeds import generator


def assign_folds(labels: Labels, count: int, rng: np.random.Generator) -> np.ndarray:
    """A fold for each clip. Groups stay together, and each class is dealt out in turn."""
    _, first, group = np.unique(labels.groups, return_index=True, return_inverse=True)
    order = np.lexsort([rng.random(len(first)), labels.targets[first].argmax(axis=1)])
    return np.argsort(order)[group] % count


def svm_folds(labels: Labels, count: int, seed: int) -> np.ndarray:
    """The folds that choose λ and C, which are also those that networks are trained without."""
    return assign_folds(labels, count, generator(seed, "folds"))
