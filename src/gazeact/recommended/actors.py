"""Where the actor is, all of them and not just the face, learnt without any annotated box."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from gazeact.config.recommended import GRID
from gazeact.pretrained.imagenet import resize
from gazeact.recommended.keys import Key
from gazeact.storage import read_hdf5

COMPONENTS = 32  # of the features on the latent SVM's grid
RIDGE = 30
TEMPERATURE, REACH, STEPS = 0.1, 2.5, 20  # of the random walk; the reach is in patches
STILLNESS = 0.05  # the weight of saliency where nothing moves
WALK_SHARE, GAIN = 1 / 3, 1.2


@dataclass(frozen=True)
class Actors:
    """What is looked at throughout a data set, as a direction in the last layer's features."""

    centre: np.ndarray  # (width,)
    direction: np.ndarray  # (width + 1,), the intercept last
    axes: np.ndarray  # (width, COMPONENTS): principal, scaled to give rows of about unit length

    @classmethod
    def fit(cls, seen: Iterable[tuple[Key, np.ndarray]]) -> Self:
        """Ridge regression of key frames' saliency densities on their patches."""
        moments = np.zeros((1, 1))
        for key, density in seen:
            patches, saliency = _last_layer(key), resize(density, key.patches.shape[1::-1]).ravel()
            rows = np.column_stack([patches, saliency / saliency.max(), np.ones_like(saliency)])
            moments = moments + rows.T @ rows
        means = moments[-1, :-1] / moments[-1, -1]
        scatter = moments[:-1, :-1] / moments[-1, -1] - np.outer(means, means)
        covariance = scatter[:-1, :-1]
        slopes = np.linalg.solve(covariance + RIDGE * np.eye(len(covariance)), scatter[:-1, -1])
        variances, axes = (each[..., -COMPONENTS:] for each in np.linalg.eigh(covariance))
        parts = means[:-1], np.append(slopes, means[-1]), axes / np.sqrt(variances.sum() or 1)
        return cls(*(part.astype(np.float32) for part in parts))

    @classmethod
    def load(cls, path: Path) -> Self:
        """From the workflow's file."""
        with read_hdf5(path, "actors") as file:
            return cls(**{name: array[:] for name, array in file.items()})

    def map(self, key: Key, density: np.ndarray) -> np.ndarray:
        """A `GRID` map from 0 to 1: moving saliency, spread over the object that it lies on."""
        patches, shape = _last_layer(key), key.patches.shape[:2]
        moving = resize(density * (key.motion[..., 1] + np.float32(STILLNESS)), shape[::-1])
        typical = ((patches - self.centre) @ self.direction[:-1] + self.direction[-1]).clip(min=0)
        both = typical ** (1 - WALK_SHARE) * _walk(patches, moving) ** WALK_SHARE
        actor = (GAIN * both / (both.max() or 1)).clip(max=1).reshape(shape)
        actor = (actor + cv2.dilate(actor, np.ones((3, 3), np.uint8))) / 2  # limbs are thin
        return cv2.resize(actor, GRID)

    def cells(self, key: Key) -> np.ndarray:
        """(rows, columns, COMPONENTS): the frame's features on the `GRID`."""
        reduced = (_last_layer(key) - self.centre) @ self.axes
        return cv2.resize(reduced.reshape(*key.patches.shape[:2], -1), GRID)


def _last_layer(key: Key) -> np.ndarray:
    return key.patches[..., -len(key.token) :].reshape(-1, len(key.token)).astype(np.float32)


def _walk(patches: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The mean value where a random walk ends that steps between near patches which look alike."""
    centred = patches - patches.mean(axis=0)
    unit = centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-6)
    steps = np.exp((unit @ unit.T - 1) / TEMPERATURE) * _nearness(values.shape)
    steps /= steps.sum(axis=1, keepdims=True)
    values = values.ravel()
    for _ in range(STEPS):
        values = steps @ values
    return values


@lru_cache(1)
def _nearness(shape: tuple[int, ...]) -> np.ndarray:
    places = np.indices(shape, np.float32).reshape(2, -1, 1)
    exponents = ((places - places.mT) ** 2).sum(axis=0) / -(2 * REACH**2)
    return np.exp(exponents) * ((exponents < 0) & (exponents > -15))  # no slow subnormal floats
