"""The thesis's SVM with latent boxes and a saliency cost (§4.2.1)."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from gazeact.recognition.boxes import BoxSpace
from gazeact.recognition.solvers import products, signed_rows, solve_by_sgd, solve_exactly


@dataclass
class SaliencySvm:
    """One classifier a class, each choosing boxes by its response plus λ times their saliency.

    With `lam` infinite the boxes stay at the most salient places. With one iteration the weights
    are the initial ones of figure 29.
    """

    c: float
    lam: float
    iterations: int = 10
    solver: str = "exact"
    seed: int = 0
    weights: np.ndarray = field(init=False, repr=False)  # (classes, values + 1), the bias last

    def fit(self, space: BoxSpace, targets: np.ndarray) -> Self:
        """Train on clips with (clips, classes) boolean targets."""
        self.weights = np.stack([self._fit_class(space, np.where(t, 1, -1)) for t in targets.T])
        return self

    def predict(self, space: BoxSpace) -> tuple[np.ndarray, np.ndarray]:
        """(clips, classes) scores, and the (clips, classes, slots) boxes that gave them."""
        boxes = [self._infer(space, weights) for weights in self.weights]
        scores = [
            products(space.represent(b), w[:-1]) + w[-1]
            for b, w in zip(boxes, self.weights, strict=True)
        ]
        return np.stack(scores, axis=1), np.stack(boxes, axis=1)

    def _fit_class(self, space: BoxSpace, labels: np.ndarray) -> np.ndarray:
        """Steps 1 to 4: alternate between the weights and the boxes."""
        boxes = space.most_salient()
        weights = self._solve(signed_rows(space.represent(boxes), labels))
        for _ in range(0 if math.isinf(self.lam) else self.iterations - 1):
            found, _ = space.search(space.responses(weights[:-1]), labels, self.lam)
            if np.array_equal(found, boxes):
                break
            boxes = found
            weights = self._solve(signed_rows(space.represent(boxes), labels))
        return weights

    def _solve(self, rows: np.ndarray) -> np.ndarray:
        if self.solver == "sgd":
            return solve_by_sgd(rows, self.c, np.random.default_rng(self.seed))
        return solve_exactly(rows, self.c)

    def _infer(self, space: BoxSpace, weights: np.ndarray) -> np.ndarray:
        """Eq. 46: the best boxes over both labels."""
        if math.isinf(self.lam):
            return space.most_salient()
        responses, bias = space.responses(weights[:-1]), weights[-1]
        ones = np.ones(len(responses))
        positive, for_it = space.search(responses, ones, self.lam)
        negative, against = space.search(responses, -ones, self.lam)
        return np.where((for_it + bias >= against - bias)[:, None], positive, negative)
