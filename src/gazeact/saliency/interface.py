"""The one saliency interface: frames in, maps out."""

from collections.abc import Iterable, Iterator
from typing import Protocol

import numpy as np


class Saliency(Protocol):
    """Anything that says where people look."""

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """For each (height, width, 3) BGR frame, a (height, width) float32 map in [0, 1]."""
        ...
