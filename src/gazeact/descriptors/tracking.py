"""Points sampled on a grid and carried along by the flow."""

from typing import Any

import numpy as np

from gazeact.descriptors.motion import Motion
from gazeact.descriptors.planes import MARGIN, clamp, level
from gazeact.jit import kernel


class Tracker:
    """The live tracks of every level, oldest first."""

    def __init__(self, levels: np.ndarray, stride: int, length: int) -> None:
        self._levels, self._stride = levels, stride
        cells = (levels[:, :2] // stride).prod(axis=1)
        # Tracks are held by the frame of their birth, modulo `length`, so they never move.
        self._paths = np.empty((length, length + 1, cells.sum(), 2), np.float32)
        self._owners = np.empty((length, cells.sum()), np.int8)  # the level, or -1 once dead
        self._counts = np.zeros(length, np.int64)

    def advance(self, frame: int, motion: Motion, sample: bool) -> tuple[np.ndarray, np.ndarray]:
        """Start tracks in free cells, and move all. Returns the complete paths and their levels."""
        assert motion.corners
        state = (self._levels, frame, self._paths, self._owners, self._counts)
        if sample:
            strengths, thresholds = motion.corners
            _sample(strengths, thresholds, self._stride, *state)
        return _move(motion.flow, *state)


@kernel()
def _sample(
    strengths: np.ndarray,
    thresholds: np.ndarray,
    stride: int,
    levels: np.ndarray,
    frame: int,
    paths: np.ndarray,
    owners: np.ndarray,
    counts: np.ndarray,
) -> None:
    length = len(counts)
    taken = np.zeros(
        (len(levels), levels[0, 1] // stride + 1, levels[0, 0] // stride + 1), np.bool_
    )
    for cohort in range(length):
        points = paths[cohort, (frame - cohort) % length]
        for track in range(counts[cohort]):
            owner = owners[cohort, track]
            if owner >= 0:
                across, down = np.uint32(points[track, 0]), np.uint32(points[track, 1])
                taken[owner, down // np.uint32(stride), across // np.uint32(stride)] = True
    cohort, count = frame % length, 0
    for index in range(len(levels)):
        strength = level(strengths, levels, index)
        for row in range(levels[index, 1] // stride):
            for column in range(levels[index, 0] // stride):
                x, y = column * stride + stride // 2, row * stride + stride // 2
                if not taken[index, row, column] and strength[y, 0, MARGIN + x] > thresholds[index]:
                    paths[cohort, 0, count, 0], paths[cohort, 0, count, 1] = x, y
                    owners[cohort, count] = index
                    count += 1
    counts[cohort] = count


@kernel()
def _move(
    flow: np.ndarray,
    levels: np.ndarray,
    frame: int,
    paths: np.ndarray,
    owners: np.ndarray,
    counts: np.ndarray,
) -> Any:
    length = len(counts)
    for cohort in range(length):
        age = (frame - cohort) % length
        now, then = paths[cohort, age], paths[cohort, age + 1]
        for track in range(counts[cohort]):
            owner = owners[cohort, track]
            if owner >= 0:
                width, height, pitch = levels[owner, 0], levels[owner, 1], levels[owner, 2]
                x, y = now[track, 0], now[track, 1]
                at = 2 * (levels[owner, 3] + clamp(round(y), height) * pitch)
                at += MARGIN + clamp(round(x), width)
                x, y = x + flow[at], y + flow[at + pitch]
                then[track, 0], then[track, 1] = x, y
                if not (0 < x < width and 0 < y < height):
                    owners[cohort, track] = -1

    oldest = (frame + 1) % length
    alive = np.flatnonzero(owners[oldest, : counts[oldest]] >= 0)
    counts[oldest] = 0
    complete = np.empty((len(alive), length + 1, 2), np.float32)
    for row in range(len(alive)):
        for step in range(length + 1):
            complete[row, step, 0] = paths[oldest, step, alive[row], 0]
            complete[row, step, 1] = paths[oldest, step, alive[row], 1]
    return complete, owners[oldest][alive]
