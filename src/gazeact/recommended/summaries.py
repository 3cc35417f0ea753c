"""What the classifiers need of each clip, from its stored key frames and trajectories."""

from collections.abc import Sequence
from pathlib import Path

import h5py
import numpy as np

from gazeact.clipstore import open_clips
from gazeact.config.recommended import WEIGHTINGS
from gazeact.encoding.vocabulary import Vocabulary, blocks
from gazeact.gaze.points import cell_centres
from gazeact.recommended.actors import Actors
from gazeact.recommended.keys import read_keys
from gazeact.recommended.pooling import Pool
from gazeact.recommended.readout import Readout


def summarise(
    keys: h5py.Group,
    tracks: h5py.Group,
    readout: Readout,
    actors: Actors,
    vocabulary: Vocabulary,
    frames: int,
) -> dict[str, np.ndarray]:
    """Each weighting's vectors, each key frame's `actor` map, and the `cells` of `frames` keys."""
    pools = {weighting: Pool(weighting, vocabulary) for weighting in WEIGHTINGS.values()}
    rows, maps, cells = cell_centres(len(keys["frame"]), frames), [], []
    for row, key in enumerate(read_keys(keys)):
        density = readout.density(key)
        maps.append(actors.map(key, density))
        cells += [actors.cells(key) for _ in rows[rows == row]]
        for pool in pools.values():
            pool.add_key(key, density)
    for part in blocks(tracks, np.ones(len(tracks["info"]), bool)):
        for pool in pools.values():
            pool.add_tracks(part)
    vectors = {f"{w}/{name}": v for w, pool in pools.items() for name, v in pool.vectors().items()}
    grid = {"cells": np.stack(cells), "rows": rows, "frames": keys["frame"][:][rows]}
    return vectors | grid | {"actor": np.stack(maps), "saliency": np.stack(maps)[rows]}


def read_summaries(paths: Sequence[Path], clips: np.ndarray, name: str) -> np.ndarray:
    """One of the arrays of `summarise`, stacked for some clips."""
    with open_clips(paths, "summaries") as stored:
        return np.stack([stored[clip][name][:] for clip in clips])
