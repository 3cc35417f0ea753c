"""Stacked convolutional ISA (Le et al., CVPR 2011): two learnt layers on half-size video."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazeact.descriptors.record import CENTRE, Channel, Descriptors, Keep
from gazeact.parallel import Workers
from gazeact.storage import read_hdf5, write_hdf5

DURATION, SIDE = 14, 20
BLOCK, PATCH = (DURATION, SIDE, SIDE), (10, 16, 16)  # what layers 2 and 1 see
PATCH_STRIDE = 4
FILTERS, COMPONENTS, GROUP = 300, 200, 2
KEPT_COMPONENTS = 100
EPSILON = 1e-4
CHUNK = 128  # blocks described at once
DEFAULT_PATH = Path(__file__).with_name("isa_default.h5")


def slabs(frames: Iterable[np.ndarray]) -> Iterator[tuple[int, np.ndarray]]:
    """Half-overlapping runs of halved frames, one block long, each after its last frame's index."""
    recent: deque[np.ndarray] = deque(maxlen=DURATION)
    for index, frame in enumerate(frames):
        height, width = frame.shape[0] // 2, frame.shape[1] // 2
        if min(height, width) < SIDE:
            continue
        even = frame[: 2 * height, : 2 * width]
        recent.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        if len(recent) == DURATION and (index + 1) % (DURATION // 2) == 0:
            yield index, np.stack(recent)


def varied_corners(slab: np.ndarray, stride: int) -> np.ndarray:
    """(n, 2): the top and left of each block on a grid that is not all one grey."""
    square = np.ones((SIDE, SIDE), np.uint8)
    highest = cv2.dilate(slab.max(axis=0), square, anchor=(0, 0))
    lowest = cv2.erode(slab.min(axis=0), square, anchor=(0, 0))
    return stride * np.argwhere((highest > lowest)[: 1 - SIDE : stride, : 1 - SIDE : stride])


def cut_blocks(slab: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """(n, *BLOCK) uint8."""
    return sliding_window_view(slab, BLOCK)[0, corners[:, 0], corners[:, 1]]


def centred(rows: np.ndarray) -> np.ndarray:
    """Each row less its own mean, in float32."""
    return rows - rows.mean(axis=1, dtype=np.float32, keepdims=True)


def units(energies: np.ndarray) -> np.ndarray:
    """The activations of units, given their groups' summed squares."""
    return np.sqrt(energies + EPSILON).clip(max=1)


class FirstLayer:
    """Layer 1, convolved over blocks."""

    def __init__(self, filters: np.ndarray) -> None:
        self._kernel = centred(filters).T / 255  # centring a filter centres every patch it meets

    def __call__(self, blocks: np.ndarray) -> np.ndarray:
        """(n, 2 × 2 × 2 × FILTERS) activations of (n, *BLOCK) uint8 blocks."""
        windows = sliding_window_view(blocks - np.float32(128), (1, *PATCH))
        patches = windows[:, ::PATCH_STRIDE, ::PATCH_STRIDE, ::PATCH_STRIDE]
        responses = patches.reshape(-1, len(self._kernel)) @ self._kernel
        return units(responses**2).reshape(len(blocks), -1)


@dataclass(frozen=True, eq=False)
class StackedIsa:
    """A trained network, as an `Extractor`. The weights are float16, as they are stored."""

    filters: np.ndarray  # (FILTERS, patch pixels): layer 1, with its whitening folded in
    whitening: np.ndarray  # (COMPONENTS, layer-1 activations)
    subspaces: np.ndarray  # (COMPONENTS, COMPONENTS): layer 2, in consecutive groups

    columns: ClassVar = ("frame", "x", "y", "weight", *CENTRE)
    channels: ClassVar = {"isa": Channel(COMPONENTS // GROUP + KEPT_COMPONENTS, 8, signed=True)}

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        with read_hdf5(path, "isa") as file:
            return cls(*(file[field.name][:] for field in fields(cls)))

    @classmethod
    def default(cls) -> Self:
        """The network that ships with the package, trained on generated video alone."""
        return cls.load(DEFAULT_PATH)

    def save(self, path: Path, settings: Mapping[str, Any]) -> None:
        """Write the weights, and the settings that they were trained with."""
        with write_hdf5(path, "isa", settings) as file:
            for field in fields(self):
                file[field.name] = getattr(self, field.name)

    @property
    def digest(self) -> str:
        """A short hash of the weights. Descriptors are comparable only if theirs agree."""
        weights = b"".join(getattr(self, field.name).tobytes() for field in fields(self))
        return hashlib.sha256(weights).hexdigest()[:12]

    def extract(
        self, frames: Iterable[np.ndarray], keep: Keep, workers: Workers
    ) -> Iterator[Descriptors]:
        """Stream the wanted descriptors of blocks that overlap by half."""
        return workers.map(lambda chunk: self._describe(*chunk), _wanted_blocks(frames, keep))

    @cached_property
    def _layers(self) -> tuple[FirstLayer, np.ndarray, np.ndarray]:
        return FirstLayer(self.filters), centred(self.whitening).T, self.subspaces.T.astype("f4")

    def _describe(self, places: np.ndarray, blocks: np.ndarray) -> Descriptors:
        first_layer, whitening, subspaces = self._layers
        activations = first_layer(blocks)
        components = activations @ whitening
        squares = (components @ subspaces).reshape(len(blocks), -1, GROUP) ** 2
        values = np.hstack([units(squares.sum(axis=2)), components[:, :KEPT_COMPONENTS]])
        info = np.insert(places, self.columns.index("weight"), activations.mean(axis=1), axis=1)
        return Descriptors(info, {"isa": values})


def _wanted_blocks(
    frames: Iterable[np.ndarray], keep: Keep
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Chunks of blocks, each after its `info` but for the weight."""
    for last, slab in slabs(frames):
        corners = varied_corners(slab, SIDE // 2)
        if not len(corners):
            continue
        middles = corners[:, ::-1] + SIDE // 2
        times = np.full((len(corners), 1), last)
        centres = np.hstack([middles / slab.shape[:0:-1], times + 1 - DURATION // 2])
        places = np.hstack([times, 2 * middles, centres], dtype=np.float32)
        wanted = np.flatnonzero(keep(places[:, -3:]))
        for start in range(0, len(wanted), CHUNK):
            rows = wanted[start : start + CHUNK]
            yield places[rows], cut_blocks(slab, corners[rows])
