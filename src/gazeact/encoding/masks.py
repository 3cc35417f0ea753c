"""Masks, as their value at each descriptor's centre, and Weibull sampling by them (eq. 3)."""

from collections.abc import Iterable
from pathlib import Path

import h5py
import numpy as np

from gazeact.clipstore import open_clips
from gazeact.descriptors.masking import MapReader, lots

UNPRUNED = "all"  # the name of the point with no mask; the others are `<mask>-<coverage>`
FAINTEST = 1e-30  # stands for 0, so that any coverage can be reached
TRAINING = "\ttraining"  # the entry that samples the training priorities; clip names are trimmed
BLOCK = 16_384  # rows read at once


def read_centres(clip: h5py.Group) -> np.ndarray:
    """A stored clip's centres, with time as a frame index again."""
    centres = clip["info"][:, -3:]
    centres[:, 2] = np.rint(centres[:, 2] * (2 * clip.attrs["frames"])) / 2
    return centres


def central(centres: np.ndarray) -> np.ndarray:
    """1 at the middle of the frame, falling with distance to 0 in its corners."""
    return 1 - 2**0.5 * np.hypot(*(centres[:, :2] - 0.5).T)


def look_up(maps: Iterable[np.ndarray], centres: np.ndarray) -> np.ndarray:
    """The values of a stream of maps, one for each frame."""
    order = np.argsort(centres[:, 2], kind="stable")
    frames = np.split(order, np.flatnonzero(np.diff(centres[order, 2])) + 1)
    reader, values = MapReader(maps), np.empty(len(centres), np.float32)
    for rows in frames:
        values[rows] = reader(centres[rows])
    return values


def offset(centres: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Where to look up a map that is shifted at random, with wrap-around."""
    return np.column_stack([(centres[:, :2] - rng.random(2)) % 1, centres[:, 2]])


def priorities(values: np.ndarray, centres: np.ndarray, shape: float, seed: int) -> np.ndarray:
    """The log of the largest λ that each descriptor survives.

    It survives if its lot is under 1 − exp(−(value/λ)^shape). So the λ of any coverage is a
    quantile of these, and a smaller coverage keeps a subset of a larger one's descriptors.
    """
    exponential = -np.log1p(-lots(centres, seed).clip(min=FAINTEST))
    return (np.log(values.clip(min=FAINTEST)) - np.log(exponential) / shape).astype(np.float32)


def threshold(training: np.ndarray, coverage: float) -> float:
    """The log λ that keeps this share of the training priorities."""
    return float(np.quantile(training, 1 - coverage)) if len(training) and coverage < 1 else -np.inf


def parse_point(point: str) -> tuple[str, float]:
    """The mask and the coverage of a point of the sweep."""
    mask, _, coverage = point.partition("-")
    return ("baseline", 1.0) if point == UNPRUNED else (mask, float(coverage))


def survivors(
    point: str, stored: list[Path], clips: dict[str, h5py.Group]
) -> dict[str, np.ndarray]:
    """Which rows of each clip a point keeps, given the file of its mask's priorities.

    A clip that has no mask, for lack of gaze, has lots in their place and is sampled at random.
    """
    if point == UNPRUNED:
        return {name: np.ones(len(clip["info"]), bool) for name, clip in clips.items()}
    with open_clips(stored, "priorities") as entries:
        coverage = parse_point(point)[1]
        least = threshold(entries[TRAINING][:], coverage)
        return {
            name: entries[name][:] > (1 - coverage if entries[name].attrs["unmasked"] else least)
            for name in clips
        }
