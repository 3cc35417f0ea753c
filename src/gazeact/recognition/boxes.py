"""Boxes on a grid of features: their content, and the exact search over them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazeact.config.thesis import LatentSvm
from gazeact.jit import kernel
from gazeact.recognition.places import Places
from gazeact.recognition.tracks import Tracker

CLIPS = 64  # searched at once, which bounds the memory


@dataclass(frozen=True)
class BoxSpace:
    """Every place of a box in some clips. Boxes are (clips, slots) indices of those places.

    The slots are the first box's frames, then those of each further box. Each has its own weights.
    """

    features: np.ndarray  # (clips, frames, rows, columns, channels), float32
    saliency: np.ndarray  # (clips, frames, rows, columns)
    settings: LatentSvm

    def __getitem__(self, clips: np.ndarray) -> Self:
        return replace(self, features=self.features[clips], saliency=self.saliency[clips])

    @cached_property
    def places(self) -> Places:
        """Those of one frame."""
        return Places.of(self.features.shape[2:4], *self.settings.sizes)

    @cached_property
    def concentration(self) -> np.ndarray:
        """(clips, slots, places): the saliency term, with earlier boxes' best tracks blanked."""
        maps = self.saliency.reshape(-1, *self.saliency.shape[2:]).copy()
        terms: list[np.ndarray] = []
        for _ in range(self.settings.boxes):
            if terms:
                taken = self.sides(self._best(terms[-1], 1)[0].ravel())
                for each, (left, top, width, height) in zip(maps, taken, strict=True):
                    each[top : top + height, left : left + width] = 0
            terms.append(self.places.concentration(maps).reshape(*self.saliency.shape[:2], -1))
        return _side_by_side(terms)

    def most_salient(self) -> np.ndarray:
        """The boxes of eq. 34."""
        return self._most_salient

    def sides(self, boxes: np.ndarray) -> np.ndarray:
        """(..., 4): each box's left, top, width and height, in cells."""
        return self.places.sides[boxes]

    def represent(self, boxes: np.ndarray) -> np.ndarray:
        """(clips, values): the boxes' features (eqs. 24 and 25) or bins' means, concatenated."""
        maps = self.features.reshape(-1, *self.features.shape[2:])
        parts = [
            self._content(maps, own.ravel()).reshape(len(boxes), -1)
            for own in np.split(boxes, self.settings.boxes, axis=1)
        ]
        return _side_by_side(parts)

    def responses(self, weights: np.ndarray) -> np.ndarray:
        """(clips, slots, places): each slot's weights times the box's features."""
        by_box = weights.astype(self.features.dtype).reshape(self.settings.boxes, -1)
        return _side_by_side([self._respond(own) for own in by_box])

    def search(
        self, responses: np.ndarray, labels: np.ndarray, lam: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The boxes that maximise y wᵀR + λM for labels y = ±1, and that maximum (eq. 45).

        M includes the cost of moving. The sum separates over tracks, so the answer is exact.
        """
        found = [
            self._best(
                labels[own, None, None] * responses[own] + lam * self.concentration[own], lam
            )
            for own in (slice(start, start + CLIPS) for start in range(0, len(labels), CLIPS))
        ]
        boxes, values = map(np.concatenate, zip(*found, strict=True))
        return boxes, values

    @cached_property
    def _most_salient(self) -> np.ndarray:
        return self._best(self.concentration, 1)[0]

    def _best(self, gains: np.ndarray, lam: float) -> tuple[np.ndarray, np.ndarray]:
        clips, frames = len(gains), self.features.shape[1]
        tracker = Tracker(self.places, lam * self.settings.smoothness)
        boxes, values = tracker.best(gains.reshape(-1, frames, gains.shape[2]))
        return boxes.reshape(clips, -1), values.reshape(clips, -1).sum(axis=1)

    def _content(self, maps: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        if self.settings.pooling:
            return self.places.pooled(maps, boxes, self.settings.pooling)
        shape = (*self.settings.largest[::-1], maps.shape[3])
        left, top, _, _ = self.sides(boxes).T
        return sliding_window_view(maps, shape, axis=(1, 2, 3))[np.arange(len(maps)), top, left]

    def _respond(self, weights: np.ndarray) -> np.ndarray:
        clips, frames, rows, columns, channels = self.features.shape
        if self.settings.pooling:
            cells = self.features.reshape(clips, frames, -1, channels)
            layers = cells @ weights.reshape(frames, -1, channels).transpose(0, 2, 1)
            out = self.places.binned(
                layers.reshape(-1, rows, columns, *self.settings.pooling[::-1])
            )
        else:
            lines = np.ascontiguousarray(self.features).reshape(clips, frames, rows, -1)
            out = _correlate(lines, weights.reshape(frames, self.settings.largest[1], -1), channels)
        return out.reshape(clips, frames, -1)


def _side_by_side(parts: list[np.ndarray]) -> np.ndarray:
    return np.concatenate(parts, axis=1) if len(parts) > 1 else parts[0]


@kernel(fastmath=True)
def _correlate(lines: np.ndarray, filters: np.ndarray, channels: int) -> np.ndarray:
    clips, frames, rows, length = lines.shape
    _, height, span = filters.shape
    out = np.zeros((clips, frames, rows - height + 1, (length - span) // channels + 1))
    for clip, frame, top, left in np.ndindex(out.shape):
        for row in range(height):
            line, weights = lines[clip, frame, top + row, left * channels :], filters[frame, row]
            total = np.float32(0)
            for i in range(span):
                total += line[i] * weights[i]
            out[clip, frame, top, left] += total
    return out
