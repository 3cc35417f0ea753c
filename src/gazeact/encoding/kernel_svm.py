"""One balanced SVM a class, on one precomputed kernel or on a learnt mix of two."""

from functools import cache

import numpy as np
from scipy.optimize import brentq
from sklearn.svm import SVC

_WEIGHT_TOLERANCE = 0.005


def svm_scores(kernel: np.ndarray, train: np.ndarray, targets: np.ndarray, c: float) -> np.ndarray:
    """The (rows not in `train`, classes) decision values. Only training targets are read."""
    within, across = _split(kernel, train)
    scores = np.empty((len(across), targets.shape[1]))
    for index, labels in enumerate(targets[train].T):
        coefficients, bias = _fit(within, labels, c)
        scores[:, index] = across @ coefficients + bias
    return scores


def mkl_scores(
    first: np.ndarray, second: np.ndarray, train: np.ndarray, targets: np.ndarray, c: float
) -> tuple[np.ndarray, np.ndarray]:
    """Scores on (1 − β) first + β second, and each class's β, which minimises its dual optimum."""
    within, across = _split(first, train)
    second_within, second_across = _split(second, train)
    change = second_within - within
    scores, weights = np.empty((len(across), targets.shape[1])), np.empty(targets.shape[1])
    for index, labels in enumerate(targets[train].T):
        beta, coefficients, bias = _fit_mix(within, change, labels, c)
        scores[:, index] = ((1 - beta) * across + beta * second_across) @ coefficients + bias
        weights[index] = beta
    return scores, weights


def _split(kernel: np.ndarray, train: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The training columns of the training rows, and of the other rows."""
    columns = kernel[:, train].astype(np.float64)
    return np.ascontiguousarray(columns[train]), columns[~train]


def _fit(kernel: np.ndarray, labels: np.ndarray, c: float) -> tuple[np.ndarray, float]:
    """Every row's signed dual coefficient, and the bias."""
    coefficients = np.zeros(len(labels))
    if labels.all() or not labels.any():
        return coefficients, 1.0 if labels.any() else -1.0
    svm = SVC(C=c, kernel="precomputed", class_weight="balanced").fit(kernel, labels)
    coefficients[svm.support_] = svm.dual_coef_[0]
    return coefficients, float(svm.intercept_[0])


def _fit_mix(
    kernel: np.ndarray, change: np.ndarray, labels: np.ndarray, c: float
) -> tuple[float, np.ndarray, float]:
    """The best β for kernel + β change, and its SVM. The dual optimum is convex in β."""

    @cache
    def fit(beta: float) -> tuple[np.ndarray, float]:
        return _fit(kernel + beta * change, labels, c)

    def slope(beta: float) -> float:
        coefficients, _ = fit(beta)
        return float(-0.5 * coefficients @ change @ coefficients)

    if slope(0.0) >= 0:
        beta = 0.0
    elif slope(1.0) <= 0:
        beta = 1.0
    else:
        beta = brentq(slope, 0.0, 1.0, xtol=_WEIGHT_TOLERANCE)
    return beta, *fit(beta)
