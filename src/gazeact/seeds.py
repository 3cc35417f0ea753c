"""Random numbers that depend on the seed and on what they are for, and on nothing else."""

import hashlib

import numpy as np


def generator(seed: int, *purpose: str) -> np.random.Generator:
    """A stream of its own for each purpose, so that adding a clip changes no other clip's draws."""
    digest = hashlib.sha256("\0".join(purpose).encode()).digest()
    return np.random.default_rng([seed, int.from_bytes(digest[:8])])


def at_most(count: int, rows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A random subset of `rows`, in their order."""
    return rows[np.sort(rng.permutation(len(rows))[:count])]
