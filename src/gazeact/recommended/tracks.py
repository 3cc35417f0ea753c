"""Dense trajectories at one scale, whatever the size of the video."""

from collections.abc import Iterable

import numpy as np

from gazeact.config.descriptors import Trajectories
from gazeact.descriptors.source import Source
from gazeact.descriptors.trajectories import DenseTrajectories
from gazeact.pretrained.imagenet import resize
from gazeact.video import Frame

PIXELS = 320 * 180
EXTRACTOR = DenseTrajectories(Trajectories(preset="fast"))


def at_track_scale(frames: Iterable[Frame]) -> Source:
    """The frames, with `PIXELS` square pixels each."""

    def resized(frame: Frame) -> np.ndarray:
        shape = np.array([frame.image.shape[1] * frame.pixel_aspect, frame.image.shape[0]])
        width, height = (shape * (PIXELS / shape.prod()) ** 0.5).round().clip(1).astype(int)
        return resize(frame.image, (width, height))

    return Source(map(resized, frames))
