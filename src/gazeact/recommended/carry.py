"""A map for every frame from the maps of a few, carried along the optical flow."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np

from gazeact.parallel import Workers
from gazeact.recommended.shots import THUMBNAIL, Moment, flow

LONGEST_SPAN = 1.0  # seconds; flow cannot bridge more
PIXELS = np.dstack(np.meshgrid(*map(np.arange, THUMBNAIL))).astype(np.float32)


class Span(NamedTuple):
    """A key frame's density, and the thumbnails from that frame to just before the next key."""

    density: np.ndarray
    thumbnails: list[np.ndarray]
    starts_shot: bool


def carried(
    stream: Iterable[Moment], density: Callable[[Moment], np.ndarray], every: int, workers: Workers
) -> Iterator[np.ndarray]:
    """Maps with a maximum of 1. `density` sees each shot's first frame, then one in `every`."""

    def measure(part: tuple[Moment, list[np.ndarray]]) -> Span:
        key, thumbnails = part
        return Span(cv2.resize(density(key), THUMBNAIL), thumbnails, key.starts_shot)

    spans: Iterable[Any] = chain(workers.map(measure, _parts(stream, every)), [None])
    return chain.from_iterable(workers.map(lambda pair: _fill(*pair), pairwise(spans)))


def _parts(stream: Iterable[Moment], every: int) -> Iterator[tuple[Moment, list[np.ndarray]]]:
    part: tuple[Moment, list[np.ndarray]] | None = None
    for moment in stream:
        if (
            part is None
            or moment.starts_shot
            or len(part[1]) == every
            or moment.frame.time - part[0].frame.time >= LONGEST_SPAN
        ):
            yield from [part] if part else []
            part = moment, []
        part[1].append(moment.thumbnail)
    yield from [part] if part else []


def _fill(span: Span, following: Span | None) -> list[np.ndarray]:
    """Each frame blends the keys on its two sides by nearness, but never across a cut."""
    maps = [span.density]
    for step, thumbnail in enumerate(span.thumbnails[1:], 1):
        maps.append(_warp(span, thumbnail))
        if following and not following.starts_shot:
            share = step / len(span.thumbnails)
            maps[-1] = (1 - share) * maps[-1] + share * _warp(following, thumbnail)
    return [each / each.max() for each in maps]


def _warp(span: Span, thumbnail: np.ndarray) -> np.ndarray:
    places = PIXELS + flow(thumbnail, span.thumbnails[0])
    x, y = cv2.split(places)
    return cv2.remap(span.density, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
