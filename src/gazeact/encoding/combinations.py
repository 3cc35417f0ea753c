"""A pruned representation alone, concatenated to the unpruned one, and blended by MKL (§2.4)."""

import numpy as np

from gazeact.encoding.bags import kernel
from gazeact.encoding.kernel_svm import mkl_scores, svm_scores
from gazeact.labels import Labels
from gazeact.recognition.folds import assign_folds


def classify(
    own: np.ndarray,
    unpruned: np.ndarray | None,
    train: np.ndarray,
    targets: np.ndarray,
    encoder: str,
    c: float,
) -> dict[str, np.ndarray]:
    """Each combination's scores for the clips outside `train`, from `bags.compare`'s arrays."""
    alone = kernel(own, train, encoder)
    scores = {"mask_only": svm_scores(alone, train, targets, c)}
    if unpruned is not None:
        joined = kernel(own + unpruned, train, encoder)
        scores["concatenation"] = svm_scores(joined, train, targets, c)
        scores["mkl"], _ = mkl_scores(kernel(unpruned, train, encoder), alone, train, targets, c)
    return scores


def validate(
    own: np.ndarray,
    unpruned: np.ndarray | None,
    labels: Labels,
    folds: int,
    encoder: str,
    c: float,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Each combination's out-of-fold scores for the training clips."""
    train, targets = labels.splits == "train", labels.train.targets
    own, unpruned = (
        own[:, train][..., train],
        None if unpruned is None else unpruned[:, train][..., train],
    )
    fold, scores = assign_folds(labels.train, folds, rng), dict[str, np.ndarray]()
    for held in fold == np.unique(fold)[:, None]:
        for name, values in classify(own, unpruned, ~held, targets, encoder, c).items():
            scores.setdefault(name, np.empty(targets.shape))[held] = values
    return scores
