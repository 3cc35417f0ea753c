"""The rows of table 8, with λ and C chosen by cross-validation on training clips."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from gazeact.config.thesis import LatentSvm
from gazeact.labels import Labels
from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.folds import svm_folds
from gazeact.recognition.latent_svm import SaliencySvm
from gazeact.recognition.max_svm import MaxResponseSvm
from gazeact.recognition.scores import METRICS

FIXED_LAMBDA = {"no_box": math.inf, "lambda_inf": math.inf, "lambda_0": 0.0, "latent_svm": 0.0}


def box_space(
    method: str, features: np.ndarray, saliency: np.ndarray, settings: LatentSvm
) -> BoxSpace:
    """The boxes that a method chooses from. For `no_box` that is the whole frame, unpooled."""
    rows, columns = features.shape[2:4]
    whole = LatentSvm(box=(columns, rows))
    return BoxSpace(features, saliency, whole if method == "no_box" else settings)


def select(
    method: str, space: BoxSpace, labels: Labels, settings: LatentSvm, seed: int
) -> tuple[SaliencySvm, pd.DataFrame]:
    """The method's best model, fitted on all these clips, and each candidate's validation score.

    Scores on a few clips often tie. The lower hinge loss then decides.
    """
    kind = MaxResponseSvm if method == "latent_svm" else SaliencySvm
    lambdas = settings.lambdas if method == "lambda_cv" else [FIXED_LAMBDA[method]]
    candidates = [
        kind(c, lam, settings.iterations, settings.solver, seed)
        for lam in lambdas
        for c in settings.cs
    ]
    fold = svm_folds(labels, settings.folds, seed)
    scores = np.empty((len(candidates), *labels.targets.shape))
    for held in fold == np.unique(fold)[:, None]:
        fitting, validation = space[~held], space[held]
        for model, into in zip(candidates, scores, strict=True):
            into[held], _ = replace(model).fit(fitting, labels.targets[~held]).predict(validation)
        del fitting, validation  # copies, which the next fit needs the room of

    trials = pd.DataFrame(
        {
            "lambda": [model.lam for model in candidates],
            "c": [model.c for model in candidates],
            "score": [METRICS[labels.metric](each, labels.targets) for each in scores],
            "hinge": (1 - np.where(labels.targets, scores, -scores)).clip(min=0).mean(axis=(1, 2)),
        }
    )
    best = np.lexsort([trials["hinge"], -trials["score"].round(9)])[0]
    return candidates[best].fit(space, labels.targets), trials
