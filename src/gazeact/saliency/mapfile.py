"""Saliency maps in HDF5, a data set for each input, named so that pysaliency finds them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import cv2
import h5py
import numpy as np
import torch

from gazeact.chunks import deflate
from gazeact.clipstore import COMPRESSED
from gazeact.errors import InputError
from gazeact.parallel import Workers


def write_maps(
    file: h5py.File,
    name: str,
    maps: Iterable[np.ndarray],
    still: bool,
    size: tuple[int, int] | None = None,
    workers: Workers | None = None,
) -> None:
    """Store a still's one map as float32 (H, W), or stream a video's as float16 (T, H, W).

    Each map is first resized bilinearly to `size`, a width and a height, if that is given.
    """
    if still:
        (only,) = maps
        data = _resized(only, size)
        file.create_dataset(name, data=data, chunks=data.shape, **COMPRESSED)
        return
    rest = iter(maps)
    first = next(rest)
    shape = size[::-1] if size else first.shape
    stored = file.create_dataset(
        name, (0, *shape), np.float16, maxshape=(None, *shape), chunks=(1, *shape), **COMPRESSED
    )

    def pack(values: np.ndarray) -> bytes:
        values = _resized(values, size)
        if values.shape != shape:  # HDF5 does not check a direct write
            raise ValueError(f"{name}: a map of shape {values.shape} among maps of {shape}")
        halves = torch.tensor(values.ravel()).half()  # numpy's cast is slow near zero
        return deflate(halves.numpy(), shuffle=True)

    for index, chunk in enumerate((workers or Workers()).map(pack, chain([first], rest))):
        stored.resize(index + 1, axis=0)
        stored.id.write_direct_chunk((index, 0, 0), chunk)


def stored_maps(dataset: h5py.Dataset) -> Iterator[np.ndarray]:
    """The maps that `write_maps` stored, one at a time, as float32."""
    for values in [dataset[:]] if dataset.ndim == 2 else dataset:
        yield values.astype(np.float32, copy=False)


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


def _resized(values: np.ndarray, size: tuple[int, int] | None) -> np.ndarray:
    values = np.asarray(values, np.float32)
    return cv2.resize(values, size, interpolation=cv2.INTER_LINEAR) if size else values
