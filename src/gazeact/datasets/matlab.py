"""MATLAB files. Their tags are checked first, since a wrong one can crash SciPy's reader."""

import io
import math
import struct
import zlib
from pathlib import Path
from typing import Any

from gazeact.errors import InputError

HEADER_BYTES, VERSION_5 = 128, b"\0\1IM"  # the header's end, in a little-endian file
MATRIX, COMPRESSED = 14, 15
DATA_TYPES = (1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18)
CONTAINERS, NUMERIC = (1, 2, 3), range(4, 16)  # classes of matrix


def read_matlab(file: Path) -> dict[str, Any]:
    """A MATLAB file's variables. Structures are arrays of objects, and no axis is squeezed."""
    from scipy.io import loadmat  # slow to import

    try:
        data = file.read_bytes()
        if data[:HEADER_BYTES].endswith(VERSION_5):
            _check_elements(memoryview(data)[HEADER_BYTES:])
        found = loadmat(io.BytesIO(data), struct_as_record=False)
    except Exception as error:  # SciPy has no one type for a damaged file
        raise InputError(f"{file}: cannot be read as a MATLAB file ({error})") from error
    return {name: value for name, value in found.items() if not name.startswith("__")}


def _check_elements(data: memoryview, may_nest: bool = True) -> int:
    """Count a run of elements, each of which must have a known type and fit in its parent."""
    count = 0
    while data:
        kind, length = struct.unpack_from("<2I", data)
        if kind >> 16:  # a short element, which lies within its tag
            kind, length = kind & 0xFFFF, 0
        body = data[8 : 8 + length]
        if len(body) < length or kind not in DATA_TYPES + (MATRIX, COMPRESSED) * may_nest:
            raise ValueError("it is truncated or damaged")
        if kind == COMPRESSED:
            _check_elements(memoryview(zlib.decompress(body)))
        elif kind == MATRIX and body:
            _check_matrix(body)
        data = data[8 + length + (0 if kind == COMPRESSED else -length % 8) :]
        count += 1
    return count


def _check_matrix(body: memoryview) -> None:
    kind, is_complex = body[8], bool(body[9] & 8)
    count = _check_elements(body, may_nest=kind not in NUMERIC)
    if kind in NUMERIC and count < (6 if kind == 5 else 4) + is_complex:  # 5 is sparse
        raise ValueError("a matrix lacks its data")
    if kind in CONTAINERS:
        [length] = struct.unpack_from("<I", body, 20)
        if math.prod(struct.unpack_from(f"<{length // 4}I", body, 24)) > len(body):
            raise ValueError("a matrix is smaller than its shape says")
