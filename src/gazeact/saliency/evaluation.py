"""A clip's saliency scores: each metric, averaged over its frames."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gazeact.gaze.points import cell_centres, in_frame, make_points
from gazeact.saliency import metrics
from gazeact.saliency.human import gaze_map
from gazeact.saliency.interface import Saliency

METRICS = ("auc", "shuffled_auc", "nss", "cc", "sim", "kl")


@dataclass(frozen=True)
class Truth:
    """The gaze on one clip, against which maps are scored."""

    points: np.ndarray
    size: tuple[int, int]  # width, height
    sigma: float  # blur of the gaze map, in pixels
    elsewhere: np.ndarray  # `positions` of gaze on other clips
    max_frames: int  # evenly spaced among those with gaze

    def score(self, model: Saliency, frames: Iterable[np.ndarray]) -> dict[str, float]:
        """Score a model on the clip's frames."""
        wanted, others, rows = self._frames(), self._others(), []
        for index, saliency in enumerate(model.maps(frames)):
            if index in wanted:
                points = in_frame(self.points, index)
                rows.append(_at_points(saliency, points, others) | self._as_maps(saliency, points))
        return _mean(rows)

    def agreement(self, rng: np.random.Generator) -> dict[str, float]:
        """Score the observers against each other, in the frames that two or more looked at.

        Point metrics predict each observer from all the others. Map metrics need a map on both
        sides, so they predict a random half of the observers from the other half.
        """
        others, rows = self._others(), []
        for index in sorted(self._frames()):
            points = in_frame(self.points, index)
            subjects = np.unique(points["subject"])
            if len(subjects) > 1:
                owned = points["subject"] == subjects[:, None]
                each = [_at_points(self._map(points[~own]), points[own], others) for own in owned]
                half = rng.permutation(owned)[: len(subjects) // 2].any(axis=0)
                rows.append(_mean(each) | self._as_maps(self._map(points[~half]), points[half]))
        return _mean(rows)

    def _frames(self) -> set[int]:
        frames = np.unique(self.points["frame"])
        return set(frames[cell_centres(len(frames), min(len(frames), self.max_frames))].tolist())

    def _others(self) -> np.ndarray:
        return make_points(0, *(self.elsewhere * self.size).T)

    def _map(self, points: np.ndarray) -> np.ndarray:
        return gaze_map(points, self.size[::-1], self.sigma)

    def _as_maps(self, saliency: np.ndarray, points: np.ndarray) -> dict[str, float]:
        gaze = self._map(points)
        return {f.__name__: f(saliency, gaze) for f in (metrics.cc, metrics.sim, metrics.kl)}


def _at_points(saliency: np.ndarray, points: np.ndarray, others: np.ndarray) -> dict[str, float]:
    return {
        "auc": metrics.auc(saliency, points),
        "shuffled_auc": metrics.shuffled_auc(saliency, points, others),
        "nss": metrics.nss(saliency, points),
    }


def _mean(rows: list[dict[str, float]]) -> dict[str, float]:
    return pd.DataFrame(rows, dtype=float).mean().to_dict()
