"""HDF5 files that hold one array for each clip of a batch."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import h5py
import numpy as np

from gazeact.storage import read_hdf5

COMPRESSED = {"compression": "gzip", "compression_opts": 1, "shuffle": True}


def key(clip: str) -> str:
    """The clip's name inside a file. HDF5 would read a slash as a path, and `.` as the root."""
    return "%2E" if clip == "." else quote(clip, safe=" ", errors="surrogateescape")


def write_frames(
    group: h5py.Group, name: str, frames: Iterable[np.ndarray], **options: Any
) -> h5py.Dataset:
    """Stream one or more arrays of one shape into a data set that is chunked by frame."""
    rest = iter(frames)
    first = next(rest)
    stored = group.create_dataset(
        name,
        (0, *first.shape),
        first.dtype,
        maxshape=(None, *first.shape),
        chunks=(1, *first.shape),
        **options,
    )
    for index, frame in enumerate(chain([first], rest)):
        stored.resize(index + 1, axis=0)
        stored[index] = frame
    return stored


@contextmanager
def open_clips(paths: Iterable[Path], kind: str) -> Iterator[dict[str, Any]]:
    """Each clip's entry in the files of some batches, by name. Nothing is read until used."""
    with ExitStack() as stack:
        files = [stack.enter_context(read_hdf5(path, kind)) for path in paths]
        entries = {
            unquote(name, errors="surrogateescape"): entry
            for file in files
            for name, entry in file.items()
        }
        yield dict(sorted(entries.items()))
