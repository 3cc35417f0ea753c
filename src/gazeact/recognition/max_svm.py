"""The latent SVM of Felzenszwalb et al., which scores a clip by its best boxes (eq. 51)."""

import logging

import numpy as np

from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.latent_svm import SaliencySvm
from gazeact.recognition.solvers import ascend_dual, combination, products, signed_rows

TOLERANCE = 0.01  # how far a negative's best boxes may pass those that were trained on
MAX_ROUNDS = 200


class MaxResponseSvm(SaliencySvm):
    """Saliency places the first boxes and has no other part, so `lam` is unused.

    With the positives' boxes fixed, eq. 51 is convex. It is solved by adding each negative's best
    boxes as a constraint until none is violated, whatever `solver` says.
    """

    def _fit_class(self, space: BoxSpace, labels: np.ndarray) -> np.ndarray:
        working = _WorkingSet(signed_rows(space.represent(space.most_salient()), labels))
        for _ in range(self.iterations):
            weights, best = self._mine(space, labels, working)
            if not working.replace(labels > 0, best):
                break
        return weights

    def _mine(
        self, space: BoxSpace, labels: np.ndarray, working: "_WorkingSet"
    ) -> tuple[np.ndarray, np.ndarray]:
        """The weights once no negative has harder boxes, and the row of each clip's best boxes."""
        for _ in range(MAX_ROUNDS):
            weights = working.solve(self.c)
            best = signed_rows(space.represent(self._infer(space, weights)), labels)
            if not working.add_harder(labels < 0, best, weights):
                break
        else:
            logging.getLogger(__name__).warning("eq. 51 stopped short at C = %g", self.c)
        return weights, best

    def _infer(self, space: BoxSpace, weights: np.ndarray) -> np.ndarray:
        """Eq. 53."""
        return space.responses(weights[:-1]).argmax(axis=2)


class _WorkingSet:
    """The signed rows being trained on, sorted by clip. The rows of a clip share one hinge.

    Rows can be long, so each stays in one slot of a store and its products are computed once.
    """

    def __init__(self, rows: np.ndarray) -> None:
        self.store, self.products, self.slot = rows, products(rows, rows), np.arange(len(rows))
        self.clip, self.duals = np.arange(len(rows)), np.zeros(len(rows))

    @property
    def starts(self) -> np.ndarray:
        return np.searchsorted(self.clip, np.arange(self.clip[-1] + 2))

    @property
    def gram(self) -> np.ndarray:
        return self.products[np.ix_(self.slot, self.slot)]

    def solve(self, c: float) -> np.ndarray:
        ascend_dual(self.gram, self.starts, c, self.duals, TOLERANCE / 10)
        by_slot = np.bincount(self.slot, self.duals)
        return combination(by_slot, self.store[: len(by_slot)])

    def add_harder(self, clips: np.ndarray, best: np.ndarray, weights: np.ndarray) -> bool:
        """Add the marked clips' rows of `best` that raise their hinge, and forget idle rows."""
        margins = self.gram @ self.duals
        least = np.minimum.reduceat(margins, self.starts[:-1])
        harder = np.flatnonzero(clips & (products(best, weights) < least.clip(max=1) - TOLERANCE))
        kept = (self.duals > 0) | (margins == least[self.clip])
        at = np.searchsorted(self.clip[kept], harder)
        free = np.setdiff1d(np.arange(kept.sum() + len(harder)), self.slot[kept])[: len(harder)]
        self.slot = np.insert(self.slot[kept], at, free)
        self.duals = np.insert(self.duals[kept], at, 0)
        self.clip = np.insert(self.clip[kept], at, harder)
        self._put(free, best[harder])
        return len(harder) > 0

    def replace(self, clips: np.ndarray, best: np.ndarray) -> bool:
        """Swap the only row of each marked clip for its row of `best`. Says if any differs."""
        slots = self.slot[clips[self.clip]]
        changed = not np.array_equal(self.store[slots], best[clips])
        self._put(slots, best[clips])
        return changed

    def _put(self, slots: np.ndarray, rows: np.ndarray) -> None:
        used = self.slot.max() + 1
        if used > len(self.store):
            more = (0, used + used // 2 - len(self.store))
            self.store = np.pad(self.store, (more, (0, 0)))
            self.products = np.pad(self.products, more)
        self.store[slots] = rows
        new = products(rows, self.store[:used])
        self.products[slots, :used], self.products[:used, slots] = new, new.T
