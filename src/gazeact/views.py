"""What a network is shown of each frame: grey or colour, normalised, with or without motion."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from gazeact.config.thesis import View

SURROUND = 4  # σ of the neighbourhood for local contrast, in pixels
CONTRAST_FLOOR = 10  # grey levels; keeps the noise of flat regions small


def channels(view: View) -> int:
    """The number of channels that `show` yields."""
    return (3 if view.colour else 1) + view.motion


def show(frames: Iterable[np.ndarray], view: View) -> Iterator[np.ndarray]:
    """Turn BGR frames into (height, width, channels) uint8 arrays centred on 128.

    Frames are normalised whole, never cuboid by cuboid, which is what lets dense maps share work
    between neighbouring points.
    """
    previous = None
    for frame in frames:
        colour = cv2.cvtColor(frame, cv2.COLOR_BGR2YCrCb).astype(np.float32)
        grey = colour[..., 0]
        planes = [_local_contrast(grey) if view.normalisation == "contrast" else grey - 128]
        if view.colour:
            planes += [2 * (colour[..., 1] - 128), 2 * (colour[..., 2] - 128)]
        if view.motion:
            change = grey - (grey if previous is None else previous)
            planes.append(16 * np.sign(change) * np.sqrt(np.abs(change)))
        previous = grey
        yield (np.stack(planes, axis=-1) + 128.5).clip(0, 255).astype(np.uint8)


def _local_contrast(grey: np.ndarray) -> np.ndarray:
    detail = grey - cv2.GaussianBlur(grey, (0, 0), SURROUND)
    spread = np.sqrt(cv2.GaussianBlur(detail**2, (0, 0), SURROUND) + CONTRAST_FLOOR**2)
    return 64 * detail / spread
