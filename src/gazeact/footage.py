"""Clips decoded at the working scale, with the timing that gaze is aligned to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
import h5py
import numpy as np

from gazeact.clipstore import key, open_clips, write_frames
from gazeact.video import Frame


@dataclass(frozen=True)
class Geometry:
    """Where a clip's frames lie in time and space."""

    edges: np.ndarray  # (frames + 1,) seconds: frame i is shown from edges[i] to edges[i + 1]
    source: tuple[int, int]  # width and height of the file's frames
    working: tuple[int, int]  # width and height of the decoded frames

    @property
    def length(self) -> int:
        """The number of frames."""
        return len(self.edges) - 1

    @property
    def scale(self) -> np.ndarray:
        """Working pixels for each source pixel, across and down."""
        return np.divide(self.working, self.source)


@dataclass(frozen=True)
class Footage:
    """One decoded clip."""

    frames: h5py.Dataset  # (frames, height, width, 3) uint8 BGR
    geometry: Geometry


class Rescaler:
    """Brings one clip's frames to a given height with square pixels, and notes their geometry."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._starts: list[float] = []

    def __call__(self, frames: Iterable[Frame]) -> Iterator[np.ndarray]:
        for frame in frames:
            self.note(frame)
            yield cv2.resize(frame.image, self._working, interpolation=cv2.INTER_AREA)

    def note(self, frame: Frame) -> None:
        """Count the clip's next frame."""
        if not self._starts:
            rows, columns = frame.image.shape[:2]
            width = round(columns * frame.pixel_aspect * self._height / rows)
            self._source, self._working = (columns, rows), (max(width, 1), self._height)
        self._starts.append(frame.time)
        self._end = frame.time + frame.duration

    @property
    def geometry(self) -> Geometry:
        """Of the frames seen so far."""
        return Geometry(np.array([*self._starts, self._end]), self._source, self._working)


def write_footage(file: h5py.File, clip: str, frames: Iterable[Frame], height: int) -> None:
    """Add a clip to a file of kind `frames`."""
    group, rescaler = file.create_group(key(clip)), Rescaler(height)
    write_frames(group, "frames", rescaler(frames))
    group["edges"] = rescaler.geometry.edges
    group.attrs["source"] = rescaler.geometry.source


@contextmanager
def open_footage(paths: Iterable[Path]) -> Iterator[dict[str, Footage]]:
    """The clips in some files of kind `frames`, by name."""
    with open_clips(paths, "frames") as groups:
        footage = {}
        for clip, group in groups.items():
            _, height, width, _ = group["frames"].shape
            source = tuple(group.attrs["source"].tolist())
            footage[clip] = Footage(
                group["frames"], Geometry(group["edges"][:], source, (width, height))
            )
        yield footage
