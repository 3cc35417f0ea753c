"""Whitening and (topographic) ICA of image patches, folded into one bank of filters."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from gazeact.config.images import Tica
from gazeact.subspaces import learn_filters, torus_pooling, whitening


class Bank(NamedTuple):
    """Both are (units, height, width, channels), with the lattice's units row by row."""

    filters: np.ndarray  # which respond to raw pixels
    basis: np.ndarray  # the pattern that each response stands for (figure 17)


def learn_banks(
    patches: Callable[[], Iterable[np.ndarray]], settings: Tica, rng: np.random.Generator
) -> dict[str, Bank]:
    """The `tica` bank of eq. 2, and the `ica` bank, which has no neighbourhood.

    `patches` gives the same blocks of (n, height, width, channels) patches each time.
    """
    shape = next(iter(patches())).shape[1:]
    white = whitening(map(_centred, patches()), settings.lattice**2)
    white -= white.mean(
        axis=1, keepdims=True
    )  # so the filters ignore the mean of all a patch's values
    samples = np.concatenate([_centred(block) @ white.T for block in patches()])
    unwhite, banks = np.linalg.pinv(white).T, {}
    for name, neighbourhood in (("tica", settings.neighbourhood), ("ica", 1)):
        pooling = torus_pooling(settings.lattice, neighbourhood)
        rotation = learn_filters(samples, pooling, settings.iterations, rng)
        banks[name] = Bank(*((rotation @ each).reshape(-1, *shape) for each in (white, unwhite)))
    return banks


def energies(filters: np.ndarray, patches: np.ndarray) -> np.ndarray:
    """(patches, units): the squared responses of eq. 3."""
    return (_centred(patches) @ filters.reshape(len(filters), -1).T) ** 2


def _centred(patches: np.ndarray) -> np.ndarray:
    rows = patches.reshape(len(patches), -1).astype(np.float32)
    rows -= rows.mean(axis=1, keepdims=True)
    return rows
