"""Dense Trajectories (Wang, Kläser, Schmid and Liu), as in their release 1.2."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gazeact.config.descriptors import Trajectories
from gazeact.descriptors import histograms
from gazeact.descriptors.histograms import Field, Layout
from gazeact.descriptors.motion import Motion, Pyramids
from gazeact.descriptors.record import CENTRE, Channel, Descriptors, Keep
from gazeact.descriptors.tracking import Tracker
from gazeact.descriptors.tubes import Describer, Tubes
from gazeact.jit import kernel
from gazeact.parallel import Workers

FIELDS = {
    "hog": Field(histograms.GRADIENT, 8),
    "hof": Field(histograms.FLOW, 8),
    "mbhx": Field(histograms.FLOW_X_GRADIENT, 8),
    "mbhy": Field(histograms.FLOW_Y_GRADIENT, 8),
}
FLOW_ITERATIONS = 2
STILL = 0.4  # pixels a frame
# A track is rejected if it hardly moves, roams too far, or is mostly one jump. In full-size pixels:
MIN_SPREAD, MAX_SPREAD, MAX_JUMP, MAX_JUMP_SHARE = 3**0.5, 50, 20, 0.7


@dataclass(frozen=True)
class DenseTrajectories:
    """The shape of each track, and HOG, HOF and MBH in a tube around it."""

    settings: Trajectories = field(default_factory=Trajectories)
    columns = ("frame", "x", "y", "x_spread", "y_spread", "length", "scale", *CENTRE)

    @property
    def channels(self) -> dict[str, Channel]:
        cells = self.settings.cells**2 * self.settings.time_cells
        shape = Channel(2 * self.settings.length, signed=True)
        return {"shape": shape} | {name: Channel(cells * f.size) for name, f in FIELDS.items()}

    def extract(
        self, frames: Iterable[np.ndarray], keep: Keep, workers: Workers
    ) -> Iterator[Descriptors]:
        settings = self.settings
        shrink, stride, patch = map(settings.chosen, ("shrink", "stride", "patch"))
        pyramids = Pyramids(frames, shrink, patch, settings.scales)
        tracker = Tracker(pyramids.levels, stride, settings.length)
        per_cell = settings.length // settings.time_cells  # frames left over are not described

        def ending(frame: int, motion: Motion) -> Tubes:
            paths, levels = tracker.advance(frame, motion, sample=frame % settings.gap == 0)
            valid, info, shape = _measure(paths, pyramids.scales[levels], frame + 1, *pyramids.size)
            spans = np.empty((len(valid), 3), np.int64)
            spans[:, 0] = levels[valid]
            spans[:, 1:] = frame + 1 - settings.length, per_cell * settings.time_cells
            return Tubes(Descriptors(info, {"shape": shape}), paths[valid], spans)

        layout = Layout(patch, settings.cells, STILL / shrink, rooted=True)
        describer = Describer(pyramids.levels, [*FIELDS.values()], layout, settings.time_cells)
        motions = pyramids.motions(workers, FLOW_ITERATIONS, with_corners=True)
        for known, sums in describer.describe(motions, ending, settings.length, keep, workers):
            means = [(each * (1 / per_cell)).reshape(len(known), -1) for each in sums]
            yield Descriptors(known.info, known.channels | dict(zip(FIELDS, means, strict=True)))


@kernel()
def _measure(paths: np.ndarray, scales: np.ndarray, frame: int, width: int, height: int) -> Any:
    """The indices of the valid tracks, with their `info` and their shape."""
    tracks, points, _ = paths.shape
    valid, info = np.empty(tracks, np.int64), np.empty((tracks, 10), np.float32)
    shape, count = np.empty((tracks, 2 * (points - 1)), np.float32), 0
    for track in range(tracks):
        scale, xs, ys = np.float64(scales[track]), paths[track, :, 0], paths[track, :, 1]
        x_spread, y_spread = scale * xs.std(), scale * ys.std()
        if not MIN_SPREAD <= max(x_spread, y_spread) <= MAX_SPREAD:
            continue
        length = jump = 0.0
        for step in range(points - 1):
            dx, dy = scale * (xs[step + 1] - xs[step]), scale * (ys[step + 1] - ys[step])
            shape[count, 2 * step], shape[count, 2 * step + 1] = dx, dy
            distance = np.sqrt(dx * dx + dy * dy)
            length, jump = length + distance, max(jump, distance)
        if jump > MAX_JUMP and jump > MAX_JUMP_SHARE * length:
            continue
        for value in range(shape.shape[1]):
            shape[count, value] *= 1 / length
        x, y, middle = scale * xs.mean(), scale * ys.mean(), frame - (points - 1) / 2
        row = (float(frame), x, y, x_spread, y_spread, length, scale, x / width, y / height, middle)
        for column in range(10):
            info[count, column] = row[column]
        valid[count] = track
        count += 1
    return valid[:count], info[:count], shape[:count]
