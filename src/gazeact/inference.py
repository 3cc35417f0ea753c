"""A trained network applied to a clip's frames, shown to it as they were in training."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from gazeact.config.networks import Extent, Precision
from gazeact.config.thesis import View
from gazeact.cuboids import cut
from gazeact.footage import Footage
from gazeact.gaze.points import grid_points
from gazeact.networks.dense import dense_maps
from gazeact.networks.model import CuboidNet, load, predict
from gazeact.views import show

BLOCK = 200  # cuboids classified at once


@dataclass(frozen=True)
class Classifier:
    """Class probabilities for places in BGR frames at the working scale (eqs. 26 and 29)."""

    net: CuboidNet
    view: View
    device: str = "auto"
    precision: Precision = "auto"

    @classmethod
    def load(cls, path: Path, device: str = "auto", precision: Precision = "auto") -> Self:
        """A network that the workflow trained."""
        net = load(path)
        return cls(net, View(**net.settings["cuboids"]["view"]), device, precision)

    def at(self, frames: Iterable[np.ndarray], points: np.ndarray) -> np.ndarray:
        """(points, classes), for points sorted by frame."""
        cuboids = cut(show(frames, self.view), points, self.net.architecture.cuboid)
        return np.concatenate(
            [
                predict(self.net, block, device=self.device, precision=self.precision)
                for block in _joined(cuboids)
            ]
        )

    def on_grid(self, clip: Footage, grid: Extent) -> np.ndarray:
        """(frames, rows, columns, classes), on a grid of (across, down, frames) points."""
        points = grid_points(clip.geometry.working, clip.geometry.length, grid)
        return self.at(clip.frames, points).reshape(*grid[::-1], -1)

    def everywhere(self, frames: Iterable[np.ndarray], stride: int) -> Iterator[np.ndarray]:
        """(rows, columns, classes) for each frame, at every `stride`-th pixel."""
        shown = show(frames, self.view)
        return dense_maps(self.net, shown, stride, device=self.device, precision=self.precision)

    def maps(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """A saliency network's probability of a fixation at every pixel (eq. 22)."""
        return (np.ascontiguousarray(each[..., 1]) for each in self.everywhere(frames, 1))


def _joined(blocks: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    waiting: list[np.ndarray] = []
    for block in blocks:
        waiting.append(block)
        if sum(map(len, waiting)) >= BLOCK:
            yield np.concatenate(waiting)
            waiting = []
    if waiting:
        yield np.concatenate(waiting)
