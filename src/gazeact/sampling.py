"""The labelled cuboids that the saliency and action networks are trained on."""

from collections.abc import Iterable, Iterator, Sequence

import h5py
import numpy as np

from gazeact.config.networks import Extent
from gazeact.config.thesis import View
from gazeact.cuboids import cut
from gazeact.footage import Footage
from gazeact.gaze.negatives import non_fixations
from gazeact.seeds import at_most
from gazeact.views import channels, show

SALIENCY_CLASSES = ("non_fixation", "fixation")

# The clip, points in it sorted by frame, and the class of each point.
Examples = tuple[Footage, np.ndarray, np.ndarray]


def parse_extent(name: str) -> Extent:
    """The cuboid that a name such as `21x21x10` stands for."""
    width, height, depth = map(int, name.split("x"))
    return width, height, depth


def saliency_examples(
    clip: Footage, points: np.ndarray, count: int, distance: float, rng: np.random.Generator
) -> Examples:
    """Up to `count` fixations, and a non-fixation in the same frame as each (§3.3)."""
    fixations = at_most(count, points, rng)
    others = non_fixations(points, fixations["frame"], clip.geometry.working, distance, rng)
    both = np.concatenate([others, fixations])
    order = np.argsort(both["frame"], kind="stable")
    return clip, both[order], np.repeat([0, 1], len(fixations))[order]


def action_examples(
    clip: Footage, points: np.ndarray, count: int, targets: np.ndarray, rng: np.random.Generator
) -> Examples:
    """Up to `count` fixations (§4.1.1). A clip with several labels shares them out."""
    fixations = at_most(count if targets.any() else 0, points, rng)
    return clip, fixations, np.resize(np.flatnonzero(targets), len(fixations))


def write_cuboids(
    file: h5py.File,
    examples: Sequence[Examples],
    classes: Sequence[str],
    cuboid: Extent,
    view: View,
    mirror: bool,
) -> None:
    """Stream the examples' cuboids into a file, with their mirror images if wanted."""
    width, height, depth = cuboid
    total = sum(len(points) for _, points, _ in examples) * (1 + mirror)
    cuboids = file.create_dataset("cuboids", (total, depth, height, width, channels(view)), "u1")
    labels = file.create_dataset("labels", (total,), "i8")
    file["classes"] = list(classes)
    done = 0
    for block, indices in _blocks(examples, cuboid, view):
        for version in (block, block[:, :, :, ::-1])[: 1 + mirror]:
            cuboids[done : done + len(block)] = np.ascontiguousarray(version)
            labels[done : done + len(block)] = indices
            done += len(block)


def _blocks(
    examples: Iterable[Examples], cuboid: Extent, view: View
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for clip, points, classes in examples:
        if len(points):
            yield np.concatenate(list(cut(show(clip.frames, view), points, cuboid))), classes
