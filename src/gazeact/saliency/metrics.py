"""Scores of one saliency map. Points are records with `x` and `y`; maps are (height, width)."""

import numpy as np

EPSILON = 2.2204e-16  # the regulariser of the MIT saliency benchmark's KL


def auc(saliency: np.ndarray, points: np.ndarray) -> float:
    """Area under the ROC curve, with all pixels as negatives. Ties count half."""
    return _rank(_at(saliency, points), saliency.ravel())


def shuffled_auc(saliency: np.ndarray, points: np.ndarray, others: np.ndarray) -> float:
    """The AUC with other items' fixations as negatives, which cancels a centre bias."""
    return _rank(_at(saliency, points), _at(saliency, others))


def nss(saliency: np.ndarray, points: np.ndarray) -> float:
    """Normalised scanpath saliency: the mean standard score of the map at the points."""
    return float(_at(_standard(saliency), points).mean())


def cc(saliency: np.ndarray, gaze: np.ndarray) -> float:
    """Pearson's correlation with the blurred gaze map: the thesis's NCC."""
    return float(np.mean(_standard(saliency) * _standard(gaze)))


def sim(saliency: np.ndarray, gaze: np.ndarray) -> float:
    """The intersection of the two maps as distributions."""
    return float(np.minimum(_distribution(saliency), _distribution(gaze)).sum())


def kl(saliency: np.ndarray, gaze: np.ndarray) -> float:
    """The Kullback-Leibler divergence of the map from the gaze map, in nats. Lower is better."""
    p, q = _distribution(gaze), _distribution(saliency)
    return float(np.sum(p * np.log(EPSILON + p / (q + EPSILON))))


def _at(saliency: np.ndarray, points: np.ndarray) -> np.ndarray:
    return saliency[points["y"], points["x"]]


def _rank(positives: np.ndarray, negatives: np.ndarray) -> float:
    negatives = np.sort(negatives)
    below, not_above = (np.searchsorted(negatives, positives, side) for side in ("left", "right"))
    return float(np.mean(below + not_above) / (2 * len(negatives)))


def _standard(values: np.ndarray) -> np.ndarray:
    if values.min() == values.max():
        return np.zeros(values.shape)
    centred = values - values.mean(dtype=float)
    return centred / centred.std()


def _distribution(values: np.ndarray) -> np.ndarray:
    values = values.astype(float) - min(values.min(), 0)
    total = values.sum()
    return values / total if total else np.full(values.shape, 1 / values.size)
