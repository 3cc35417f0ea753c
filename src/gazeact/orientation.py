"""The turn and the mirroring that a video's display matrix asks of a player."""

import struct
from typing import NamedTuple, Self

import av
import numpy as np


class Orientation(NamedTuple):
    """One of the eight ways to lay a rectangle down."""

    transposed: bool = False
    across: int = 1  # -1 if the columns are then reversed
    down: int = 1

    @classmethod
    def of(cls, frame: av.VideoFrame) -> Self:
        """From the matrix itself, since `frame.rotation` takes a mirror for a turn."""
        if (matrix := frame.side_data.get("DISPLAYMATRIX")) is None:
            return cls()
        a, b, _, c, d = struct.unpack_from("5i", bytes(matrix))  # (x, y) -> (ax + cy, bx + dy)
        transposed = abs(b) > abs(a)
        across, down = (c, b) if transposed else (a, d)
        return cls(transposed, -1 if across < 0 else 1, -1 if down < 0 else 1)

    def upright(self, image: np.ndarray) -> np.ndarray:
        """A stored picture as it is shown."""
        turned = image.swapaxes(0, 1) if self.transposed else image
        return np.ascontiguousarray(turned[:: self.down, :: self.across])
