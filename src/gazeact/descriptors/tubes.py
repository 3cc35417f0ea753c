"""Histograms along tubes: windows that follow a path for some frames.

Frames wait until every tube through them is known, so only wanted tubes are ever described.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np

from gazeact.descriptors.histograms import Field, Layout, add_histograms
from gazeact.descriptors.motion import Motion
from gazeact.descriptors.planes import clamp, level
from gazeact.descriptors.record import Descriptors, Keep
from gazeact.jit import kernel
from gazeact.lanes import LANES
from gazeact.parallel import Workers

BLOCK = 1024  # tubes handed on at once; a clip's first frame starts a great many


class Tubes(NamedTuple):
    """Tubes that end at one frame."""

    known: Descriptors  # `info`, and any channels that need no histogram
    paths: np.ndarray  # (n, steps, 2) float32, in pixels of the level. The last step repeats
    spans: np.ndarray  # (n, 3) int64: the level, the first frame, and the frames to describe

    def only(self, rows: np.ndarray) -> "Tubes":
        return Tubes(self.known[rows], self.paths[rows], self.spans[rows])


class Describer:
    """Sums the histograms of some fields over each tube's `time_cells`."""

    def __init__(
        self, levels: np.ndarray, fields: Sequence[Field], layout: Layout, time_cells: int
    ) -> None:
        self._levels, self._fields, self._layout = levels, np.array(fields, np.int64), layout
        self._edges = np.cumsum([0, *(layout.cells**2 * field.size for field in fields)])
        self._shape = (time_cells, self._edges[-1] + LANES)
        self._waiting: deque[tuple[int, Descriptors, np.ndarray]] = deque()  # last frame, slots
        self._slots: list[np.ndarray] = []  # the path, the span and the sums of the tube in each
        self._used = np.zeros(0, bool)
        self._running: list[Future[None]] = []

    def describe(
        self,
        motions: Iterable[Motion],
        ending: Callable[[int, Motion], Tubes],
        longest: int,
        keep: Keep,
        workers: Workers,
    ) -> Iterator[tuple[Descriptors, list[np.ndarray]]]:
        """What is known of the wanted tubes, and each field's (n, time cells, values) sums.

        `ending(frame, motion)` gives the tubes, at most `longest` long, that end with `motion`.
        """
        held: deque[tuple[int, np.ndarray, np.ndarray]] = deque()
        for frame, motion in enumerate(motions):
            tubes = ending(frame, motion)
            wanted = keep(tubes.known.centres)
            held.append((frame, motion.grey, motion.flow))
            yield from self._finished(before=held[0][0])
            self._append(frame, tubes if wanted.all() else tubes.only(wanted))
            if len(held) == longest:
                self._start(*held.popleft(), workers)
        for frame, grey, flow in held:
            yield from self._finished(before=frame)
            self._start(frame, grey, flow, workers)
        yield from self._finished(before=np.inf)

    def _start(self, frame: int, grey: np.ndarray, flow: np.ndarray, workers: Workers) -> None:
        """Levels have tubes of their own, so they can run side by side."""
        if self._waiting:
            shared = (grey, flow, self._levels, frame, *self._slots, self._fields, self._layout)
            count = len(self._levels)
            shares = [(0, count)] if workers.threads == 1 else [(0, 1), (1, count)]
            self._running = [workers.submit(_add_frame, *share, *shared) for share in shares]

    def _finished(self, before: float) -> Iterator[tuple[Descriptors, list[np.ndarray]]]:
        while self._running:
            self._running.pop().result()
        while self._waiting and self._waiting[0][0] < before:
            _, known, slots = self._waiting.popleft()
            self._used[slots] = False
            for start in range(0, len(slots), BLOCK):
                rows = slice(start, start + BLOCK)
                yield known[rows], np.split(self._slots[-1][slots[rows]], self._edges[1:], 2)[:-1]

    def _append(self, frame: int, tubes: Tubes) -> None:
        if not (count := len(tubes.known)):
            return
        new = [tubes.paths, tubes.spans, np.broadcast_to(np.float32(0), (count, *self._shape))]
        self._slots = self._slots or [rows[:0].copy() for rows in new]
        if (needed := np.count_nonzero(self._used) + count) > len(self._used):
            for array in (self._used, *self._slots):  # in place, so that memory is not doubled
                array.resize((needed + needed // 8, *array.shape[1:]), refcheck=False)
        slots = np.flatnonzero(~self._used)[:count]
        self._used[slots] = True
        for array, rows in zip(self._slots, new, strict=True):
            array[slots] = rows
        self._waiting.append((frame, tubes.known, slots))


@kernel()
def _add_frame(
    first_level: int,
    end_level: int,
    grey: np.ndarray,
    flow: np.ndarray,
    levels: np.ndarray,
    frame: int,
    paths: np.ndarray,
    spans: np.ndarray,
    sums: np.ndarray,
    fields: np.ndarray,
    layout: Layout,
) -> None:
    """Centre a window on each tube's rounded point in this frame, shifted to stay inside.

    Free slots need no mark, since their spans are empty or past.
    """
    time_cells, side = sums.shape[1], layout.side
    windows = np.empty((len(paths), 3), np.int64)
    for index in range(first_level, end_level):
        width, height, _, _ = levels[index]
        count = 0
        for tube in range(len(paths)):
            step, length = frame - spans[tube, 1], spans[tube, 2]
            if spans[tube, 0] == index and 0 <= step < length:
                point = min(step, paths.shape[1] - 1)
                windows[count, 0] = clamp(
                    round(paths[tube, point, 0]) - side // 2, width - side + 1
                )
                windows[count, 1] = clamp(
                    round(paths[tube, point, 1]) - side // 2, height - side + 1
                )
                windows[count, 2] = tube * time_cells + step * time_cells // length
                count += 1
        if count:
            images = level(grey, levels, index), level(flow, levels, index)
            rows = sums.reshape(-1, sums.shape[2])
            add_histograms(*images, width, windows[:count], fields, layout, rows)
