"""A codebook or a Fisher encoder for each channel of a descriptor: learning, storing and use."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from gazeact.descriptors.record import Descriptors, join
from gazeact.descriptors.store import read_rows
from gazeact.encoding.fisher import FisherEncoder
from gazeact.encoding.masks import BLOCK
from gazeact.encoding.words import Codebook
from gazeact.storage import read_hdf5, write_hdf5

Vocabulary = Mapping[str, Any]  # a `Codebook` or a `FisherEncoder` for each channel


def blocks(clip: h5py.Group, kept: np.ndarray) -> Iterator[Descriptors]:
    """The marked rows of a stored clip, some at a time. There is always one block."""
    for start in range(0, len(kept) or 1, BLOCK):
        rows = slice(start, start + BLOCK)
        yield read_rows(clip, rows, kept[rows])


def sample(
    clips: Mapping[str, h5py.Group],
    kept: Mapping[str, np.ndarray],
    count: int,
    rng: np.random.Generator,
) -> Descriptors:
    """Up to `count` of the kept rows, each as likely as any other."""
    sizes = np.array([kept[name].sum() for name in clips])
    shares = rng.multivariate_hypergeometric(sizes, min(count, sizes.sum()))
    parts: list[Descriptors] = []
    for (name, clip), share in zip(clips.items(), shares, strict=True):
        drawn = np.zeros_like(kept[name])
        drawn[rng.choice(np.flatnonzero(kept[name]), share, replace=False)] = True
        parts += blocks(clip, drawn)
    return join(parts)


def assign(vocabulary: Vocabulary, part: Descriptors) -> np.ndarray:
    """(rows, channels): the nearest words."""
    words = [book.assign(part.channels[name]) for name, book in vocabulary.items()]
    return np.stack(words, axis=1).astype(np.uint16)


def assign_clip(vocabulary: Vocabulary, clip: h5py.Group, kept: np.ndarray) -> np.ndarray:
    """The nearest words of a stored clip's marked rows."""
    return np.concatenate([assign(vocabulary, part) for part in blocks(clip, kept)])


def fisher_vectors(
    vocabulary: Vocabulary, clip: h5py.Group, kept: np.ndarray, weights: np.ndarray
) -> list[np.ndarray]:
    """One for each channel, of a stored clip's marked rows and their weights."""
    totals, done = dict.fromkeys(vocabulary, 0), 0
    for part in blocks(clip, kept):
        for name, encoder in vocabulary.items():
            totals[name] += encoder.statistics(
                part.channels[name], weights[done : done + len(part)]
            )
        done += len(part)
    return [encoder.vector(totals[name]) for name, encoder in vocabulary.items()]


def save(vocabulary: Vocabulary, path: Path, settings: Mapping[str, Any]) -> None:
    """A group of arrays for each channel."""
    with write_hdf5(path, "codebook", settings) as file:
        file.attrs["channels"] = list(vocabulary)
        for name, each in vocabulary.items():
            arrays = {"words": each.words} if isinstance(each, Codebook) else vars(each)
            file.create_group(name).update(arrays)


def load(path: Path) -> Vocabulary:
    """Read what `save` wrote."""
    with read_hdf5(path, "codebook") as file:
        stored = {c: {k: v[()] for k, v in file[c].items()} for c in file.attrs["channels"]}
    return {c: (Codebook if "words" in v else FisherEncoder)(**v) for c, v in stored.items()}
