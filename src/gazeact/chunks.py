"""Chunks for `write_direct_chunk`, as HDF5's standard filters read them."""

import numpy as np
from isal import isal_zlib


def deflate(chunk: np.ndarray, shuffle: bool = False) -> bytes:
    """What the gzip filter, after the shuffle filter if asked, writes several times more slowly."""
    chunk = np.ascontiguousarray(chunk)
    if shuffle:
        chunk = chunk.view(np.uint8).reshape(-1, chunk.itemsize).T.copy()
    return isal_zlib.compress(chunk.data, 1)
