"""A clip's frames with what is cheap to know of each: a thumbnail, and whether a shot begins."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

import cv2
import numpy as np

from gazeact.pretrained.imagenet import resize
from gazeact.video import Frame

THUMBNAIL = (160, 96)  # whatever the frame's shape
LAG, MAX_LAG = 0.1, 6  # seconds and frames over which motion is measured
CUT, CUT_RATIO = 20, 3  # mean change in grey levels, and as a multiple of the last frame's
SHORTEST_SHOT = 0.25  # seconds, so that flashes are not taken for cuts


class Moment(NamedTuple):
    """One frame in its context."""

    index: int  # type: ignore[assignment]
    frame: Frame
    thumbnail: np.ndarray  # grey
    starts_shot: bool
    other: np.ndarray  # the thumbnail of a frame nearby in the same shot, earlier if there is one
    gap: float  # seconds between the two, or 0 in a shot of one frame


def moments(frames: Iterable[Frame]) -> Iterator[Moment]:
    """Each frame, after a look a few frames ahead."""
    stream = _marked(frames)
    ahead, behind = deque(islice(stream, MAX_LAG)), deque[Moment](maxlen=MAX_LAG)
    for upcoming in chain(stream, [None] * len(ahead)):
        now = ahead.popleft()
        ahead.extend([upcoming] if upcoming else [])
        if now.starts_shot:
            behind.clear()
        later = list(takewhile(lambda each: not each.starts_shot, ahead))
        gaps = [(abs(each.frame.time - now.frame.time), each) for each in behind or later]
        gap, other = min(gaps, key=lambda pair: abs(pair[0] - LAG), default=(0, now))
        yield now._replace(other=other.thumbnail, gap=gap)
        behind.append(now)


def flow(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """(height, width, 2): where each pixel of one thumbnail is in another, relative to itself."""
    estimator = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    estimator.setFinestScale(1)
    return estimator.calc(first, second, None)  # type: ignore[call-overload]


def motion(moment: Moment, size: tuple[int, int]) -> np.ndarray:
    """(height, width, 3): speed against the camera's, that over its mean, and the change."""
    if not moment.gap:
        return np.zeros((*size[::-1], 3), np.float16)
    field = flow(moment.thumbnail, moment.other) * (LAG / moment.gap)
    speed = np.linalg.norm(field - np.median(field, axis=(0, 1)), axis=2)
    change = cv2.absdiff(moment.thumbnail, moment.other) / np.float32(8)
    planes = np.dstack([speed, speed / (speed.mean() + 0.05), change])
    return np.log1p(cv2.resize(planes, size, interpolation=cv2.INTER_AREA)).astype(np.float16)


def _marked(frames: Iterable[Frame]) -> Iterator[Moment]:
    previous, last_change, began = None, 0.0, 0.0
    for index, frame in enumerate(frames):
        thumbnail = resize(cv2.cvtColor(frame.image, cv2.COLOR_BGR2GRAY), THUMBNAIL)
        change = 0 if previous is None else cv2.absdiff(thumbnail, previous).mean()
        jumps = change > max(CUT, CUT_RATIO * last_change) and frame.time - began >= SHORTEST_SHOT
        if is_cut := previous is None or jumps:
            began = frame.time
        yield Moment(index, frame, thumbnail, bool(is_cut), thumbnail, 0)
        previous, last_change = thumbnail, change
