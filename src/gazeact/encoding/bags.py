"""Bags of words, and the kernels between clips."""

from collections.abc import Sequence

import h5py
import numpy as np

from gazeact.encoding.chi2 import chi2_distances


def votes(clip: h5py.Group) -> np.ndarray:
    """The weight of each stored descriptor: 1, unless its `info` has one."""
    columns = list(clip["info"].attrs["columns"])
    if "weight" in columns:
        return clip["info"][:, columns.index("weight")]
    return np.ones(len(clip["info"]), np.float32)


def histograms(words: np.ndarray, weights: np.ndarray, size: int) -> list[np.ndarray]:
    """An L1-normalised histogram for each column of words. With no rows they are zero."""
    shares = weights / (weights.sum(dtype=float) or 1)
    return [np.bincount(column, shares, size).astype(np.float32) for column in words.T]


def compare(features: Sequence[Sequence[np.ndarray]], encoder: str) -> np.ndarray:
    """(channels, clips, clips): χ² distances of histograms, or products of Fisher vectors.

    Either adds up over concatenated features.
    """
    channels = map(np.stack, zip(*features, strict=True))
    between = [chi2_distances(rows) if encoder == "words" else rows @ rows.T for rows in channels]
    return np.array(between, np.float32)


def kernel(comparisons: np.ndarray, train: np.ndarray, encoder: str) -> np.ndarray:
    """For words, exp(−mean of each channel's distance over its mean between training clips)."""
    if encoder != "words":
        return comparisons.mean(axis=0, dtype=float)
    pairs = max(train.sum() * (train.sum() - 1), 1)
    means = [each[np.ix_(train, train)].sum(dtype=float) / pairs or 1 for each in comparisons]
    return np.exp(-np.average(comparisons / np.reshape(means, (-1, 1, 1)), axis=0))
