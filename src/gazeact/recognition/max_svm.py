"""The latent SVM of Felzenszwalb et al., which scores a clip by its best boxes (eq. 51)."""

import numpy as np

from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.latent_svm import SaliencySvm
from gazeact.recognition.solvers import ascend_dual, signed_rows

TOLERANCE = 0.01  # how far a negative's best boxes may pass those that were trained on
MAX_ROUNDS = 200


class MaxResponseSvm(SaliencySvm):
    """Saliency places the first boxes and has no other part, so `lam` is unused.

    With the positives' boxes fixed, eq. 51 is convex. It is solved by adding each negative's best
    boxes as a constraint until none is violated, whatever `solver` says.
    """

    def _fit_class(self, space: BoxSpace, labels: np.ndarray) -> np.ndarray:
        rows = signed_rows(space.represent(space.most_salient()), labels)
        clip, duals = np.arange(len(labels)), np.zeros(len(labels))  # of each row
        for _ in range(self.iterations):
            for _ in range(MAX_ROUNDS):
                starts = np.searchsorted(clip, np.arange(len(labels) + 1))
                ascend_dual(rows @ rows.T, starts, self.c, duals, TOLERANCE / 10)
                weights = duals @ rows
                best = signed_rows(space.represent(self._infer(space, weights)), labels)
                margins = rows @ weights
                least = np.minimum.reduceat(margins, starts[:-1])
                harder = (labels < 0) & (best @ weights < least.clip(max=1) - TOLERANCE)
                if not harder.any():
                    break
                kept = (duals > 0) | (margins == least[clip])
                clip = np.concatenate([clip[kept], np.flatnonzero(harder)])
                order = np.argsort(clip, kind="stable")
                rows = np.concatenate([rows[kept], best[harder]])[order]
                clip, duals = clip[order], np.append(duals[kept], np.zeros(harder.sum()))[order]
            positive = labels[clip] > 0
            if np.array_equal(rows[positive], best[labels > 0]):
                break
            rows[positive] = best[labels > 0]
        return weights

    def _infer(self, space: BoxSpace, weights: np.ndarray) -> np.ndarray:
        """Eq. 53."""
        return space.responses(weights[:-1]).argmax(axis=2)
