"""The grey frames that an extractor is given."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np

from gazeact.descriptors.record import Descriptors, Extractor, Keep
from gazeact.errors import InputError
from gazeact.parallel import Workers
from gazeact.progress import progress
from gazeact.video import estimate_length, read_frames

Video = Path | str | Iterable[np.ndarray]


@dataclass
class Source:
    """Frames `start` to `end` of a video, both included."""

    video: Video
    start: int = 0
    end: int | None = None
    shrink: float = 1  # frames are made this many times smaller first, and positions with them
    show_progress: bool = False
    length: int = field(default=0, init=False)  # the frames read so far

    @classmethod
    def of(cls, video: Video | Self) -> Self:
        """A whole video, unless it is a source already."""
        return video if isinstance(video, cls) else cls(video)  # type: ignore[arg-type]

    @property
    def settings(self) -> dict[str, Any]:
        """For a file's header."""
        name = Path(self.video).name if isinstance(self.video, Path | str) else None
        return {"video": name, "start": self.start, "end": self.end, "video_shrink": self.shrink}

    def frames(self) -> Iterator[np.ndarray]:
        """The grey frames, as copies, so that a caller's stream may reuse its buffer."""
        for image in self.images():
            yield cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) if image.ndim == 3 else image.copy()

    def images(self) -> Iterator[np.ndarray]:
        """The frames as they came, grey or BGR."""
        images, total = self.video, None
        if isinstance(images, Path | str):
            total = estimate_length(Path(images)) if self.show_progress else None
            images = (frame.image for frame in read_frames(Path(images)))
        if self.show_progress:
            images = progress(images, "describing", "frame", total)
        self.length, shape = 0, None
        for image in islice(images, self.start, None if self.end is None else self.end + 1):
            shape = shape or image.shape
            if (
                image.dtype != np.uint8
                or image.shape != shape
                or shape[2:] not in ((), (3,))
                or image.ndim < 2
            ):
                raise InputError(
                    f"frame {self.length} is {image.dtype} {image.shape}; frames must be uint8, "
                    "all (height, width) or all (height, width, 3)"
                )
            if self.shrink != 1:
                size = [max(round(side / self.shrink), 1) for side in shape[1::-1]]
                image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
            self.length += 1
            yield image
        if self.start and not self.length:
            raise InputError(f"{self.settings['video']}: ends before frame {self.start}")

    def describe(self, extractor: Extractor, keep: Keep, workers: Workers) -> Iterator[Descriptors]:
        """The extractor's stream. The video is read to its end, so that any damage is found."""
        frames = self.frames()
        for part in extractor.extract(frames, keep, workers):
            part.info[:, 0] += self.start
            yield part
        deque(frames, maxlen=0)
