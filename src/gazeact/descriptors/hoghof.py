"""Dense HOG and HOF in space-time blocks (Laptev et al. 2008; Wang et al. 2009)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from gazeact.config.descriptors import HogHof
from gazeact.descriptors import histograms
from gazeact.descriptors.histograms import Field, Layout
from gazeact.descriptors.motion import Motion, Pyramids
from gazeact.descriptors.record import CENTRE, Channel, Descriptors, Keep
from gazeact.descriptors.tubes import Describer, Tubes
from gazeact.parallel import Workers

FIELDS = {"hog": Field(histograms.GRADIENT, 4, signed=False), "hof": Field(histograms.FLOW, 4)}
LAYOUT = Layout(side=36, cells=3, still=0.4, rooted=False)
TIME_CELLS = 2
FLOW_ITERATIONS = 1  # enough for four directions
FLOOR = 1  # added to each bin, so that a flat cell is uniform and not rounding noise


@dataclass(frozen=True)
class DenseHogHof:
    """Blocks that overlap by half in space and time, each cell L1-normalised alone."""

    settings: HogHof = field(default_factory=HogHof)
    columns = ("frame", "x", "y", "side", "frames", *CENTRE)

    @property
    def channels(self) -> dict[str, Channel]:
        return {name: Channel(LAYOUT.cells**2 * TIME_CELLS * f.size) for name, f in FIELDS.items()}

    def extract(
        self, frames: Iterable[np.ndarray], keep: Keep, workers: Workers
    ) -> Iterator[Descriptors]:
        durations = sorted(set(self.settings.durations))
        pyramids = Pyramids(frames, 1, LAYOUT.side, self.settings.scales)
        places = np.array(
            [
                (index, x, y)
                for index, (width, height, _, _) in enumerate(pyramids.levels)
                for y in _centres(height)
                for x in _centres(width)
            ]
        )

        def ending(frame: int, _: Motion) -> Tubes:
            end = frame + 1
            due = np.array([d for d in durations if end >= d and (end - d) % (d // 2) == 0], int)
            blocks, lasts = np.tile(places, (len(due), 1)), due.repeat(len(places))
            scales = pyramids.scales[blocks[:, :1]]
            centres = blocks[:, 1:] * scales
            columns = [np.full(len(blocks), end), centres, LAYOUT.side * scales, lasts]
            info = np.column_stack([*columns, centres / pyramids.size, end - lasts / 2])
            return Tubes(
                Descriptors(info.astype(np.float32), {}),
                blocks[:, None, 1:].astype(np.float32),
                np.column_stack([blocks[:, 0], end - lasts, lasts]),
            )

        describer = Describer(pyramids.levels, [*FIELDS.values()], LAYOUT, TIME_CELLS)
        motions = pyramids.motions(workers, FLOW_ITERATIONS)
        for known, sums in describer.describe(motions, ending, durations[-1], keep, workers):
            channels = {}
            for (name, kind), each in zip(FIELDS.items(), sums, strict=True):
                cells = (each + FLOOR).reshape(-1, kind.size)
                shares = cells / np.einsum("cb->c", cells)[:, None]
                channels[name] = shares.reshape(len(known), -1)
            yield Descriptors(known.info, channels)


def _centres(size: int) -> range:
    """Half a side apart, with the pixels left over shared between both ends."""
    half = LAYOUT.side // 2
    return range(half + size % half // 2, size - half + 1, half)
