"""Cuboids cut out of a stream of frames."""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazeact.config.networks import Extent


def cut(frames: Iterable[np.ndarray], points: np.ndarray, cuboid: Extent) -> Iterator[np.ndarray]:
    """The cuboids centred on `points`, as (n, frames, height, width, channels), frame by frame.

    Beyond a clip's edges, in space and in time, the nearest pixel repeats. That is also the rule
    for a clip that is shorter than a cuboid.
    """
    width, height, depth = cuboid
    margins = ((height // 2, height // 2), (width // 2, width // 2), (0, 0))
    stream = enumerate(frames)
    recent: deque[np.ndarray] = deque(maxlen=depth)
    newest = -1
    centres, starts = np.unique(points["frame"], return_index=True)
    for centre, here in zip(centres, np.split(points, starts)[1:], strict=True):
        times = np.arange(depth) + centre - depth // 2
        while newest < times[-1] and (item := next(stream, None)):
            newest, frame = item
            padded = np.pad(frame, margins, "edge")
            recent.append(sliding_window_view(padded, (height, width, frame.shape[2])))
        slices = [
            recent[age][here["y"], here["x"], 0] for age in times.clip(0, newest) - newest - 1
        ]
        yield np.stack(slices, axis=1)
