"""A linear SVM on pooled energies, and the pooling learnt by the SVM's own objective (§3.2)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.svm import LinearSVC

from gazeact.config.images import PatchSvm
from gazeact.subspaces import EPSILON, GROW, SHRINK

FIRST_STEP = 0.1  # the length of the first move of the pooling matrix


@dataclass(frozen=True)
class PooledSvm:
    """wᵀ√(πe) + b for energies e. Labels are ±1."""

    pooling: np.ndarray  # π: (units, filters), with rows of unit length
    weights: np.ndarray
    bias: float
    c: float

    @classmethod
    def fit(cls, pooling: np.ndarray, energies: np.ndarray, labels: np.ndarray, c: float) -> Self:
        """Step S2: the best weights and bias for this pooling."""
        svm = _liblinear(c).fit(pool(pooling, energies), labels)
        return cls(pooling, svm.coef_[0].astype(pooling.dtype), float(svm.intercept_[0]), c)

    def scores(self, energies: np.ndarray) -> np.ndarray:
        """One for each row of energies."""
        return pool(self.pooling, energies) @ self.weights + self.bias

    def objective(self, energies: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray]:
        """Eq. 7, and its gradient with respect to π, which eq. 11 misprints."""
        features = pool(self.pooling, energies)
        hinge = (1 - labels * (features @ self.weights + self.bias)).clip(min=0)
        size = self.weights @ self.weights + self.bias**2
        pull = (-self.c * labels * hinge).astype(features.dtype)
        gradient = self.weights[:, None] * ((pull[:, None] / features).T @ energies)
        return float(size / 2 + self.c * np.sum(hinge**2, dtype=float)), gradient

    def descend(
        self, near: np.ndarray, energies: np.ndarray, labels: np.ndarray, steps: int
    ) -> Self:
        """Step S3: move π within the neighbourhoods `near`, keeping the moves that pay."""
        best, step = self, FIRST_STEP
        cost, gradient = best.objective(energies, labels)
        for _ in range(steps):
            direction = gradient * near
            direction /= np.linalg.norm(direction) or 1
            trial = replace(best, pooling=constrain(best.pooling - step * direction, near))
            trial_cost, trial_gradient = trial.objective(energies, labels)
            if trial_cost < cost:
                best, cost, gradient, step = trial, trial_cost, trial_gradient, step * GROW
            else:
                step *= SHRINK
        return best


def pool(pooling: np.ndarray, energies: np.ndarray) -> np.ndarray:
    """The features of eq. 3."""
    return np.sqrt(energies @ pooling.T + EPSILON)


def constrain(pooling: np.ndarray, near: np.ndarray) -> np.ndarray:
    """Substeps 2 to 4: no negative weight, none outside the neighbourhood, rows of unit length."""
    kept = (pooling - pooling.min(axis=1, keepdims=True).clip(max=0)) * near
    return kept / np.linalg.norm(kept, axis=1, keepdims=True)


def learn_pooling(
    near: np.ndarray, energies: np.ndarray, labels: np.ndarray, settings: PatchSvm
) -> tuple[PooledSvm, PooledSvm, list[float]]:
    """The SVM on fixed pooling, that on learnt pooling, and the objective after each step.

    C is chosen on folds of consecutive rows, which keeps the patches of an image together.
    """
    pooling, labels = constrain(near, near), labels.astype(energies.dtype)
    search = GridSearchCV(
        _liblinear(1), {"C": settings.cs}, scoring="roc_auc", cv=KFold(settings.folds), refit=False
    )
    c = search.fit(pool(pooling, energies), labels).best_params_["C"]
    steps = [PooledSvm.fit(pooling, energies, labels, c)]
    for _ in range(settings.alternations):
        steps.append(steps[-1].descend(near, energies, labels, settings.steps))
        steps.append(PooledSvm.fit(steps[-1].pooling, energies, labels, c))
    return steps[0], steps[-1], [step.objective(energies, labels)[0] for step in steps]


def _liblinear(c: float) -> LinearSVC:
    """Eq. 5: the squared hinge, with the bias regularised."""
    return LinearSVC(C=c, dual=False)
