"""Masks that decide which descriptors are computed at all."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from gazeact.descriptors.record import LAST_SHARE
from gazeact.errors import InputError

LOOK_BACK = 52  # frames; covers the middle of the longest tube that the settings allow
LIMITS = np.array([LAST_SHARE, LAST_SHARE, np.inf], np.float32)  # as in stored centres


def lots(centres: np.ndarray, seed: int) -> np.ndarray:
    """A number in [0, 1) for each descriptor, which follows from the seed and its place alone.

    So pruning before a descriptor is computed, or long after, keeps the same ones.
    """
    state = np.full(len(centres), seed, np.uint64)
    for column in (
        np.rint(centres.clip(0, LIMITS).astype(float) * (2**20, 2**20, 2)).astype(np.uint64).T
    ):
        state = state + column + np.uint64(0x9E3779B97F4A7C15)  # then SplitMix64's mixing
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return (state >> np.uint64(11)) / 2**53


class MapReader:
    """Looks up centres, given roughly in order of time, in a stream of maps of any size."""

    def __init__(self, maps: Iterable[np.ndarray]) -> None:
        self._maps = iter(maps)
        self._recent: deque[np.ndarray] = deque(maxlen=LOOK_BACK)
        self._read = 0

    def __call__(self, centres: np.ndarray) -> np.ndarray:
        values, frames = np.empty(len(centres), np.float32), centres[:, 2].astype(int)
        for frame in np.unique(frames).tolist():
            image, here = self._map(frame), frames == frame
            size = np.array(image.shape[::-1])
            x, y = (centres[here, :2] * size).astype(int).clip(0, size - 1).T
            values[here] = image[y, x]
        return values

    def _map(self, frame: int) -> np.ndarray:
        while self._read <= frame:
            if (image := next(self._maps, None)) is None:
                raise InputError(f"the mask ends after {self._read} frames, before the video does")
            self._recent.append(image)
            self._read += 1
        return self._recent[frame - self._read]
