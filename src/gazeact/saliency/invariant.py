"""The structure tensor's invariant S (Vig, Dorr and Cox): change in two or more directions."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat, tee
from math import comb

import cv2
import numpy as np

_TAPS = 15
_BINOMIAL = np.array([comb(_TAPS - 1, k) / 2 ** (_TAPS - 1) for k in range(_TAPS)], np.float32)
_REACH = _TAPS // 2 + 1  # in frames: the pooling's, and one for the derivative
_ROUNDING = 1e-6  # of the squared trace; the eighth root would make such errors look salient
_EDGE = cv2.BORDER_REPLICATE


@dataclass(frozen=True)
class InvariantS:
    """The eighth root of S at half size, peaking at 1 in each frame. End frames are repeated."""

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        frames, ahead = tee(frames)
        tensors = _tensors(_repeat_ends(map(_halve, ahead)))
        for frame, tensor in zip(frames, tensors, strict=True):
            full = cv2.resize(_invariant(tensor), None, fx=2, fy=2)
            full = full[: frame.shape[0], : frame.shape[1]]
            yield full / (full.max() or np.float32(1))


def _halve(frame: np.ndarray) -> np.ndarray:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) if frame.shape[2:] == (3,) else frame
    # Means of whole 2×2 blocks are exact, so a flat frame stays flat.
    even = cv2.copyMakeBorder(grey, 0, grey.shape[0] % 2, 0, grey.shape[1] % 2, _EDGE)
    return cv2.resize(even.astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _repeat_ends(images: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
    image = next(images, None)
    if image is not None:
        last = image
        for last in chain(repeat(image, _REACH + 1), images):
            yield last
        yield from repeat(last, _REACH)


def _tensors(images: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """The six distinct products of derivatives, pooled in time, wherever the whole window fits."""
    recent: deque[np.ndarray] = deque(maxlen=3)
    for index, image in enumerate(images, start=-2):
        recent.append(image)
        if index < 0:
            continue
        if index == 0:
            ring = np.empty((_TAPS, 6, *image.shape), np.float32)
        x = cv2.Sobel(recent[1], -1, 1, 0, ksize=1, borderType=_EDGE)
        y = cv2.Sobel(recent[1], -1, 0, 1, ksize=1, borderType=_EDGE)
        t = recent[2] - recent[0]
        pairs = (x, x), (y, y), (t, t), (x, y), (x, t), (y, t)
        for product, (a, b) in zip(ring[index % _TAPS], pairs, strict=True):
            np.multiply(a, b, out=product)
        if index >= _TAPS - 1:
            yield np.tensordot(np.roll(_BINOMIAL, index + 1), ring, 1)


def _invariant(tensor: np.ndarray) -> np.ndarray:
    """Pool in space, then take the eighth root of the sum of the principal 2×2 minors."""
    xx, yy, tt, xy, xt, yt = (
        cv2.sepFilter2D(plane, -1, _BINOMIAL, _BINOMIAL, borderType=_EDGE) for plane in tensor
    )
    minors = xx * yy + (xx + yy) * tt - xy**2 - xt**2 - yt**2
    minors[minors < _ROUNDING * (xx + yy + tt) ** 2] = 0
    return np.sqrt(np.sqrt(np.sqrt(minors)))
