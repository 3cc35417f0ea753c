"""Saliency maps in HDF5, a data set for each input, named so that pysaliency finds them."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import h5py
import numpy as np

from gazeact.clipstore import COMPRESSED, write_frames
from gazeact.errors import InputError


def write_maps(file: h5py.File, name: str, maps: Iterable[np.ndarray], still: bool) -> None:
    """Store a still's one map as (H, W), or stream a video's as (T, H, W)."""
    if still:
        (only,) = maps
        file.create_dataset(name, data=only, chunks=only.shape, **COMPRESSED)
    else:
        write_frames(file, name, maps, **COMPRESSED)


def map_names(paths: Sequence[Path]) -> list[str]:
    """The file names or, if any two are alike, every path from the folder that holds them all.

    pysaliency drops the same number of leading folders from every path, so the two forms cannot
    be mixed, and it finds bare file names only among files that lie equally deep.
    """
    full = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100, a link keeps its name
    counts = Counter(full)
    for given, path in zip(paths, full, strict=True):
        if counts[path] > 1:
            raise InputError(f"{given}: is given more than once")
    names = [path.name for path in full]
    if len(set(names)) == len(names):
        return names
    common = os.path.commonpath(full)
    return [path.relative_to(common).as_posix() for path in full]
