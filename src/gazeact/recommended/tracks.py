"""Dense trajectories at one scale in space and time, whatever the video's."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from gazeact.config.descriptors import Trajectories
from gazeact.descriptors.record import Descriptors, keep_all
from gazeact.descriptors.source import Source
from gazeact.descriptors.trajectories import DenseTrajectories
from gazeact.parallel import Workers
from gazeact.pretrained.imagenet import resize
from gazeact.video import Frame

PIXELS = 320 * 180
RATE = 27.5  # frames a second; faster video is thinned to about this
EXTRACTOR = DenseTrajectories(Trajectories(preset="fast"))


class Tracks:
    """One clip's trajectories. Their `frame` is the middle one, counted in the whole clip."""

    def __init__(self, frames: Iterable[Frame]) -> None:
        rest = iter(frames)
        first = list(islice(rest, 5))
        self._step = max(round(1 / (RATE * np.median([each.duration for each in first]))), 1)
        self.source = Source(map(_resized, islice(chain(first, rest), 0, None, self._step)))

    def stream(self, workers: Workers) -> Iterator[Descriptors]:
        """In order of time."""
        for part in self.source.describe(EXTRACTOR, keep_all, workers):
            part.info[:, 0] = (part.info[:, 0] - EXTRACTOR.settings.length / 2) * self._step
            yield part


def _resized(frame: Frame) -> np.ndarray:
    shape = np.array([frame.image.shape[1] * frame.pixel_aspect, frame.image.shape[0]])
    width, height = (shape * (PIXELS / shape.prod()) ** 0.5).round().clip(1).astype(int)
    return resize(frame.image, (width, height))
